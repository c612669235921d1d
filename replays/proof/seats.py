"""Who holds each seat's key as a log goes on, and whether its commands are signed by that key."""

from itertools import groupby

from msgspec import Struct
from msgspec.json import decode

from domain.messages import Event, type_name
from domain.phrases import phrase
from domain.table import messages as m
from replays.log.public import TABLE_COMMANDS
from replays.log.reader import Reading
from replays.log.record import Record, Signature, fields_of
from replays.log.signing import creation_is_genuine, join_is_genuine, move_is_genuine
from replays.proof.names import command_name
from replays.proof.verdict import Verdict, failed

_BARRIERS = (m.TakenBack, m.GameRewound, m.PlayerJoined, m.PlayerLeft, m.PlayerUnseated)
_FOLLOWED = frozenset(
    (*_BARRIERS, m.GameCreated, m.GameStarted, m.KeyReplaced, m.SeatSubstituted, m.ShareRevealed)
)


class Person(Struct):
    """What the log shows of whoever has a seat."""

    keys: list[str]
    """Every key of the seat in turn, with "" for none."""
    signed: int = 0
    last_signed: tuple[int, str] = (0, "")
    """The version, and the key that signed it."""
    unsigned: list[tuple[int, str, str]] = []
    """The version and the type of each such command, and the key that the seat had."""
    replaced_at: int | None = None
    """From this version on, only the server says that the key is the player's."""
    substituted_at: int | None = None
    share_signed: bool | None = None
    """None if no share was revealed."""
    last_record: int = 0
    unseated_at: int | None = None


