"""Projections hold only ids. Names are looked up when they are shown."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.club.accounts import players
from app.club.ratings.summary import BOT
from app.club.service import Service
from domain.bots import BOTS
from domain.phrases import phrase
from domain.table.story import bot_name

FORGOTTEN = phrase("Forgotten player")


class Competitor(Struct):
    player: str | None
    """A person's id or `bot:NAME`. Null for someone who has been forgotten."""
    name: str
    bot: bool
    """One of the server's bots. On a leaderboard and in a player's own figures, a bot account too."""


def known_names(service: Service, ids: Sequence[str]) -> dict[str, str]:
    """Of the bots, and of the people who have not been forgotten."""
    bots = {each: bot_name(each.removeprefix(BOT)) for each in ids if each.startswith(BOT)}
    return bots | service.store.players.names([each for each in ids if each not in bots])


def who(player: str, names: Mapping[str, str]) -> tuple[str | None, str, bool]:
    """The fields of a `Competitor`."""
    if player not in names:
        return None, FORGOTTEN, False
    return player, names[player], player.startswith(BOT)


def find(service: Service, player: str) -> tuple[str | None, str, bool]:
    if player.startswith(BOT) and player.removeprefix(BOT) in BOTS:
        return who(player, known_names(service, [player]))
    found = players.find(service, player)
    return player, found.name, found.bot
