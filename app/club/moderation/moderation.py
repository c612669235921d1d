"""What the operator can do about a player or a message. Each act is recorded with its reason."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from app.club.accounts import devices, personal_data, players, tokens
from app.club.chat import talk
from app.club.moderation import reports, suspensions
from app.club.moderation.store import Act, Action, Subject
from app.club.ratings.exclusions import is_excluded, set_excluded
from app.club.service import Service
from app.games.effects import games_of
from app.games.idempotency import Attempt
from app.games.players import Player
from app.platform import retries
from app.platform.errors import Refused

# Whoever can do these can become any player, so they take access to the store itself.
COMMAND_LINE_ONLY: tuple[Action, ...] = ("reset", "make_operator", "unmake_operator")


class Order(NamedTuple):
    action: Action
    reason: str
    player: str | None = None
    name: str | None = None
    game: str | None = None
    message: int | None = None
    report: str | None = None
    """A report, which this closes. It names the player and the message, unless the order does."""


class ActShown(Struct):
    id: str
    time: int
    by: str | None
    """The operator's id, or null for the command line."""
    by_name: str | None
    action: Action
    player: str
    name: str | None
    reason: str
    game: str | None
    message: int | None
    text: str | None
    """What that message says."""
    hidden: bool
    """Whether it is hidden now."""


class Standing(Struct):
    """What the operator has done to a player."""

    suspended: str | None
    """The reason, while they are."""
    unrated: bool


def require_operator(player: Player) -> None:
    if not player.operator:
        raise Refused("forbidden", "not_an_operator", "Only an operator of this server can do that.")


def standing(service: Service, player: Player) -> Standing:
    return Standing(player.suspended or None, is_excluded(service, player.id))


def acts(service: Service, most: int | None, player_id: str | None = None) -> list[ActShown]:
    """Newest first."""
    kept = service.store.moderation.acts(None if player_id else most)
    return _shown(service, [act for act in kept if player_id in (None, act.player)][:most])


def reset(service: Service, player_id: str, reason: str) -> str:
    """The player's only token from now on."""
    player, reason = players.find(service, player_id), reports.checked_reason(reason)
    _record(service, _new_act(service, Attempt()), None, Order("reset", reason, player.id))
    return devices.reset(service, player)


def carry_out(service: Service, by: Player | None, order: Order, attempt: Attempt) -> ActShown:
    """`by` is None on the command line. Each action can be repeated, so a retry finishes a broken one."""
    act_id = _new_act(service, attempt)
    if service.store.moderation.is_recorded(act_id):
        return next(act for act in acts(service, None) if act.id == act_id)
    order = _completed(service, order)
    player = _concerned(service, order)
    if by and player.operator and order.action in ("suspend", "delete"):
        detail = f"{player.name} is an operator. Only the command line can {order.action} one."
        raise Refused("forbidden", "is_an_operator", detail)
    _apply(service, player, order)
    act = _record(service, act_id, by, order)
    if order.report:
        service.store.moderation.settle_report(order.report)
    if order.action == "delete":
        personal_data.finish_forgetting(service, player.id)
    return _shown(service, [act])[0]


def _concerned(service: Service, order: Order) -> Player:
    """A deleted player's games still count in the ratings, so the operator can still take them out."""
    player_id = order.player or ""
    if order.action in ("unrate", "rate") and tokens.PLAYER_ID.fullmatch(player_id):
        has_played = service.store.listings.page([games_of(player_id, "finished")], 1)
        if has_played and not service.store.players.find(player_id):
            return Player(player_id, "A forgotten player", 0)
    return players.find(service, player_id)


def _completed(service: Service, order: Order) -> Order:
    """The order with its player filled in from its report or its message."""
    about_a_message = order.action in ("hide_message", "show_message")
    order = order._replace(reason=reports.checked_reason(order.reason))
    if order.report is not None:
        report = _report(service, order.report)
        order = order._replace(player=order.player or report.player)
        if order.game is None:
            order = order._replace(game=report.game, message=report.message)
    elif order.action == "dismiss_report":
        raise _needs("report", order)
    if about_a_message:
        if order.game is None or order.message is None:
            raise _needs("game" if order.game is None else "message", order)
        game_id = service.games.load(order.game).id
        order = order._replace(player=talk.find_message(service, game_id, order.message).player)
    elif order.report is None:
        order = order._replace(game=None, message=None)
    if order.player is None or (order.action == "rename" and order.name is None):
        raise _needs("player" if order.player is None else "name", order)
    return order


def _apply(service: Service, player: Player, order: Order) -> None:
    store, action = service.store, order.action
    match action:
        case "suspend" | "reinstate":
            suspensions.set_suspended(service, player.id, order.reason if action == "suspend" else "")
        case "rename":
            players.rename(service, player, order.name or "")
        case "delete":
            personal_data.begin_forgetting(service, player.id)
        case "unrate" | "rate":
            set_excluded(service, player.id, action == "unrate")
        case "hide_message" | "show_message":
            store.chat.set_hidden(order.game or "", order.message or 0, action == "hide_message")
        case "make_operator" | "unmake_operator":
            store.players.mark(player.id, "operator", action == "make_operator")


def _needs(field: str, order: Order) -> Refused:
    sentence = f"Needed to {order.action.replace('_', ' a ')}."
    return Refused("invalid", "wrong_shape", f"{field}: {sentence}", errors={field: sentence})


def _report(service: Service, report_id: str) -> Subject:
    if subject := service.store.moderation.subject_of(report_id):
        return subject
    raise Refused("missing", "no_such_report", f"There is no report {report_id[:80]!r}.")


def _new_act(service: Service, attempt: Attempt) -> str:
    return retries.draw(service, attempt).secret[:16]


def _record(service: Service, act_id: str, by: Player | None, order: Order) -> Act:
    now, by_id = service.clock.now(), by.id if by else None
    act = Act(act_id, now, by_id, order.action, order.player or "", order.reason, order.game, order.message)
    service.store.moderation.record(act)
    return act


def _shown(service: Service, kept: list[Act]) -> list[ActShown]:
    names = service.store.players.names(list({each for act in kept for each in (act.player, act.by) if each}))

    def shown(act: Act) -> ActShown:
        said = service.store.chat.find(act.game, act.message) if act.game and act.message else None
        return ActShown(
            **asdict(act),
            by_name=names.get(act.by or ""),
            name=names.get(act.player),
            text=said.text if said else None,
            hidden=said is not None and said.hidden,
        )

    return list(map(shown, kept))
