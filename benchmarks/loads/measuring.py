"""Runs each load in turn beside another player. docs/allowances.md explains the method."""

import math
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import click

from app.club.service import Service
from app.platform.settings import Settings
from app.wiring import wire
from benchmarks.loads.cases import CASES
from benchmarks.loads.other import TURN_SECONDS, WAITS, Other
from benchmarks.loads.pest import ADDRESS, SENDERS, Pest, Stopped
from rig import servers

_QUIET_WINDOWS = 5
_SHARE_SECONDS = 1.05
_AFTER_A_REFUSAL_SECONDS = 0.02
_MOST_TIMES = 3


class Run(NamedTuple):
    name: str
    start: float
    end: float
    kept: int = 0
    outcomes: str = ""


def _observe(url: str, line: Connection) -> None:
    """In a process of its own, so that the load's threads add nothing to its timings."""
    other = Other(url)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(other.play), pool.submit(other.let_clocks_run_out)
        line.send("started")
        runs: list[Run] = line.recv()
        other.done.set()
        for each in playing:
            each.result()
    line.send([[_p95(other.between(what, run.start, run.end)) for what in WAITS] for run in runs])


def _p95(waits: list[float]) -> float:
    return sorted(waits)[math.ceil(len(waits) * 0.95) - 1] if waits else math.nan


def _memory(service: Service) -> int:
    found: Any = service.store.redis.info("memory")
    return int(found["used_memory"] - found["mem_clients_normal"] - found["mem_aof_buffer"])


def _set_allowances(service: Service, pest: Pest, others: list[str], spent: bool) -> None:
    meter = service.meter
    # The others too, who play faster than anyone may for long, to give enough timings.
    for who in (pest.id, pest.friend_id, ADDRESS, *others, "127.0.0.1"):
        meter.clear(who)
    if spent:
        at_address = meter.use_of("visitor", ADDRESS), meter.use_of("monitor", ADDRESS)
        for use in (meter.use_of("player", pest.id), meter.use_of("player", pest.friend_id), *at_address):
            for resource in ("requests", "processor", "play", "quick"):
                size = use.sizes[resource]
                meter.charge([use], (resource, size.burst + size.a_second * _SHARE_SECONDS))
        meter.share()
    # The API learns the counts of whoever it has just seen.
    for token in (pest.token, pest.friend, ""):
        with pest.round():
            pest.send("GET", "/v1/lobby?ruleset=renature", token=token)
    with pest.round():
        pest.send("GET", "/healthz")
    time.sleep(_SHARE_SECONDS)


def _run(service: Service, pest: Pest, name: str, seconds: float) -> Run:
    def send(_: int) -> None:
        while time.time() < start + seconds:
            with pest.round():
                try:
                    CASES[name](pest)
                except Stopped as stopped:
                    if str(stopped) in ("requests", "processor", "storage", "workers", "notices"):
                        time.sleep(_AFTER_A_REFUSAL_SECONDS)
                    raise

    pest.outcomes.clear()
    before, start = _memory(service), time.time()
    with ThreadPoolExecutor(SENDERS) as pool:
        list(pool.map(send, range(SENDERS)))
    outcomes = ", ".join(f"{count} {what}" for what, count in pest.outcomes.most_common(3))
    return Run(name, start, time.time(), _memory(service) - before, outcomes)


def _report(runs: list[Run], figures: list[list[float]]) -> list[str]:
    """Prints the table, and returns the operations that missed."""
    missed = []
    click.echo(f"{'p95 in ms':24}{''.join(f'{what:>10} ' for what in WAITS)}{'kB kept':>9}  rounds")
    for run, waits in zip(runs, figures, strict=True):
        over = [wait > _MOST_TIMES * quiet for wait, quiet in zip(waits, figures[0], strict=True)]
        cells = "".join(f"{wait:10.1f}{'!' if bad else ' '}" for wait, bad in zip(waits, over, strict=True))
        click.echo(f"{run.name:24}{cells}{run.kept / 1000:9.0f}  {run.outcomes}")
        missed += [run.name] * any(over)
    return missed


@click.command()
@click.argument("operations", nargs=-1, type=click.Choice(list(CASES)), metavar="[OPERATION]...")
@click.option("--seconds", type=click.FloatRange(0.1), default=4.0, show_default=True, help="For each load.")
@click.option("--records", type=click.IntRange(120, 4800), default=4800, show_default=True)
@click.option("--spent", is_flag=True, help="Begin each load with the bursts of requests and time used up.")
def main(operations: tuple[str, ...], seconds: float, records: int, spent: bool) -> None:
    """Measure the named operations, or all. Exits 1 if any more than triples another player's p95."""
    limits = {"TURNBOOK_RATE_LIMIT": "on", "TURNBOOK_TRUSTED_PROXIES": "1"}
    with servers.Service(environment=limits | {"TURNBOOK_WEBHOOK_ALLOW": "127.0.0.1/32"}) as server:
        service = wire(Settings(server.redis_url, rate_limit="off"))
        pest = Pest(server.url, service, records)
        line, far_end = multiprocessing.Pipe()
        observer = multiprocessing.get_context("spawn").Process(
            target=_observe, args=(server.url, far_end), daemon=True
        )
        observer.start()
        far_end.close()
        line.recv()
        os.nice(19)  # Sending a load costs its sender's processor, and not the server's.
        time.sleep(TURN_SECONDS)
        before, start = _memory(service), time.time()
        time.sleep(seconds * _QUIET_WINDOWS)
        runs = [Run("no load", start, time.time(), (_memory(service) - before) // _QUIET_WINDOWS)]
        others = [each.id for each in service.store.players.everyone() if each.name != "Pest"]
        for name in operations or CASES:
            _set_allowances(service, pest, others, spent)
            runs.append(_run(service, pest, name, seconds))
            click.echo(f"{name}: {runs[-1].outcomes}", err=True)
        # What the last load has left to the workers, until its clocks have run out once.
        time.sleep(TURN_SECONDS + 2)
        runs.append(Run("afterwards", runs[-1].end, time.time()))
        line.send(runs)
        figures = line.recv()
    if missed := _report(runs, figures):
        raise click.ClickException(f"{len(missed)} loads more than tripled a p95: {', '.join(missed)}.")
