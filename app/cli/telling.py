"""Stories, positions and answers as lines of text, for the offline commands and the stepper."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from app.cli.terminal import printable
from domain.messages import Command, Event, RuleBroken, Seat, Shuffled, type_name
from domain.ruleset import AnyRuleset
from domain.table.ending import scoreboard
from domain.table.messages import COMMANDS, EVENTS
from domain.table.notation import read_at
from domain.table.outcome import reason
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from domain.words import counted, listed, tallied
from replays.log.files import Unreadable
from replays.log.strict_json import parse_json
from replays.telling.explain import Explanation, TracedPiece, TracedTerm
from replays.telling.position import Position, viewer_for
from replays.telling.story import SENT_IN_WORDS, Passage, joined, moment
from replays.telling.ways import Way
from replays.telling.why import Legality, why, why_text

FEW_MOVES = 12


def story_lines(told: Sequence[Passage]) -> Iterator[str]:
    turn = None
    for passage in joined(told):
        if passage.turn not in (None, turn):
            turn = passage.turn
            yield f"Turn {turn}"
        margin = f"{passage.version:>4}  {moment(passage.time)}  "
        mark = f"  ({SENT_IN_WORDS[passage.sent]})" if passage.sent else ""
        typed = [f"[{passage.notation}]"] if passage.notation else []
        for line in (*typed, *(sentence.text for sentence in passage.sentences)):
            yield f"{margin}{'(undone) ' if passage.undone else ''}{line}{mark}"
            margin, mark = " " * len(margin), ""


def position_lines(table: Table, shown: Position, names: Sequence[str]) -> Iterator[str]:
    eyes = "with nothing hidden" if shown.seat is None else f"as {names[shown.seat]} saw it"
    yield f"{table.rules.title} at version {shown.version} ({moment(shown.time)} UTC), {eyes}"
    if shown.view is not None:
        yield from ("", *table.rules.draw(shown.view, [printable(name) for name in names]).split("\n"), "")
        for heading, points in scoreboard(table, viewer_for(table, shown.seat)).items():
            yield f"{heading} ({tallied(zip(names, points, strict=True))})"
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
    seat = (table.to_act or 0) if shown.seat is None else shown.seat
    view = table.rules.view(table.game, seat)
    write = table.rules.notation(view, seat).write
    yield f"{counted(len(shown.legal), 'legal move')}:"
    for command in shown.legal[:most]:
        line = table.rules.describe(view, command)
        yield f"  {line}  [{write(command)}]  {msgspec.json.encode(command).decode()}"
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
            if line.terms:
                yield from (f"{'':9}{row}" for term in line.terms for row in _term_lines(term))
            elif line.pieces:
                yield f"{'':9}{_pieces(line.pieces)}"


def _pieces(pieces: Sequence[TracedPiece]) -> str:
    return ", ".join(f"{each.name} v{each.version}" if each.version else f"{each.name}" for each in pieces)


def _term_lines(term: TracedTerm) -> Iterator[str]:
    product = " × ".join(map(str, term.factors))
    yield f"{product} = {term.points}  {term.text}" if len(term.factors) > 1 else f"{product}  {term.text}"
    scoring, counting = _pieces(term.pieces), _pieces(term.counted)
    if scoring:
        yield f"  Scoring: {scoring}"
    if counting:
        yield f"  Counted: {counting}"
    for miss in term.missed:
        missed, reason = _pieces(miss.pieces), miss.text
        yield f"  Not counted: {missed}. {reason}"


def way_lines(found: Sequence[Way]) -> Iterator[str]:
    if (count := len(found)) > 1:
        example = found[0].id
        yield f"{count} pieces go by that name. To follow just one, give its id, such as {example}."
    for way in found:
        if count > 1:
            yield ""
        yield f"{way.name} [{way.id}]"
        for stop in way.stops:
            yield f"{stop.version:>4}  {'(undone) ' if stop.undone else ''}{stop.happened}"
            if stop.place:
                yield f"{'':8}{stop.place}"


def legality_lines(answer: Legality, names: Sequence[str]) -> Iterator[str]:
    verdict = "Legal" if answer.legal else "Not legal"
    yield f"{verdict} for {names[answer.seat]} at version {answer.version}: {answer.sentence}"
    yield from grounds(answer)


def grounds(answer: Legality) -> Iterator[str]:
    yield from (f"  {because}" for because in answer.reasons)
    if answer.code:
        yield f"Rule: {answer.ruling} ({answer.code})" if answer.ruling else f"Rule: {answer.code}"


def why_typed(table: Table, seat: Seat | None, text: str) -> Legality:
    """Judges notation, a command's JSON, a request's body with one, or a command's bare type."""
    command = _spelt_out(table.rules, text.strip())
    return why_text(table, seat, text.strip()) if command is None else why(table, seat, command)


def first_typed(table: Table, seat: Seat, text: str) -> Command:
    """The first command of a text that `why_typed` takes."""
    command = _spelt_out(table.rules, text.strip())
    return read_at(table, seat, text)[0] if command is None else command


def moves_typed(text: str) -> list[str]:
    """Each move's own text, from a line of notation, a command's JSON, or a list of such commands."""
    if not text.startswith(("{", "[")):
        return [move.strip() for move in text.split(";") if move.strip()]
    raw = _json(text)
    raw = raw.get("commands", raw) if isinstance(raw, dict) else raw
    return [json.dumps(each) for each in raw] if isinstance(raw, list) else [text]


def _spelt_out(rules: AnyRuleset, text: str) -> Command | None:
    """None for notation, which only a position can read."""
    if text in {type_name(kind) for kind in (*rules.commands, *COMMANDS) if not _needs_fields(kind)}:
        return parse_command(rules, {"type": text})
    if not text.startswith(("{", "[")):
        return None
    raw = _json(text)
    return parse_command(rules, raw.get("command", raw) if isinstance(raw, dict) else raw)


def _json(text: str) -> Any:
    try:
        return parse_json(text.encode(errors="replace"))
    except Unreadable as fault:
        raise RuleBroken("wrong_shape", f'A command is JSON, such as {{"type": "resign"}}. {fault}') from None


def _needs_fields(kind: type[Command]) -> bool:
    return any(field.required for field in msgspec.structs.fields(kind))


def check_event_type(rules: AnyRuleset, name: str) -> None:
    events: list[type[Event]] = [*rules.events, *EVENTS, Shuffled]
    known = sorted(map(type_name, events))
    if name not in known:
        raise RuleBroken(
            "unknown_event", f"{rules.title} has no event {name!r}. Choose {listed(known, 'or')}."
        )
