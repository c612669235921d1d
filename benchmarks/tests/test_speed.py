import socket

import pytest

from benchmarks.__main__ import PARTS
from benchmarks.speed import load, noise
from benchmarks.speed.figures import QUICK, Figure, Target, table
from benchmarks.speed.wire import Wire, WrongReply, ask
from domain import registry


@pytest.mark.parametrize("part", PARTS)
def test_each_part_measures_something_at_a_tiny_size(part, monkeypatch):
    one_game = [registry.find("shamazantha")]
    monkeypatch.setattr(registry, "_RULESETS", one_game)
    figures = list(PARTS[part](QUICK))
    assert figures
    assert all(figure.value > 0 for figure in figures)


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
