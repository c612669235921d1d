"""A command's way into the log: load, decide, append."""

from collections.abc import Callable, Sequence

from app.service import text
from app.service.accounts import players
from app.service.errors import Refused
from app.service.games import access
from app.service.games.game import Game, Private
from app.service.games.idempotency import Attempt, Done
from app.service.service import Service
from app.store.accounts.players import Player
from app.store.games.refusals import Refusal
from app.store.games.streams import Conflict
from domain.messages import Command, RuleBroken, type_name
from domain.table.disputes import LONGEST_REASON
from domain.table.messages import PLAYER_COMMANDS, REFEREE, RULINGS, Actor, Resign, Rewind
from domain.table.vocabulary import parse_command
from replays.record import canonical
from replays.turns import play_turn

_NO_KEY = Attempt()
_LONGEST_KEPT_COMMAND = 2000


def apply(
    service: Service,
    game: Game,
    actor: Actor,
    commands: Sequence[Command],
    *,
    attempt: Attempt = _NO_KEY,
    private: Private | None = None,
    bot_goes_on: bool = False,
) -> Done:
    """The one call through which people, bots and clocks act. Raises `Conflict` if the game has moved on."""
    records, lines, chain = play_turn(game.chain, actor, commands, service.clock.now())
    after = Game(chain, private or game.private, records[-1])
    answer = attempt.accepted(records)
    earlier = service.games.append(game, after, records, attempt.key, answer, bot_goes_on, lines)
    return attempt.answer_again(service, game.id, earlier) if earlier else Done(after, records)


def on_latest(service: Service, game_id: str, act: Callable[[Game], Done]) -> Done:
    """For a wish that holds at whatever version the game has reached."""
    for _ in range(50):
        try:
            return act(service.games.load(game_id))
        except Conflict:
            continue
    raise Refused("unavailable", "game_busy", "The game kept moving while this was tried. Try again.")


def send(
    service: Service,
    game_id: str,
    player: Player,
    expected_version: int,
    commands: Sequence[object],
    attempt: Attempt = _NO_KEY,
) -> Done:
    """A player's or a referee's commands, as JSON data."""
    seen = service.games.last_seen(game_id)
    if seen and seen.table.version == expected_version:
        # Mostly the cached game is current, which saves a read. Only the stored one may refuse.
        try:
            return _send(service, seen, player, expected_version, commands, attempt)
        except (Conflict, Refused, RuleBroken):
            pass
    game = access.open_game(service, game_id, player)
    if not access.referees(game, player):
        access.require_seat(game, player)
    try:
        return _send(service, game, player, expected_version, commands, attempt)
    except Conflict:
        game = service.games.load(game_id)
        refusal = _stale(game, expected_version)
    except RuleBroken as broken:
        refusal = as_refusal(broken)
    except Refused as refused:
        refusal = refused
    if attempt.key:
        answer = attempt.refused(refusal)
        if (first := service.store.logs.keep_answer(game_id, attempt.key, answer)) != answer:
            return attempt.answer_again(service, game_id, first)
    _keep_refusal(service, game, player, commands, refusal)
    raise refusal


def _send(
    service: Service, game: Game, player: Player, expected: int, raw: Sequence[object], attempt: Attempt
) -> Done:
    commands = [_parsed(game, command) for command in raw]
    if not isinstance(commands[0], RULINGS):
        actor = Actor("player", access.require_seat(game, player))
    elif access.referees(game, player):
        actor = REFEREE
    else:
        raise Refused("forbidden", "not_a_referee", "Only a referee who has no seat in this game can rule.")
    if game.private.imported:
        raise Refused("conflict", "game_imported", "An imported game can be read and forked, not changed.")
    if game.table.version != expected:
        raise _stale(game, expected)
    if isinstance(first := commands[0], Rewind) and 0 < game.table.started <= first.to < expected:
        seated = zip(game.players, game.table.chairs_at(first.to), strict=True)
        back = [person for person, chair in seated if not chair.resigned]
        players.check_still_here(service, back, "it cannot go back to where they still played")
    return apply(service, game, actor, commands, attempt=attempt)


def _parsed(game: Game, raw: object) -> Command:
    rules = game.table.rules
    command = parse_command(rules, raw)
    if isinstance(command, rules.commands):
        return command
    if not isinstance(command, PLAYER_COMMANDS + RULINGS):
        raise Refused("invalid", "wrong_shape", f"{type_name(command)} is not sent through this route.")
    text.checked(getattr(command, "reason", ""), "reason", LONGEST_REASON, lines=True, blank=True)
    return command


def _stale(game: Game, expected: int) -> Refused:
    version = game.table.version
    detail = f"The game is at version {version}, not {expected}. Look at it again before you move."
    return Refused("conflict", "stale_version", detail, version=version, current_version=version)


def as_refusal(broken: RuleBroken) -> Refused:
    return Refused("invalid", broken.code, broken.sentence, rule=broken.ruling)


def _keep_refusal(service: Service, game: Game, player: Player, sent: Sequence[object], why: Refused) -> None:
    command: object = sent[0] if len(sent) == 1 else sent
    if len(written := canonical(command)) > _LONGEST_KEPT_COMMAND:
        command = written[:_LONGEST_KEPT_COMMAND].decode(errors="ignore") + "…"
    when, seat, detail = service.clock.now(), game.seat_of(player.id), why.detail[:_LONGEST_KEPT_COMMAND]
    refusal = Refusal(when, game.table.version, seat, command, why.code, detail, why.facts.get("rule"))
    service.store.refusals.add(game.id, player.id, refusal)


def resign(service: Service, game_id: str, player: Player) -> Done:
    """Resigning again changes nothing, so a retry is safe."""

    def act(game: Game) -> Done:
        seat = access.require_seat(access.check_visible(game, player), player)
        if game.table.chairs[seat].resigned:
            return Done(game, [])
        return apply(service, game, Actor("player", seat), [Resign()])

    return on_latest(service, game_id, act)
