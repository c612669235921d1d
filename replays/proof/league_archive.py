"""A league as one zip file: writing it, and working its standings out again from its logs."""

import codecs
import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from domain.messages import Value
from domain.phrases import chained, phrase
from domain.table.setup import Settings
from replays.log.files import LARGEST_FILE, Unreadable, read_bytes
from replays.log.reader import Reading, read_records
from replays.log.record import Handover
from replays.log.signing import Receipt, Signer, handover_is_genuine, keys_of, receipt_is_genuine
from replays.proof.evidence import Evidence
from replays.proof.league import Outcome, Pairing, Round, ScoringVersion, StandingsRow, outcome_of, standings
from replays.proof.mismatch import Mismatch
from replays.proof.signatures import AFTER_A_ROTATION
from replays.proof.verdict import Verification

T = TypeVar("T")
MANIFEST, _RECEIPT, _HANDOVERS, _LOGS = "league.json", "receipt.json", "handovers.json", "logs"
PARTS = (MANIFEST, _RECEIPT, _HANDOVERS, _LOGS)
"""All that an archive holds."""
_LARGEST_MANIFEST = 2**20
_LARGEST_UNPACKED = 2**30


class Listed(Value, frozen=True):
    name: str
    withdrawn: bool


class Manifest(Value, frozen=True):
    """The server's description of a league.

    Logs name no person, so they cannot confirm who had which seat.
    """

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
    standings: tuple[StandingsRow, ...]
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
    standings: list[StandingsRow]
    """Worked out from the sound logs."""


def in_game(game: str, finding: str) -> str:
    return phrase("Game {game}: {finding}", game=game, finding=finding)


def _log_name(game: str) -> str:
    return f"{_LOGS}/{game}.jsonl"


def _receipt_facts(manifest: Manifest, written: bytes) -> tuple[str, int, str]:
    """No game's id has a colon, so this receipt cannot pass for a game's."""
    return f"league:{manifest.id}", len(manifest.rounds), sha256(written).hexdigest()


