"""Brings a ruleset's ratings up to date from its first mark on, a bounded step at a time.

The standings before the first mark are always right. A new game, a late one and a changed one are all
the same case: each leaves a mark at its position.
"""

from collections.abc import Mapping
from typing import Literal

from openskill.models import PlackettLuce

from app.service.analytics.people import known_names
from app.service.analytics.summary import Summary, stored_entry
from app.service.service import Service
from app.store.statistics.figures import Changes, Generation, Standing, game_at

STEP = 200
_UNIT = 1_000_000
# Spelt out, so that a change in the library's defaults changes nobody's rating.
_MODEL = PlackettLuce(mu=25.0, sigma=25 / 3, beta=25 / 6, kappa=0.0001, tau=25 / 300)


def rate(summary: Summary, before: Mapping[str, Standing]) -> dict[str, Standing]:
    """A bot with several seats is rated in each, and gets the mean."""
    teams = [
        [_MODEL.rating(last.mu / _UNIT, last.sigma / _UNIT) if last else _MODEL.rating()]
        for last in (before.get(seat.player) for seat in summary.seats)
    ]
    rated = _MODEL.rate(teams, ranks=[float(seat.place) for seat in summary.seats])
    after = {}
    for player in summary.players:
        own = [
            (seat, new) for seat, (new,) in zip(summary.seats, rated, strict=True) if seat.player == player
        ]
        after[player] = Standing(
            summary.position,
            round(sum(new.mu for _, new in own) / len(own) * _UNIT),
            round(sum(new.sigma for _, new in own) / len(own) * _UNIT),
            before[player].games + 1 if player in before else 1,
            min(seat.place for seat, _ in own),
            len(summary.seats),
            int(summary.public),
        )
    return after


def step(service: Service, generation: Generation, ruleset: str) -> int | Literal["settled", "overtaken"]:
    """How many games it rated. It is overtaken if another step, or the end of a rebuild, came between.

    Games may be recorded while it reads. Their marks are not among those read here, so they stay.
    """
    stamp = generation.stamp(ruleset)
    marks = generation.marks(ruleset, STEP)
    if not marks:
        return "settled"
    start = marks[0].position
    positions = generation.positions(ruleset, start, STEP + 1)
    stop = positions.pop() if len(positions) > STEP else None
    marks = [mark for mark in marks if stop is None or mark.position < stop]
    entries = map(stored_entry, generation.entries(list(map(game_at, positions))))
    games = [
        entry.summary
        for position, entry in zip(positions, entries, strict=True)
        if entry.summary and entry.summary.rated and entry.summary.position == position
    ]
    players = sorted(
        {p for game in games for p in game.players} | {p for mark in marks for p in mark.players}
    )

    standings = generation.standings(ruleset, players, before=start)
    histories: dict[str, list[Standing]] = {player: [] for player in players}
    for game in games:
        for player, standing in rate(game, standings).items():
            standings[player] = standing
            histories[player].append(standing)

    changes = Changes()
    changes.restamp(ruleset, stamp)
    for mark in marks:
        changes.unmark(ruleset, mark)
    newest = generation.standings(ruleset, players) if stop else {}
    remembered = known_names(service, players)
    for player, history in histories.items():
        changes.rewrite_history(ruleset, player, start, stop, history)
        # Whoever has later standings keeps their old place until a step reaches the last of them.
        if not (stop and player in newest and newest[player].position >= stop):
            changes.set_on_board(ruleset, player, standings.get(player) if player in remembered else None)
    if stop:
        changes.mark(ruleset, stop)
    return len(games) if generation.commit(changes) else "overtaken"
