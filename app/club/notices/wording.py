"""What a notice says, in phrases, which each kind of channel puts into the reader's language."""

from itertools import takewhile

import languages
from app.club.mail_moves.store import Outcome
from app.club.notices import relevance
from app.club.notices.notice import ROOMS, Notice, when
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.games.game import Game
from app.games.queries import lists, replies
from app.games.queries.replies import Result
from domain.messages import SPECTATOR, Seat
from domain.phrases import Phrase, all_of, chained, phrase, plural
from domain.table.state import DAY, OVERDUE_AFTER, Table
from domain.table.story import since_last_move, tell_step, tell_steps
from languages import Language

_HEADLINES = {
    "your_turn": phrase("Your turn in {game}"),
    "deadline_near": phrase("Your time is running out in {game}"),
    "game_over": phrase("Your game of {game} is over"),
    "takeback_asked": phrase("A takeback is asked in {game}"),
    "dispute_opened": phrase("A dispute is opened in {game}"),
    "dispute_ruled": phrase("The dispute in {game} is closed"),
    "timed_out": phrase("You ran out of time in {game}"),
    "challenge": phrase("You are challenged to a game of {game}"),
    "rematch_asked": phrase("You are asked for a rematch of {game}"),
    "share_needed": phrase("Your game of {game} waits for you to be dealt"),
    "game_started": phrase("Your game of {game} has started"),
    "chat_message": phrase("A message in your game of {game}"),
    "pause_asked": phrase("A pause is asked in {game}"),
    "call_off_asked": phrase("You are asked to call off your game of {game}"),
    "seat_offered": phrase("A substitute is proposed in {game}"),
    "key_replaced": phrase("A player's key is replaced in {game}"),
    "vacation_ending": phrase("Your vacation is ending in {game}"),
    "turn_overdue": phrase("You need not wait any longer in {game}"),
    "request_lapsed": phrase("A request has lapsed in {game}"),
}
_ANSWER = phrase("Open the game to agree or to say no.")
_SOMEONE = phrase("Someone")
_LONGEST_STORY = 200
_PLAYED = phrase("Your move in {game} is played")
_NOT_PLAYED = phrase("Your move in {game} was not played")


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
    headline = _headline(game, game.seat_of(player), kind, mark).format(game=game.table.rules.title)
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
        story = since_last_move(game.table, seat, names)
    headline = (_PLAYED if outcome.played else _NOT_PLAYED).format(game=table.rules.title)
    return _about(service, game, player, names, headline, story[-_LONGEST_STORY:])


def answer_subject(game: Game) -> str:
    """Gmail threads only mails of one subject, so an answer takes that of the turn."""
    return chained(["Re:", _HEADLINES["your_turn"].format(game=game.table.rules.title)])


def zone_of(service: Service, player: str, channel: Channel | None = None) -> str:
    """A shared room is told times in UTC, as it should not learn where the player lives."""
    found = None if channel and channel.kind in ROOMS else service.store.players.find(player)
    return found.time_zone if found else ""


def language_of(
    service: Service, player: str, channel: Channel | None, otherwise: Language = languages.ENGLISH
) -> Language:
    """The player's setting, or else the language in which they added the channel."""
    found = service.store.players.find(player)
    wanted = (found and found.language, channel and channel.language)
    return next((languages.find(code) for code in wanted if code and code in languages.codes()), otherwise)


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
        game.title,
    )


def trial(service: Service, player: str) -> Notice:
    story = (phrase("Notices of your games will arrive here."),)
    return Notice(
        player, phrase("A test from Turnbook"), f"{service.settings.public_url.rstrip('/')}/", story
    )


