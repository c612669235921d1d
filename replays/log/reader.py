"""From a file's bytes to records. How the JSON is spelled may vary; what it says may not."""

from typing import Any

import msgspec
from msgspec.structs import replace

from domain import registry
from domain.messages import RuleBroken, Value
from domain.phrases import chained, phrase
from domain.table.messages import CreateGame, GameCreated
from replays.log.files import MOST_VALUES, Unreadable, text_of, unpacked
from replays.log.log import Log
from replays.log.public import hash_of, without_hash
from replays.log.record import (
    FORMAT,
    FORMATS,
    Header,
    Record,
    canonical,
    check_recordable,
    fields_of,
    header_of,
    record_decoder,
    with_seal,
)
from replays.log.strict_json import Flawed, check_limits, checked, json_values

_RECORD_KEYS = frozenset(("version", "time", "actor", "command", "events", "salt", "prev", "hash"))
_AS_SENT = ("command", "events")
_MISREAD = (msgspec.MsgspecError, UnicodeError, RecursionError)


class Reading(Value, frozen=True):
    """A file's records, up to the first value that is not one. They keep their seals."""

    header: Header | None
    records: list[Record]
    lines: list[bytes]
    """Each record as canonical JSON, with the fields that the file gave it. Hashes are checked on these."""
    length: int
    """How many values the file holds, records or not."""
    fault: str | None = None
    """What is wrong with the value after the last of `records`."""

    def log(self, length: int | None = None) -> Log:
        """The first records as a log, or `Unreadable` if there are none."""
        records = self.records[:length]
        if self.header is None or not records:
            raise Unreadable(self.fault or phrase("The log has no record to go by."))
        bare = [replace(record, seal=None) if record.seal else record for record in records]
        spelt_out = {
            record.version: with_seal(line, None)
            for record, line in zip(records, self.lines, strict=False)
            if canonical(record) != line
        }
        return Log(self.header, bare, self.records[-1].seal, spelt_out)


def read_log(data: bytes) -> Log:
    """The log in a file's bytes, taken on trust, or `Unreadable`. `replays.proof.verify` judges it."""
    reading = read_records(data)
    if reading.fault:
        raise Unreadable(reading.fault)
    return reading.log()


def read_records(data: bytes) -> Reading:
    data = unpacked(data)
    reading = _as_exported(data) or _as_passed_on(text_of(data))
    if reading.header and reading.header.format == 1 and reading.lines:
        reading.lines[0] = _with_unlisted(reading.records[0], reading.lines[0])
    return reading


def _with_unlisted(record: Record, line: bytes) -> bytes:
    """Release 1.0.0 hashed `"visibility":"unlisted"` in a first record, and left it out of the export."""
    match record.command, record.events:
        case CreateGame(settings=settings), (GameCreated(settings=told), *_) if (
            settings.visibility == told.visibility == "unlisted"
        ):
            value = msgspec.json.decode(line)
            for holder in (value["command"], value["events"][0]):
                holder["settings"]["visibility"] = "unlisted"
            mended = canonical(value)
            if hash_of(without_hash(with_seal(mended, None), record.hash), 1) == record.hash:
                return mended
    return line


def _spare_field(record: Record, line: bytes) -> str | None:
    """A default that the line spells out, which only a command and its events may do."""
    fields, due = fields_of(line), fields_of(canonical(record))
    return next((key for key in fields if key not in _AS_SENT and fields[key] != due.get(key)), None)


def _is_canonical(record: Record, line: bytes) -> bool:
    if canonical(record) == line:
        return True
    return canonical(msgspec.json.decode(line)) == line and not _spare_field(record, line)


def _as_exported(data: bytes) -> Reading | None:
    """The quick way, for a file whose every line is still a record's canonical JSON."""
    if not data.startswith(b'{"actor":') or data.count(b",") + data.count(b"\n") > MOST_VALUES:
        return None
    lines = data.rstrip().split(b"\n")
    try:
        # Only the first record holds data of no fixed shape.
        check_limits(lines[0].decode())
        header = header_of(lines[0])
        records = list(map(record_decoder(type(registry.find(header.ruleset, header.rules_version))), lines))
        check_recordable(msgspec.json.decode(lines[0]), "")
        exact = header.format in FORMATS and all(map(_is_canonical, records, lines))
    except (*_MISREAD, RuleBroken):
        return None
    return Reading(header, records, lines, len(lines)) if exact else None