def packed(manifest: Manifest, logs: Mapping[str, bytes], signer: Signer) -> bytes:
    written = msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"
    receipt = msgspec.json.encode(signer.receipt(*_receipt_facts(manifest, written))) + b"\n"
    files = {MANIFEST: written, _RECEIPT: receipt, **{_log_name(game): log for game, log in logs.items()}}
    if signer.handovers:
        files[_HANDOVERS] = msgspec.json.encode(signer.handovers) + b"\n"
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same league gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def verify_league(
    source: bytes | Path,
    judge: Callable[[Reading, str | None], Verification],
    public_key: str | None = None,
    evidence: Sequence[Evidence] = (),
) -> LeagueVerification:
    """Checks a zip file's bytes, or its folder. `judge` verifies one log against a pinned key.

    Raises `Unreadable`, or `Mismatch` if nothing is wrong but that some evidence does not fit.
    """
    archive = _Folder(source) if isinstance(source, Path) else _Zip(source)
    written = _small(archive, MANIFEST)
    manifest = _decoded(MANIFEST, written, Manifest)
    receipt = _decoded(_RECEIPT, _small(archive, _RECEIPT), Receipt)
    _check_schedule(manifest)
    faults: list[str] = []
    if (receipt.game, receipt.version, receipt.hash) != _receipt_facts(
        manifest, written
    ) or not receipt_is_genuine(receipt):
        faults.append(phrase("{file} is not as the server signed it.", file=MANIFEST))
    listed = _small(archive, _HANDOVERS) if archive.has(_HANDOVERS) else b"[]"
    handovers, mismatches = set(_decoded(_HANDOVERS, listed, list[Handover])), []
    logs, outcomes = dict[str, Verification](), dict[str, Outcome | None]()
    for pairing in manifest.pairings:
        game, name = pairing.game, _log_name(pairing.game)
        if game not in manifest.hashes:
            continue
        try:
            reading = read_records(archive.read(name, LARGEST_FILE))
            logs[game] = judge(reading, public_key)
            if not logs[game].sound:
                raise _Misfit(logs[game].sentence)
            seal = reading.records[-1].seal
            if seal is None or receipt.public_key not in keys_of(seal):
                raise _Misfit(phrase("Its log is not sealed by the key that signed {file}.", file=MANIFEST))
            # Archives of release 1.1.0 have the handovers only here.
            handovers.update(seal.handovers)
            outcomes[game] = _outcome(manifest, pairing, reading)
        except Mismatch as fault:
            advice = phrase("A new download of the archive holds the newest logs.")
            mismatches.append(in_game(game, chained([fault.sentence, advice])))
        except (Unreadable, _Misfit) as fault:
            faults.append(in_game(game, fault.args[0]))
    for sentence, excusable in _against_evidence(manifest, evidence):
        (mismatches if excusable else faults).append(sentence)
    if public_key and not mismatches and not _leads_to(public_key.lower(), receipt.public_key, handovers):
        cause = phrase(
            "{file} is signed by the key {key}, not the one given.", file=MANIFEST, key=receipt.public_key
        )
        faults.insert(0, chained([cause, AFTER_A_ROTATION]))
    if mismatches and not faults:
        raise Mismatch(mismatches[0])
    played = [game for game, outcome in outcomes.items() if outcome and outcome.kind == "played"]
    found = standings(
        [each.withdrawn for each in manifest.players], manifest.rounds, outcomes, manifest.turnbook_league
    )
    if not faults and tuple(found) != manifest.standings:
        wrong = next((own for own in found if own not in manifest.standings), found[0])
        player = manifest.players[wrong.number].name
        faults.append(
            phrase(
                "The standings in {file} do not follow from the logs, first for {player}.",
                file=MANIFEST,
                player=player,
            )
        )
    return LeagueVerification(not faults, faults, manifest, receipt.public_key, logs, played, found)


def _against_evidence(manifest: Manifest, evidence: Sequence[Evidence]) -> Iterator[tuple[str, bool]]:
    """What the players saw otherwise, and whether the archive's age could explain it."""
    listed = {table.game: table.players for table in manifest.pairings}
    running = len(manifest.rounds) < manifest.round_count or bool(listed.keys() - manifest.hashes.keys())
    for each in evidence:
        for seen in (paired for paired in each.pairings if paired.league == manifest.id):
            if each.game not in listed:
                cause = phrase("A player played it in this league, but {file} leaves it out.", file=MANIFEST)
                advice = [phrase("Download the archive again, and check that.")] * running
                yield in_game(each.game, chained([cause, *advice])), running
            elif listed[each.game] != seen.players:
                yield (
                    in_game(
                        each.game,
                        phrase("{file} seats other players than a player was shown.", file=MANIFEST),
                    ),
                    False,
                )


def _leads_to(first: str, last: str, handovers: set[Handover]) -> bool:
    """Whether the first key is the last, or handed over to it in some steps."""
    successors = {each.public_key: each.successor for each in handovers if handover_is_genuine(each)}
    while first != last and first in successors:
        first = successors.pop(first)
    return first == last


class _Misfit(Exception):
    """A log is not the game that the league says it is."""


def _outcome(manifest: Manifest, pairing: Pairing, reading: Reading) -> Outcome:
    log = reading.log()
    table = log.table()
    if log.header.game != pairing.game or log.records[-1].hash != manifest.hashes[pairing.game]:
        raise _Misfit(phrase("Its file holds another log than the one that the league lists."))
    terms = (table.rules.name, table.settings, len(table.chairs))
    if terms != (manifest.ruleset, manifest.settings, len(pairing.players)) or table.fixed:
        raise _Misfit(phrase("It was not played on the league's terms."))
    if any(chair.kind == "bot" for chair in table.chairs):
        raise _Misfit(phrase("A bot had one of its seats."))
    if (outcome := outcome_of(table)) is None:
        raise _Misfit(phrase("It is listed as over, but its log has no result."))
    return outcome


