"""What a game is created with: the request's schema, and the way from there to the table's own types."""

from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, OneOf

from app.api.fields import Body, Flag, whole
from app.api.schemas import text
from app.service.errors import Refused
from app.service.text import checked
from domain import registry
from domain.messages import Item
from domain.ruleset import AnyRuleset
from domain.table.setup import Clock, Settings, Setup
from replays.record import check_recordable

_DAY = 86_400
COMPONENT_OPTIONS = sorted({name for rules in registry.newest() for name in rules.option_names})


def _seed(value: Any) -> None:
    if type(value) not in (int, str):
        raise ValidationError("Must be a whole number or a string.")


def _deal(value: Any) -> None:
    for pile in value.values() if isinstance(value, dict) else [value]:
        if not isinstance(pile, list) or any(type(item) not in (int, str) for item in pile):
            raise ValidationError("Must be a list of pieces, or an object with such a list for each pile.")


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
    hints = Flag(
        metadata={"description": "Lets players ask for the strong bot's move. Such a game is unrated."}
    )
    clock = fields.Nested(ClockOptions, allow_none=True)


GameOptions = TableOptions.from_dict(
    {
        "seed": fields.Raw(
            validate=_seed, metadata={"type": ["integer", "string"], "description": "Fixes every shuffle."}
        ),
        "deal": fields.Raw(
            validate=_deal,
            metadata={"type": ["array", "object"], "description": "The order of each pile, top first."},
        ),
        **{
            name: fields.Dict(metadata={"description": "Components of your own: see the game's page."})
            for name in COMPONENT_OPTIONS
        },
    },
    name="GameOptions",
)


def seats_field() -> fields.List[str]:
    about = "Each is `me`, `open`, `bot:random`, `bot:greedy` or `bot:strong`."
    seat = fields.String(validate=Length(max=40))
    return fields.List(seat, required=True, validate=Length(max=20), metadata={"description": about})


def entropy_field() -> fields.String:
    return text("Any text. It goes into the shuffle, so the server cannot choose the deal.", load_default="")


def settings_from(options: dict[str, Any]) -> Settings:
    chosen = {name: options[name] for name in Settings.__struct_fields__ if name in options}
    if clock := chosen.get("clock"):
        clock.setdefault("reminder_seconds", clock["turn_seconds"] // 4)
        if clock["reminder_seconds"] >= clock["turn_seconds"]:
            raise Refused(
                "invalid", "wrong_shape", "options.clock.reminder_seconds: Must be less than a turn."
            )
        chosen["clock"] = Clock(**clock)
    return Settings(**chosen)


def setup_from(options: dict[str, Any], rules: AnyRuleset) -> Setup:
    check_recordable(options, "options")
    seed, deal = options.get("seed"), options.get("deal")
    if isinstance(seed, str):
        checked(seed, "seed", 200, blank=True)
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
