"""What a game is created with: the request's schema, and the way from there to the table's own types."""

from typing import Any

import msgspec
from marshmallow import ValidationError, fields
from marshmallow.validate import Length, OneOf, Regexp
from msgspec.structs import replace

from app.api.fields import Body, Flag, whole
from app.api.schemas import text
from app.platform.errors import Refused
from app.platform.text import LONGEST_ENTROPY, LONGEST_TITLE, checked
from domain import registry
from domain.bots import BOTS
from domain.messages import Item
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from domain.table.messages import Join
from domain.table.setup import Clock, Settings, Setup
from domain.words import listed
from replays.log.record import check_recordable
from replays.log.signing import check_new_key

_DAY = 86_400
COMPONENT_OPTIONS = sorted({name for rules in registry.newest() for name in rules.option_names})


def _seed(value: Any) -> None:
    if type(value) not in (int, str):
        raise ValidationError(phrase("Must be a whole number or a string."))


def _deal(value: Any) -> None:
    for pile in value.values() if isinstance(value, dict) else [value]:
        if not isinstance(pile, list) or any(type(item) not in (int, str) for item in pile):
            raise ValidationError(
                phrase("Must be a list of pieces, or an object with such a list for each pile.")
            )


class ClockOptions(Body):
    turn_seconds = whole(5, 90 * _DAY, "The time for each turn.", required=True)
    reminder_seconds = whole(
        0, 90 * _DAY, "How long before the deadline to remind. A quarter of a turn unless set."
    )
    on_timeout = text(
        "A bot makes that turn, a bot takes the seat until the player returns, or the player forfeits.",
        validate=OneOf(["bot_turn", "bot_seat", "forfeit"]),
        load_default="bot_turn",
    )
    vacation_days = whole(0, 365, "Each player's bank of days.", load_default=0)


class TableOptions(Body):
    visibility = text(
        "Public games are in the lobby. Anyone with an unlisted game's id can watch. Unlisted unless set.",
        validate=OneOf(["public", "unlisted", "private"]),
    )
    random_seating = Flag()
    rated = Flag()
    hints = Flag(metadata={"description": "Lets players ask for a bot's move. Such a game is unrated."})
    clock = fields.Nested(ClockOptions, allow_none=True)
    signed_moves = Flag(metadata={"description": "Every person needs a key, and must sign each command."})
    sealed_deal = Flag(metadata={"description": "The deal waits for a share from each person."})


def variant_schema(rules: AnyRuleset) -> dict[str, Any] | None:
    """With every named type written out in place, so that a form can be drawn from it."""
    if rules.variant_type is None:
        return None
    (schema,), named = msgspec.json.schema_components([rules.variant_type], ref_template="{name}")

    def written_out(part: Any, within: tuple[str, ...]) -> Any:
        if isinstance(part, list):
            return [written_out(each, within) for each in part]
        if not isinstance(part, dict):
            return part
        own = {key: written_out(each, within) for key, each in part.items() if key != "$ref"}
        name = part.get("$ref")
        return own if name is None or name in within else written_out(named[name], (*within, name)) | own

    return dict(written_out(schema, ()))


def _any_variant() -> dict[str, Any]:
    """In the API's description, a variant is that of one of the installed games."""
    kinds = [schema for rules in registry.newest() if (schema := variant_schema(rules))]
    about = {"description": "The game's own choices. GET /v1/rulesets gives each game's schema for them."}
    return about | {"anyOf": kinds} if kinds else about


class RematchOptions(TableOptions):
    variant = fields.Dict(allow_none=True, metadata=_any_variant())


GameOptions = RematchOptions.from_dict(
    {
        "seed": fields.Raw(
            validate=_seed, metadata={"type": ["integer", "string"], "description": "Fixes every shuffle."}
        ),
        "deal": fields.Raw(
            validate=_deal,
            metadata={
                "type": ["array", "object"],
                "description": "The top of each pile, by names or ids. The rest is shuffled.",
            },
        ),
        **{
            name: fields.Dict(metadata={"description": "Components of your own: see the game's page."})
            for name in COMPONENT_OPTIONS
        },
    },
    name="GameOptions",
)


def seats_field() -> fields.List[str]:
    bots = listed((f"`bot:{name}`" for name in BOTS), "or")
    about = f"Each is `me`, `open`, `player:ID` (kept for that player), {bots}."
    seat = fields.String(validate=Length(max=40))
    return fields.List(seat, required=True, validate=Length(max=20), metadata={"description": about})


def hexadecimal(digits: int, about: str, **options: Any) -> fields.String:
    shape = Regexp(f"^[0-9a-fA-F]{{{digits}}}$", error=f"Must be {digits} hexadecimal digits.")
    return text(about, validate=shape, **options)


class Seated(Body):
    """What a player brings to a seat."""

    entropy = text("Any text. It goes into the shuffle.", load_default="")
    key = hexadecimal(64, "Your Ed25519 public key for this game, if you will sign your commands.")
    commitment = hexadecimal(64, 'For a sealed deal: H("share", share).')
    signature = hexadecimal(128, "By `key`, over the terms or the join, as the log format specifies.")


class Hosting(Seated):
    title = text(f"Up to {LONGEST_TITLE} characters. It is no part of the log.")


def seat_from(body: dict[str, Any]) -> Join:
    return Join(
        body["entropy"], check_new_key(body.get("key", "").lower()), body.get("commitment", "").lower()
    )


def signature_from(body: dict[str, Any]) -> str:
    return str(body.get("signature", "")).lower()


def settings_from(options: dict[str, Any], before: Settings | None = None) -> Settings:
    """`before` gives what the options leave out."""
    chosen = {name: options[name] for name in Settings.__struct_fields__ if name in options}
    if clock := chosen.get("clock"):
        clock.setdefault("reminder_seconds", clock["turn_seconds"] // 4)
        if clock["reminder_seconds"] >= clock["turn_seconds"]:
            raise Refused(
                "invalid", "wrong_shape", phrase("options.clock.reminder_seconds: Must be less than a turn.")
            )
        chosen["clock"] = Clock(**clock)
    if "variant" in chosen:
        check_recordable(chosen["variant"], "options.variant")
        chosen["variant"] = chosen["variant"] or None
    return replace(before or Settings(), **chosen)


def setup_from(options: dict[str, Any], rules: AnyRuleset) -> Setup:
    check_recordable(options, "options")
    seed, deal = options.get("seed"), options.get("deal")
    if isinstance(seed, str):
        checked(seed, "seed", LONGEST_ENTROPY, blank=True)
    piles: dict[str, tuple[Item, ...]] | None = None
    if deal is not None:
        by_pile = deal if isinstance(deal, dict) else {rules.piles[0]: deal}
        piles = {pile: tuple(order) for pile, order in by_pile.items()}
    return Setup(seed, piles, {name: options[name] for name in COMPONENT_OPTIONS if name in options} or None)


def brings_components(sent: Any) -> bool:
    """A card file, laid out for people to read, is the one thing that can outgrow the usual body."""
    options = sent.get("options") if isinstance(sent, dict) else None
    return isinstance(options, dict) and any(
        isinstance(options.get(name), dict) for name in COMPONENT_OPTIONS
    )
