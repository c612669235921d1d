"""`turnbook verify`: whether logs are sound."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import click
import msgspec

from app.cli.impact import UNREAD, Finding, Question, Report, lines_of
from app.cli.log_files import holds_logs, is_league, logs_in
from app.cli.sources import is_url, json_option, load_bytes, token_option
from app.cli.terminal import CannotAnswer, language, language_option, say, say_json
from domain.phrases import Phrase, all_of, chained, english, phrase, phrase_in, plural
from replays.log.files import Unreadable, read_bytes
from replays.log.reader import Reading, read_records
from replays.proof.evidence import Evidence, parse_evidence, read_evidence
from replays.proof.mismatch import Mismatch, evidence_for
from replays.proof.receipts import compare
from replays.proof.verdict import Verification
from replays.proof.verify import judge, judge_with_table

SOUND, UNSOUND, UNREADABLE = 0, 1, 2
_ZIP = b"PK\x03\x04"
_Found = Verification | Unreadable
_STATUSES = {
    "passed": phrase_in("check", "passed"),
    "failed": phrase_in("check", "failed"),
    "skipped": phrase_in("check", "skipped"),
}
_LABELS = {
    "chain": phrase_in("check", "chain"),
    "deal": phrase_in("check", "deal"),
    "rules": phrase_in("check", "rules"),
    "signatures": phrase_in("check", "signatures"),
    "result": phrase_in("check", "result"),
    "moves": phrase_in("check", "moves"),
    "server": phrase_in("check", "server"),
}


class _Check(msgspec.Struct, frozen=True):
    files: list[list[Evidence]]
    public_key: str | None
    question: Question | None
    token: str | None
    several: bool
    """Each log then answers only to the evidence of its own game."""

    def __call__(self, source: str) -> tuple[str, str | None, _Found, Finding]:
        """The source, its game, the verdict, and what other rules would do to it."""
        game = None
        try:
            reading = read_records(load_bytes(source, self.token))
            game = reading.header.game if reading.header else None
            evidence = evidence_for(reading, self.files, self.several)
            found, table = judge_with_table(reading, self.public_key, evidence, None, is_url(source))
        except Unreadable as fault:
            return source, game, fault, UNREAD
        return source, game, found, self.question.answer(reading, table) if self.question else UNREAD

    def judge(self, reading: Reading, public_key: str | None, fresh: bool = False) -> Verification:
        evidence = evidence_for(reading, self.files, self.several)
        return judge(reading, public_key=public_key, evidence=evidence, fresh=fresh)

    def league(self, source: str, archive: bytes | Path, strict: bool, as_json: bool) -> tuple[int, set[str]]:
        """Prints what it finds. Returns the exit status, and the games that it answers for."""
        from app.cli.league_check import check_archive

        each = msgspec.structs.replace(self, several=True).judge
        evidence = list(chain.from_iterable(self.files))
        status, games = check_archive(source, archive, each, evidence, self.public_key, strict, as_json)
        return status, self.games if games is None else games

    @property
    def games(self) -> set[str]:
        return {each.game for file in self.files for each in file}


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
@click.option(
    "--strict",
    is_flag=True,
    help="Also require every command signed, a sealed deal, and no act of the server in the result.",
)
@click.option("--rules-version", type=int, metavar="V", help="Report what these rules would do to the games.")
@click.option("--ruleset", metavar="NAME", help="With --rules-version: skip the logs of other games.")
@click.option(
    "--write-tests",
    "tests",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="With --rules-version: write each cause's shortest example as a pytest case.",
)
@json_option
@language_option
@token_option
def verify(
    sources: Sequence[str],
    kept: Sequence[str],
    public_key: str | None,
    strict: bool,
    rules_version: int | None,
    ruleset: str | None,
    tests: Path | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Check logs: the hash chain, the deal, the rules and the signatures.

    FILE is a log, a folder or a zip of logs, a league's archive (unpacked or not), a game's URL, or - for
    standard input. With receipts and no log, it says whether they contradict each other. Exits with 0 if
    all are sound, 1 if one is not, and 2 if one is unreadable or the files do not belong together.
    """
    if not sources and not kept:
        raise click.UsageError("Give a log, or receipts with --receipt.")
    question = None if rules_version is None else Question(rules_version, ruleset, tests)
    if question and sources:
        question.check()
    elif question:
        raise click.UsageError("--rules-version needs a log.")
    elif ruleset or tests:
        raise click.UsageError("--ruleset and --write-tests go with --rules-version.")
    files = kept_evidence(kept)
    if not question and (given := _only_evidence(sources)) is not None:
        raise SystemExit(_compare([*chain.from_iterable(files), *given], public_key, strict, as_json))
    several = len(sources) > 1 or holds_logs(sources[0]) or is_league(sources[0])
    check = _Check(files, public_key, question, token, several)
    if several or question:
        raise SystemExit(_verify_all(check, sources, kept, strict, as_json))
    raise SystemExit(_verify_one(check, sources[0], strict, as_json))


