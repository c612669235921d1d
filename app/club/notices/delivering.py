"""The jobs that take a notice to each of a player's channels, and try again until it arrives.

A delivery's record says what is owed, and its task only brings a job back to look at it. The exchange
itself runs on a thread beside the worker, so no receiver can keep the next player's notice waiting.
"""

import logging
import random
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from msgspec.structs import replace

from app.club.notices import causes, digests, hooks, letters, mail, posting, push, relevance, senders, wording
from app.club.notices.couriers import Couriers
from app.club.notices.notice import ROOMS, WITH_POSITION, Notice
from app.club.notices.sending import EXCHANGE_SECONDS, MailRefused, Undelivered
from app.club.notices.store.channels import Addresses, Channel, Delivery, Owed, Try
from app.club.notices.store.mail_tries import MailTries, Outcome
from app.club.service import Service
from app.platform.store.connection import UNAVAILABLE, cause
from app.platform.store.outbox import Task
from domain.phrases import phrase
from languages import ENGLISH, Language

_log = logging.getLogger(__name__)
_HOUR = 3600
RETRY_SECONDS = (5, 30, 120, 600, 1800, _HOUR, 2 * _HOUR, 4 * _HOUR, *[6 * _HOUR] * 19)
"""Five days in all. A turn may last only a day, so the wait stops growing at a quarter of one."""
_LOOK_AGAIN_MS = 2000
_HELD_SECONDS = 2 * EXCHANGE_SECONDS
_COURIERS = Couriers()


def notify(service: Service, task: Task) -> None:
    game_id, player, kind, mark = task.owner, task.args[0], task.args[1], int(task.args[2])
    channels = [c for c in service.store.channels.of(player) if c.status == "active" and kind in c.notices]
    if not channels:
        return
    game = service.games.load(game_id)
    if not relevance.stands(service, game, player, kind, mark):
        return
    if not senders.may_tell(service, game, player, kind, mark):
        return
    for channel in channels:
        if relevance.is_covered(game, player, kind, channel):
            continue
        if digests.takes(channel, kind):
            due = digests.keep(service, player, channel, game_id, kind, mark)
            queue(service, player, channel, "digest", None, due, due=due)
        elif delivery := queue(service, player, channel, kind, game_id, mark, _LOOK_AGAIN_MS):
            # The first try starts here, which saves most notices a second job.
            deliver(service, _task(player, channel, delivery, mark))


def plan_digest(service: Service, player: str, channel: Channel) -> None:
    """Owes the next digest if a turn waits, so that it is told again each day."""
    if digests.waiting_turns(service, player, channel):
        due = digests.next_due(service, player, channel)
        queue(service, player, channel, "digest", None, due, due=due)


def tell_referees(service: Service, task: Task) -> None:
    """Owes a dispute's notice to each referee who has no seat in its game."""
    game = service.games.load(task.owner)
    for referee in service.store.players.referees():
        if game.seat_of(referee) is None:
            notice = causes.notice(game, referee, "dispute_opened", int(task.args[0]))
            service.store.outbox.add(notice, service.clock.now())


def owed(
    service: Service,
    player: str,
    channel: Channel,
    kind: Any,
    game_id: str | None,
    mark: int,
    wait: int = 0,
    due: int = 0,
) -> Owed:
    """The id follows from the cause, so asking twice makes one delivery.

    `due` is the time of the first try, if that is not now. `wait` only delays its task.
    """
    now = service.clock.now()
    name = "msg_" + service.derived("notice", channel.id, kind, *relevance.cause(kind, game_id, mark))[:32]
    new = Delivery(name, kind, game_id, now, "pending", due or now, ())
    return Owed(new, _task(player, channel, new, mark), due or now + wait)


def queue(
    service: Service,
    player: str,
    channel: Channel,
    kind: Any,
    game_id: str | None,
    mark: int,
    wait: int = 0,
    due: int = 0,
) -> Delivery | None:
    """None if the channel is gone, or if a notice about another game stands for this one."""
    new = owed(service, player, channel, kind, game_id, mark, wait, due)
    delivery = service.store.channels.queue(player, channel.id, new)
    return delivery if delivery and delivery.game == game_id else None


