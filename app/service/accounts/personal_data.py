"""A player's data: handing all of it over, and forgetting it."""

from contextlib import suppress

from msgspec import Struct

from app.service.games import access, exports, lists, moves, replies, tables
from app.service.games.game import Game
from app.service.games.replies import GameShown
from app.service.notices import channels
from app.service.service import Service
from app.store.accounts.chat import Said
from app.store.accounts.players import Player
from app.store.games.refusals import Refusal
from domain import registry
from domain.messages import SPECTATOR, RuleBroken


class GameData(Struct):
    game: GameShown
    log: str | None
    """The export, as JSON Lines, once the game is over."""
    chat: list[Said]
    notes: str
    refusals: list[Refusal]


class PlayerData(Struct):
    id: str
    name: str
    created_at: int
    referee: bool
    games: list[GameData]
    notices: list[channels.ChannelData]


def player_data(service: Service, player: Player) -> PlayerData:
    games = [_game_data(service, game, player) for game in _games_of(service, player)]
    notices = channels.data_of(service, player.id)
    return PlayerData(player.id, player.name, player.created_at, player.referee, games, notices)


def _games_of(service: Service, player: Player) -> list[Game]:
    """Also those where the player only spoke, as a referee or before leaving."""
    games = {game.id: game for game in lists.every_game(service, lists.listings_of(player))}
    for game_id in service.store.traces.of(player.id):
        if game_id not in games and (game := lists.readable(service, game_id)):
            games[game_id] = game
    return list(games.values())


def _game_data(service: Service, game: Game, player: Player) -> GameData:
    store, seat = service.store, game.seat_of(player.id)
    ours = player.id in game.members
    # Of a game that the player has left, only its beginning is theirs to see.
    shown = game if ours else service.games.at(game, 1)
    return GameData(
        replies.show(service, shown, player.id, SPECTATOR if seat is None else seat),
        exports.sealed_export(service, game).decode() if ours and access.is_open(game) else None,
        [said for said in store.chat.of(game.id).values() if said.player == player.id],
        store.notes.of(game.id, player.id),
        store.refusals.of(game.id, player.id),
    )


def forget(service: Service, player: Player) -> None:
    """The player's record goes last, so a request that fails half way can be sent again."""
    channels.forget(service, player.id)
    for game in _games_of(service, player):
        # The game may have started or ended meanwhile, so each way out is tried in turn.
        needed = player.id in (game.private.host, *game.private.invited)
        if game.table.status == "waiting" and needed and not game.private.imported:
            with suppress(RuleBroken):
                tables.cancel(service, game.id, player)
        if game.table.status != "finished" and game.seat_of(player.id) is not None:
            try:
                tables.leave(service, game.id, player)
            except RuleBroken:
                with suppress(RuleBroken):
                    moves.resign(service, game.id, player)
        for kept in (service.store.refusals, service.store.notes, service.store.chat):
            kept.forget(game.id, player.id)
        service.store.traces.remove(player.id, game.id)
    service.store.listings.drop_feed(player.id)
    service.store.projections.live().unlist(registry.names(), [player.id])
    service.store.players.remove(player.id)
