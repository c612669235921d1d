"""The tables and their columns. docs/many-games.md says what each means."""

from typing import Any, Literal, TypeAlias

Kind: TypeAlias = Literal["text", "word", "integer", "boolean", "time"]
"""A `word` is one of Turnbook's own, and `text` may be anybody's. A `time` is in milliseconds since 1970."""
Rows: TypeAlias = list[tuple[Any, ...]]

SCHEMA: dict[str, dict[str, Kind]] = {
    "games": {
        "game": "text",
        "ruleset": "word",
        "rules_version": "integer",
        "variant": "text",
        "players": "integer",
        "status": "word",
        "ending": "word",
        "rated": "boolean",
        "created_at": "time",
        "ended_at": "time",
        "versions": "integer",
        "turns": "integer",
        "moves": "integer",
        "forked_from": "text",
        "file": "text",
    },
    "seats": {
        "game": "text",
        "seat": "integer",
        "name": "text",
        "bot": "text",
        "first": "boolean",
        "score": "integer",
        "place": "integer",
        "won": "boolean",
        "left_early": "boolean",
    },
    "moves": {
        "game": "text",
        "version": "integer",
        "turn": "integer",
        "seat": "integer",
        "time": "time",
        "made_by": "word",
        "signed": "boolean",
        "undone": "boolean",
        "type": "word",
        "notation": "text",
        "events": "word",
    },
    "score_lines": {
        "game": "text",
        "seat": "integer",
        "line": "integer",
        "source": "text",
        "points": "integer",
        "text": "text",
        "pieces": "text",
    },
    "features": {"game": "text", "seat": "integer", "kind": "text", "name": "text"},
}
