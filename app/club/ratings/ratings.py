"""Recomputes ratings from the earliest game whose result changed, 200 games at a time.

A new game, a late one and a changed one are all the same case: each leaves a mark at its position, and
the ratings before the first mark are always right.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from app.club.ratings.entries import stored_entry
from app.club.ratings.people import known_names
from app.club.ratings.skill import Skill, after_game, mean
from app.club.ratings.store.figures import Changes, Generation, StoredRating, game_at
from app.club.ratings.summary import Summary
from app.club.ratings.tallies import rivals_tally
from app.club.service import Service

STEP = 200
_UNIT = 1_000_000
ENOUGH_OPPONENTS = 5
"""With fewer different opponents in rated games, a player's place is provisional."""


def provisional(generation: Generation, ruleset: str, players: Sequence[str]) -> set[str]:
    sizes = generation.tally_sizes(rivals_tally(ruleset, player) for player in players)
    return {player for player, size in zip(players, sizes, strict=True) if size < ENOUGH_OPPONENTS}


def rate(summary: Summary, before: Mapping[str, StoredRating]) -> dict[str, StoredRating]:
    """A bot with several seats is rated in each, and gets the mean."""
    seats = summary.seats
    skills = [
        Skill(last.mu / _UNIT, last.sigma / _UNIT) if last else Skill()
        for last in (before.get(seat.player) for seat in seats)
    ]
    rated = after_game(skills, [seat.place for seat in seats], [seat.team for seat in seats])
    after = {}
    for player in summary.players:
        own = [number for number, seat in enumerate(seats) if seat.player == player]
        skill = mean([rated[number] for number in own])
        after[player] = StoredRating(
            summary.position,
            round(skill.mu * _UNIT),
            round(skill.sigma * _UNIT),
            before[player].games + 1 if player in before else 1,
            min(seats[number].place for number in own),
            len(seats),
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

    stored = generation.ratings(ruleset, players, before=start)
    histories: dict[str, list[StoredRating]] = {player: [] for player in players}
    for game in games:
        for player, rating in rate(game, stored).items():
            stored[player] = rating
            histories[player].append(rating)

    changes = Changes()
    changes.restamp(ruleset, stamp)
    for mark in marks:
        changes.unmark(ruleset, mark)
    newest = generation.ratings(ruleset, players) if stop else {}
    remembered, untried = known_names(service, players), provisional(generation, ruleset, players)
    for player, history in histories.items():
        changes.rewrite_history(ruleset, player, start, stop, history)
        # Whoever has later ratings keeps their old place until a step reaches the last of them.
        if not (stop and player in newest and newest[player].position >= stop):
            last = stored.get(player) if player in remembered else None
            changes.set_on_board(ruleset, player, last, provisional=player in untried)
    if stop:
        changes.mark(ruleset, stop)
    return len(games) if generation.commit(changes) else "overtaken"
