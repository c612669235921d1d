"""All that it takes to write a game. docs/adding-a-game.md teaches it."""

from msgspec import Meta
from msgspec.structs import replace

from domain.encoding import Encoding
from domain.messages import (
    EVERYTHING,
    SPECTATOR,
    Command,
    Event,
    Rolled,
    RuleBroken,
    Seat,
    Shuffled,
    Value,
    Viewer,
)
from domain.notation.base import Notation
from domain.phrases import (
    Phrase,
    Say,
    all_of,
    capital,
    chained,
    in_english,
    named,
    one_of,
    phrase,
    phrase_in,
    plural,
)
from domain.pieces import Miss, Place, Term
from domain.registry import find
from domain.ruleset import Ruleset, ScoreLine, Scores, with_item
from domain.shuffle import Dealer, Shuffle
from domain.tactics import Tactics
from domain.words import counted, listed

__all__ = [
    "EVERYTHING",
    "SPECTATOR",
    "Command",
    "Dealer",
    "Encoding",
    "Event",
    "Meta",
    "Miss",
    "Notation",
    "Phrase",
    "Place",
    "Rolled",
    "RuleBroken",
    "Ruleset",
    "Say",
    "ScoreLine",
    "Scores",
    "Seat",
    "Shuffle",
    "Shuffled",
    "Tactics",
    "Term",
    "Value",
    "Viewer",
    "all_of",
    "capital",
    "chained",
    "counted",
    "find",
    "in_english",
    "listed",
    "named",
    "one_of",
    "phrase",
    "phrase_in",
    "plural",
    "replace",
    "with_item",
]