def kept_evidence(sources: Sequence[str]) -> list[list[Evidence]]:
    files = []
    for source in sources:
        try:
            files.append(read_evidence(source))
        except Unreadable as fault:
            raise CannotAnswer(_of(source, fault.sentence)) from None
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
        say(
            phrase(
                "receipts alone, with no log: {status}. {finding}",
                status=_STATUSES[found.status],
                finding=found.sentence,
            )
        )
    return UNSOUND if found.status == "failed" else SOUND


def _verify_one(check: _Check, source: str, strict: bool, as_json: bool) -> int:
    found: _Found
    try:
        if (data := load_bytes(source, check.token)).startswith(_ZIP):
            status, games = check.league(source, data, strict, as_json)
            return max(status, _unanswered(_strangers(check, games)))
        found = check.judge(read_records(data), check.public_key, is_url(source))
    except Unreadable as fault:
        found = fault
    if as_json:
        _say_json(source, found, strict)
    elif isinstance(found, Unreadable):
        raise CannotAnswer(_of(source, found.sentence))
    else:
        say(_of(source, _headline(found, strict)), *_verdict_lines(found))
    return _status(found, strict)


def _of(source: str, finding: str) -> str:
    return chained([source, finding], ": ")


def _warning(warning: str) -> str:
    return phrase("Warning: {warning}", warning=warning)


def _column(words: dict[str, Phrase]) -> dict[str, str]:
    said = language().said(words)
    return {name: word.ljust(max(map(len, said.values())) + 1) for name, word in said.items()}


def _verdict_lines(found: Verification) -> Iterator[str]:
    labels, statuses = _column(_LABELS), _column(_STATUSES)
    for name, each in found.verdicts.items():
        yield chained([f"  {labels[name]}{statuses[each.status]}", each.sentence])
    if found.trust:
        yield phrase("Whom you must trust:")
        yield from (chained(["  ", labels[name], line], "") for name, line in found.trust.lines.items())
    yield from map(_warning, found.warnings)


