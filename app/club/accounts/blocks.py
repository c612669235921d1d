"""Muting hides a player's chat. Blocking also keeps them from your tables, and you from theirs."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from app.club.accounts import players, tokens
from app.club.accounts.store.blocks import Level
from app.club.service import Service
from app.games.players import Player
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from domain.phrases import phrase

MOST_BLOCKS = 1000


class Block(Struct):
    player: str
    name: str
    level: Level


def of(service: Service, player_id: str) -> list[Block]:
    levels = service.store.blocks.of(player_id)
    names = service.store.players.names(list(levels))
    return sorted((Block(other, name, levels[other]) for other, name in names.items()), key=lambda b: b.name)


def set_level(
    service: Service, player: Player, other_id: str, level: Level, tasks: Mapping[Task, int]
) -> Block:
    other, store = players.find(service, other_id), service.store
    if other.id == player.id:
        raise Refused(
            "invalid",
            "that_is_you",
            phrase("You cannot mute yourself.") if level == "mute" else phrase("You cannot block yourself."),
        )
    while not store.blocks.set(player.id, other.id, level, MOST_BLOCKS, tasks):
        kept = store.blocks.of(player.id)
        if not (forgotten := kept.keys() - store.players.names(list(kept)).keys()):
            detail = phrase("You have muted or blocked {n} players. Let one off first.", n=MOST_BLOCKS)
            raise Refused("conflict", "too_many_blocks", detail)
        store.blocks.lift(player.id, forgotten.pop())
    return Block(other.id, other.name, level)


def check_reachable(service: Service, sender_id: str, other_ids: Iterable[str | None]) -> None:
    """Refuses to bring the sender together with someone unknown, suspended or blocked either way."""
    others = [other for other in dict.fromkeys(other_ids) if other and other != sender_id]
    if not others:
        return
    found = service.store.players.find_all(filter(tokens.PLAYER_ID.fullmatch, others))
    own, theirs = service.store.blocks.of(sender_id), service.store.blocks.against(sender_id, list(found))
    for other in others:
        if other not in found or found[other].leaving:
            raise players.no_such_player(other)
        if own.get(other) == "block":
            raise Refused(
                "forbidden",
                "blocked",
                phrase("You have blocked {name}. Lift that first.", name=found[other].name),
            )
        if found[other].suspended or theirs.get(other) == "block":
            raise Refused(
                "forbidden",
                "blocked",
                phrase("{name} is not open to a game with you.", name=found[other].name),
            )


def listeners(service: Service, speaker_id: str, other_ids: Iterable[str | None]) -> list[str]:
    """Those of the others who have neither muted nor blocked the speaker."""
    others = [other for other in dict.fromkeys(other_ids) if other and other != speaker_id]
    deaf = service.store.blocks.against(speaker_id, others)
    return [other for other in others if other not in deaf]
