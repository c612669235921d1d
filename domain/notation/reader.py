"""Writes moves as text, and reads text as moves. Both need only a seat's view and its legal moves."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from domain.messages import CHANCE, Command, RuleBroken, Seat
from domain.notation.base import Notation
from domain.notation.words import Spelling, Words, begins, words_of
from domain.phrases import chained, one_of, phrase, plural
from domain.preview import preview
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle

LONGEST_TEXT = 2000
MOST_MOVES = 50
_LONGEST_MOVE = 300
_MOST_CANDIDATES = 8
NO_MOVE = phrase("You have no move to make now.")
_TURN_ENDS = phrase("Your turn ends before the last of these moves.")


class UnclearMove(RuleBroken):
    """Text that names no move, or several. `candidates` are the nearest moves, in notation."""

    def __init__(self, sentence: str, candidates: Sequence[str] = ()) -> None:
        if candidates:
            hint = phrase("Did you mean {choices}?", choices=one_of(map(_quoted, candidates)))
            sentence = chained([sentence, hint])
        super().__init__("unclear_move", sentence)
        self.candidates = list(candidates)


def write_moves(rules: AnyRuleset, view: Any, seat: Seat, moves: Sequence[Command]) -> list[str]:
    """The text of each of the seat's legal moves."""
    return list(map(rules.notation(view, seat).write, moves))


def read_moves(
    rules: AnyRuleset,
    view: Any,
    seat: Seat,
    legal: Sequence[Command],
    text: str,
    names: Mapping[str, str] | None = None,
    language: Spelling | None = None,
) -> list[Command]:
    """The game's own moves that a text names, with a `;` or a line break between them.

    A readable but illegal move is returned, for the rules to refuse. Otherwise this raises `UnclearMove`,
    or the `RuleBroken` that explains why the rest of the text cannot be read.
    `names` maps further names of pieces to their ids or English names. The pieces' names in the typist's
    `language` are read too.
    """
    moves: list[Command] = []
    seen, options = view, legal
    obstacle = None if legal else RuleBroken("not_your_turn", NO_MOVE)
    for part in _parts(text):
        if moves and options:
            seen, options, obstacle = _after(rules, view, seat, moves, seen)
        notation = rules.notation(seen, seat)
        notation.names, notation.language = {**notation.names, **(names or {})}, language
        try:
            moves.append(_read(rules, notation, options, part))
        except UnclearMove:
            if obstacle:
                raise obstacle from None
            if options:
                raise
            sentence = phrase(
                "{text} is not clear yet. Spell it out, or send the moves before it first.",
                text=_quoted(part),
            )
            near = _nearest(words_of(part[:_LONGEST_MOVE]), write_moves(rules, view, seat, legal))
            raise UnclearMove(sentence, near) from None
    return moves


def describe_moves(rules: AnyRuleset, view: Any, seat: Seat, moves: Sequence[Command]) -> list[str]:
    """A menu's line for each move in turn, or `RuleBroken`. They are tried on a guess made from the view."""
    if not rules.can_guess:
        return write_moves(rules, view, seat, moves)
    states = rehearse(rules, view, seat, moves)
    lines = [
        rules.describe(rules.view(state, seat), move) for state, move in zip(states, moves, strict=False)
    ]
    return (
        lines if len(lines) == len(moves) else [*lines, phrase("Go on as typed, unless the game ends first")]
    )


def rehearse(rules: AnyRuleset, view: Any, seat: Seat, moves: Sequence[Command]) -> list[Any]:
    """A guess of the state before each move, as long as the guessed game lasts, or `RuleBroken`."""
    state, states, last_sure = rules.guess(view, Shuffle("preview")), [], None
    for move in moves:
        if last_sure is not None and not rules.foreseen(last_sure, seat, move):
            raise RuleBroken(
                "not_foreseen", phrase("A move depends on what an earlier one reveals. Send that first.")
            )
        if last_sure is not None and not rules.acting(state):
            # Only a guessed piece ended the game, and the moves up to there would stand.
            break
        if seat not in rules.acting(state):
            raise RuleBroken("not_your_turn", _TURN_ENDS)
        events, after = rules.step(state, seat, move, Dealer("preview"))
        states.append(state)
        if last_sure is None and any(isinstance(each, CHANCE) or rules.reveals(each) for each in events):
            last_sure = state
        state = after
    return states


