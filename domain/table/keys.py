"""Seats' keys, and what a signed command may build on. `replays.log.signing` checks the signatures."""

import re
from itertools import takewhile

from domain.messages import Command, Event, RuleBroken, Seat
from domain.phrases import phrase
from domain.table import guards
from domain.table import messages as m
from domain.table.state import Step, Table

HEX_32_BYTES = re.compile("[0-9a-f]{64}")
_LAST_KEYS = 5
_KEYED = (m.GameCreated, m.PlayerJoined, m.KeyReplaced, m.SeatSubstituted)
_RESEATING = frozenset((m.PlayerJoined, m.PlayerLeft, m.PlayerUnseated))


def check_key(key: str, needed: bool) -> str:
    if needed and not key:
        raise RuleBroken(
            "key_needed", phrase("Every move in this game is signed, so your seat needs a key to sign with.")
        )
    if key and not HEX_32_BYTES.fullmatch(key):
        raise RuleBroken(
            "bad_key", phrase("A key is an Ed25519 public key, as 64 lowercase hexadecimal digits.")
        )
    return key


def check_unused(table: Table, key: str) -> None:
    """Otherwise a server could play a signed join again, after its player has left."""
    events = (event for step in table.steps() for event in step.events if isinstance(event, _KEYED))
    if any(event.key == key for event in events):
        raise RuleBroken(
            "key_used", phrase("This game has had that key before. Make a new one to join with.")
        )


def signing_key(table: Table, actor: m.Actor, command: Command) -> str:
    """The key that can sign this command, or "" if none can. A seat's first key signs for itself."""
    if isinstance(command, m.CreateGame):
        return command.key if command.table_version > 2 and "me" in command.seats else ""
    if actor.role != "player":
        return ""
    key = table.chairs[guards.seat_of(table, actor)].key
    if isinstance(command, m.Join) or (isinstance(command, m.ReplaceKey) and not key):
        return command.key if table.table_version > 2 else ""
    return key


def check_signing(table: Table, actor: m.Actor, command: Command) -> None:
    if actor.signed:
        if not signing_key(table, actor, command):
            raise RuleBroken("bad_signature", phrase("The command is signed, but its seat has no key."))
    elif (
        table.settings.signed_moves
        and actor.role == "player"
        and not isinstance(command, m.Join | m.ReplaceKey)
    ):
        raise RuleBroken(
            "signature_needed", phrase("Every command in this game must be signed with your seat's key.")
        )


def replace_key(table: Table, actor: m.Actor, command: m.ReplaceKey) -> list[Event]:
    """It needs no signature, as a lost key must not lose a game. Whoever has resigned may still dispute."""
    seat = guards.seat_of(table, actor)
    # An opponent could fill the log, so a few keys are taken even then.
    late = takewhile(lambda step: step.version > guards.LONGEST_LOG, table.steps())
    if (
        sum(step.actor.seat == seat and m.KeyReplaced in map(type, step.events) for step in late)
        >= _LAST_KEYS
    ):
        guards.room_in_log(table)
    if table.result and not table.counts:
        raise RuleBroken("game_over", phrase("The game is over."))
    if table.chairs[seat].kind != "player":
        raise RuleBroken("not_seated", phrase("No person has that seat."))
    if check_key(command.key, needed=True) == table.chairs[seat].key:
        raise RuleBroken("same_key", phrase("That is your seat's key already."))
    if command.entropy and table.table_version < 3:
        raise RuleBroken(
            "old_table",
            phrase("This game began under an older table, which takes no entropy with a key here."),
        )
    had_key = bool(table.chairs[seat].key)
    return [m.KeyReplaced(seat, command.key, actor.signed and had_key, actor.signed and not had_key)]


def may_build_on(
    table: Table, seat: Seat | None, command: Command, version: int, signed: bool = True
) -> bool:
    """Whether a command that answers this version still holds.

    An older version will do as long as only others have acted since, and have left the position alone.
    """
    if version == table.version:
        return True
    turn, is_move = table.turn_of(seat), isinstance(command, table.rules.commands)
    same_turn = is_move and turn is not None and turn.since <= version
    at_once = isinstance(command, m.RevealShare) or (same_turn and table.rules.simultaneous)
    # Only a signature puts the version in the log, so only then do an older format's rules have a say.
    lenient = seat is not None and 0 < table.started <= version and (table.table_version > 2 or not signed)
    if not (at_once or (lenient and (same_turn or not is_move))):
        return False
    for step in table.steps():
        if step.version <= version:
            return step.version == version
        happened = set(map(type, step.events))
        if step.actor.seat == seat or _RESEATING & happened or (step.moved and not at_once):
            return False
        if step.back_to is not None and not (at_once and lenient and _is_free_takeback(step)):
            return False
        if m.TakebackAsked in happened and isinstance(command, m.AnswerTakeback):
            return False  # It is another request than the one that was answered.
    return False


def _is_free_takeback(step: Step) -> bool:
    """It undoes only its sender's steps. Where seats act at once, those made nothing stale either."""
    return any(isinstance(event, m.TakenBack) and event.consent == "none" for event in step.events)
