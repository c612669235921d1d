"""Getting a game together: create, join, leave and cancel."""

import secrets
from collections.abc import Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from app.games import access
from app.games.commands import invites
from app.games.commands.moves import apply, hash_at, in_a_league, on_latest, once
from app.games.game import Game, Private
from app.games.idempotency import Done, done_again, done_before
from app.games.players import Player, Quota
from app.games.service import Core
from app.games.store.streams import Conflict
from app.platform import meter, text
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt, key_reused
from domain.bots import BOTS
from domain.phrases import one_of, phrase
from domain.ruleset import AnyRuleset, with_item
from domain.table import messages as m
from domain.table.guards import LONGEST_LOG
from replays.log.chain import new_chain
from replays.log.record import Signature
from replays.log.signing import creation_is_genuine, game_id_of, join_is_genuine
from replays.log.turns import Signed


def id_for(service: Core, attempt: Attempt, signing_key: str = "") -> str:
    """A creator signs the id, so it follows from their key. Otherwise the idempotency key decides it.

    Either way, a retry finds the game that its first try made.
    """
    return game_id_of(signing_key) if signing_key else attempt.new_id(service.derived, "game")


def create(
    service: Core,
    player: Player,
    rules: AnyRuleset,
    command: m.CreateGame,
    attempt: Attempt,
    invited: Sequence[str | None] = (),
    title: str = "",
    league: str = "",
    rematch_of: str = "",
    game_id: str = "",
    signature: str = "",
) -> Done:
    """`invited` reserves chairs for players. A seat `player:ID` does too, and makes it a challenge."""
    by_key = bool(signature) and not game_id
    game_id = game_id or id_for(service, attempt, command.key if signature else "")
    if done := done_before(service, game_id, attempt):
        return done
    for seat in command.seats:
        if seat.startswith("bot:") and seat[4:] not in BOTS:
            detail = phrase(
                "There is no bot {name}. Choose {bots}.", name=repr(seat[4:60]), bots=one_of(BOTS)
            )
            raise Refused("invalid", "unknown_bot", detail)
    text.checked(command.entropy, "entropy", text.LONGEST_ENTROPY, blank=True)
    title = text.checked(title, "title", text.LONGEST_TITLE, blank=True).strip()
    if challenge := any(seat.startswith("player:") for seat in command.seats):
        command, invited = _challenge(command, player)
    seated, sealed = "me" in command.seats, command.settings.sealed_deal
    command = replace(
        command, key=command.key if seated else "", commitment=command.commitment if seated and sealed else ""
    )
    players = tuple(player.id if seat == "me" else None for seat in command.seats)
    private = Private(secrets.token_hex(32), secrets.token_hex(12), player.id, players, tuple(invited))
    private = replace(private, title=title, league=league, rematch_of=rematch_of, challenge=challenge)
    chain = new_chain(game_id, rules, private.seed, signed=True)
    signed = Signature(signature, 0) if signature else None
    if signed and not command.key:
        raise _bad_signature(phrase("Only a creator who takes a seat, and sends its `key`, can sign."))
    actor = replace(m.HOST, signed=bool(signed))
    record, line, chain = chain.write(actor, command, service.clock.now(), signature=signed)
    if signed and not creation_is_genuine(signature, game_id, rules.name, to_builtins(record.events[0])):
        raise _bad_signature(phrase("That is not your key's signature over this game's id and terms."))
    game = Game(chain, private, record, newest_line=line)
    if not league:
        service.policies.check_reachable(player.id, invited)
        if any(chair.bot for chair in game.table.chairs):
            meter.require("workers")
        if any(invited):
            meter.require("notices")
    try:
        with service.policies.room_for(player, game_id, *_quotas_of(game)):
            earlier = service.games.append(None, game, [record], attempt, lines=[line])
    except Conflict:
        if by_key:
            detail = phrase(
                "That key has created game {game} already. Make a new key for each game.", game=game_id
            )
            raise Refused("conflict", "game_exists", detail) from None
        raise key_reused() from None
    return done_again(service, game_id, earlier) if earlier else Done(game, [record])


def _bad_signature(detail: str) -> Refused:
    return Refused("forbidden", "bad_signature", detail)


def _challenge(command: m.CreateGame, host: Player) -> tuple[m.CreateGame, list[str | None]]:
    seats = ["me" if seat == f"player:{host.id}" else seat for seat in command.seats]
    invited = [seat.removeprefix("player:") if seat.startswith("player:") else None for seat in seats]
    named = [each for each in invited if each is not None]
    if len(set(named)) < len(named):
        raise Refused("invalid", "one_seat_each", phrase("A player can have only one seat."))
    if "" in named:
        raise Refused("invalid", "unknown_seat", phrase("Name the player's id, as in `player:ID`."))
    return replace(
        command, seats=tuple("open" if who else seat for seat, who in zip(seats, invited, strict=True))
    ), invited


def _quotas_of(new: Game) -> list[Quota]:
    if new.private.league:
        return []
    counts: dict[Quota, object] = {
        "fork": new.table.parent,
        "table": new.table.status == "waiting",
        "game": True,
    }
    return [quota for quota, applies in counts.items() if applies]