def _check_schedule(manifest: Manifest) -> None:
    if not 0 < len(manifest.players) <= 1000:
        raise Unreadable(phrase("{file} must list 1 to 1,000 players.", file=MANIFEST))
    for number, each in enumerate(manifest.rounds, 1):
        named = [*each.byes, *(player for table in each.tables for player in table.players)]
        if len(set(named)) < len(named) or not all(
            0 <= player < len(manifest.players) for player in each.players
        ):
            raise Unreadable(
                phrase(
                    "Round {n} in {file} names a player twice, or one who is not listed.",
                    n=number,
                    file=MANIFEST,
                )
            )
    if any(times > 1 for times in Counter(table.game for table in manifest.pairings).values()):
        raise Unreadable(phrase("{file} counts one game twice.", file=MANIFEST))


def _decoded(name: str, data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        raise Unreadable(phrase("{file} cannot be read: {detail}.", file=name, detail=str(fault))) from None


def _small(archive: "_Folder | _Zip", name: str) -> bytes:
    """Without the byte-order mark and the line ends that Windows tools add. The server writes neither."""
    return archive.read(name, _LARGEST_MANIFEST).removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")


class _Folder:
    """An unpacked archive. Its file names are untrusted, so none may lead out of the folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def has(self, name: str) -> bool:
        try:
            path = (self._folder / name).resolve()
            return path.is_relative_to(self._folder) and path.is_file()
        except (OSError, ValueError, RuntimeError):
            return False

    def read(self, name: str, most: int) -> bytes:
        if not self.has(name):
            raise Unreadable(phrase("{file} is missing from the folder.", file=name))
        if len(data := read_bytes(self._folder / name)) > most:
            raise Unreadable(phrase("{file} is larger than the limit.", file=name))
        return data


class _Zip:
    """An untrusted zip file, read within limits. Nothing is ever written to disk."""

    _FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except self._FAULTS as fault:
            raise Unreadable(
                phrase("The zip archive is damaged or cut off: {detail}.", detail=str(fault))
            ) from None
        # Some tools on Windows write their own separator.
        names = [name.replace("\\", "/") for name in self._zip.namelist()]
        # Whoever unpacked it and zipped the folder again has put everything one level down.
        roots = [name.removesuffix(MANIFEST) for name in names if name.rpartition("/")[2] == MANIFEST]
        if len(roots) != 1:
            raise Unreadable(
                phrase(
                    "The file is a zip archive, not JSON text, and has no one {file} as a league's has.",
                    file=MANIFEST,
                )
            )
        if len(set(names)) < len(names):
            raise Unreadable(phrase("The zip archive holds two files of one name."))
        self._entries = dict(zip(names, self._zip.infolist(), strict=True))
        self._root, self._room = roots[0], _LARGEST_UNPACKED

    def has(self, name: str) -> bool:
        return self._root + name in self._entries

    def read(self, name: str, most: int) -> bytes:
        most = min(most, self._room)
        try:
            entry = self._entries[self._root + name]
            # Only these two can be unpacked a bounded piece at a time.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(
                    phrase(
                        "{file} is packed by another method than deflate. Unpack it, and check the folder.",
                        file=name,
                    )
                )
            with self._zip.open(entry) as file:
                data = file.read(most + 1)
        except KeyError:
            raise Unreadable(phrase("{file} is missing from the archive.", file=name)) from None
        except self._FAULTS as fault:
            raise Unreadable(
                phrase("{file} is damaged in the archive: {detail}.", file=name, detail=str(fault))
            ) from None
        self._room = max(0, self._room - len(data))
        if len(data) > most:
            raise Unreadable(phrase("{file} is larger than the limit when unpacked.", file=name))
        return data
