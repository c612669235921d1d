"""A player's data: handing all of it over, and forgetting it."""

from contextlib import suppress

from msgspec import Struct

from app.service import access, copies, finding, gathering, playing, showing
from app.service.game import Game
from app.service.notices import channels
from app.service.service import Service
from app.service.showing import GameShown
from app.store.beside import Refusal, Said
from app.store.players import Player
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
    games = {game.id: game for game in finding.every_game(service, finding.listings_of(player))}
    for game_id in service.store.beside.touched_by(player.id):
        if game_id not in games and (game := finding.readable(service, game_id)):
            games[game_id] = game
    return list(games.values())


def _game_data(service: Service, game: Game, player: Player) -> GameData:
    beside, seat = service.store.beside, game.seat_of(player.id)
    ours = player.id in game.members
    # Of a game that the player has left, only its beginning is theirs to see.
    shown = game if ours else service.games.at(game, 1)
    return GameData(
        showing.show(service, shown, player.id, SPECTATOR if seat is None else seat),
        copies.sealed_export(service, game).decode() if ours and access.is_open(game) else None,
        [said for said in beside.chat(game.id).values() if said.player == player.id],
        beside.notes(game.id, player.id),
        beside.refusals(game.id, player.id),
    )


def forget(service: Service, player: Player) -> None:
    """The player's record goes last, so a request that fails half way can be sent again."""
    channels.forget(service, player.id)
    for game in _games_of(service, player):
        # The game may have started or ended meanwhile, so each way out is tried in turn.
        needed = player.id in (game.private.host, *game.private.invited)
        if game.table.status == "waiting" and needed and not game.private.imported:
            with suppress(RuleBroken):
                gathering.cancel(service, game.id, player)
        if game.table.status != "finished" and game.seat_of(player.id) is not None:
            try:
                gathering.leave(service, game.id, player)
            except RuleBroken:
                with suppress(RuleBroken):
                    playing.resign(service, game.id, player)
        service.store.beside.forget(game.id, player.id)
    service.store.listings.drop_feed(player.id)
    service.store.projections.live().unlist(registry.names(), [player.id])
    service.store.players.remove(player.id)
