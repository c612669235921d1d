"""What a notice says."""

from itertools import takewhile

from app.club.mail_moves.store import Outcome
from app.club.notices import relevance
from app.club.notices.notice import ROOMS, Notice, when
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from app.games.queries import inbox, lists, replies
from app.games.queries.replies import Result
from domain.messages import SPECTATOR, Seat
from domain.table.state import DAY, OVERDUE_AFTER, Table
from domain.table.story import tell_step, tell_steps
from domain.words import counted, listed

_HEADLINES = {
    "your_turn": "Your turn in {}",
    "deadline_near": "Your time is running out in {}",
    "game_over": "Your game of {} is over",
    "takeback_asked": "A takeback is asked in {}",
    "dispute_opened": "A dispute is opened in {}",
    "dispute_ruled": "The dispute in {} is closed",
    "timed_out": "You ran out of time in {}",
    "challenge": "You are challenged to a game of {}",
    "rematch_asked": "You are asked for a rematch of {}",
    "share_needed": "Your game of {} waits for you to be dealt",
    "game_started": "Your game of {} has started",
    "chat_message": "A message in your game of {}",
    "pause_asked": "A pause is asked in {}",
    "call_off_asked": "You are asked to call off your game of {}",
    "seat_offered": "A substitute is proposed in {}",
    "key_replaced": "A player's key is replaced in {}",
    "vacation_ending": "Your vacation is ending in {}",
    "turn_overdue": "You need not wait any longer in {}",
    "request_lapsed": "A request has lapsed in {}",
}
_ANSWER = "Open the game to agree or to say no."
_LONGEST_STORY = 200
_PLAYED = "Your move in {game} is played"
_NOT_PLAYED = "Your move in {game} was not played"


def current(
    service: Service, game_id: str, player: str, kind: str, mark: int, channel: Channel
) -> Notice | None:
    """The notice as the game stands now, or None if it is out of date or has been switched off."""
    if kind not in channel.notices:
        return None
    game = lists.readable(service, game_id)
    if game is None or not relevance.stands(service, game, player, kind, mark):
        return None
    names, zone = replies.names(service, game), zone_of(service, player, channel)
    headline = _headline(game, game.seat_of(player), kind, mark).format(game.table.rules.title)
    story = _story(service, game, player, names, kind, mark, channel.kind in ROOMS, zone)
    return _about(service, game, player, names, headline, story)


def answer(service: Service, game_id: str, player: str, outcome: Outcome) -> Notice | None:
    """What a player is told of their reply: the move that it made, and all that followed."""
    game = lists.readable(service, game_id)
    if game is None or (seat := game.seat_of(player)) is None:
        return None
    table, names = game.table, replies.names(service, game)
    if outcome.played:
        steps = list(takewhile(lambda step: step.version >= outcome.played, table.steps()))[::-1]
        story = tell_steps(table, steps, seat, names)
    else:
        story = inbox.since_last_move(game, seat, names)
    headline = (_PLAYED if outcome.played else _NOT_PLAYED).format(game=table.rules.title)
    return _about(service, game, player, names, headline, story[-_LONGEST_STORY:])


def answer_subject(game: Game) -> str:
    """Gmail threads only mails of one subject, so an answer takes that of the turn."""
    return "Re: " + _HEADLINES["your_turn"].format(game.table.rules.title)


def zone_of(service: Service, player: str, channel: Channel | None = None) -> str:
    """A shared room is told times in UTC, as it should not learn where the player lives."""
    found = None if channel and channel.kind in ROOMS else service.store.players.find(player)
    return found.time_zone if found else ""


def _about(
    service: Service, game: Game, player: str, names: list[str], headline: str, story: list[str]
) -> Notice:
    table, seat = game.table, game.seat_of(player)
    return Notice(
        player,
        headline,
        service.link(game.id),
        tuple(story),
        game.id,
        table.rules.name,
        table.version,
        seat,
        tuple(names),
        None if seat is None else table.deadline_of(seat),
        Result(table.result.scores, table.result.winners) if table.result else None,
        game.private.title,
    )


def trial(service: Service, player: str) -> Notice:
    story = ("Notices of your games will arrive here.",)
    return Notice(player, "A test from Turnbook", f"{service.settings.public_url.rstrip('/')}/", story)


