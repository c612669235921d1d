"""Stories, positions and answers as lines of text, for the offline commands and the stepper."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from app.cli.terminal import language, printable, said, sentence_of
from domain.messages import Command, Event, RuleBroken, Seat, Shuffled, type_name
from domain.phrases import all_of, chained, one_of, phrase, plural
from domain.ruleset import AnyRuleset
from domain.table.ending import scoreboard
from domain.table.messages import COMMANDS, EVENTS
from domain.table.notation import read_at
from domain.table.outcome import reason, tally
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from replays.log.files import Unreadable
from replays.log.strict_json import parse_json
from replays.telling.explain import Explanation, TracedPiece, TracedTerm
from replays.telling.position import Position, viewer_for
from replays.telling.story import SENT_IN_WORDS, Passage, joined, moment
from replays.telling.ways import Way
from replays.telling.why import Legality, why, why_text

FEW_MOVES = 12


def undone(is_undone: bool) -> str:
    """What goes before a line that a takeback or a rewind undid."""
    mark = phrase("(undone)")
    return f"{said(mark)} " if is_undone else ""


def story_lines(told: Sequence[Passage]) -> Iterator[str]:
    turn = None
    for passage in joined(told):
        if passage.turn not in (None, turn):
            turn = passage.turn
            yield phrase("Turn {n}", n=turn)
        margin = f"{passage.version:>4}  {said(moment(passage.time))}  "
        mark = f"  ({said(SENT_IN_WORDS[passage.sent])})" if passage.sent else ""
        typed = [f"[{passage.notation}]"] if passage.notation else []
        for line in (*typed, *(sentence.text for sentence in passage.sentences)):
            yield f"{margin}{undone(passage.undone)}{said(line)}{mark}"
            margin, mark = " " * len(margin), ""


def position_lines(table: Table, shown: Position, names: Sequence[str]) -> Iterator[str]:
    game, version, time = table.rules.title, shown.version, moment(shown.time)
    if shown.seat is None:
        yield phrase(
            "{game} at version {n} ({time} UTC), with nothing hidden", game=game, n=version, time=time
        )
    else:
        yield phrase(
            "{game} at version {n} ({time} UTC), as {name} saw it",
            game=game,
            n=version,
            time=time,
            name=names[shown.seat],
        )
    if shown.view is not None:
        board = table.rules.draw_in(shown.view, [printable(said(name)) for name in names], language().say)
        yield from ("", *board.split("\n"), "")
        for heading, points in scoreboard(table, viewer_for(table, shown.seat)).items():
            yield f"{said(heading)} ({said(tally(names, points))})"
    yield _standing(table, names)


def _standing(table: Table, names: Sequence[str]) -> str:
    if table.result:
        winners = all_of(names[seat] for seat in table.result.winners)
        if not table.counts:
            return chained([reason(table, names), phrase("It counts for nothing.")])
        over = (
            phrase("The game is over, won by {winners}.", winners=winners)
            if table.result.winners
            else phrase("The game is over, won by nobody.")
        )
        return chained(filter(None, [over, reason(table, names)]))
    if table.acting:
        return phrase("To act: {names}", names=all_of(names[seat] for seat in table.acting))
    return (
        phrase("The game waits for players.") if table.status == "waiting" else phrase("The game is paused.")
    )


def move_lines(table: Table, shown: Position, most: int | None) -> Iterator[str]:
    if not shown.legal:
        return
    seat = (table.to_act or 0) if shown.seat is None else shown.seat
    view = table.rules.view(table.game, seat)
    write = table.rules.notation(view, seat).write
    yield plural("{n} legal move:", "{n} legal moves:", len(shown.legal))
    for command in shown.legal[:most]:
        line = table.rules.describe(view, command)
        yield f"  {said(line)}  [{write(command)}]  {msgspec.json.encode(command).decode()}"
    if most and len(shown.legal) > most:
        yield "  " + said(phrase("and {n} more, which --all-moves lists", n=len(shown.legal) - most))


def explanation_lines(explanation: Explanation, names: Sequence[str]) -> Iterator[str]:
    if not explanation.seats:
        yield phrase(
            "At version {n_version} nothing has been dealt, so there are no scores.",
            n_version=explanation.version,
        )
        return
    version = explanation.version
    heading = (
        phrase("Final scores at version {n_version}.", n_version=version)
        if explanation.final
        else phrase("Scores if the game ended at version {n_version}.", n_version=version)
    )
    yield chained([heading, phrase("After each piece stands the version that put it there.")])
    if explanation.tiebreak:
        yield explanation.tiebreak
    for seat in explanation.seats:
        yield from ("", plural("{name}: {n} point", "{name}: {n} points", seat.total, name=names[seat.seat]))
        for line in seat.lines:
            yield from (f"{line.points:>5}  {said(line.text)}", f"{'':9}{said(line.rule)}")
            if line.terms:
                yield from (f"{'':9}{row}" for term in line.terms for row in _term_lines(term))
            elif line.pieces:
                yield f"{'':9}{_pieces(line.pieces)}"


def _pieces(pieces: Sequence[TracedPiece]) -> str:
    return ", ".join(said(each.name or "") + (f" v{each.version}" if each.version else "") for each in pieces)


def _term_lines(term: TracedTerm) -> Iterator[str]:
    product = " × ".join(map(str, term.factors))
    yield (
        f"{product} = {term.points}  {said(term.text)}"
        if len(term.factors) > 1
        else f"{product}  {said(term.text)}"
    )
    scoring, counting = _pieces(term.pieces), _pieces(term.counted)
    if scoring:
        yield "  " + said(phrase("Scoring: {pieces}", pieces=scoring))
    if counting:
        yield "  " + said(phrase("Counted: {pieces}", pieces=counting))
    for miss in term.missed:
        missed = phrase("Not counted: {pieces}.", pieces=_pieces(miss.pieces))
        yield f"  {said(missed)} {said(miss.text)}"


def way_lines(found: Sequence[Way]) -> Iterator[str]:
    if (count := len(found)) > 1:
        example = found[0].id
        yield chained(
            [
                plural("{n} piece goes by that name.", "{n} pieces go by that name.", count),
                phrase("To follow just one, give its id, such as {example}.", example=example),
            ]
        )
    for way in found:
        if count > 1:
            yield ""
        yield f"{said(way.name)} [{way.id}]"
        for stop in way.stops:
            yield f"{stop.version:>4}  {undone(stop.undone)}{said(stop.happened)}"
            if stop.place:
                yield f"{'':8}{said(stop.place)}"


def legality_lines(answer: Legality, names: Sequence[str]) -> Iterator[str]:
    verdict = (
        phrase("Legal for {name} at version {n}: {move}")
        if answer.legal
        else phrase("Not legal for {name} at version {n}: {move}")
    )
    yield verdict.format(name=names[answer.seat], n=answer.version, move=answer.sentence)
    yield from grounds(answer)


def grounds(answer: Legality) -> Iterator[str]:
    yield from (f"  {said(because)}" for because in answer.reasons)
    if answer.code:
        rule = f"{answer.ruling} ({answer.code})" if answer.ruling else answer.code
        yield phrase("Rule: {rule}", rule=rule)


def why_typed(table: Table, seat: Seat | None, text: str) -> Legality:
    """Judges notation, a command's JSON, a request's body with one, or a command's bare type."""
    command = _spelt_out(table.rules, text.strip())
    return why_text(table, seat, text.strip(), language()) if command is None else why(table, seat, command)


def first_typed(table: Table, seat: Seat, text: str) -> Command:
    """The first command of a text that `why_typed` takes."""
    command = _spelt_out(table.rules, text.strip())
    return read_at(table, seat, text, language=language())[0] if command is None else command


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
        hint = phrase("A command is JSON, such as {example}.", example='{"type": "resign"}')
        raise RuleBroken("wrong_shape", chained([hint, sentence_of(fault)])) from None


def _needs_fields(kind: type[Command]) -> bool:
    return any(field.required for field in msgspec.structs.fields(kind))


def check_event_type(rules: AnyRuleset, name: str) -> None:
    events: list[type[Event]] = [*rules.events, *EVENTS, Shuffled]
    known = sorted(map(type_name, events))
    if name not in known:
        raise RuleBroken(
            "unknown_event",
            chained(
                [
                    phrase("{game} has no event {name}.", game=rules.title, name=repr(name)),
                    phrase("Choose {choices}.", choices=one_of(known)),
                ]
            ),
        )
