"""Logs that players bring from elsewhere."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from app.games import access
from app.games.commands.moves import on_latest
from app.games.game import Game, Private
from app.games.idempotency import Done, done_before
from app.games.players import Player
from app.games.queries import lists
from app.games.repository import GAME_ID
from app.games.service import Core
from app.games.store.streams import Conflict, size_of
from app.platform import meter, text
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt
from app.platform.store import usage
from domain.phrases import Phrase, chained, phrase
from domain.table.guards import LONGEST_LOG
from domain.table.messages import CreateGame
from replays.log.chain import empty_chain
from replays.log.files import TooLarge, Unreadable, bounded
from replays.log.log import Log
from replays.log.reader import Reading, read_records
from replays.log.record import Seal
from replays.proof.verify import judge

LARGEST_IMPORT = 8 * 2**20
LARGEST_RECORD = 768 * 1024
"""Room for a fork with the largest components that a game can be created with."""
MOST_IMPORTED_RECORDS = 2 * LONGEST_LOG
"""A game can still be played to its end once its log is too long for takebacks."""
_YEAR_10000 = 253_402_300_800_000


def import_log(service: Core, player: Player, data: bytes, attempt: Attempt = NO_KEY) -> tuple[Game, bool]:
    """The game, and whether it is new here."""
    log, seal = _sound_log(data)
    if done := done_before(service, log.header.game, attempt):
        return done.game, done.records[0].version == 1
    chain = empty_chain(log.header, seal.seed).fold(log.records)
    for name in filter(None, (*seal.names, *(chair.bot for chair in chain.table.chairs))):
        text.checked(name, "name of a player", text.LONGEST_NAME)
    nobody = (None,) * len(chain.table.chairs)
    game = Game(chain, Private(seal.seed, secrets.token_hex(12), player.id, nobody, imported=seal))
    with service.policies.room_for(player, game.id, "import"):
        try:
            service.games.append(None, game, log.records, attempt, lines=log.lines())
        except Conflict:
            again = on_latest(
                service, game.id, lambda stored: _again(service, stored, game, log, player, attempt)
            )
            return again.game, False
    return game, True


def _sound_log(data: bytes) -> tuple[Log, Seal]:
    try:
        reading = read_records(bounded(data, LARGEST_IMPORT))
        _check_bounds(reading)
        verification = judge(reading)
        if not verification.sound:
            detail = chained([phrase("The log does not verify."), verification.sentence])
            raise Refused("invalid", "log_not_sound", detail, verification=verification)
        log = reading.log()
    except TooLarge as fault:
        raise Refused("too_large", "log_too_large", fault.args[0]) from None
    except Unreadable as fault:
        raise Refused("unreadable", "log_unreadable", fault.args[0]) from None
    if log.seal is None or not GAME_ID.fullmatch(log.header.game):
        raise Refused(
            "invalid", "log_not_sound", phrase("The log needs a seal, and a game id of letters and digits.")
        )
    return log, log.seal


def _check_bounds(reading: Reading) -> None:
    """Anyone can write a log that verifies, so it gets no more room than a game played here."""
    if reading.length > MOST_IMPORTED_RECORDS or sum(map(len, reading.lines)) > LARGEST_IMPORT:
        raise Refused(
            "too_large",
            "log_too_large",
            phrase(
                "An import holds at most {n:,} records, and {n_size} MB when unpacked.",
                n=MOST_IMPORTED_RECORDS,
                n_size=LARGEST_IMPORT // 2**20,
            ),
        )
    for version, (record, line) in enumerate(zip(reading.records, reading.lines, strict=True), 1):
        if record.time >= _YEAR_10000:
            raise Refused(
                "invalid", "log_not_sound", phrase("Version {n} has a time after the year 9999.", n=version)
            )
        command = record.command
        seeds = (
            command.setup.seed if isinstance(command, CreateGame) else "",
            record.seal and record.seal.seed,
        )
        texts = (*seeds, getattr(command, "entropy", ""), getattr(command, "share", ""))
        if any(isinstance(each, str) and len(each) > text.LONGEST_ENTROPY for each in texts):
            raise Refused(
                "too_large",
                "log_too_large",
                phrase(
                    "Version {n} has a seed, an entropy or a share of more than {n_most} characters.",
                    n=version,
                    n_most=text.LONGEST_ENTROPY,
                ),
            )
        if len(line) > LARGEST_RECORD:
            raise Refused(
                "too_large",
                "log_too_large",
                phrase("Version {n} is over {n_size} KB.", n=version, n_size=LARGEST_RECORD // 1024),
            )


def _again(service: Core, stored: Game, game: Game, log: Log, player: Player, attempt: Attempt) -> Done:
    """Handles the import of a log whose game id is already stored."""
    had, has = stored.table.version, game.table.version
    for ours, theirs in zip(service.games.records(stored, 1, has), log.records, strict=False):
        if ours.hash != theirs.hash:
            raise _exists(
                stored,
                phrase(
                    "This server already has a game {game}, with another log: the two part at version {n}."
                ),
                ours.version,
            )
    private, seal = stored.private, game.private.imported
    hidden = stored.table.settings.visibility == "private" and player.id not in stored.members
    if (old_seal := private.imported) is None or seal is None:
        if has > had:
            raise _exists(
                stored,
                phrase(
                    "This server already has a game {game}, which is played here: an import cannot "
                    "add to its {n} versions."
                ),
                had,
            )
        if hidden and not player.referee:
            raise _exists(
                stored,
                phrase(
                    "This server already has a game {game}, which was played here in private. Its "
                    "players can open it."
                ),
                has,
            )
        return Done(stored, [])
    if has < had and hidden:
        raise _exists(
            stored,
            phrase(
                "This server already has a game {game}, in private, and it goes on after your version {n}."
            ),
            has,
        )
    if player.id not in stored.members:
        private = replace(private, importers=(*private.importers, player.id))
    if has > had:
        # Anyone could add records to a log and seal them with a key of their own.
        if old_seal.public_key not in (
            seal.public_key,
            *(each.public_key for each in seal.handovers),
        ):
            raise _exists(
                stored,
                phrase(
                    "This server already has a game {game}, sealed with another key than your "
                    "versions after {n}."
                ),
                had,
            )
        longer = Game(game.chain, replace(private, imported=seal))
        service.games.append(stored, longer, log.records[had:], attempt, lines=log.lines()[had:])
        return Done(longer, [])
    shared = replace(stored, private=private)
    if private is not stored.private:
        service.games.replace(stored, shared, service.games.lines(stored))
    return Done(shared, [])


def _exists(stored: Game, how: Phrase, version: int) -> Refused:
    return Refused("conflict", "game_exists", how.format(game=stored.id, n=version), version=version)


def delete(service: Core, game_id: str, player: Player) -> None:
    """Deletes the player's import, fork or cancelled game. An operator can delete anyone's, for everyone."""

    def act(game: Game) -> Done:
        private = game.private if player.operator else access.check_visible(game, player).private
        own = player.id in (private.host, *private.importers)
        if not (own or player.operator) or not _can_go(game):
            detail = phrase("You can delete only your imports, forks and cancelled games.")
            raise Refused("forbidden", "not_yours_to_delete", detail)
        if not own:
            service.games.remove(game)
        elif not _give_up(service, game, player.id):
            raise Refused(
                "conflict", "others_seated", phrase("Another person has a seat in this game, so it stays.")
            )
        return Done(game, [])

    on_latest(service, game_id, act)


def _can_go(game: Game) -> bool:
    """A league refers to its cancelled tables."""
    private = game.private
    return bool(private.imported or game.table.parent or (game.is_cancelled and not private.league))


def free(service: Core, player: Player) -> int:
    """Deletes all the games that the player could delete, and says how many."""
    deleted = 0
    with service.meter.tab("workers"):
        meter.bill(player.id)
        for game in filter(_can_go, lists.all_games_of(service, player.id)):
            with suppress(Refused):
                delete(service, game.id, replace(player, operator=False))
                deleted += 1
    service.meter.share()
    return deleted


def delete_all(service: Core, player_id: str) -> None:
    """Deletes a departing player's imports and forks. A fork in which another person has a seat stays."""

    def act(game: Game) -> Done:
        private = game.private
        if (private.imported or game.table.parent) and player_id in (private.host, *private.importers):
            _give_up(service, game, player_id)
        return Done(game, [])

    for game in lists.all_games_of(service, player_id):
        if game.private.imported or game.table.parent:
            on_latest(service, game.id, act)


def _give_up(service: Core, game: Game, player_id: str) -> bool:
    """A log that others imported too stays for them. False for a fork that others play."""
    private, others = game.private, [member for member in game.members if member != player_id]
    if private.imported and others:
        theirs = replace(private, host=others[0], importers=tuple(others[1:]))
        service.games.replace(game, replace(game, private=theirs), service.games.lines(game))
    elif set(others) & set(private.players):
        return False
    else:
        size = size_of(service.store.logs.read(game.id))
        service.games.remove(game)
        usage.kept(-size)
    return True
