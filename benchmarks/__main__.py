"""`make bench`: Turnbook and its peers side by side. docs/performance.md explains the method."""

import os
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

import click

from benchmarks.speed import bots, history, idle, many, moves, offline, scale, signed, waiting
from benchmarks.speed.figures import QUICK, Figure, Size, table
from benchmarks.speed.noise import Stolen

PARTS: dict[str, Callable[[Size], Iterator[Figure]]] = {
    "moves": moves.figures,
    "styles": moves.style_figures,
    "idle": idle.figures,
    "play": offline.play_figures,
    "cold": history.cold_figures,
    "verify": offline.verify_figures,
    "signed": signed.figures,
    "versions": history.version_figures,
    "waiters": waiting.figures,
    "bots": bots.figures,
    "scale": scale.figures,
    "many": many.figures,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="Only try the benchmark out: tiny sizes, and no peers.")
@click.option("--games", type=click.IntRange(4), help="How many games `many` stores.  [default: 10000]")
def main(parts: tuple[str, ...], quick: bool, games: int | None) -> None:
    """Measure the named parts, or all, and print one table."""
    if sys.platform != "linux":
        raise click.ClickException("The benchmark runs on Linux only: it uses epoll and /proc.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped too
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    load, began, figures = os.getloadavg()[0], time.monotonic(), list[Figure]()
    size = QUICK if quick else Size()
    size = replace(size, games=games or size.games)
    for part in parts or PARTS:
        click.echo(f"{time.monotonic() - began:4.0f} s: {part}", err=True)
        stolen = Stolen()
        figures += PARTS[part](size)
        if (share := stolen.share()) >= 0.01:
            click.echo(f"        The machine's host took {share:.0%} of the cores' time.", err=True)
    verdicts = [figure.verdict.lower() for figure in figures]
    click.echo(table(figures))
    click.echo(
        "\n" + ", ".join(f"{verdicts.count(each)} {each}" for each in ("met", "missed", "skipped")) + "."
    )
    click.echo(
        f"{os.cpu_count()} cores, Python {sys.version.split()[0]}, load {load:.1f} at the start, "
        f"{time.monotonic() - began:.0f} s. The peers run other, mostly simpler games."
    )


if __name__ == "__main__":
    main()