def _verify_all(
    check: _Check, sources: Sequence[str], kept: Sequence[str], strict: bool, as_json: bool
) -> int:
    # One log is the common case, and need not wait for this.
    from app.cli.cores import on_all_cores, room_to_print

    streams = [source for source in sources if source == "-" or is_url(source)]
    paths = [source for source in sources if source not in streams]
    leagues, total = [], 0
    report = check.question and Report(check.question)
    # Other rules are tried on a league's logs as on any others.
    files = partial(logs_in, paths, kept, leagues=not report)
    for file in files():
        if is_league(file):
            leagues.append(file)
        else:
            total += 1
    logs = (file for file in files() if not is_league(file))
    named, tally, unseen, misfits = set(sources), Counter[int](), check.games, 0
    for source, game, found, finding in chain(map(check, streams), on_all_cores(check, logs, total, "log")):
        status = _status(found, strict)
        tally[status] += 1
        misfits += isinstance(found, Mismatch)
        unseen -= {game}
        if report:
            report.add(source, finding)
        if as_json:
            with room_to_print():
                _say_json(source, found, strict, finding if report else None)
        elif status != SOUND or source in named or finding.impact.first_difference:
            with room_to_print():
                if status != SOUND or source in named:
                    _say_line(source, found, strict)
                if finding.impact.first_difference:
                    say(*lines_of(source, finding.impact))
        if not as_json and isinstance(found, Verification) and found.warnings:
            with room_to_print():
                say(*(_of(source, _warning(warning)) for warning in found.warnings), err=True)
    if tally and not as_json:
        say(_summary(tally, misfits, strict))
    if report:
        report.finish(as_json)
    for file in leagues:
        folder = Path(file).parent
        status, games = check.league(str(folder), folder, strict, as_json)
        tally[status] += 1
        unseen = (unseen - games) & _strangers(check, games)
    return max([*tally, _unanswered(unseen)])


def _summary(tally: Counter[int], misfits: int, strict: bool) -> str:
    good, bad = tally[SOUND], tally[UNSOUND]
    counts = [
        phrase("{n} strict, {n_not} not strict", n=good, n_not=bad)
        if strict
        else phrase("{n} sound, {n_not} not sound", n=good, n_not=bad),
        phrase("{n} unreadable", n=tally[UNREADABLE] - misfits),
        *[phrase("{n} that the evidence does not fit", n=misfits)] * bool(misfits),
    ]
    return plural("{n} log: {counts}.", "{n} logs: {counts}.", tally.total(), counts=chained(counts, ", "))


def _strangers(check: _Check, league: set[str]) -> set[str]:
    """The games of the files that have nothing of this league. A player's whole evidence has others too."""
    files = ({each.game for each in file} for file in check.files)
    return {game for games in files if not games & league for game in games}


def _unanswered(games: set[str]) -> int:
    if games:
        say(
            phrase(
                "There is a receipt but no log for game {games}. Give its log too, or leave that evidence"
                " out.",
                games=all_of(sorted(games)),
            ),
            err=True,
        )
    return UNREADABLE if games else SOUND


def _status(found: _Found, strict: bool) -> int:
    if isinstance(found, Unreadable):
        return UNREADABLE
    return SOUND if (found.strict if strict else found.sound) else UNSOUND


def _headline(found: Verification, strict: bool) -> str:
    if not found.trust:
        bad = found.first_bad_version
        return phrase("NOT SOUND, first at version {n}", n=bad) if bad else phrase("NOT SOUND")
    headline = plural(
        "sound ({ruleset}, game {game}, {n} record)",
        "sound ({ruleset}, game {game}, {n} records)",
        found.records,
        ruleset=found.ruleset,
        game=found.game,
    )
    if strict and not found.strict:
        return phrase("{sound}, but NOT STRICT: {lacks}", sound=headline, lacks=all_of(found.trust.lacks))
    if found.warnings:
        return plural(
            "{sound}, with {n} warning", "{sound}, with {n} warnings", len(found.warnings), sound=headline
        )
    return headline


def _say_line(source: str, found: _Found, strict: bool) -> None:
    if isinstance(found, Unreadable):
        said = [
            phrase("not checked") if isinstance(found, Mismatch) else phrase("unreadable"),
            found.sentence,
        ]
    else:
        said = [_headline(found, strict), *([] if found.sound else [found.sentence])]
    say(_of(source, chained(said, ". ")))


def _say_json(source: str, found: _Found, strict: bool, finding: Finding | None = None) -> None:
    if isinstance(found, Unreadable):
        verdict = {"sound": False, "unreadable": found.sentence}
    else:
        verdict = msgspec.structs.asdict(found) | ({"strict": found.strict} if strict else {})
    impact = msgspec.to_builtins(finding.impact, enc_hook=english) if finding else {}
    say_json({"file": source, **verdict, **impact})