class Seats:
    """The people by seat, with None for a bot or an open seat, and the first fault in their signatures."""

    def __init__(self, game: str, reading: Reading) -> None:
        self.people: list[Person | None] = []
        self.gone: list[Person] = []
        """Those who left before the start."""
        self._game, self._reading = game, reading
        self._barrier, self._simultaneous, self._required = 0, False, False
        self._last_move = 0
        self._lenient = bool(reading.header and reading.header.format > 2)
        self.fault = self._walk()

    def _walk(self) -> Verdict | None:
        for signature, group in groupby(self._reading.records, lambda record: record.signature):
            records = list(group)
            if signature and (fault := self._check_list(records)):
                return fault
            for record in records:
                if fault := self._count(record):
                    return fault
                for event in record.events:
                    if type(event) in _FOLLOWED:
                        self._follow(record, event)
                    elif type(event) not in m.TABLE_EVENTS:
                        self._last_move = record.version
        return None

    def _person(self, seat: int | None) -> Person | None:
        return self.people[seat] if seat is not None and 0 <= seat < len(self.people) else None

    def _check_list(self, records: list[Record]) -> Verdict | None:
        first = records[0]
        version, seat, signature = first.version, first.actor.seat, first.signature
        person = self._person(seat)
        assert signature
        kinds = [type_name(record.command) for record in records]
        kinds += [str(command.get("type")) for command in signature.unplayed]
        if len(kinds) > 1 and not TABLE_COMMANDS.isdisjoint(kinds):
            return failed(
                version, phrase("Version {n} is of a signed list that holds more than moves.", n=version)
            )
        if self._lenient and isinstance(first.command, m.CreateGame | m.Join):
            return self._check_seat_taken(first, signature)
        if first.actor.role != "player" or isinstance(first.command, m.Join) or seat is None:
            return failed(
                version,
                phrase("Version {n} has a signature, which only a seated player can give.", n=version),
            )
        key = person.keys[-1] if person else ""
        if not key and self._lenient and isinstance(first.command, m.ReplaceKey):
            key = first.command.key
        if not person or not key:
            return failed(version, phrase("Version {n} has a signature, but its seat has no key.", n=version))
        revealing = isinstance(first.command, m.RevealShare)
        earliest = max(self._barrier, person.last_record)
        if not (revealing or self._simultaneous):
            earliest = max(earliest, self._last_move) if self._lenient else version - 1
        if not max(earliest, 1) <= signature.version < version:
            return failed(
                version,
                phrase(
                    "Version {n} was replayed: its command was signed for version {n_other}.",
                    n=version,
                    n_other=signature.version,
                ),
            )
        lines = self._reading.lines[version - 1 : version - 1 + len(records)]
        commands = [*(fields_of(line)["command"] for line in lines), *signature.unplayed]
        built_on = self._reading.records[signature.version - 1].hash
        alike = all(record.actor == first.actor for record in records[1:])
        if alike and move_is_genuine(
            key, signature.value, self._game, seat, signature.version, built_on, commands
        ):
            return None
        cause = (
            phrase("a commitment, or something else before it, was changed after this reveal")
            if revealing
            else phrase(
                "the command was forged or replayed from another game, seat or version, or the log before "
                "it was rewritten"
            )
        )
        return failed(
            version,
            phrase("Version {n} does not match its player's signature: {cause}.", n=version, cause=cause),
        )

    def _check_seat_taken(self, record: Record, signature: Signature) -> Verdict | None:
        """Creating and joining are signed by the key that they bring."""
        version, line = record.version, decode(self._reading.lines[record.version - 1])
        if isinstance(record.command, m.Join):
            genuine = 0 < signature.version < version and join_is_genuine(
                signature.value,
                self._game,
                signature.version,
                self._reading.records[signature.version - 1].hash,
                line["command"],
            )
            cause = phrase("the join was forged or is from another game, or the log before it was rewritten")
        else:
            header, created = record.header, line["events"][0] if record.events else {}
            genuine = signature.version == 0 and creation_is_genuine(
                signature.value, self._game, header.ruleset if header else "", created
            )
            cause = phrase("these are not the terms that its creator signed")
        if genuine:
            return None
        return failed(
            version,
            phrase("Version {n} does not match its player's signature: {cause}.", n=version, cause=cause),
        )

    def _count(self, record: Record) -> Verdict | None:
        actor, version = record.actor, record.version
        if actor.signed != (record.signature is not None):
            return failed(
                version, phrase("Version {n} must have both a signature and `signed`, or neither.", n=version)
            )
        if not (person := self._person(actor.seat)):
            return None
        person.last_record = version
        if isinstance(record.command, m.Join):
            return None
        if actor.signed:
            key = person.keys[-1] or getattr(record.command, "key", "")
            person.signed, person.last_signed = person.signed + 1, (version, key)
        elif actor.role == "player":
            name = type_name(record.command)
            if self._required and not isinstance(record.command, m.ReplaceKey):
                return failed(
                    version,
                    phrase(
                        "Version {n} holds an unsigned {command}, in a game of signed moves.",
                        n=version,
                        command=command_name(name),
                    ),
                )
            person.unsigned.append((version, name, person.keys[-1]))
        return None

    def _follow(self, record: Record, event: Event) -> None:
        version, people = record.version, self.people
        free = isinstance(event, m.TakenBack) and event.consent == "none"
        if isinstance(event, _BARRIERS) and not (free and self._simultaneous and self._lenient):
            self._barrier = version
        match event:
            case m.GameCreated():
                self._simultaneous, self._required = event.simultaneous, event.settings.signed_moves
                self.people = [Person([event.key]) if seat == "player" else None for seat in event.seats]
            case m.PlayerJoined(chair=chair) if 0 <= chair < len(people):
                people[chair] = Person([event.key])
            case m.PlayerLeft(chair=chair) | m.PlayerUnseated(chair=chair) if person := self._person(chair):
                self.gone.append(person)
                person.unseated_at = None if isinstance(event, m.PlayerLeft) else version
                people[chair] = None
            case m.ShareRevealed(chair=chair) if person := self._person(chair):
                person.share_signed = (
                    record.actor.signed and record.actor.seat == chair and not person.replaced_at
                )
            case m.GameStarted(seating=seating):
                self.people = [self._person(chair) for chair in seating]
            case m.KeyReplaced(seat=seat) if person := self._person(seat):
                person.keys.append(event.key)
                if not record.actor.signed:
                    person.replaced_at = person.replaced_at or version
            case m.SeatSubstituted(seat=seat) if person := self._person(seat):
                person.keys.append(event.key)
                person.substituted_at = person.substituted_at or version
