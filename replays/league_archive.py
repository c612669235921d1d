"""A league as one zip file: writing it, and working its standings out again from its logs."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import TypeVar

import msgspec

from domain.messages import Value
from domain.table.setup import Settings
from replays.files import LARGEST_FILE, Unreadable
from replays.league import Outcome, Pairing, Round, ScoringVersion, Standing, outcome_of, standings
from replays.reader import Reading, read_records
from replays.signing import Receipt, Signer, receipt_is_genuine
from replays.verdict import Verification

T = TypeVar("T")
_MANIFEST, _RECEIPT = "league.json", "receipt.json"
_LARGEST_MANIFEST = 2**20
_LARGEST_UNPACKED = 2**30


class Listed(Value, frozen=True):
    name: str
    withdrawn: bool


class Manifest(Value, frozen=True):
    """What the server says of a league. A log names no person, so who had which seat is its word alone."""

    id: str
    title: str
    ruleset: str
    settings: Settings
    players: tuple[Listed, ...]
    rounds: tuple[Round, ...]
    """Those that have begun."""
    round_count: int
    hashes: dict[str, str]
    """By game that is over, the hash of its last record."""
    standings: tuple[Standing, ...]
    turnbook_league: ScoringVersion = 1

    @property
    def pairings(self) -> list[Pairing]:
        return [table for each in self.rounds for table in each.tables]


class LeagueVerification(Value, frozen=True):
    sound: bool
    faults: list[str]
    manifest: Manifest
    public_key: str
    logs: dict[str, Verification]
    """By game."""
    played: list[str]
    """The games that were played and count."""
    standings: list[Standing]
    """Worked out from the sound logs."""


def _log_name(game: str) -> str:
    return f"logs/{game}.jsonl"


def _receipt_facts(manifest: Manifest, written: bytes) -> tuple[str, int, str]:
    """No game's id has a colon, so this receipt cannot pass for a game's."""
    return f"league:{manifest.id}", len(manifest.rounds), sha256(written).hexdigest()


def packed(manifest: Manifest, logs: Mapping[str, bytes], signer: Signer) -> bytes:
    written = msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"
    receipt = msgspec.json.encode(signer.receipt(*_receipt_facts(manifest, written))) + b"\n"
    files = {_MANIFEST: written, _RECEIPT: receipt, **{_log_name(game): log for game, log in logs.items()}}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same league gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def verify_league(
    data: bytes, judge: Callable[[Reading, str], Verification], public_key: str | None = None
) -> LeagueVerification:
    """`judge` verifies one log against the key that signed the league. Raises `Unreadable`."""
    archive = _Archive(data)
    written = archive.read(_MANIFEST, _LARGEST_MANIFEST)
    manifest = _decoded(_MANIFEST, written, Manifest)
    receipt = _decoded(_RECEIPT, archive.read(_RECEIPT, _LARGEST_MANIFEST), Receipt)
    _check_schedule(manifest)
    faults = []
    if (receipt.game, receipt.version, receipt.hash) != _receipt_facts(
        manifest, written
    ) or not receipt_is_genuine(receipt):
        faults.append(f"{_MANIFEST} is not as the server signed it.")
    if public_key and public_key.lower() != receipt.public_key:
        faults.append(f"{_MANIFEST} is signed by the key {receipt.public_key}, not the one given.")
    logs, outcomes = dict[str, Verification](), dict[str, Outcome | None]()
    for pairing in manifest.pairings:
        game, name = pairing.game, _log_name(pairing.game)
        if game not in manifest.hashes:
            continue
        try:
            reading = read_records(archive.read(name, LARGEST_FILE))
            logs[game] = judge(reading, receipt.public_key)
            if not logs[game].sound:
                raise _Misfit(logs[game].sentence)
            outcomes[game] = _outcome(manifest, pairing, reading)
        except (Unreadable, _Misfit) as fault:
            faults.append(f"Game {game}: {fault}")
    played = [game for game, outcome in outcomes.items() if outcome and outcome.kind == "played"]
    found = standings(
        [each.withdrawn for each in manifest.players], manifest.rounds, outcomes, manifest.turnbook_league
    )
    if not faults and tuple(found) != manifest.standings:
        wrong = next((own for own in found if own not in manifest.standings), found[0])
        name = manifest.players[wrong.number].name
        faults.append(f"The standings in {_MANIFEST} do not follow from the logs, first for {name}.")
    return LeagueVerification(not faults, faults, manifest, receipt.public_key, logs, played, found)


class _Misfit(Exception):
    """A log is not the game that the league says it is."""


def _outcome(manifest: Manifest, pairing: Pairing, reading: Reading) -> Outcome:
    log = reading.log()
    table = log.table()
    if log.header.game != pairing.game or log.records[-1].hash != manifest.hashes[pairing.game]:
        raise _Misfit("Its file holds another log than the one that the league lists.")
    terms = (table.rules.name, table.settings, len(table.chairs))
    if terms != (manifest.ruleset, manifest.settings, len(pairing.players)) or table.fixed:
        raise _Misfit("It was not played on the league's terms.")
    if any(chair.kind == "bot" for chair in table.chairs):
        raise _Misfit("A bot had one of its seats.")
    if (outcome := outcome_of(table)) is None:
        raise _Misfit("It is listed as over, but its log has no result.")
    return outcome


def _check_schedule(manifest: Manifest) -> None:
    if not 0 < len(manifest.players) <= 1000:
        raise Unreadable(f"{_MANIFEST} must list 1 to 1,000 players.")
    for number, each in enumerate(manifest.rounds, 1):
        named = [*each.byes, *(player for table in each.tables for player in table.players)]
        if len(set(named)) < len(named) or not all(
            0 <= player < len(manifest.players) for player in each.players
        ):
            raise Unreadable(f"Round {number} in {_MANIFEST} names a player twice, or one who is not listed.")
    if any(times > 1 for times in Counter(table.game for table in manifest.pairings).values()):
        raise Unreadable(f"{_MANIFEST} counts one game twice.")


def _decoded(name: str, data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise Unreadable(f"{name} cannot be read: {fault}.") from None


class _Archive:
    """A stranger's zip file, read within limits. Nothing is ever written to disk."""

    _FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except self._FAULTS as fault:
            raise Unreadable(f"The zip archive is damaged or cut off: {fault}.") from None
        names = self._zip.namelist()
        # Whoever unpacked it and zipped the folder again has put everything one level down.
        roots = [name.removesuffix(_MANIFEST) for name in names if name.rpartition("/")[2] == _MANIFEST]
        if len(roots) != 1:
            raise Unreadable(
                f"The file is a zip archive, not JSON text, and has no one {_MANIFEST} as a league's has."
            )
        if len(set(names)) < len(names):
            raise Unreadable("The zip archive holds two files of one name.")
        self._root, self._room = roots[0], _LARGEST_UNPACKED

    def read(self, name: str, most: int) -> bytes:
        most = min(most, self._room)
        try:
            entry = self._zip.getinfo(self._root + name)
            # Only these two can be unpacked a bounded piece at a time.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(f"{name} is packed by another method than deflate.")
            with self._zip.open(entry) as file:
                data = file.read(most + 1)
        except KeyError:
            raise Unreadable(f"{name} is missing from the archive.") from None
        except self._FAULTS as fault:
            raise Unreadable(f"{name} is damaged in the archive: {fault}.") from None
        self._room = max(0, self._room - len(data))
        if len(data) > most:
            raise Unreadable(f"{name} is larger than the limit when unpacked.")
        return data
