import math
import re
import socket
from types import SimpleNamespace

import pytest

from benchmarks.__main__ import PARTS
from benchmarks.speed import load, noise, offline
from benchmarks.speed.figures import QUICK, Figure, Target, percentile, table
from benchmarks.speed.wire import Wire, WrongReply, ask
from domain import registry

# For each part, its figures' names and units. A `#` stands for a count.
EXPECTED = {
    "moves": [
        *[("Moves, shamazantha", "/s")] * 3,
        ("Moves' p99, shamazantha", "ms"),
        ("Moves with return=minimal, shamazantha", "/s"),
        ("Signed moves, shamazantha", "/s"),
    ],
    "styles": [
        ("Moves with ?legal=true and a key, shamazantha", "/s"),
        ("Moves in lists, shamazantha", "/s"),
    ],
    "idle": [
        ("`serve` is ready after", "s"),
        ("An idle `serve`, with Redis", "MB"),
        ("`turnbook --help`, CPU time", "s"),
    ],
    "play": [("Random play, shamazantha", "decisions/s")],
    "cold": [("Cold load, shamazantha", "events/s")],
    "verify": [
        ("Verify, shamazantha", "records/s"),
        ("Verify's time a record, shamazantha", "µs"),
        ("Fold, shamazantha", "events/s"),
    ],
    "signed": [("Verify's time a signed move, shamazantha", "µs")],
    "versions": [("The slowest of # versions, shamazantha", "ms")],
    "waiters": [
        figure
        for kind in ("long polls", "event streams")
        for figure in (
            (f"Moves with # {kind} held", "/s"),
            (f"One of those {kind} hears of a move, p95, no other load", "ms"),
            (f"One of those {kind} hears of a move, p95, full load", "ms"),
        )
    ],
    "bots": [("A random bot's answer, median, shamazantha", "ms")],
    "scale": [
        *((f"{work}, # games stored", "ms") for work in ("A move", "The inbox", "The inbox", "The lobby")),
        ("API, relay and workers, # games stored", "MB"),
    ],
    "many": [
        *(
            (f"{work}, # games{what}", unit)
            for work in ("Export", "The impact report", "Tables")
            for what, unit in (("", "s"), (", CPU time", "s"), (", memory", "MB"))
        ),
        ("A move's p95 during an export", "ms"),
    ],
}
PEERS = ("boardgame.io", "Catanatron", "eventsourcing")


@pytest.mark.parametrize("part", PARTS)
def test_each_part_gives_its_figures_and_a_verdict_on_each_target(part, monkeypatch):
    monkeypatch.setattr(registry, "_RULESETS", [registry.find("shamazantha")])
    figures = list(PARTS[part](QUICK))
    # So short a run may not use one tick of a processor's clock, and then it has no figure for a core.
    named = [(re.sub(r"\b\d+", "#", each.work), each.unit) for each in figures if " core" not in each.work]
    assert named == EXPECTED[part]
    for figure in figures:
        assert 0 < figure.value < math.inf
        if figure.beside.startswith(PEERS):
            assert figure.verdict == "skipped"
        elif figure.target:
            assert 0 < figure.compared < math.inf and figure.verdict in ("met", "MISSED")


def test_a_rate_is_the_work_done_over_the_time_that_it_took(monkeypatch):
    monkeypatch.setattr(offline, "time", SimpleNamespace(process_time=iter([10, 10, 11, 14]).__next__))
    monkeypatch.setattr(offline, "random_game", lambda *_: SimpleNamespace(moves=range(30)))
    assert offline._decisions_a_second("shamazantha", 2) == 2 * 30 / 4


@pytest.mark.parametrize(("percent", "value"), [(50, 100), (95, 190), (99, 198)])
def test_a_percentile_has_that_share_of_the_values_below_it(percent, value):
    assert percentile(range(199, -1, -1), percent) == value


def test_the_table_says_what_was_met_missed_and_skipped():
    figures = [
        Figure("Moves", 3000, "/s", Target(">=", 0.5), "the floor", 4000),
        Figure("Moves", 3000, "/s", Target(">=", 3), "a peer", 1001),
        Figure("Moves", 3000, "/s", Target(">=", 3), "an absent peer", None),
        Figure("An answer", 51, "ms", Target("<=", 50)),
    ]
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in table(figures).splitlines()[2:]]
    assert rows[0] == ["Moves", "3,000 /s", "the floor: 4,000", "0.75x", ">= 0.5x", "met"]
    assert [row[-1] for row in rows] == ["met", "MISSED", "skipped", "MISSED"]


def test_a_refused_request_is_never_counted():
    with socket.create_server(("127.0.0.1", 0)) as server, Wire(server.getsockname()[1]) as wire:
        line = wire.line()
        with server.accept()[0] as connection, pytest.raises(WrongReply, match="409"):
            connection.sendall(b"HTTP/1.1 409 Conflict\r\ncontent-length: 2\r\n\r\n{}")
            wire.run([ask(line, "/")])


def test_a_reply_with_another_version_is_never_counted():
    with pytest.raises(WrongReply):
        load.check_version(b'{"version": 4}', 5)


@pytest.mark.parametrize(("stolen", "kept"), [([1], 0), ([40, 20, 2], 2), ([40, 10, 20], 1)])
def test_a_trial_that_the_host_disturbed_is_run_again(monkeypatch, stolen, kept):
    ticks, tries = [0, 0], iter(enumerate(stolen))

    def trial():
        number, taken = next(tries)
        ticks[:] = ticks[0] + 100 - taken, ticks[1] + taken
        return number

    monkeypatch.setattr(noise, "_ticks", lambda: list(ticks))
    assert noise.undisturbed(trial, 3) == kept
