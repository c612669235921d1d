"""A game's summary without folding its log. The first list that shows a version stores it for all others."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.games import projections
from app.games.game import Game
from app.games.queries import replies
from app.games.queries.replies import GameSummary, Seated
from app.games.service import Core
from app.platform.packed_phrases import packed, unpacked
from domain import registry
from domain.messages import RuleBroken
from domain.phrases import Phrase, english
from domain.table.state import Chair, Table
from domain.table.story import seat_names, since_last_move


class Brief(Struct):
    """It holds no account's name, so renaming or forgetting a player need not find it."""

    summary: GameSummary
    """As a stranger sees it, with a placeholder for each name."""
    hosts: tuple[str, ...]
    """The host, and then whoever else imported the game."""
    chairs: tuple[Chair, ...]
    imported_names: tuple[str | None, ...] | None
    wording: dict[str, Any]
    """The summary's fields that are phrases, packed."""
    seated: tuple[str, ...]
    """Everyone who has or had a seat."""
    waited_for: dict[str, projections.Awaited]
    missed: dict[str, list[Any]] | None
    """For each of those, what happened since their last move, packed. None until an inbox needs it."""


_decode = msgspec.json.Decoder(Brief).decode


def stored(service: Core, game_id: str) -> Brief | None:
    if raw := service.store.briefs.read(game_id):
        # Another release may have stored it, or the game's rules may have been removed since.
        with suppress(msgspec.DecodeError, RuleBroken):
            brief = _decode(raw)
            registry.find(brief.summary.ruleset, brief.summary.rules_version)
            return brief
    return None


def make(service: Core, game: Game, told: bool = False) -> Brief:
    """`told` fills `missed`."""
    private, chairs, waited_for = game.private, game.table.chairs, projections.waited_for(game)
    who = Seated([_placeholder(game.chain.hash, seat) for seat in range(len(chairs))], [False] * len(chairs))
    fields = replies.summary_fields(game, None, who)
    brief = Brief(
        GameSummary(**fields),
        (private.host, *private.importers),
        chairs,
        tuple(private.imported.names) if private.imported else None,
        {field: packed(value) for field, value in fields.items() if isinstance(value, Phrase)},
        game.ever_seated,
        waited_for,
        {player: _missed(game, player, who) for player in waited_for} if told else None,
    )
    if end := service.games.end_seen(game):
        service.store.briefs.keep(game.id, end, msgspec.json.encode(brief, enc_hook=english))
    return brief


def _missed(game: Game, player: str, who: Seated) -> list[Any]:
    if (seat := game.seat_of(player)) is None or not game.table.started:
        return []
    return list(map(packed, since_last_move(game.table, seat, who.names)))


def missed_by(brief: Brief, player: str, shown: GameSummary) -> list[str]:
    """`shown` is the brief's `summary`, which has the names."""
    names = {_placeholder(shown.hash, each.seat): each.name for each in shown.seats}
    return [unpacked(sentence, names) for sentence in (brief.missed or {})[player]]


def _placeholder(last_hash: str, seat: int) -> str:
    """No text in a log can hold the hash of its last record."""
    return f"<{last_hash[:24]} {seat}>"


def summary(service: Core, brief: Brief, caller: str | None) -> GameSummary:
    shown = brief.summary
    rules = registry.find(shown.ruleset, shown.rules_version)
    table = Table(rules, chairs=brief.chairs, table_version=shown.table_version)
    if brief.imported_names is None:
        who = replies.seated_at(service, table, [each.player or each.kept_for for each in shown.seats])
    else:
        who = Seated(seat_names(table, brief.imported_names), [False] * len(shown.seats))
    own = next((each for each in shown.seats if caller and each.player == caller), None)
    worded = {"ending_reason": shown.ending_reason, **brief.wording}
    names = {_placeholder(shown.hash, seat): name for seat, name in enumerate(who.names)}
    return replace(
        shown,
        seat=own.seat if own else None,
        host=caller in brief.hosts,
        deadline=(own.deadline if own else None) or shown.deadline,
        **{field: unpacked(data, names) for field, data in worded.items()},
        seats=[
            replace(each, name=who.names[each.seat], bot_account=who.bot_accounts[each.seat])
            for each in shown.seats
        ],
    )
