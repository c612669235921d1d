"""Getting a game together: create, join, leave, cancel and rematch."""

import hmac
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from app.service import text
from app.service.accounts.players import check_still_here
from app.service.errors import Refused
from app.service.games import access
from app.service.games.game import Game, Private
from app.service.games.idempotency import Attempt, Done, key_reused
from app.service.games.moves import apply, on_latest
from app.service.service import Service
from app.store.accounts.players import Player
from app.store.games.streams import Conflict
from domain.bots import BOTS
from domain.ruleset import AnyRuleset, with_item
from domain.table.messages import HOST, Actor, Cancel, CreateGame, Join, Leave
from domain.table.setup import Setup
from domain.words import listed
from replays.chain import new_chain


def create(
    service: Service,
    player: Player,
    rules: AnyRuleset,
    wish: CreateGame,
    attempt: Attempt,
    invited: Sequence[str | None] = (),
) -> Done:
    for seat in wish.seats:
        if seat.startswith("bot:") and seat[4:] not in BOTS:
            detail = f"There is no bot {seat[4:60]!r}. Choose {listed(BOTS, 'or')}."
            raise Refused("invalid", "unknown_bot", detail)
    text.checked(wish.entropy, "entropy", text.LONGEST_ENTROPY, blank=True)
    # A retry must find the game that its first try made, so the key decides the id.
    game_id = service.derived("game", attempt.key)[:16] if attempt.key else secrets.token_hex(8)
    players = tuple(player.id if seat == "me" else None for seat in wish.seats)
    private = Private(secrets.token_hex(32), secrets.token_hex(12), player.id, players, tuple(invited))
    record, chain = new_chain(game_id, rules, private.seed, signed=True).play(HOST, wish, service.clock.now())
    game = Game(chain, private)
    try:
        earlier = service.games.append(None, game, [record], attempt.key, attempt.accepted([record]))
    except Conflict:
        raise key_reused() from None
    return attempt.answer_again(service, game_id, earlier) if earlier else Done(game, [record])


def join(service: Service, game_id: str, player: Player, invite: str | None, entropy: str) -> Done:
    """Joining again changes nothing, so a retry is safe."""
    text.checked(entropy, "entropy", text.LONGEST_ENTROPY, blank=True)

    def act(game: Game) -> Done:
        private = game.private
        if player.id in private.players:
            return Done(game, [])
        chair = _chair_for(game, player, invite)
        seated = replace(private, players=with_item(private.players, chair, player.id))
        return apply(service, game, Actor("player", chair), [Join(entropy)], private=seated)

    return on_latest(service, game_id, act)


def _chair_for(game: Game, player: Player, invite: str | None) -> int:
    table, private = game.table, game.private
    invited = (
        hmac.compare_digest((invite or "").encode(), private.invite.encode()) or player.id in game.members
    )
    if not invited:
        access.check_visible(game, player)
        if invite or table.settings.visibility != "public" or private.invited:
            raise Refused("forbidden", "bad_invite", "You need this game's invite to join it.")
    if table.status != "waiting" or private.imported:
        raise Refused("conflict", "game_full", "This game is no longer waiting for players.")
    free = [chair for chair, place in enumerate(table.chairs) if place.kind == "open"]
    return next((chair for chair in free if private.invited[chair : chair + 1] == (player.id,)), free[0])


def leave(service: Service, game_id: str, player: Player) -> Done:
    def act(game: Game) -> Done:
        chair = access.require_seat(access.check_visible(game, player), player)
        emptied = replace(game.private, players=with_item(game.private.players, chair, None))
        return apply(service, game, Actor("player", chair), [Leave()], private=emptied)

    return on_latest(service, game_id, act)


def cancel(service: Service, game_id: str, player: Player) -> Done:
    """Whoever is invited to a rematch may turn it down this way."""

    def act(game: Game) -> Done:
        private = access.check_visible(game, player).private
        if private.imported or player.id not in (private.host, *private.invited):
            raise Refused("forbidden", "not_the_host", "Only the player who created a game can cancel it.")
        return apply(service, game, HOST, [Cancel()])

    return on_latest(service, game_id, act)


def rematch(service: Service, game_id: str, player: Player, entropy: str) -> Done:
    """The first player to ask creates it, and the others join it by asking too."""
    game = access.open_game(service, game_id, player)
    access.require_seat(game, player)
    table = game.table
    if not table.result or not table.started:
        raise Refused("conflict", "game_not_over", "A rematch follows a game that was played to its end.")
    check_still_here(service, game.players, "there can be no rematch")
    # Everyone moves up a seat, so that someone else begins.
    order = [*range(1, len(table.chairs)), 0]
    invited = [game.players[seat] for seat in order]
    seats = tuple(
        "me" if person == player.id else "open" if person else f"bot:{table.chairs[seat].bot}"
        for seat, person in zip(order, invited, strict=True)
    )
    wish = CreateGame(seats, table.settings, Setup(components=table.setup.components), entropy)
    while True:
        attempt = Attempt(f"rematch {game_id}", player.id)
        game_id = service.derived("game", attempt.key)[:16]
        try:
            create(service, player, table.rules, wish, attempt, invited)
        except Refused as refusal:
            if refusal.code != key_reused().code:
                raise
        again = service.games.load(game_id).table
        # One that was turned down is followed by a new one.
        if again.started or not again.result:
            return join(service, game_id, player, None, entropy)
