"""`turnbook diff`: where two logs part, or what changed between two versions of one."""

from collections.abc import Iterator, Sequence

import click
import msgspec

from app.cli.seats import SEAT, chosen_seat
from app.cli.sources import json_option, load_reading, opened, token_option
from app.cli.terminal import CannotAnswer, say, say_json
from domain.words import counted
from replays.log.changes import Change, changes
from replays.log.files import Unreadable
from replays.log.reader import Reading
from replays.proof.verify import judge
from replays.telling.diff import parting
from replays.telling.position import state
from replays.telling.story import story

_FEW_CHANGES = 20


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="[B]", required=False)
@click.option("--from", "earlier", type=int, metavar="M", help="A version of A.  [default: the one before N]")
@click.option("--to", "later", type=int, metavar="N", help="Another version of A.  [default: the last]")
@click.option("--seat", metavar=SEAT, help="Compare the versions as this seat saw them.")
@json_option
@token_option
def diff(
    first: str,
    second: str | None,
    earlier: int | None,
    later: int | None,
    seat: str | None,
    as_json: bool,
    token: str | None,
) -> None:
    """Find where two logs part, or what changed between two versions.

    A and B are logs, games' URLs, or - for standard input. Exits with 1 if there is a difference.
    """
    if second is not None and (earlier, later, seat) == (None, None, None):
        differ = _two_logs(first, second, as_json, token)
    elif second is None and (earlier, later) != (None, None):
        differ = _two_versions(first, earlier, later, seat, as_json, token)
    else:
        raise click.UsageError("Give two logs, or one log with --from or --to.")
    raise SystemExit(int(differ))


def _two_logs(first: str, second: str, as_json: bool, token: str | None) -> bool:
    readings = load_reading(first, token), load_reading(second, token)
    try:
        found = parting(*readings)
    except Unreadable as fault:
        raise CannotAnswer(fault) from None
    if as_json:
        say_json({"same": not found, **(msgspec.structs.asdict(found) if found else {"version": None})})
    elif found is None:
        say(f"The logs are the same: {counted(readings[0].length, 'record')}.")
    else:
        say(f"The logs part at version {found.version}. {found.sentence}")
        for source, reading in zip((first, second), readings, strict=True):
            if told := list(_told(reading, found.version)):
                say("", f"{source}:", *told)
        if found.changes:
            say("", "From the first to the second:", *_change_lines(found.changes))
    return found is not None


def _told(reading: Reading, version: int) -> Iterator[str]:
    if version > len(reading.records):
        return
    verification = judge(reading)
    if not verification.sound:
        yield f"  This log is not sound. {verification.sentence}"
    try:
        yield from [f"  {each.text}" for each in story(reading.log(version), first=version)[0].sentences]
    except Exception:
        # Forged events may tell no story at all.
        if verification.sound:
            raise


def _change_lines(found: Sequence[Change]) -> Iterator[str]:
    yield from (f"  {str(change)[:200]}" for change in found[:_FEW_CHANGES])
    if len(found) > _FEW_CHANGES:
        yield f"  and {len(found) - _FEW_CHANGES} more, which --json lists"


def _two_versions(
    source: str, earlier: int | None, later: int | None, seat: str | None, as_json: bool, token: str | None
) -> bool:
    with opened(source, token) as log:
        after = log.table(later)
        before = log.table(max(1, after.version - 1) if earlier is None else earlier)
        viewer = chosen_seat(log.names(after), seat)
        found = changes(state(before, viewer), state(after, viewer))
    if as_json:
        say_json({"same": not found, "from": before.version, "to": after.version, "changes": found})
    else:
        headline = f"{counted(len(found), 'change')} from version {before.version} to version {after.version}"
        say(headline + (":" if found else "."), *(f"  {change}" for change in found))
    return bool(found)
