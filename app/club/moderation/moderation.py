"""What the operator can do about a player or a message. Each act is recorded with its reason."""

import secrets
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from app.club.accounts import devices, personal_data, players, tokens
from app.club.chat import talk
from app.club.moderation import reports, suspensions
from app.club.moderation.store import Act, Action, Intent, Subject
from app.club.ratings.exclusions import is_excluded, set_excluded
from app.club.service import Service
from app.games.players import Player
from app.games.queries import lists
from app.platform import follow_up
from app.platform.errors import Refused, field_fault
from app.platform.idempotency import Attempt
from app.platform.store.outbox import Task
from domain.phrases import phrase, quantity

# Whoever can do these can become any player, so they take access to the store itself.
COMMAND_LINE_ONLY: tuple[Action, ...] = ("reset", "make_operator", "unmake_operator")

_NOT_AN_OPERATOR = {
    "suspend": phrase("{name} is an operator. Only the command line can suspend one."),
    "delete": phrase("{name} is an operator. Only the command line can delete one."),
}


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
        raise Refused("forbidden", "not_an_operator", phrase("Only an operator of this server can do that."))


def standing(service: Service, player: Player) -> Standing:
    return Standing(player.suspended or None, is_excluded(service, player.id))


def acts(service: Service, most: int | None, player_id: str | None = None) -> list[ActShown]:
    """Newest first."""
    kept = service.store.moderation.acts(None if player_id else most)
    return _shown(service, [act for act in kept if player_id in (None, act.player)][:most])


def reset(service: Service, player_id: str, reason: str) -> str:
    """The player's only token from now on."""
    player, reason = players.find(service, player_id), reports.checked_reason(reason)
    service.store.moderation.record(_new_act(service, None, Order("reset", reason, player.id)))
    return devices.reset(service, player)


def carry_out(service: Service, by: Player | None, order: Order, attempt: Attempt) -> ActShown:
    """`by` is None on the command line. If this breaks off, a retry or a worker finishes the act."""
    store, owner = service.store, by.id if by else "operator"
    attempt = attempt.at(owner)
    if (answer := store.answers.find(attempt)) is None:
        intent = _checked(service, by, order)
        task = _task(owner, intent.act.id)
        answer = store.moderation.intend(task, follow_up.owing(service, task)[task], intent, attempt)
    task = _task(owner, answer.value)
    follow_up.do_now(service, task, lambda: finish_act(service, task))
    return _shown(service, [act for act in store.moderation.acts() if act.id == answer.value])[0]


def _task(owner: str, act_id: str) -> Task:
    return Task("projections", "moderate", owner, (act_id,))


def _checked(service: Service, by: Player | None, order: Order) -> Intent:
    order = _completed(service, order)
    player = _concerned(service, order)
    if by and player.operator and order.action in _NOT_AN_OPERATOR:
        detail = _NOT_AN_OPERATOR[order.action].format(name=player.name)
        raise Refused("forbidden", "is_an_operator", detail)
    name = players.checked_name(order.name or "") if order.action == "rename" else None
    return Intent(_new_act(service, by, order), name, order.report)


def finish_act(service: Service, task: Task) -> None:
    """Every step can be repeated. A recorded act is not applied again, as a later one may have undone it."""
    store = service.store.moderation
    if (intent := store.intent(task)) is None:
        return
    if not store.is_recorded(intent.act.id):
        _apply(service, intent)
        store.record(intent.act, intent.report)
    if intent.act.action == "delete":
        personal_data.finish_forgetting(service, intent.act.player)
    store.drop_intent(task)


def _concerned(service: Service, order: Order) -> Player:
    """A deleted player's games still count in the ratings, so the operator can still take them out."""
    player_id = order.player or ""
    if (
        order.action in ("unrate", "rate")
        and tokens.PLAYER_ID.fullmatch(player_id)
        and not service.store.players.find(player_id)
        and lists.all_games_of(service, player_id, "finished")
    ):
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


def _apply(service: Service, intent: Intent) -> None:
    store, act, action = service.store, intent.act, intent.act.action
    match action:
        case "suspend" | "reinstate":
            suspensions.set_suspended(service, act.player, act.reason if action == "suspend" else "")
        case "rename" if player := store.players.find(act.player):
            players.rename(service, player, intent.name or "")
        case "delete":
            personal_data.begin_forgetting(service, act.player)
        case "unrate" | "rate":
            set_excluded(service, act.player, action == "unrate")
        case "hide_message" | "show_message":
            store.chat.set_hidden(act.game or "", act.message or 0, action == "hide_message")
        case "make_operator" | "unmake_operator":
            store.players.mark(act.player, "operator", action == "make_operator")


def _needs(field: str, order: Order) -> Refused:
    # Translators: {action} is a code, such as `hide_message`.
    sentence = phrase("Needed to {action}.", action=quantity(order.action.replace("_", " a "), order.action))
    return Refused("invalid", "wrong_shape", field_fault(field, sentence), errors={field: sentence})


def _report(service: Service, report_id: str) -> Subject:
    if subject := service.store.moderation.subject_of(report_id):
        return subject
    raise Refused("missing", "no_such_report", phrase("There is no report {id}.", id=repr(report_id[:80])))


def _new_act(service: Service, by: Player | None, order: Order) -> Act:
    act_id, now, by_id = secrets.token_hex(8), service.clock.now(), by.id if by else None
    return Act(act_id, now, by_id, order.action, order.player or "", order.reason, order.game, order.message)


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