class _NoRecord(Exception):
    pass


def _as_passed_on(text: str) -> Reading:
    values = _values(text)
    header, records, lines = None, list[Record](), list[bytes]()
    try:
        for value in values:
            line = checked(value)
            header = header or _header(value, line, values[1:2])
            record = record_decoder(type(registry.find(header.ruleset, header.rules_version)))(line)
            if canonical(record) != line and (spare := _spare_field(record, line)):
                raise _NoRecord(
                    phrase(
                        "Version {n} spells out a default in `{field}`, which the format leaves out.",
                        n=len(records) + 1,
                        field=spare,
                    )
                )
            records.append(record)
            lines.append(line)
    except _NoRecord as fault:
        cause = fault.args[0]
    except Flawed as fault:
        cause = phrase("Version {n} has {what}.", n=len(records) + 1, what=fault.what)
    except _MISREAD as fault:
        cause = _ill_formed(len(records) + 1, str(fault))
    else:
        return Reading(header, records, lines, len(values))
    return Reading(header, records, lines, len(values), cause)


def _ill_formed(version: int, detail: str) -> str:
    return phrase("Version {n} is not a well-formed record: {detail}.", n=version, detail=detail[:271])


def _values(text: str) -> list[Any]:
    first_line = text.count("\n", 0, len(text) - len(text.lstrip())) + 1
    values = list(json_values(text, whole_numbers=True))
    if len(values) == 1 and isinstance(values[0], list):
        values = values[0]
    match values:
        case []:
            raise Unreadable(phrase("The file is empty: it holds no records."))
        case [{"header": {"format": int(newer)}}, *_] if newer > FORMAT:
            raise Unreadable(
                phrase(
                    "Line {n} says that the log has format version {n_format}, which is newer than this "
                    "Turnbook's version {n_known}. Upgrade Turnbook to read it.",
                    n=first_line,
                    n_format=newer,
                    n_known=FORMAT,
                )
            )
        case [{"code": str(), "detail": str(detail)}]:
            raise Unreadable(
                phrase(
                    "Line {n} is a server's refusal, not a Turnbook log: {detail}",
                    n=first_line,
                    detail=detail[:300],
                )
            )
    if not any(isinstance(value, dict) and len(_RECORD_KEYS & value.keys()) > 5 for value in values):
        raise Unreadable(
            phrase("This is JSON, but not a Turnbook log: line {n} does not begin a record.", n=first_line)
        )
    return values


def _header(value: Any, line: bytes, following: list[Any]) -> Header:
    if isinstance(value, dict) and "header" not in value:
        raise _NoRecord(phrase("Version 1 is missing: the file's first record has no header."))
    header = header_of(line)
    try:
        check_recordable(value, "$")
    except RuleBroken as fault:
        raise _NoRecord(_ill_formed(1, fault.sentence.rstrip("."))) from None
    if header.format not in FORMATS:
        raise _NoRecord(
            phrase("Version 1 names the format version {n}, which never existed.", n=header.format)
        )
    try:
        registry.find(header.ruleset, header.rules_version)
    except RuleBroken as fault:
        # Only an intact header shows that the game is from another Turnbook, and not altered.
        bare = {key: item for key, item in value.items() if key not in ("hash", "seal")}
        hashed = hash_of(canonical(bare), header.format)
        links = [value.get("hash"), *(each.get("prev") for each in following if isinstance(each, dict))]
        if any(link != hashed for link in links):
            raise _NoRecord(
                phrase("Version {n} was changed: its hash does not match its content.", n=1)
            ) from None
        raise Unreadable(
            chained([phrase("Line 1 names rules that are not installed."), fault.sentence])
        ) from None
    return header
