"""`turnbook verify`: whether logs are sound."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import click
import msgspec

from app.cli.sources import is_url, json_option, load_bytes, token_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain.words import counted, listed
from replays.files import Unreadable
from replays.reader import read_records
from replays.receipts import read_receipts
from replays.signing import Receipt
from replays.verify import Verification, judge

SOUND, UNSOUND, UNREADABLE = 0, 1, 2
_LOG_NAME = re.compile(r".*\.(jsonl|ndjson|json)(\.gz)?", re.IGNORECASE | re.DOTALL)
_Outcome = tuple[str, Verification | str]


class _Check(msgspec.Struct, frozen=True):
    receipts: list[Receipt]
    public_key: str | None
    rules_version: int | None
    token: str | None
    several: bool
    """Each log then answers only to the receipts of its own game."""

    def __call__(self, source: str) -> _Outcome:
        try:
            reading = read_records(load_bytes(source, self.token))
            game = reading.header.game if reading.header else None
            receipts = [receipt for receipt in self.receipts if not self.several or receipt.game == game]
            return source, judge(reading, receipts, self.public_key, self.rules_version)
        except Unreadable as fault:
            return source, str(fault)


def _key(context: click.Context, option: click.Parameter, key: str | None) -> str | None:
    if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key.strip()):
        raise click.BadParameter("A public key is 64 hexadecimal digits.")
    return key and key.strip()


receipt_option = click.option(
    "--receipt",
    "kept",
    multiple=True,
    metavar="FILE",
    help="A receipt, a list of them or a whole reply. Repeatable.",
)
public_key_option = click.option(
    "--public-key", metavar="HEX", callback=_key, help="The key that must have signed."
)


@click.command()
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@receipt_option
@public_key_option
@click.option("--rules-version", type=int, metavar="V", help="Decide the game again under these rules.")
@json_option
@token_option
def verify(
    sources: Sequence[str],
    kept: Sequence[str],
    public_key: str | None,
    rules_version: int | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Check logs: the hash chain, the deal, the rules and the signatures.

    FILE is a log, a folder of logs, a game's URL, or - for standard input.
    Exits with 0 if all are sound, 1 if one is not, and 2 if one is unreadable.
    """
    several = len(sources) > 1 or os.path.isdir(sources[0])
    check = _Check(kept_receipts(kept), public_key, rules_version, token, several)
    if several:
        raise SystemExit(_verify_all(check, sources, kept, as_json))
    source, found = check(sources[0])
    if as_json:
        _say_json(source, found)
    elif isinstance(found, str):
        raise CannotAnswer(f"{source}: {found}")
    else:
        verdicts = (f"  {name:<11}{each.status:<8} {each.sentence}" for name, each in found.verdicts.items())
        say(f"{source}: {_headline(found)}", *verdicts)
    raise SystemExit(_status(found))


def kept_receipts(sources: Sequence[str]) -> list[Receipt]:
    receipts = []
    for source in sources:
        try:
            receipts += read_receipts(source)
        except Unreadable as fault:
            raise CannotAnswer(f"{source}: {fault}") from None
    return list(dict.fromkeys(receipts))


def _verify_all(check: _Check, sources: Sequence[str], kept: Sequence[str], as_json: bool) -> int:
    # One log is the common case, and need not wait for this.
    from app.cli.cores import on_all_cores, room_to_print

    streams = [source for source in sources if source == "-" or is_url(source)]
    paths = [source for source in sources if source not in streams]
    total = sum(1 for _ in _files(paths, kept))
    named, tally, unseen = set(sources), Counter[int](), {receipt.game for receipt in check.receipts}
    for source, found in chain(map(check, streams), on_all_cores(check, _files(paths, kept), total, "log")):
        status = _status(found)
        tally[status] += 1
        if isinstance(found, Verification):
            unseen -= {found.game}
        if as_json or status != SOUND or source in named:
            with room_to_print():
                (_say_json if as_json else _say_line)(source, found)
    if not as_json:
        counts = f"{tally[SOUND]} sound, {tally[UNSOUND]} not sound, {tally[UNREADABLE]} unreadable"
        say(f"{counted(tally.total(), 'log')}: {counts}.")
    if unseen:
        say(f"There is a receipt but no log for game {listed(sorted(unseen))}.", err=True)
    return max(*tally, UNSOUND if unseen else SOUND)


def _files(paths: Iterable[str], kept: Sequence[str]) -> Iterator[str]:
    receipts = {os.path.abspath(path) for path in kept}
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        logs = (file for file in _walk(path) if os.path.abspath(file) not in receipts)
        if (first := next(logs, None)) is None:
            raise CannotAnswer(f"{path}: The folder holds no .jsonl, .ndjson or .json file, gzipped or not.")
        yield from chain([first], logs)


def _walk(folder: str) -> Iterator[str]:
    """Unsorted, so that no list of names is held."""
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(entry.path)
                elif _LOG_NAME.fullmatch(entry.name):
                    yield entry.path
    except OSError as fault:
        raise CannotAnswer(f"{folder}: The folder cannot be read: {fault.strerror}.") from None


def _status(found: Verification | str) -> int:
    return UNREADABLE if isinstance(found, str) else SOUND if found.sound else UNSOUND


def _headline(found: Verification) -> str:
    if found.sound:
        return f"sound ({found.ruleset}, game {found.game}, {counted(found.records, 'record')})"
    return (
        f"NOT SOUND, first at version {found.first_bad_version}" if found.first_bad_version else "NOT SOUND"
    )


def _say_line(source: str, found: Verification | str) -> None:
    if isinstance(found, str):
        say(f"{source}: unreadable. {found}")
    else:
        say(f"{source}: {_headline(found)}{'' if found.sound else f'. {found.sentence}'}")


def _say_json(source: str, found: Verification | str) -> None:
    told = {"sound": False, "unreadable": found} if isinstance(found, str) else msgspec.to_builtins(found)
    say_json({"file": source, **told})
