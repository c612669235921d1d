"""A command's way into the log: load the game, check the sender, decide, append."""

import secrets
from collections.abc import Callable, Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from app.games import access, scopes
from app.games.commands import pacing
from app.games.game import Game, Private
from app.games.idempotency import Done, done_again, done_before
from app.games.players import Player
from app.games.queries import replies
from app.games.service import Core
from app.games.store.refusals import Refusal
from app.games.store.streams import Conflict
from app.platform import allowances, meter, text
from app.platform.errors import Kind, Refused
from app.platform.idempotency import NO_KEY, Attempt
from domain.messages import Command, RuleBroken, type_name
from domain.notation.reader import UnclearMove
from domain.phrases import phrase
from domain.ruleset import with_item
from domain.table import messages as m
from domain.table.disputes import LONGEST_REASON
from domain.table.keys import may_build_on, signing_key
from domain.table.notation import read_at
from domain.table.vocabulary import parse_command
from languages import ENGLISH, Language
from replays.log.record import Record, canonical, check_recordable
from replays.log.signing import SignedRefusal, check_new_key, move_is_genuine
from replays.log.turns import Signed, play_turn

_LONGEST_KEPT_COMMAND = 2000
_MOST_TRIES = 50
_SENT_HERE: tuple[type[Command], ...] = (*m.PLAYER_COMMANDS, *m.RULINGS, m.Leave, m.Unseat)
_NEVER_REFUSED: tuple[type[Command], ...] = (
    m.Resign,
    m.Leave,
    m.RevealShare,
    m.AnswerTakeback,
    m.ReturnToSeat,
    m.Resume,
    m.TakeVacation,
    *m.RULINGS,
)
NOT_IN_A_LEAGUE = (m.Leave, m.CallOff, m.Cancel)
"""Commands that a league's game refuses: each would let a player dodge an opponent."""


def send(
    service: Core,
    game_id: str,
    player: Player,
    expected_version: int | None,
    commands: Sequence[object],
    attempt: Attempt = NO_KEY,
    signature: str | None = None,
) -> Done:
    """Applies a player's, host's or referee's commands, given as JSON data. The version is optional."""
    seen = service.games.last_seen(game_id)
    if seen and seen.table.version == expected_version:
        # Try the cached game first, to save a read. A refusal is checked again on the stored game.
        try:
            return _play(service, seen, player, expected_version, commands, attempt, signature)
        except (Conflict, Refused, RuleBroken):
            pass
    if attempt.only_if:
        raise Conflict  # The sender is only presumed, and all that follows needs to know them.

    def act(game: Game) -> Done:
        try:
            access.check_visible(game, player)
            if not access.referees(game, player) and player.id != game.private.host:
                access.require_seat(game, player)
        except Refused:
            # A retry of leaving comes from someone who no longer has a seat.
            if done := done_before(service, game_id, attempt):
                return done
            raise
        version = game.table.version if expected_version is None else expected_version
        try:
            return _play(service, game, player, version, commands, attempt, signature)
        except RuleBroken as broken:
            return _refuse(service, game, player, commands, attempt, as_refusal(broken))
        except Refused as refusal:
            if refusal.kind == "too_many" or refusal.code == "out_of_scope":
                # It says nothing against the command, so it is neither signed nor kept as the key's answer.
                if done := done_before(service, game_id, attempt):
                    return done
                raise
            return _refuse(service, game, player, commands, attempt, refusal)

    return on_latest(service, game_id, act)


def read(
    service: Core, game: Game, player: Player, version: int, typed: str, language: Language = ENGLISH
) -> list[object]:
    """The moves that a text names, as JSON data. It is read at its own version, so a retry reads alike."""
    seat = access.require_seat(game, player)
    if not 1 <= version <= game.table.version:
        raise _stale(game, version)
    try:
        return list(
            msgspec.to_builtins(
                read_at(service.games.at(game, version).table, seat, typed, language=language)
            )
        )
    except RuleBroken:
        if version == game.table.version:
            raise
        raise _stale(game, version) from None


def _play(
    service: Core,
    game: Game,
    player: Player,
    version: int,
    sent: Sequence[object],
    attempt: Attempt,
    signature: str | None,
) -> Done:
    table, commands = game.table, [_parsed(game, player, command) for command in sent]
    actor, first = _sender(game, player, commands[0]), commands[0]
    if game.private.imported:
        raise Refused(
            "conflict", "game_imported", phrase("An imported game can be read and forked, not changed.")
        )
    if not may_build_on(table, actor.seat, first, version, signature is not None):
        raise _stale(game, version)
    if not isinstance(first, table.rules.commands):
        pacing.check(table, actor, first, service.clock.now())
        if attempt.only_if:
            raise Conflict
        _check_allowances(service, game, player, first)
    signed = None
    if signature is not None and actor.seat is not None:
        signed = Signed(sent, signature, version)
        _check_signature(service, game, actor.seat, signing_key(table, actor, first), signed)
    else:
        actor = _unsigned(game, player, actor)
    if isinstance(first, m.Rewind) and 0 < table.started <= first.to < version:
        seated = zip(game.players, table.chairs_at(first.to), strict=True)
        back = [person for person, chair in seated if not chair.resigned]
        access.check_still_here(
            service,
            back,
            phrase(
                "A player of this game has left the server, so it cannot go back to where they still played."
            ),
        )
    try:
        return apply(service, game, actor, commands, attempt=attempt, signed=signed, sent=sent)
    except RuleBroken:
        if version == table.version:
            raise
        # What happened since may be the cause, such as a dispute, and the sender has not seen that.
        raise _stale(game, version) from None


