"""Stories, positions and answers as lines of text, for the offline commands and the stepper."""

from collections.abc import Iterator, Sequence

import msgspec

from app.cli.terminal import printable
from domain.messages import Command, Event, RuleBroken, Shuffled, type_name
from domain.ruleset import AnyRuleset
from domain.table.messages import EVENTS
from domain.table.outcome import reason
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from domain.words import counted, listed, tallied
from replays.log.files import Unreadable
from replays.log.strict_json import parse_json
from replays.telling.explain import Explanation
from replays.telling.position import Position
from replays.telling.story import Passage, moment
from replays.telling.why import Legality

FEW_MOVES = 12


def story_lines(told: Sequence[Passage]) -> Iterator[str]:
    for passage in told:
        margin = f"{passage.version:>4}  {moment(passage.time)}  "
        for sentence in passage.sentences:
            yield f"{margin}{'(undone) ' if passage.undone else ''}{sentence.text}"
            margin = " " * len(margin)


def position_lines(table: Table, shown: Position, names: Sequence[str]) -> Iterator[str]:
    eyes = "with nothing hidden" if shown.seat is None else f"as {names[shown.seat]} saw it"
    yield f"{table.rules.title} at version {shown.version} ({moment(shown.time)} UTC), {eyes}"
    if shown.view is not None:
        yield from ("", *table.rules.draw(shown.view, [printable(name) for name in names]).split("\n"), "")
        yield f"Scores ({tallied(zip(names, shown.scores, strict=True))})"
    yield _standing(table, names)


def _standing(table: Table, names: Sequence[str]) -> str:
    if table.result:
        if not table.counts:
            return f"{reason(table, names)} It counts for nothing."
        winners = listed([names[seat] for seat in table.result.winners] or ["nobody"])
        return f"The game is over, won by {winners}. {reason(table, names) or ''}".rstrip()
    if table.acting:
        return f"To act: {listed(names[seat] for seat in table.acting)}"
    return "The game waits for players." if table.status == "waiting" else "The game is paused."


def move_lines(table: Table, shown: Position, most: int | None) -> Iterator[str]:
    if not shown.legal:
        return
    view = table.rules.view(table.game, (table.to_act or 0) if shown.seat is None else shown.seat)
    yield f"{counted(len(shown.legal), 'legal move')}:"
    for command in shown.legal[:most]:
        yield f"  {table.rules.describe(view, command)}  {msgspec.json.encode(command).decode()}"
    if most and len(shown.legal) > most:
        yield f"  and {len(shown.legal) - most} more, which --all-moves lists"


def explanation_lines(explanation: Explanation, names: Sequence[str]) -> Iterator[str]:
    if not explanation.seats:
        yield f"At version {explanation.version} nothing has been dealt, so there are no scores."
        return
    kind = "Final scores" if explanation.final else "Scores if the game ended"
    yield f"{kind} at version {explanation.version}. After each piece stands the version that put it there."
    if explanation.tiebreak:
        yield explanation.tiebreak
    for seat in explanation.seats:
        yield from ("", f"{names[seat.seat]}: {counted(seat.total, 'point')}")
        for line in seat.lines:
            yield from (f"{line.points:>5}  {line.text}", f"{'':9}{line.rule}")
            if line.pieces:
                yield " " * 9 + ", ".join(f"{p.id} v{p.version}" if p.version else p.id for p in line.pieces)


def legality_lines(answer: Legality, names: Sequence[str]) -> Iterator[str]:
    verdict = "Legal" if answer.legal else "Not legal"
    yield f"{verdict} for {names[answer.seat]} at version {answer.version}: {answer.sentence}"
    if answer.code:
        yield f"Rule: {answer.ruling} ({answer.code})" if answer.ruling else f"Rule: {answer.code}"


def typed_command(rules: AnyRuleset, text: str) -> Command:
    """A command's JSON, a request's body with one, or the bare type of a command that has no fields."""
    text = text.strip()
    try:
        raw = {"type": text} if text.isidentifier() else parse_json(text.encode(errors="replace"))
    except Unreadable as fault:
        raise RuleBroken("wrong_shape", f'A command is JSON, such as {{"type": "resign"}}. {fault}') from None
    return parse_command(rules, raw.get("command", raw) if isinstance(raw, dict) else raw)


def check_event_type(rules: AnyRuleset, name: str) -> None:
    events: list[type[Event]] = [*rules.events, *EVENTS, Shuffled]
    known = sorted(map(type_name, events))
    if name not in known:
        raise RuleBroken(
            "unknown_event", f"{rules.title} has no event {name!r}. Choose {listed(known, 'or')}."
        )
