"""The terms that a request for a new game asks for, spelt as its `game_created` will have them."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from domain.table.setup import Settings
from replays.log.public import digest_of
from replays.log.record import canonical
from turnbook.client.outline import Data, Outline

_FIXED = ("seed", "deal", "components", "fork")
_TERMS = ("seats", "settings", "fixed", "entropy", "key", "share_commitment", "components_hash", "parent")
_DEFAULTS = msgspec.structs.asdict(Settings())


def seals_for_free(seats: Sequence[str], options: Mapping[str, Any]) -> bool:
    """One or two people reveal on visits that they make anyway. A third would have to come back for it."""
    people = sum(not seat.startswith("bot:") for seat in seats)
    return "me" in seats and people <= 2 and not options.keys() & {"seed", "deal"}


def of_new_game(seats: Sequence[str], options: Mapping[str, Any], player: str) -> Data:
    components = {name: value for name, value in options.items() if name not in (*_DEFAULTS, "seed", "deal")}
    chosen = {*options, *["components"] * bool(components)}
    return _terms(
        [_seat(seat, player) for seat in seats],
        _settings({}, options),
        [name for name in _FIXED if name in chosen],
        digest_of(components) if components else None,
    )


def of_fork(parent: Data, seats: Sequence[str], options: Mapping[str, Any], player: str) -> Data:
    """`parent` is the game at the version that the fork begins from."""
    old = parent["settings"]
    kept = {
        "variant": old.get("variant"),
        **({"visibility": "private"} if old.get("visibility") == "private" else {}),
    }
    terms = _terms(
        [_seat(seat, player) for seat in seats],
        _settings(kept, options),
        [name for name in _FIXED if name in (*parent["fixed"], "fork")],
        parent["components_hash"],
    )
    return terms | {"parent": {"game": parent["id"], "version": parent["version"], "hash": parent["hash"]}}


def of_rematch(old: Data, options: Mapping[str, Any]) -> Data:
    first, *others = (
        "player" if place == old["seat"] else f"bot:{seat['bot']}" if seat["kind"] == "bot" else "open"
        for place, seat in enumerate(old["seats"])
    )
    settings = _settings(old["settings"], {**options, "rated": False} if old["parent"] else options)
    fixed = [name for name in old["fixed"] if name == "components"]
    return _terms([*others, first], settings, fixed, old["components_hash"])


def is_on_offer(asked: Data, ruleset: str, offer: Data) -> bool:
    """Whether someone else's rematch has these terms. They may have asked from another seat."""
    seats = [f"bot:{seat['bot']}" if seat["kind"] == "bot" else "open" for seat in offer["seats"]]
    offered = _terms(seats, _settings(offer["settings"], {}), offer["fixed"], offer["components_hash"])
    wanted = asked | {"seats": ["open" if seat == "player" else seat for seat in asked["seats"]]}
    return (offer["ruleset"], offered) == (ruleset, wanted)


def are_met(asked: Data, options: Mapping[str, Any], outline: Outline) -> bool:
    """Whether version 1 has these terms, and its opening the creator's own seed and deal."""
    if (
        any(outline.created.get(name) != asked.get(name) for name in _TERMS)
        or (setup := outline.setup) is None
    ):
        return False
    if "fork" in asked["fixed"]:
        return True
    deal, order = setup.get("deal"), options.get("deal")
    # A lone list is the order of the game's first pile.
    piles = next(iter(deal.values())) if deal and not isinstance(order, dict) else deal
    return canonical([setup.get("seed"), piles]) == canonical([options.get("seed"), order])


def _terms(seats: list[str], settings: Data, fixed: list[str], components: str | None) -> Data:
    terms = {"seats": seats, "settings": settings, "fixed": fixed}
    return terms | {"components_hash": components} if components else terms


def _seat(seat: str, player: str) -> str:
    return "player" if seat in ("me", f"player:{player}") else "open" if seat.startswith("player:") else seat


def _settings(before: Mapping[str, Any], options: Mapping[str, Any]) -> Data:
    chosen = {**before, **{name: options[name] for name in _DEFAULTS if name in options}}
    # The server refuses a clock of any other shape, and says why.
    if isinstance(clock := chosen.get("clock"), dict) and isinstance(turn := clock.get("turn_seconds"), int):
        chosen["clock"] = {
            "reminder_seconds": turn // 4,
            "on_timeout": "bot_turn",
            "vacation_days": 0,
        } | clock
    return {name: value for name, value in chosen.items() if value not in (_DEFAULTS[name], {})}
