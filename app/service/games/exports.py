"""Games that come from other games: exports, imports and forks."""

import secrets
from collections.abc import Sequence

import msgspec

from app.service import text
from app.service.errors import Refused
from app.service.games import access, tables
from app.service.games.cache import GAME_ID
from app.service.games.game import Game, Private
from app.service.games.idempotency import Attempt, Done
from app.service.service import Service
from app.store.accounts.players import Player
from app.store.games.streams import Conflict
from domain.table.guards import LONGEST_LOG
from domain.table.messages import CreateGame
from domain.table.seating import deal_key
from domain.table.setup import Fork, Move, Parent, Settings
from replays.chain import empty_chain
from replays.files import Unreadable
from replays.log import export_lines
from replays.reader import Reading, read_records
from replays.verify import judge

LARGEST_IMPORT = 8 * 2**20
MOST_IMPORTED_RECORDS = 2 * LONGEST_LOG
"""A game can still be played to its end once its log is too long for takebacks."""
_YEAR_10000 = 253_402_300_800_000


def sealed_export(service: Service, game: Game) -> bytes:
    """The whole log with its seed. Callers check who may see it."""
    [last] = service.games.records(game, game.table.version)
    names = service.store.players.names([player for player in game.players if player])
    people = [names.get(player or "") for player in game.players]
    seal = game.private.imported or service.signer.seal(game.id, last, game.private.seed, people)
    return export_lines(service.games.lines(game), seal)


def export(service: Service, game: Game, player: Player | None) -> bytes:
    access.see_everything(service, game, player, "the whole log")
    return sealed_export(service, game)


def import_log(service: Service, player: Player, data: bytes) -> tuple[Game, bool]:
    """The game, and whether it is new here."""
    try:
        reading = read_records(data)
        _check_bounds(reading)
        verification = judge(reading)
        if not verification.sound:
            detail = f"The log does not verify. {verification.sentence}"
            raise Refused("invalid", "log_not_sound", detail, verification=verification)
        log = reading.log()
    except Unreadable as fault:
        raise Refused("unreadable", "log_unreadable", str(fault)) from None
    if log.seal is None or not GAME_ID.fullmatch(log.header.game):
        raise Refused(
            "invalid", "log_not_sound", "The log needs a seal, and a game id of letters and digits."
        )
    chain = empty_chain(log.header, log.seal.seed).fold(log.records)
    for name in filter(None, (*log.seal.names, *log.names(chain.table))):
        text.checked(name, "name of a player", text.LONGEST_NAME)
    nobody = (None,) * len(chain.table.chairs)
    game = Game(chain, Private(log.seal.seed, secrets.token_hex(12), player.id, nobody, imported=log.seal))
    try:
        service.games.append(None, game, log.records, lines=log.lines())
    except Conflict:
        stored = service.games.load(game.id)
        if stored.chain.hash != chain.hash:
            detail = f"This server already has a game {game.id}, with another log."
            raise Refused("conflict", "game_exists", detail) from None
        return access.check_visible(stored, player), False
    return game, True


def _check_bounds(reading: Reading) -> None:
    """Anyone can write a log that verifies, and gzip lets a small request carry a long one."""
    if reading.length > MOST_IMPORTED_RECORDS or sum(map(len, reading.lines)) > LARGEST_IMPORT:
        most = f"{MOST_IMPORTED_RECORDS:,} records, and {LARGEST_IMPORT // 2**20} MB when unpacked"
        raise Refused("too_large", "log_too_large", f"An import holds at most {most}.")
    for version, record in enumerate(reading.records, 1):
        if record.time >= _YEAR_10000:
            raise Refused("invalid", "log_not_sound", f"Version {version} has a time after the year 9999.")


def fork(
    service: Service,
    parent: Game,
    player: Player,
    at: int,
    seats: Sequence[str],
    settings: Settings,
    attempt: Attempt,
) -> Done:
    if not access.is_open(parent):
        detail = "Only a finished game can be forked: a fork of a running one would show hidden cards."
        raise Refused("forbidden", "game_not_over", detail)
    then = service.games.at(parent, at)
    table, rules = then.table, then.table.rules
    if table.game is None or rules.to_act(table.game) is None:
        detail = f"Nobody was to move at version {at}. Fork from after the deal and before the end."
        raise Refused("invalid", "nothing_to_fork", detail)
    if len(seats) != len(table.chairs):
        detail = f"This game has {len(table.chairs)} seats, not {len(seats)}."
        raise Refused("invalid", "player_count", detail)
    records = service.games.records(then)
    played = [records[step.version - 1] for step in table.line()[1:]]
    moves = [
        Move(record.actor.seat or 0, msgspec.json.decode(msgspec.json.encode(record.command)))
        for record in played
    ]
    inherited = table.setup.fork.moves if table.setup.fork else ()
    origin = Parent(parent.id, at, then.chain.hash)
    line = Fork(origin, deal_key(table, parent.private.seed), (*inherited, *moves))
    wish = CreateGame(tuple(seats), settings, msgspec.structs.replace(table.setup, fork=line))
    return tables.create(service, player, rules, wish, attempt)
