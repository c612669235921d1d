"""Blocking a player ends the challenges and offers of a rematch between the two."""

import secrets

from app.club.accounts import blocks
from app.club.accounts.store.blocks import Level
from app.club.service import Service
from app.games.commands import tables
from app.games.game import Game
from app.games.players import Player
from app.games.queries import lists
from app.platform import follow_up
from app.platform.store.outbox import Task


def mute_or_block(service: Service, player: Player, other_id: str, level: Level) -> blocks.Block:
    """The block comes first, so that no new challenge follows."""
    if level == "mute":
        return blocks.set_level(service, player, other_id, level, {})
    task = Task("projections", "part", player.id, (other_id, secrets.token_hex(4)))
    block = blocks.set_level(service, player, other_id, level, follow_up.owing(service, task))
    follow_up.do_now(service, task, lambda: part(service, player.id, other_id))
    return block


def part(service: Service, player_id: str, other_id: str) -> None:
    player = service.store.players.find(player_id)
    if player is None or service.store.blocks.of(player_id).get(other_id) != "block":
        return
    for game in lists.all_games_of(service, player_id, "waiting"):
        if _invites(game, player_id, other_id) or _invites(game, other_id, player_id):
            tables.cancel(service, game.id, player)


def _invites(game: Game, host: str, guest: str) -> bool:
    private = game.private
    kept = guest in private.invited and guest not in private.players
    return kept and private.host == host and game.table.status == "waiting"