def join(
    service: Core,
    game_id: str,
    player: Player,
    invite: str | None,
    entropy: str,
    key: str = "",
    commitment: str = "",
    attempt: Attempt = NO_KEY,
    signature: str = "",
    version: int = 0,
) -> Done:
    """Joining again changes nothing, so a retry is safe. A signature builds on the hash of `version`."""
    text.checked(entropy, "entropy", text.LONGEST_ENTROPY, blank=True)

    def act(game: Game) -> Done:
        table, private = game.table, game.private
        if player.id in private.players:
            return Done(game, [])
        seat = invites.seat_for(service, game, player, invite)
        if not private.league and player.id != private.host and not table.started:
            service.policies.check_reachable(player.id, [private.host])
        chair = table.seating[seat]
        if table.started:
            private = _before_a_substitute(private, chair)
        seated = replace(private, players=with_item(private.players, chair, player.id))
        # Our clients always send a key and a commitment. A table keeps only those that it uses.
        sealed = table.settings.sealed_deal and not table.started
        command = m.Join(entropy, key if table.table_version > 1 else "", commitment if sealed else "")
        signed = None
        if signature:
            command = m.Join(entropy, key, commitment)
            signed = _signed_join(service, game, command, signature, version)
        quotas: list[Quota] = [] if private.league else ["game"]
        with service.policies.room_for(player, game_id, *quotas):
            actor = m.Actor("player", seat)
            return apply(service, game, actor, [command], attempt=attempt, private=seated, signed=signed)

    done = once(service, game_id, attempt, act)
    try:
        access.check_still_here(
            service,
            [player.id],
            phrase("A player of this game has left the server, so their seat is given up."),
        )
    except Refused:
        remove_player(service, game_id, player.id)
        raise
    return done


def _signed_join(service: Core, game: Game, command: m.Join, signature: str, version: int) -> Signed:
    if game.table.table_version < 3:
        raise _bad_signature(phrase("This game began under an older table, where joining is not signed."))
    sent = {name: value for name, value in to_builtins(command).items() if value}
    if not join_is_genuine(signature, game.id, version, hash_at(service, game, version), sent):
        raise _bad_signature(
            phrase("That is not your key's signature over this join and the hash of version {n}.", n=version)
        )
    return Signed([sent], signature, version)


def _before_a_substitute(private: Private, chair: int) -> Private:
    """Notes who gives the chair up."""
    leaver, originals = private.players[chair] or "", private.originals or (None,) * len(private.players)
    originals = with_item(originals, chair, originals[chair] or leaver)
    return replace(private, originals=originals, replaced=(*private.replaced, (chair, leaver)))


def leave(service: Core, game_id: str, player: Player, attempt: Attempt = NO_KEY) -> Done:
    def act(game: Game) -> Done:
        chair = access.require_seat(access.check_visible(game, player), player)
        return apply(service, game, m.Actor("player", chair), [m.Leave()], attempt=attempt)

    return once(service, game_id, attempt, act)


def cancel(service: Core, game_id: str, player: Player, attempt: Attempt = NO_KEY) -> Done:
    """Whoever has a seat kept for them may decline this way."""

    def act(game: Game) -> Done:
        private = access.check_visible(game, player).private
        if private.imported or player.id not in (private.host, *private.invited):
            raise Refused(
                "forbidden", "not_the_host", phrase("Only the player who created a game can cancel it.")
            )
        if player.id == private.host:
            return apply(service, game, m.HOST, [m.Cancel()], attempt=attempt)
        if private.league:
            raise in_a_league()
        actor = m.SERVER if game.table.table_version > 1 else m.HOST
        declined = replace(private, declined=True, declined_by=private.invited.index(player.id))
        return apply(service, game, actor, [m.Cancel()], attempt=attempt, private=declined)

    return once(service, game_id, attempt, act)


def remove_player(service: Core, game_id: str, player_id: str) -> Done:
    """Removes the player, or cancels their waiting table, so that nobody waits. Safe to repeat."""

    def act(game: Game) -> Done:
        table, private, seat = game.table, game.private, game.seat_of(player_id)
        if private.imported or table.result:
            return Done(game, [])
        # Under version 1 of the table's rules, the server can act only as the host or a player.
        old, waiting = table.table_version == 1, table.status == "waiting"
        stuck = old and seat is not None and table.version >= LONGEST_LOG
        if waiting and (player_id in (private.host, *private.invited) or stuck):
            return apply(service, game, m.HOST if old else m.SERVER, [m.Cancel()])
        if seat is None or table.chairs[seat].resigned:
            return Done(game, [])
        if old:
            return apply(service, game, m.Actor("player", seat), [m.Leave() if waiting else m.Resign()])
        return apply(service, game, m.SERVER, [m.RemovePlayer(seat)])

    return on_latest(service, game_id, act)


def remove_the_gone(service: Core, game_id: str) -> None:
    """Removes each player whose account is deleted, or is being deleted."""
    game = service.games.load(game_id)
    # A league is its games' host, and has no account.
    people = [member for member in game.members if member != game.private.league]
    for person, player in zip(people, map(service.store.players.find, people), strict=True):
        if player is None or player.leaving:
            remove_player(service, game_id, person)
