"""One game's rows, in the order of the schema's columns."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from domain.messages import EVERYTHING, Message, type_name
from domain.table.ending import places, score
from domain.table.messages import GameEnded
from domain.table.numbering import turn_numbers
from domain.table.state import Table
from replays.log.log import Log
from replays.log.record import LARGEST_INTEGER, canonical
from replays.tables.schema import Rows


def rows_of(log: Log, file: str) -> dict[str, Rows]:
    """It takes the records on trust, so a forged log can make it raise anything."""
    game, table = log.header.game, log.table()
    standing, turns = {step.version for step in table.line()[1:]}, turn_numbers(table)
    called = table.rules.piece_names(table.game) if table.started else {}
    scores = score(table, EVERYTHING)
    totals = [sum(line.points for line in lines) for lines in scores]
    if any(sum(abs(line.points) for line in lines) > LARGEST_INTEGER for lines in scores):
        raise OverflowError("A score is too large.")
    return {
        "games": [_game(log, table, len({turns[version] for version in standing}), len(standing), file)],
        "seats": list(_seats(log, table, totals)),
        "moves": list(_moves(log, table, turns, standing)),
        "score_lines": [
            (
                game,
                seat,
                number,
                line.source,
                line.points,
                line.text,
                "; ".join(map(called.get, line.pieces, line.pieces)),
            )
            for seat, lines in enumerate(scores)
            for number, line in enumerate(lines, 1)
        ],
        "features": [
            (game, seat, *feature.partition(":")[::2])
            for seat in range(len(table.chairs) if table.result and table.started else 0)
            for feature in table.rules.features(table.game, seat)
        ],
    }


def _game(log: Log, table: Table, turns: int, moves: int, file: str) -> tuple[Any, ...]:
    header, result, variant = log.header, table.result, table.settings.variant
    ends = (step.time for step in table.steps() if GameEnded in map(type, step.events))
    return (
        header.game,
        header.ruleset,
        header.rules_version,
        canonical(variant).decode() if variant else None,
        len(table.chairs),
        table.status,
        result.ending if result else None,
        table.rated,
        table.created_at,
        next(ends) if result else None,
        table.version,
        turns,
        moves,
        table.parent.game if table.parent else None,
        file,
    )


def _seats(log: Log, table: Table, totals: list[int]) -> Iterator[tuple[Any, ...]]:
    result = table.result if table.counts else None
    ranks = places(table) if result else []
    first = table.rules.acting(table.game_at(table.started)) if table.started else ()
    for seat, (name, chair) in enumerate(zip(log.names(table), table.chairs, strict=True)):
        yield (
            log.header.game,
            seat,
            str(name),
            chair.bot if chair.kind == "bot" else None,
            seat in first,
            totals[seat] if totals else None,
            ranks[seat] if result else None,
            seat in result.winners if result else None,
            chair.resigned,
        )


def _moves(log: Log, table: Table, turns: dict[int, int], standing: set[int]) -> Iterator[tuple[Any, ...]]:
    game, rules = log.header.game, table.rules
    bots = ["bot" if chair.kind == "bot" else "stand_in" for chair in table.chairs]
    for step, record in zip(reversed([*table.steps()]), log.records, strict=True):
        actor, seat, version = step.actor, step.actor.seat, step.version
        if seat is None or step.before is None or not isinstance(record.command, rules.commands):
            continue
        yield (
            game,
            version,
            turns[version],
            seat,
            step.time,
            bots[seat] if actor.role == "bot" else "player",
            actor.signed,
            version not in standing,
            _types(type(record.command)),
            rules.notation(rules.view(step.before.game, seat), seat).write(record.command),
            _types(*map(type, step.events)),
        )


@lru_cache(1024)
def _types(*kinds: type[Message]) -> str:
    return " ".join(dict.fromkeys(map(type_name, kinds)))
