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
from replays.evidence import Evidence, parse_evidence, read_evidence
from replays.files import Unreadable, read_bytes
from replays.reader import Reading, read_records
from replays.receipts import compare
from replays.verify import Verification, judge

SOUND, UNSOUND, UNREADABLE = 0, 1, 2
_LOG_NAME = re.compile(r".*\.(jsonl|ndjson|json)(\.gz)?", re.IGNORECASE | re.DOTALL)
_ZIP = b"PK\x03\x04"
_Outcome = tuple[str, Verification | str]


class _Check(msgspec.Struct, frozen=True):
    files: list[list[Evidence]]
    public_key: str | None
    rules_version: int | None
    token: str | None
    several: bool
    """Each log then answers only to the evidence of its own game."""

    def __call__(self, source: str) -> _Outcome:
        try:
            return source, self.judge(read_records(load_bytes(source, self.token)), self.public_key)
        except Unreadable as fault:
            return source, str(fault)

    def judge(self, reading: Reading, public_key: str | None) -> Verification:
        evidence = evidence_for(reading, self.files, self.several)
        return judge(reading, (), public_key, self.rules_version, evidence=evidence)


def evidence_for(reading: Reading, files: list[list[Evidence]], several: bool = False) -> list[Evidence]:
    """A file may hold many games. One that lacks this log's game counts whole, so that the mix-up shows."""
    game = reading.header.game if reading.header else None
    own = ([each for each in file if each.game == game] or ([] if several else file) for file in files)
    return list(chain.from_iterable(own))


def _key(context: click.Context, option: click.Parameter, key: str | None) -> str | None:
    if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key.strip()):
        raise click.BadParameter("A public key is 64 hexadecimal digits.")
    return key and key.strip()


receipt_option = click.option(
    "--receipt",
    "kept",
    multiple=True,
    metavar="FILE",
    help="A player's evidence, a receipt, a whole reply, or a list of them. Repeatable.",
)
public_key_option = click.option(
    "--public-key", metavar="HEX", callback=_key, help="The key that must have signed."
)