def _task(player: str, channel: Channel, delivery: Delivery, mark: int) -> Task:
    # The time tells it from the task of the same delivery before a pause dropped it.
    return Task("notices", "deliver", player, (channel.id, delivery.id, str(mark), str(delivery.created_at)))


def deliver(service: Service, task: Task) -> int | None:
    """Starts the next try if one is due. Returns when to look again."""
    channels, player, (channel_id, name, mark, _) = service.store.channels, task.owner, task.args
    now, started = service.clock.now(), False
    if not channels.hold(name, _HELD_SECONDS):
        return now + _LOOK_AGAIN_MS
    try:
        channel, delivery = channels.find(player, channel_id), channels.delivery(player, channel_id, name)
        if channel is None or delivery is None or delivery.next_try_at is None:
            return None
        if push.drop_orphan(service, player, channel):
            return None
        if now < delivery.next_try_at:
            return delivery.next_try_at
        if not _COURIERS.has_room(player, again=bool(delivery.tries)):
            return now + random.randrange(_LOOK_AGAIN_MS // 4, _LOOK_AGAIN_MS * 2)
        send = _prepared(service, player, channel, delivery, int(mark))
        if send is None:
            channels.record(player, channel_id, replace(delivery, status="dropped", next_try_at=None))
            return None
        _COURIERS.start(player, partial(_carry, service, task, channel, delivery, send))
        started = True
        return now + _LOOK_AGAIN_MS
    finally:
        if not started:
            channels.release(name)


def _prepared(
    service: Service, player: str, channel: Channel, delivery: Delivery, mark: int
) -> Callable[[], int] | None:
    """Worded anew for each try, so it is never stale, and nobody's name is stored with it."""
    settings, kind = service.settings, delivery.notice
    language = wording.language_of(service, player, channel)
    if kind == "confirmation":
        message = mail.confirmation(service, player, channel, delivery.id, language)
        return partial(mail.send, settings, message) if channel.status == "unconfirmed" else None
    if kind == "sign_in":
        url = Addresses(service.store.redis).link(channel.id, mark)
        person = service.store.players.find(player)
        if not (url and person and service.clock.now() < mark):
            return None
        message = mail.sign_in(service, person, channel, delivery.id, url, mark, language)
        return partial(mail.send, settings, message)
    if kind == "answer":
        outcome = service.store.mail_moves.outcome(delivery.id)
        if not (outcome and (answer := wording.answer(service, delivery.game or "", player, outcome))):
            return None
        message = letters.letter(service, channel, delivery, answer, outcome, language)
        return partial(mail.send, settings, message)
    notice = _notice(service, player, channel, delivery, mark)
    if notice is None:
        return None
    if channel.kind == "email":
        return partial(
            mail.send, settings, letters.letter(service, channel, delivery, notice, None, language)
        )
    if channel.kind == "push":
        return partial(push.send, service, channel, notice, language)
    if channel.kind == "webhook":
        body = hooks.webhook(delivery, notice, language)
        headers = hooks.signed(channel.secret, delivery.id, body) | {"Content-Language": language.code}
    elif channel.kind == "discord":
        body, headers = (
            hooks.discord(notice, _picture(service, delivery, notice, language), language),
            hooks.discord_headers(settings.public_url),
        )
    else:
        # Slack refuses the whole message, with 400, if it cannot fetch the picture.
        fetches = hooks.is_on_the_internet(settings.public_url) and all(
            tried.code != HTTPStatus.BAD_REQUEST for tried in delivery.tries
        )
        picture = _picture(service, delivery, notice, language) if fetches else ""
        body, headers = hooks.slack(notice, picture, language), {}
    unit = hooks.discord_wait_unit(channel.address) if channel.kind == "discord" else 1
    return partial(posting.post, channel.address, headers, body, settings.webhook_allow, wait_unit=unit)


def _notice(service: Service, player: str, channel: Channel, delivery: Delivery, mark: int) -> Notice | None:
    if delivery.notice == "test":
        return wording.trial(service, player)
    if channel.status != "active":
        return None
    if delivery.game is None:
        return _digest(service, player, channel, delivery, mark)
    return wording.current(service, delivery.game, player, delivery.notice, mark, channel)


def _digest(service: Service, player: str, channel: Channel, delivery: Delivery, due: int) -> Notice | None:
    if channel.digest and not delivery.tries and digests.next_due(service, player, channel, due) != due:
        # The player has changed their hour or their time zone, and should not get two in a day.
        later = digests.next_due(service, player, channel)
        queue(service, player, channel, "digest", None, later, due=later)
        service.store.channels.move_digest(player, channel.id, due, later)
        return None
    plan_digest(service, player, channel)
    return digests.digest(service, player, channel, due)


def _picture(service: Service, delivery: Delivery, notice: Notice, language: Language) -> str:
    """The address of the spectator's picture, or empty if the notice has none."""
    if notice.game is None or delivery.notice not in WITH_POSITION:
        return ""
    table, root = service.games.load(notice.game).table, service.settings.public_url.rstrip("/")
    if table.settings.visibility == "private" or not table.started:
        return ""
    words = "" if language is ENGLISH else f"&language={language.code}"
    return f"{root}/v1/games/{notice.game}/board.png?at={notice.version}&seat=spectator{words}"


def _is_gone(channel: Channel, code: int | None) -> bool:
    """Rooms and push services answer 404 for what was deleted. A player's server may be in mid-deployment."""
    if channel.kind in (*ROOMS, "push"):
        return code in (HTTPStatus.GONE, HTTPStatus.NOT_FOUND)
    return channel.kind == "webhook" and code == HTTPStatus.GONE


def _carry(
    service: Service, task: Task, channel: Channel, delivery: Delivery, send: Callable[[], int]
) -> None:
    channels, player = service.store.channels, task.owner
    facts = {"player": player, "channel": channel.id, "delivery": delivery.id}
    code, fault = None, None
    try:
        code = send()
    except Undelivered as undelivered:
        code, fault = undelivered.code, undelivered
        # The mail server is the operator's to mend, and a receiver the player's.
        level = logging.WARNING if channel.kind == "email" else logging.INFO
        _log.log(level, "a notice did not arrive", extra=facts | {"reason": str(fault)})
    except Exception as error:
        # Only its type: its text might quote the URL.
        _log.error("sending a notice failed", extra=facts | {"error": type(error).__name__})
        fault = Undelivered(phrase("The server failed to send it."))
    gone = _is_gone(channel, code)
    delivery = after_try(
        delivery, Try(service.clock.now(), code, fault.reason if fault else None), fault, gone
    )
    try:
        if gone and channel.kind == "push":
            # A subscription never comes back, and would hold one of the player's few places.
            channels.remove(player, channel.id, None, 0)
        elif gone or (fault is None and channel.status == "disabled"):
            # Read again: the player may have changed its choices during the try.
            latest = channels.find(player, channel.id) or channel
            channels.change(player, replace(latest, status="disabled" if gone else "active"))
        if channel.kind == "email":
            MailTries(service.store.redis).note(_outcome(fault), str(fault or ""))
        channels.record(player, channel.id, delivery)
        channels.release(delivery.id)
        if delivery.next_try_at is None:
            service.store.outbox.finish([task])
    except UNAVAILABLE as error:
        _log.warning("a try was not recorded, and is made again", extra=facts | {"error": cause(error)})


def _outcome(fault: Undelivered | None) -> Outcome:
    return "sent" if fault is None else "refused" if isinstance(fault, MailRefused) else "failed"


def after_try(delivery: Delivery, tried: Try, fault: Undelivered | None, gone: bool) -> Delivery:
    tries = (*delivery.tries, tried)
    if fault is None:
        return replace(delivery, status="delivered", next_try_at=None, tries=tries)
    if gone or fault.final or delivery.notice == "test" or len(tries) > len(RETRY_SECONDS):
        return replace(delivery, status="failed", next_try_at=None, tries=tries)
    wait = max(RETRY_SECONDS[len(tries) - 1] * random.uniform(0.8, 1.2), min(fault.wait, RETRY_SECONDS[-1]))
    return replace(delivery, next_try_at=tried.time + int(wait * 1000), tries=tries)