def _headline(game: Game, seat: Seat | None, kind: str, mark: int) -> str:
    result = game.table.result
    if kind == "dispute_opened" and seat is None:
        return "A dispute in {} waits for a referee"
    if kind == "dispute_ruled" and relevance.step_at(game.table, mark).actor.role == "referee":
        return "A referee has ruled in {}"
    if kind == "turn_overdue" and seat is not None and game.table.overdue_at(seat) == mark:
        return "The others are waiting for you in {}"
    if kind == "challenge" and game.private.league:
        return "Your seat in a league game of {} is waiting"
    if kind == "game_over" and game.private.declined:
        return "Your game of {} is declined"
    if kind == "game_over" and result and result.ending == "cancelled":
        return "Your game of {} is called off"
    if kind == "game_over" and result and result.ending == "voided":
        return "Your game of {} is void"
    return _HEADLINES[kind]


def _story(
    service: Service, game: Game, player: str, names: list[str], kind: str, mark: int, shared: bool, zone: str
) -> list[str]:
    """`shared` says that others may read it too, so it tells only what a spectator saw."""
    table, seat = game.table, game.seat_of(player)
    viewer = SPECTATOR if shared or seat is None else seat

    def record() -> list[str]:
        step, cancelled = relevance.step_at(table, mark), game.cancelled_because(names)
        return [sentence for _, sentence in tell_step(table, step, viewer, names, cancelled)]

    match kind:
        case "share_needed" | "deadline_near" if table.status == "waiting":
            return ["Open the game to reveal your share of the sealed deal, or it will be called off."]
        case "key_replaced" if seat is not None:
            return [*record(), *_key_warning(table, seat, mark)]
        case "seat_offered":
            return [*record(), "Open the game to answer. If the seat is yours, come back to keep it."]
        case "your_turn" | "deadline_near" if seat is not None:
            return inbox.since_last_move(game, seat, names, viewer=viewer)
        case "turn_overdue":
            return _overdue(game, seat, names, mark, zone)
        case "timed_out" if seat is not None:
            return [*record(), _way_back(table, seat)]
        case "pause_asked" | "call_off_asked":
            return [*record(), _ANSWER]
        case "challenge" | "rematch_asked":
            return _invitation(service, game)
        case "vacation_ending":
            return [f"Your clock runs again from {when(mark, zone)}, in every game that you left until then."]
        case "chat_message":
            said = relevance.unanswered(service, game, player, mark)
            speakers = [
                names[each.seat] if each.seat is not None else each.name or "Someone" for each in said
            ]
            if shared:
                return [f"{speaker} writes in the table's chat." for speaker in dict.fromkeys(speakers)]
            return [f"{speaker}: {each.text}" for speaker, each in zip(speakers, said, strict=True)]
    return record()


def _overdue(game: Game, seat: Seat | None, names: list[str], mark: int, zone: str) -> list[str]:
    late = [each for each in game.table.acting if game.table.overdue_at(each) == mark]
    or_else = "" if game.private.league else ", or call the game off"
    if seat in late:
        return [f"Finish your turn. From {when(mark, zone)} the others can replace you{or_else}."]
    waited = f"The game has waited {OVERDUE_AFTER // DAY} days for {listed(names[each] for each in late)}."
    return [waited, f"Open it to let a bot or a substitute play for them{or_else}."]


def _way_back(table: Table, seat: Seat) -> str:
    chair = table.chairs[seat]
    if chair.resigned:
        return "You are out of this game. If that is unfair, open it and ask a referee to take it back."
    if table.result:
        return "The game has ended since."
    if chair.until == "return":
        return "A bot plays for you until you open the game and take your seat back."
    return "The seat is still yours: open the game and play your next turn as usual."


def _key_warning(table: Table, seat: Seat, mark: int) -> list[str]:
    owner = relevance.step_at(table, mark).actor.seat
    if owner != (seat if mark > table.started > 0 else table.seating[seat]):
        return []
    return ["That happens when you play from a new device. If you did not, sign your other devices out."]


def _invitation(service: Service, game: Game) -> list[str]:
    table, host, clock = game.table, game.private.host, game.table.settings.clock
    terms = [f"The game is for {len(table.chairs)}, and {'rated' if table.rated else 'unrated'}."]
    terms.append(f"Each turn has {_span(clock.turn_seconds)}." if clock else "It has no clock.")
    if game.private.league:
        return ["The league keeps a seat for you.", *terms, "Open the game to take it."]
    who = service.store.players.names([host]).get(host, "Someone")
    return [f"{who} keeps a seat for you.", *terms, "Open the game to accept or decline."]


def _span(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    return next(counted(seconds // length, unit) for unit, length in units if not seconds % length)