@click.command()
@click.argument("sources", metavar="[FILE]...", nargs=-1)
@receipt_option
@public_key_option
@click.option("--strict", is_flag=True, help="Also require every command signed, and a sealed deal.")
@click.option("--rules-version", type=int, metavar="V", help="Decide the game again under these rules.")
@json_option
@token_option
def verify(
    sources: Sequence[str],
    kept: Sequence[str],
    public_key: str | None,
    strict: bool,
    rules_version: int | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Check logs: the hash chain, the deal, the rules and the signatures.

    FILE is a log, a folder of logs, a league's archive, a game's URL, or - for standard input. With receipts
    and no log, it says whether they contradict each other. Exits with 0 if all are sound, 1 if one is not,
    and 2 if one is unreadable.
    """
    if not sources and not kept:
        raise click.UsageError("Give a log, or receipts with --receipt.")
    files = kept_evidence(kept)
    if (given := _only_evidence(sources)) is not None:
        raise SystemExit(_compare([*chain.from_iterable(files), *given], public_key, strict, as_json))
    several = len(sources) > 1 or os.path.isdir(sources[0])
    check = _Check(files, public_key, rules_version, token, several)
    if several:
        raise SystemExit(_verify_all(check, sources, kept, strict, as_json))
    raise SystemExit(_verify_one(check, sources[0], strict, as_json))


def kept_evidence(sources: Sequence[str]) -> list[list[Evidence]]:
    files = []
    for source in sources:
        try:
            files.append(read_evidence(source))
        except Unreadable as fault:
            raise CannotAnswer(f"{source}: {fault}") from None
    return files


def _only_evidence(sources: Sequence[str]) -> list[Evidence] | None:
    """What the files hold, if they are all receipts or evidence in place of logs."""
    found = []
    for source in sources:
        try:
            if not os.path.isfile(source) or (data := read_bytes(source)).startswith(b'{"actor"'):
                return None
            found += parse_evidence(data)
        except Unreadable:
            return None
    return found


def _compare(evidence: list[Evidence], public_key: str | None, strict: bool, as_json: bool) -> int:
    if strict:
        raise click.UsageError("--strict needs a log.")
    found = compare(evidence, public_key)
    if as_json:
        say_json({"consistent": found.status != "failed", "receipts": found})
    else:
        say(f"receipts alone, with no log: {found.status}. {found.sentence}")
    return UNSOUND if found.status == "failed" else SOUND


def _verify_one(check: _Check, source: str, strict: bool, as_json: bool) -> int:
    found: Verification | str
    try:
        if (data := load_bytes(source, check.token)).startswith(_ZIP):
            from app.cli.league_check import check_archive

            each = msgspec.structs.replace(check, several=True).judge
            return check_archive(source, data, each, check.public_key, strict, as_json)
        found = check.judge(read_records(data), check.public_key)
    except Unreadable as fault:
        found = str(fault)
    if as_json:
        _say_json(source, found, strict)
    elif isinstance(found, str):
        raise CannotAnswer(f"{source}: {found}")
    else:
        say(f"{source}: {_headline(found, strict)}", *_verdict_lines(found))
    return _status(found, strict)


def _verdict_lines(found: Verification) -> Iterator[str]:
    yield from (f"  {name:<11}{each.status:<8} {each.sentence}" for name, each in found.verdicts.items())
    if found.trust:
        yield "Whom you must trust:"
        yield from (f"  {name:<11}{line}" for name, line in found.trust.lines.items())
    yield from (f"Warning: {warning}" for warning in found.warnings)


def _verify_all(
    check: _Check, sources: Sequence[str], kept: Sequence[str], strict: bool, as_json: bool
) -> int:
    # One log is the common case, and need not wait for this.
    from app.cli.cores import on_all_cores, room_to_print

    streams = [source for source in sources if source == "-" or is_url(source)]
    paths = [source for source in sources if source not in streams]
    total = sum(1 for _ in _files(paths, kept))
    named, tally, unseen = set(sources), Counter[int](), {each.game for file in check.files for each in file}
    for source, found in chain(map(check, streams), on_all_cores(check, _files(paths, kept), total, "log")):
        status = _status(found, strict)
        tally[status] += 1
        if isinstance(found, Verification):
            unseen -= {found.game}
        if as_json or status != SOUND or source in named:
            with room_to_print():
                (_say_json if as_json else _say_line)(source, found, strict)
        if not as_json and isinstance(found, Verification) and found.warnings:
            with room_to_print():
                say(*(f"{source}: Warning: {warning}" for warning in found.warnings), err=True)
    if not as_json:
        good = "strict" if strict else "sound"
        counts = f"{tally[SOUND]} {good}, {tally[UNSOUND]} not {good}, {tally[UNREADABLE]} unreadable"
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


def _status(found: Verification | str, strict: bool) -> int:
    if isinstance(found, str):
        return UNREADABLE
    return SOUND if (found.strict if strict else found.sound) else UNSOUND


def _headline(found: Verification, strict: bool) -> str:
    if not found.trust:
        bad = found.first_bad_version
        return f"NOT SOUND, first at version {bad}" if bad else "NOT SOUND"
    headline = f"sound ({found.ruleset}, game {found.game}, {counted(found.records, 'record')})"
    lacks = {
        "a command is not signed by its seat's own key": found.trust.signed,
        "the deal was not sealed": found.trust.sealed,
    }
    if strict and not found.strict:
        return f"{headline}, but NOT STRICT: {listed(lack for lack, met in lacks.items() if not met)}"
    return f"{headline}, with {counted(len(found.warnings), 'warning')}" if found.warnings else headline


def _say_line(source: str, found: Verification | str, strict: bool) -> None:
    if isinstance(found, str):
        say(f"{source}: unreadable. {found}")
    else:
        said = [_headline(found, strict), *([] if found.sound else [found.sentence])]
        say(f"{source}: {'. '.join(said)}")


def _say_json(source: str, found: Verification | str, strict: bool) -> None:
    if isinstance(found, str):
        say_json({"file": source, "sound": False, "unreadable": found})
    else:
        say_json(
            {"file": source, **msgspec.to_builtins(found), **({"strict": found.strict} if strict else {})}
        )