def _check_allowances(service: Core, game: Game, player: Player, command: Command) -> None:
    """A game has only so many moves, but most table commands can be sent without end."""
    if isinstance(command, _NEVER_REFUSED):
        return
    meter.require("storage")
    if game.table.bot_to_act:
        # A bot's move follows from the version, so each record makes it start to think again.
        allowances.spend(service, allowances.INTERRUPTIONS, f"{player.id} {game.id}")


def _stale(game: Game, version: int) -> Refused:
    current = game.table.version
    detail = phrase(
        "The game is at version {n}, not {n_given}. Look at it again before you move.",
        n=current,
        n_given=version,
    )
    return Refused("conflict", "stale_version", detail, version=current, current_version=current)


def apply(
    service: Core,
    game: Game,
    actor: m.Actor,
    commands: Sequence[Command],
    *,
    attempt: Attempt = NO_KEY,
    private: Private | None = None,
    bot_goes_on: bool = False,
    signed: Signed | None = None,
    sent: Sequence[object] = (),
) -> Done:
    """The one call through which people, bots and clocks act. Raises `Conflict` if the game has moved on."""
    if game.private.league and actor.role == "player" and isinstance(commands[0], NOT_IN_A_LEAGUE):
        raise in_a_league()
    records, lines, chain = play_turn(game.chain, actor, commands, service.clock.now(), signed)
    check_recordable(sent, "commands")
    after = Game(chain, private or game.private, records[-1], newest_line=lines[-1])
    if not isinstance(commands[0], game.table.rules.commands):
        after = _around_the_table(service, after, records[-1])
    earlier = service.games.append(game, after, records, attempt, bot_goes_on, lines)
    return done_again(service, game.id, earlier) if earlier else Done(after, records)


def on_latest(service: Core, game_id: str, act: Callable[[Game], Done]) -> Done:
    """Acts on the stored game, and again whenever another record gets in first."""
    for _ in range(_MOST_TRIES):
        try:
            done = act(service.games.load(game_id))
        except Conflict:
            continue
        if not done.records:
            # The reply still has a receipt, for records that a replica may not have yet.
            service.store.logs.confirm(game_id)
        return done
    raise Refused("unavailable", "game_busy", phrase("The game kept moving while this was tried. Try again."))


def once(service: Core, game_id: str, attempt: Attempt, act: Callable[[Game], Done]) -> Done:
    """`on_latest`, but a retry gets its first answer before `act` can check anything."""
    return on_latest(service, game_id, lambda game: done_before(service, game_id, attempt) or act(game))


def resign(service: Core, game_id: str, player: Player, attempt: Attempt = NO_KEY) -> Done:
    """Resigning again changes nothing, so a retry is safe without a key too."""

    def act(game: Game) -> Done:
        seat = access.require_seat(access.check_visible(game, player), player)
        if game.table.chairs[seat].resigned:
            return Done(game, [])
        actor = _unsigned(game, player, m.Actor("player", seat))
        return apply(service, game, actor, [m.Resign()], attempt=attempt)

    return once(service, game_id, attempt, act)


def rule(service: Core, game_id: str, ruling: Command) -> Done:
    """A ruling that the operator or a league makes."""
    return on_latest(service, game_id, lambda game: apply(service, game, m.REFEREE, [ruling]))


def _parsed(game: Game, player: Player, raw: object) -> Command:
    rules = game.table.rules
    command = parse_command(rules, raw)
    if isinstance(command, rules.commands):
        return command
    scopes.check_table_command(player, command)
    if not isinstance(command, _SENT_HERE):
        raise Refused(
            "invalid",
            "wrong_shape",
            phrase("{command} is not sent through this route.", command=type_name(command)),
        )
    text.checked(getattr(command, "reason", ""), "reason", LONGEST_REASON, lines=True, blank=True)
    text.checked(getattr(command, "share", ""), "share", text.LONGEST_ENTROPY, blank=True)
    if isinstance(command, m.ReplaceKey):
        check_new_key(command.key)
        text.checked(command.entropy, "entropy", text.LONGEST_ENTROPY, blank=True)
    return command


