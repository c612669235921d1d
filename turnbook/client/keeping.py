"""A player's secrets and evidence, in memory and in files that only the user can read."""

import os
import secrets
import tempfile
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec

from replays.log.signing import Receipt
from replays.proof.evidence import Evidence, by_game

T = TypeVar("T")
_GAMES_IN_MEMORY = 200


class Keeper:
    """With no folder, all is forgotten when the program ends."""

    def __init__(self, folder: Path | None, player: str, secret: str | None) -> None:
        self._root = folder
        self._folder = folder and folder / "players" / _file_name(player)
        self._games = OrderedDict[str, Evidence]()
        self._older: list[str] = []
        self.secret = secret or self._kept_secret()
        """The one that new seats are taken with."""

    def all_secrets(self) -> Iterator[str]:
        """That one first. The files are read only if it is not enough, as another program may add to them."""
        yield self.secret
        files = sorted(self._folder.glob("secret*")) if self._folder else []
        kept = [*self._older, *(path.read_text().strip() for path in files)]
        yield from (each for each in dict.fromkeys(kept) if each and each != self.secret)

    def _kept_secret(self) -> str:
        if not self._folder:
            return secrets.token_hex(32)
        path = self._folder / "secret"
        if not path.exists():
            draft = self._draft(secrets.token_hex(32))
            # Of two programs that start at once, the first one's secret stands.
            with suppress(FileExistsError):
                os.link(draft, path)
            os.unlink(draft)
        return path.read_text().strip()

    def _draft(self, secret: str) -> str:
        assert self._folder
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=self._folder)
        with open(handle, "w") as file:
            file.write(f"{secret}\n")
        return draft

    def keep_secret(self, older: Iterable[str]) -> None:
        """Makes this the player's secret on this machine. The one that it replaces stays beside it."""
        if not self._folder:
            self._older += older
            return
        path = self._folder / "secret"
        replaced = [path.read_text().strip()] if path.exists() else []
        beside = {each.read_text().strip() for each in self._folder.glob("secret.*.old")}
        for secret in {*replaced, *older} - {self.secret, *beside}:
            os.replace(self._draft(secret), f"{path}.{secrets.token_hex(8)}.old")
        os.replace(self._draft(self.secret), path)

    def file_of(self, game: str) -> Path | None:
        return self._folder and self._folder / f"{_file_name(game)}.evidence.jsonl"

    def evidence(self, game: str) -> Evidence:
        if game not in self._games:
            self._games[game] = self._load(game)
            if self._folder and len(self._games) > _GAMES_IN_MEMORY:
                self._games.popitem(last=False)
        return self._games[game]

    def _load(self, game: str) -> Evidence:
        pieces = [
            Evidence(game),
            *(piece for line in _lines(self.file_of(game)) for piece in _read(line, Evidence)),
        ]
        # Release 1.0.0 kept receipts alone, in a folder for all players.
        former = self._root and self._root / "receipts" / f"{quote(game, safe='')}.jsonl"
        [evidence, *_] = by_game(pieces)
        receipts = [each for line in _lines(former) for each in _read(line, Receipt)]
        if missing := [receipt for receipt in receipts if receipt not in evidence.receipts]:
            self._write(Evidence(game, receipts=missing))
            evidence.receipts += missing
        return evidence

    def add(self, piece: Evidence) -> None:
        self.evidence(piece.game).add(piece)
        self._write(piece)

    def _write(self, piece: Evidence) -> None:
        if path := self.file_of(piece.game):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(msgspec.json.encode(piece) + b"\n")


def _file_name(text: str) -> str:
    """Ids come from the server, which must not choose the folder."""
    return quote(text, safe="").replace(".", "%2E")[:200]


def _lines(path: Path | None) -> list[bytes]:
    """A last line that a crash cut short is dropped from the file, as it would spoil the next one."""
    if not path or not path.exists():
        return []
    *lines, rest = (data := path.read_bytes()).split(b"\n")
    if rest and path.stat().st_size == len(data):
        os.truncate(path, len(data) - len(rest))
    return lines


def _read(line: bytes, kind: type[T]) -> list[T]:
    """Nothing for a damaged line."""
    try:
        return [msgspec.json.decode(line, type=kind)]
    except msgspec.DecodeError:
        return []
