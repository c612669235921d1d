"""Blocking a player ends the challenges and offers of a rematch between the two."""

from app.club.accounts import blocks
from app.club.accounts.store.blocks import Level
from app.club.service import Service
from app.games import effects, lists, tables
from app.games.game import Game
from app.games.players import Player


def mute_or_block(service: Service, player: Player, other_id: str, level: Level) -> blocks.Block:
    """The block comes first, so that no new challenge follows. Asking again finishes what broke off."""
    block = blocks.set_level(service, player, other_id, level)
    if level == "block":
        for game in list(lists.every_game(service, [effects.games_of(player.id, "waiting")])):
            if _invites(game, player.id, other_id) or _invites(game, other_id, player.id):
                tables.cancel(service, game.id, player)
    return block


def _invites(game: Game, host: str, guest: str) -> bool:
    private = game.private
    kept = guest in private.invited and guest not in private.players
    return kept and private.host == host and game.table.status == "waiting"
