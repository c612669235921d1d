"""Getting a game together, and dealing it."""

from collections.abc import Iterator

from msgspec.json import encode
from msgspec.structs import replace

from domain.messages import Event, RuleBroken
from domain.phrases import one_of, phrase
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle, digest
from domain.table import deals, guards, shares
from domain.table import messages as m
from domain.table.keys import check_key, check_unused
from domain.table.setup import Settings, Setup
from domain.table.state import Table
from domain.table.vocabulary import parse_command

TABLE_VERSIONS = (1, 2, 3)


def commitment(seed: str) -> str:
    return digest("commit", seed)


def components_hash(setup: Setup) -> str:
    """Empty for the standard components."""
    return "" if setup.components is None else digest(encode(setup.components, order="sorted").decode())


def deal_key(table: Table, seed: str) -> str:
    """The key of every shuffle: from the seed and each player's share or entropy, unless it was fixed."""
    if table.setup.fork:
        return table.setup.fork.deal_key
    if table.setup.seed is not None:
        return digest("fixed", table.setup.seed)
    chairs = [table.chairs[table.seating.index(chair)] for chair in range(len(table.chairs))]
    if table.settings.sealed_deal:
        given = ((chair.share or "") if chair.commitment else chair.entropy for chair in chairs)
        return digest("sealed", seed, *map(digest, given))
    return digest("deal", seed, digest(table.entropy), *(digest(chair.entropy) for chair in chairs))


def create_game(table: Table, command: m.CreateGame, seed: str) -> list[Event]:
    rules, setup = table.rules, command.setup
    if table.version:
        raise RuleBroken("already_created", phrase("This game exists already."))
    if not rules.min_players <= len(command.seats) <= rules.max_players:
        raise RuleBroken(
            "player_count",
            phrase(
                "{game} takes {n_least} to {n_most} players, not {n}.",
                game=rules.title,
                n_least=rules.min_players,
                n_most=rules.max_players,
                n=len(command.seats),
            ),
        )
    for seat in command.seats:
        if seat not in ("me", "open") and not (seat.startswith("bot:") and seat[4:]):
            raise RuleBroken(
                "unknown_seat", phrase("A seat is 'me', 'open' or 'bot:NAME', not {seat}.", seat=repr(seat))
            )
    if command.seats.count("me") > 1:
        raise RuleBroken("one_seat_each", phrase("You can take only one seat."))
    _check_table_version(table, command)
    setup = _checked_setup(table, setup, command.settings, len(command.seats))
    chosen: dict[m.Fixed, object] = {
        "seed": setup.seed,
        "deal": setup.deal,
        "components": setup.components,
        "fork": setup.fork,
    }
    fixed = tuple(name for name, value in chosen.items() if value is not None)
    seats = tuple("player" if seat == "me" else seat for seat in command.seats)
    parent = setup.fork.parent if setup.fork else None
    seated = "me" in command.seats
    created = m.GameCreated(
        seats,
        commitment(seed),
        command.entropy,
        command.settings,
        fixed,
        parent,
        check_key(command.key, command.settings.signed_moves) if seated else "",
        shares.check_commitment(command.commitment, command.settings.sealed_deal and seated),
        command.table_version,
        rules.simultaneous,
        components_hash(setup) if command.table_version > 2 else "",
    )
    return [created, m.SetupRecorded(setup)] if fixed else [created]


def _check_table_version(table: Table, command: m.CreateGame) -> None:
    settings, fork = command.settings, command.setup.fork
    if command.table_version not in TABLE_VERSIONS:
        raise RuleBroken(
            "unknown_table_version", phrase("There is no version {n} of the table.", n=command.table_version)
        )
    asked = (
        command.key,
        settings.signed_moves,
        settings.sealed_deal,
        settings.variant,
        fork and fork.adjustments,
    )
    if command.table_version == 1 and (any(asked) or table.rules.simultaneous or table.rules.has_chance):
        guards.newer_table(table)