def _headline(game: Game, seat: Seat | None, kind: str, mark: int) -> Phrase:
    result = game.table.result
    if kind == "dispute_opened" and seat is None:
        return phrase("A dispute in {game} waits for a referee")
    if kind == "dispute_ruled" and relevance.step_at(game.table, mark).actor.role == "referee":
        return phrase("A referee has ruled in {game}")
    if kind == "turn_overdue" and seat is not None and game.table.overdue_at(seat) == mark:
        return phrase("The others are waiting for you in {game}")
    if kind == "challenge" and game.private.league:
        return phrase("Your seat in a league game of {game} is waiting")
    if kind == "game_over" and game.private.declined:
        return phrase("Your game of {game} is declined")
    if kind == "game_over" and result and result.ending == "cancelled":
        return phrase("Your game of {game} is called off")
    if kind == "game_over" and result and result.ending == "voided":
        return phrase("Your game of {game} is void")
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
            return [
                phrase("Open the game to reveal your share of the sealed deal, or it will be called off.")
            ]
        case "key_replaced" if seat is not None:
            return [*record(), *_key_warning(table, seat, mark)]
        case "seat_offered":
            return [*record(), phrase("Open the game to answer. If the seat is yours, come back to keep it.")]
        case "your_turn" | "deadline_near" if seat is not None:
            return since_last_move(game.table, seat, names, viewer=viewer)
        case "turn_overdue":
            return _overdue(game, seat, names, mark, zone)
        case "timed_out" if seat is not None:
            return [*record(), _way_back(table, seat)]
        case "pause_asked" | "call_off_asked":
            return [*record(), _ANSWER]
        case "challenge" | "rematch_asked":
            return _invitation(service, game)
        case "vacation_ending":
            again = phrase("Your clock runs again from {time}, in every game that you left until then.")
            return [again.format(time=when(mark, zone))]
        case "chat_message":
            said = relevance.unanswered(service, game, player, mark)
            speakers = [names[each.seat] if each.seat is not None else each.name or _SOMEONE for each in said]
            if shared:
                return [
                    phrase("{name} writes in the table's chat.", name=name)
                    for name in dict.fromkeys(speakers)
                ]
            return [
                phrase("{name}: {text}", name=speaker, text=each.text)
                for speaker, each in zip(speakers, said, strict=True)
            ]
    return record()


def _overdue(game: Game, seat: Seat | None, names: list[str], mark: int, zone: str) -> list[str]:
    late = [each for each in game.table.acting if game.table.overdue_at(each) == mark]
    if game.private.league:
        warning = phrase("Finish your turn. From {time} the others can replace you.")
        remedy = phrase("Open it to let a bot or a substitute play for them.")
    else:
        warning = phrase("Finish your turn. From {time} the others can replace you, or call the game off.")
        remedy = phrase("Open it to let a bot or a substitute play for them, or call the game off.")
    if seat in late:
        return [warning.format(time=when(mark, zone))]
    waited = plural(
        "The game has waited {n} day for {names}.",
        "The game has waited {n} days for {names}.",
        OVERDUE_AFTER // DAY,
        names=all_of(names[each] for each in late),
    )
    return [waited, remedy]


def _way_back(table: Table, seat: Seat) -> str:
    chair = table.chairs[seat]
    if chair.resigned:
        return phrase(
            "You are out of this game. If that is unfair, open it and ask a referee to take it back."
        )
    if table.result:
        return phrase("The game has ended since.")
    if chair.until == "return":
        return phrase("A bot plays for you until you open the game and take your seat back.")
    return phrase("The seat is still yours: open the game and play your next turn as usual.")


def _key_warning(table: Table, seat: Seat, mark: int) -> list[str]:
    owner = relevance.step_at(table, mark).actor.seat
    if owner != (seat if mark > table.started > 0 else table.seating[seat]):
        return []
    return [
        phrase("That happens when you play from a new device. If you did not, sign your other devices out.")
    ]


def _invitation(service: Service, game: Game) -> list[str]:
    table, host, clock = game.table, game.private.host, game.table.settings.clock
    seats = len(table.chairs)
    terms = [
        plural("The game is for {n}, and rated.", "The game is for {n}, and rated.", seats)
        if table.rated
        else plural("The game is for {n}, and unrated.", "The game is for {n}, and unrated.", seats),
        _each_turn(clock.turn_seconds) if clock else phrase("It has no clock."),
    ]
    if game.private.league:
        return [phrase("The league keeps a seat for you."), *terms, phrase("Open the game to take it.")]
    who = service.store.players.names([host]).get(host, _SOMEONE)
    return [
        phrase("{name} keeps a seat for you.", name=who),
        *terms,
        phrase("Open the game to accept or decline."),
    ]


def _each_turn(seconds: int) -> str:
    if not seconds % 86_400:
        return plural("Each turn has {n} day.", "Each turn has {n} days.", seconds // 86_400)
    if not seconds % 3600:
        return plural("Each turn has {n} hour.", "Each turn has {n} hours.", seconds // 3600)
    if not seconds % 60:
        return plural("Each turn has {n} minute.", "Each turn has {n} minutes.", seconds // 60)
    return plural("Each turn has {n} second.", "Each turn has {n} seconds.", seconds)
