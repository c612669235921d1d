"""A player's data: handing all of it over, and forgetting it."""

from msgspec import Struct
from msgspec.structs import replace

from app.club.accounts import blocks, devices, quotas
from app.club.accounts.blocks import Block
from app.club.accounts.devices import DeviceShown
from app.club.chat import talk
from app.club.chat.store.chat import Said
from app.club.leagues import members
from app.club.leagues.replies import LeagueSummary
from app.club.moderation import reports
from app.club.moderation.store import Act, Report
from app.club.notices import channels
from app.club.service import Service
from app.games import access
from app.games.commands import imports, tables
from app.games.game import Game
from app.games.players import Player
from app.games.queries import exports, lists, replies
from app.games.queries.replies import GameShown
from app.games.store.refusals import Refusal
from app.platform import follow_up
from app.platform.store.outbox import Task
from domain import registry
from domain.messages import SPECTATOR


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
    bot: bool
    devices: list[DeviceShown]
    blocks: list[Block]
    reports: list[Report]
    """Yours that are still open."""
    moderation: list[Act]
    """What the operator did about you."""
    leagues: list[LeagueSummary]
    time_zone: str | None
    language: str | None


def player_data(service: Service, player: Player, token: str) -> PlayerData:
    moderation = service.store.moderation
    return PlayerData(
        player.id,
        player.name,
        player.created_at,
        player.referee,
        [_game_data(service, game, player) for game in _games_of(service, player)],
        channels.data_of(service, player.id),
        player.bot,
        devices.of(service, player, token),
        blocks.of(service, player.id),
        [report for report in moderation.reports() if report.by == player.id],
        [
            _as_told(act)
            for act in moderation.acts()
            if act.player == player.id and act.action != "dismiss_report"
        ],
        members.leagues_of(service, player.id),
        player.time_zone or None,
        player.language or None,
    )


def _as_told(act: Act) -> Act:
    """A game that only a report named would tell the player who reported them."""
    return act if act.action in ("hide_message", "show_message") else replace(act, game=None, message=None)


def _games_of(service: Service, player: Player) -> list[Game]:
    """Also those where the player only spoke, as a referee or before leaving."""
    games = {game.id: game for game in lists.all_games_of(service, player.id)}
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


def forget(service: Service, player_id: str) -> None:
    begin_forgetting(service, player_id)
    finish_forgetting(service, player_id)


def begin_forgetting(service: Service, player_id: str) -> None:
    """From here on the player can do nothing, so what the sweep finds is all that there is.

    A join that was let in earlier checks this mark after its write, and takes itself back. If the sweep
    breaks off, a worker finishes it.
    """
    service.store.players.mark(player_id, "leaving", True, follow_up.owing(service, _task(player_id)))


def finish_forgetting(service: Service, player_id: str) -> None:
    """Every step can be repeated, and the player's record goes last."""
    store = service.store
    if (player := store.players.find(player_id)) and player.leaving:
        members.forget(service, player_id)
        channels.forget(service, player_id)
        for game in _games_of(service, player):
            if game.table.status != "finished" and player_id in game.members:
                tables.remove_player(service, game.id, player_id)
            talk.erase(service, game.id, player_id)
        imports.delete_all(service, player_id)
        reports.forget(service, player_id)
        quotas.forget(service, player_id)
        store.blocks.forget(player_id)
        store.listings.drop_feed(player_id)
        store.projections.live().unlist(registry.names(), [player_id])
        store.players.remove(player_id)
    store.outbox.finish([_task(player_id)])


def _task(player_id: str) -> Task:
    return Task("projections", "forget", player_id)