def _sender(game: Game, player: Player, command: Command) -> m.Actor:
    if isinstance(command, m.RULINGS):
        if not access.referees(game, player):
            raise Refused(
                "forbidden", "not_a_referee", phrase("Only a referee who has no seat in this game can rule.")
            )
        return m.REFEREE
    if isinstance(command, m.Unseat):
        if player.id != game.private.host:
            raise Refused(
                "forbidden", "not_the_host", phrase("Only the player who created a game can remove someone.")
            )
        return m.HOST
    return m.Actor("player", access.require_seat(game, player))


def _unsigned(game: Game, player: Player, actor: m.Actor) -> m.Actor:
    """Marks a command that came by mail, or with another token of limited scope."""
    if player.grant is None or game.table.table_version < 3:
        return actor
    return replace(actor, via="mail" if player.grant.mailed else "token")


def hash_at(service: Core, game: Game, version: int) -> str:
    """The hash that a signature for this version builds on."""
    if version == game.table.version:
        return game.chain.hash
    if not 1 <= version < game.table.version:
        raise _stale(game, version)
    return service.games.records(game, version, version)[0].hash


def _check_signature(service: Core, game: Game, seat: int, key: str, signed: Signed) -> None:
    version = signed.version
    if not key:
        raise Refused(
            "forbidden", "bad_signature", phrase("Your seat has no key, so its commands cannot be signed.")
        )
    hashed = hash_at(service, game, version)
    if not move_is_genuine(key, signed.signature, game.id, seat, version, hashed, signed.commands):
        detail = phrase(
            "That is not your seat's signature over these commands and the hash of version {n}.", n=version
        )
        raise Refused("forbidden", "bad_signature", detail)


def _around_the_table(service: Core, game: Game, record: Record) -> Game:
    """The game, with what a table command changes outside the log."""
    private, referees = game.private, game.referees
    for event in record.events:
        if isinstance(event, m.PlayerLeft | m.PlayerUnseated):
            if record.actor == m.HOST and (gone := private.players[event.chair]) != private.host and gone:
                invited = tuple(None if each == gone else each for each in private.invited)
                private = replace(private, barred=(*private.barred, gone), invited=invited)
            private = replace(private, players=with_item(private.players, event.chair, None))
        elif isinstance(event, m.SeatOpened) and sum(chair.offered for chair in game.table.chairs) == 1:
            # A new invite, since the first may have been shared widely.
            private = replace(private, invite=secrets.token_hex(12))
        elif isinstance(event, m.DisputeOpened | m.DisputeClosed):
            referees = tuple(service.store.players.referees())
    return replace(game, private=private, referees=referees)


def in_a_league() -> Refused:
    return Refused(
        "conflict", "league_game", phrase("This game is part of a league. Withdraw from the league instead.")
    )


def as_refusal(broken: RuleBroken) -> Refused:
    kind: Kind = "forbidden" if broken.code in ("signature_needed", "bad_signature") else "invalid"
    facts = {"candidates": broken.candidates} if isinstance(broken, UnclearMove) else {}
    return Refused(kind, broken.code, broken.sentence, rule=broken.ruling, **facts)


def _refuse(
    service: Core, game: Game, player: Player, sent: Sequence[object], attempt: Attempt, why: Refused
) -> Done:
    """Signs the refusal, keeps it and raises it, unless the request is a retry that already has an answer."""
    when, seat, version = service.clock.now(), game.seat_of(player.id), game.table.version
    if seat is not None and replies.can_vouch(service, game):
        written = canonical(sent)
        commands = _cut(written) + (
            sha256(written).hexdigest() if len(written) > _LONGEST_KEPT_COMMAND else ""
        )
        refusal = SignedRefusal(game.id, version, game.chain.hash, seat, when, commands, why.code)
        why.facts["refusal"] = service.signer.refusal(refusal)
    if not meter.has_left("storage"):
        if done := done_before(service, game.id, attempt):
            return done
        raise why
    command: object = sent[0] if len(sent) == 1 else sent
    if len(written := canonical(command)) > _LONGEST_KEPT_COMMAND:
        command = _cut(written)
    detail, facts = why.detail, why.facts
    if len(detail) > _LONGEST_KEPT_COMMAND:
        detail = detail[:_LONGEST_KEPT_COMMAND]
    kept = Refusal(when, version, seat, command, why.code, detail, facts.get("rule"), facts.get("refusal"))
    if (answer := service.store.refusals.add(game.id, player.id, kept, attempt, why)).repeated:
        return done_again(service, game.id, answer)
    raise why


def _cut(written: bytes) -> str:
    if len(written) <= _LONGEST_KEPT_COMMAND:
        return written.decode()
    return written[:_LONGEST_KEPT_COMMAND].decode(errors="ignore") + "…"