def _parts(text: str) -> list[str]:
    parts = [part.strip() for line in text[:LONGEST_TEXT].splitlines() for part in line.split(";")]
    parts = [part for part in parts if words_of(part)]
    if len(text) > LONGEST_TEXT or len(parts) > MOST_MOVES:
        raise UnclearMove(
            phrase(
                "A text holds at most {n_moves} moves and {n_characters} characters.",
                n_moves=MOST_MOVES,
                n_characters=LONGEST_TEXT,
            )
        )
    return parts or [""]


def _after(
    rules: AnyRuleset, view: Any, seat: Seat, moves: Sequence[Command], seen: Any
) -> tuple[Any, Sequence[Command], RuleBroken | None]:
    """The view and the legal moves after these moves. Past a reveal: the last sure view, and no moves."""
    if not rules.can_guess:
        return seen, (), None
    try:
        ahead = preview(rules, view, seat, moves)
    except RuleBroken as broken:
        return seen, (), broken
    seen = rules.view(ahead.state, seat)
    if ahead.stopped:
        return seen, (), None
    if seat not in rules.acting(ahead.state):
        return seen, (), RuleBroken("not_your_turn", _TURN_ENDS)
    return seen, rules.legal(ahead.state, seat), None


def _read(rules: AnyRuleset, notation: Notation[Any], legal: Sequence[Command], text: str) -> Command:
    written = {notation.write(move): move for move in legal}
    if text in written:
        return written[text]
    words = words_of(text[:_LONGEST_MOVE])
    meant: list[Command] = []
    if words and len(text) <= _LONGEST_MOVE:
        for move in notation.meanings(words, list(written.values())):
            if isinstance(move, rules.commands) and move not in meant:
                meant.append(move)
    fitting = [each for each, move in written.items() if move in meant]
    if len(fitting) == 1:
        return written[fitting[0]]
    if fitting:
        sentence = plural("{text} fits {n} move.", "{text} fits {n} moves.", len(fitting), text=_quoted(text))
        raise UnclearMove(sentence, fitting[:_MOST_CANDIDATES])
    if len(meant) == 1 or (meant and legal and _refused_alike(rules, notation, meant)):
        return meant[0]
    raise UnclearMove(phrase("{text} names no move.", text=_quoted(text)), _nearest(words, list(written)))


def _refused_alike(rules: AnyRuleset, notation: Notation[Any], moves: Sequence[Command]) -> bool:
    """If one rule forbids all that a text could mean, that rule is the answer."""
    if not rules.can_guess:
        return False
    state, codes = rules.guess(notation.view, Shuffle("notation")), set()
    for move in moves:
        try:
            rules.decide(state, notation.seat, move)
        except RuleBroken as broken:
            codes.add(broken.code)
        else:
            return False
    return len(codes) == 1


def _nearest(typed: Words, texts: list[str]) -> list[str]:
    """Those that hold most of the typed words, and among them the most alike."""
    matcher = SequenceMatcher(b=" ".join(typed), autojunk=False)

    def shared(text: str) -> int:
        return sum(any(begins(each, word) for word in words_of(text)) for each in set(typed))

    def likeness(text: str) -> tuple[int, float]:
        matcher.set_seq1(" ".join(words_of(text)))
        return shared(text), matcher.ratio()

    few = sorted(texts, key=shared, reverse=True)[:200]
    return sorted(few, key=likeness, reverse=True)[:_MOST_CANDIDATES]


def _quoted(text: str) -> str:
    shown = re.sub(r"\s+", " ", text)
    return phrase('"{text}"', text="".join(filter(str.isprintable, shown[:80])) + "..." * (len(shown) > 80))