def _checked_setup(table: Table, setup: Setup, settings: Settings, players: int) -> Setup:
    """The set-up as it is recorded, with ids for the names in its deal."""
    rules = table.rules
    if settings.sealed_deal and not (setup.seed is None and setup.deal is None and setup.fork is None):
        raise RuleBroken(
            "deal_not_sealed", phrase("A deal cannot be sealed if a seed, an order or a fork fixes it.")
        )
    for option in setup.components or ():
        if option not in rules.option_names:
            raise RuleBroken(
                "unknown_option",
                phrase("{game} has no option {option}.", game=rules.title, option=repr(option)),
            )
    rules = rules.configured(setup.components or {}).with_variant(settings.variant)
    if setup.deal is not None and not (setup.deal and set(setup.deal) <= set(rules.piles)):
        raise RuleBroken(
            "bad_deal",
            phrase(
                "A deal for {game} orders {choices}.",
                game=rules.title,
                choices=one_of(map(repr, rules.piles)),
            ),
        )
    if setup.deal:
        if not all(setup.deal.values()):
            raise RuleBroken(
                "bad_deal", phrase("A deal gives at least one piece for each pile that it names.")
            )
        setup = replace(setup, deal=deals.by_id(rules, players, setup.deal))
    # A bad deal or fork is the creator's to mend, so it is refused now and not when the last player joins.
    if setup.fork:
        _opening(rules, players, setup.fork.deal_key, setup)
    elif setup.deal:
        for trial in ("a", "b"):
            _opening(rules, players, trial, setup)
    return setup


def join(table: Table, actor: m.Actor, command: m.Join) -> list[Event]:
    chair, settings = guards.seat_of(table, actor), table.settings
    if command.key:
        guards.newer_table(table)
    if actor.signed:
        check_unused(table, command.key)
    if table.chairs[chair].offered:
        return [m.SeatSubstituted(chair, check_key(command.key, settings.signed_moves))]
    guards.waiting(table)
    if table.chairs[chair].kind != "open":
        raise RuleBroken("seat_taken", phrase("That seat is taken."))
    key = check_key(command.key, settings.signed_moves)
    sealed = settings.sealed_deal and (bool(command.commitment) or table.table_version < 3)
    return [m.PlayerJoined(chair, command.entropy, key, shares.check_commitment(command.commitment, sealed))]


def leave(table: Table, actor: m.Actor, command: m.Leave) -> list[Event]:
    _check_seat_can_open(table)
    return [m.PlayerLeft(guards.person(table, actor))]


def unseat(table: Table, actor: m.Actor, command: m.Unseat) -> list[Event]:
    _check_seat_can_open(table)
    return [m.PlayerUnseated(guards.person_in(table, command.seat))]


def _check_seat_can_open(table: Table) -> None:
    guards.waiting(table)
    guards.room_in_log(table)
    guards.seats_not_frozen(table)


def cancel(table: Table, actor: m.Actor, command: m.Cancel) -> list[Event]:
    guards.waiting(table)
    return shares.called_off(table)


def start(table: Table, seed: str) -> list[Event]:
    key, players = deal_key(table, seed), len(table.chairs)
    seating = Shuffle(f"{key}:seating").shuffled(range(players)) if table.settings.random_seating else None
    opening = _opening(table.rules, players, key, table.setup)
    return [m.GameStarted(tuple(seating or range(players))), *opening]


def dealer_of(table: Table, seed: str) -> Dealer:
    """For the chance that follows the next move."""
    dealer = Dealer(deal_key(table, seed), table.setup.deal)
    dealer.play_on(lambda: (event for step in table.moves() for event in reversed(step.events)))
    return dealer


def _opening(rules: AnyRuleset, players: int, key: str, setup: Setup) -> list[Event]:
    events = [event for part in opening_parts(rules, players, key, setup) for event in part]
    for change in setup.fork.adjustments if setup.fork else ():
        if not 0 <= change.seat < players:
            raise RuleBroken(
                "bad_fork", phrase("The fork adjusts the score of a seat that the game does not have.")
            )
        events.append(m.ScoreAdjusted(change.seat, change.points, change.reason))
    return events


def opening_parts(rules: AnyRuleset, players: int, key: str, setup: Setup) -> Iterator[list[Event]]:
    """The events of the deal, and then those of each move that a fork plays again."""
    dealer = Dealer(key, setup.deal)
    events, game = rules.opening(players, dealer)
    yield events
    for move in setup.fork.moves if setup.fork else ():
        command = parse_command(rules, move.command)
        if move.seat not in rules.acting(game) or not isinstance(command, rules.commands):
            raise RuleBroken("bad_fork", phrase("The fork's moves are not a line of play of this game."))
        events, game = rules.step(game, move.seat, command, dealer)
        yield events
