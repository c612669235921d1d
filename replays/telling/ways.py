"""The way of each piece, from the shuffle to where it lies."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from unicodedata import combining, normalize

from domain.messages import EVERYTHING, RuleBroken, Shuffled, Value, Viewer
from domain.phrases import chained, one_of, phrase
from domain.pieces import Place, Places
from domain.table.messages import TABLE_EVENTS, GameRewound, TakenBack
from domain.table.state import Step, Table
from domain.table.story import tell, tell_step
from domain.table.view import redact
from languages import ENGLISH, Language

_SHUFFLE = phrase("The pieces are put in order.")
_UNSEEN = phrase("It is out of sight.")


class Stop(Value, frozen=True):
    version: int
    undone: bool
    """A later takeback or rewind undid this."""
    happened: str
    place: str
    """Where the piece then was, as a sentence."""


class Way(Value, frozen=True):
    id: str
    name: str
    stops: tuple[Stop, ...]
    """The last says where the piece lies, or where a viewer who does not see everything last saw it."""


def ways(table: Table, viewer: Viewer, names: Sequence[str]) -> list[Way]:
    """Every piece that the viewer has seen. The game is told only the events as the viewer saw them."""
    standing = {step.version for step in table.moves()}
    stops: dict[str, list[Stop]] = {}
    called: dict[str, str] = {}
    for step, happened, place in _moves(table, viewer, names):
        undone = step.moved and step.version not in standing
        stops.setdefault(place.piece, []).append(Stop(step.version, undone, happened, place.text))
        called[place.piece] = place.name
    return [Way(piece, called[piece], tuple(way)) for piece, way in stops.items()]


def _moves(table: Table, viewer: Viewer, names: Sequence[str]) -> Iterator[tuple[Step, str, Place]]:
    rules, places = table.rules, Places()
    after: dict[int, Places] = {}
    for step in reversed(list(table.steps())):
        if step.back_to is not None and step.stands_on:
            told = tell_step(table, step, viewer, names)
            happened = next(text for event, text in told if isinstance(event, TakenBack | GameRewound))
            earlier = after[step.stands_on.version]
            for piece, place in places.items():
                if earlier.get(piece) != place:
                    yield step, happened, earlier.get(piece) or Place(piece, place.name, _UNSEEN)
            places = earlier
        if not step.moved:
            continue
        places = after[step.version] = dict(places)
        state = step.stands_on.game if step.stands_on else rules.empty(len(table.chairs))
        for event in step.events:
            if type(event) in TABLE_EVENTS:
                continue
            for seen in redact(table, [event], viewer):
                moved = list(rules.moved(state, seen, places, names))
                happened = _SHUFFLE if isinstance(seen, Shuffled) else tell(table, seen, names)
                for place in moved:
                    places.pop(place.piece, None)
                    places[place.piece] = place
                    yield step, happened, place
            state = rules.evolve(state, event)


def ways_of(
    table: Table, viewer: Viewer, names: Sequence[str], wanted: str, language: Language = ENGLISH
) -> list[Way]:
    """The piece with this id, or else every copy with this name, or else all with these words in it."""
    known, words = ways(table, viewer, names), _words(wanted)
    typed = wanted.strip().casefold()
    called = {way.id: (way.name, language.say(way.name)) for way in known}
    halves = {piece: [half for name in both for half in name.split(" / ")] for piece, both in called.items()}
    found = (
        [way for way in known if typed in (way.id.casefold(), way.id.casefold().partition(":")[2] or None)]
        or [way for way in known if words in map(_words, (*called[way.id], *halves[way.id]))]
        or [way for way in known if words and any(set(words) <= set(_words(name)) for name in called[way.id])]
    )
    if found:
        return found
    name = wanted[:60]
    spelt = {half.casefold(): half for each in halves.values() for half in each}
    close = [spelt[each] for each in get_close_matches(name.casefold(), spelt)]
    if not known:
        sentence: str = phrase("No piece of this game can be followed yet.")
    elif close:
        sentence = chained(
            [
                phrase("No piece called {name} has been seen.", name=repr(name)),
                phrase("Did you mean {choices}?", choices=one_of(close)),
            ]
        )
    elif viewer == EVERYTHING:
        example = language.say(known[0].name)
        sentence = phrase(
            "This game has no piece called {name}. Give a name such as {example}.",
            name=repr(name),
            example=repr(example),
        )
    else:
        sentence = phrase("No piece called {name} has been seen.", name=repr(name))
    raise RuleBroken("no_such_piece", sentence)


def _words(text: str) -> list[str]:
    """Without case, accents or order, so that `Owl frog` finds `frog-owl`. A space stays one word."""
    plain = "".join(each for each in normalize("NFKD", text.casefold()) if not combining(each))
    return sorted(re.findall(r"\d+,\d+|\w+", re.sub(r"['’]|(?<=,) (?=\d)", "", plain)))
