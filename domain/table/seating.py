"""Getting a game together, and dealing it."""

from domain.messages import Event, RuleBroken
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer, Shuffle, digest
from domain.table import guards
from domain.table import messages as m
from domain.table.setup import Fork, Setup
from domain.table.state import Table
from domain.table.vocabulary import parse_command
from domain.words import listed


def commitment(seed: str) -> str:
    return digest("commit", seed)


def deal_key(table: Table, seed: str) -> str:
    """The key of every shuffle: from the server's seed and each player's entropy, unless it was fixed."""
    if table.setup.fork:
        return table.setup.fork.deal_key
    if table.setup.seed is not None:
        return digest("fixed", table.setup.seed)
    chairs = [table.chairs[table.seating.index(chair)] for chair in range(len(table.chairs))]
    return digest("deal", seed, digest(table.entropy), *(digest(chair.entropy) for chair in chairs))


def create_game(table: Table, wish: m.CreateGame, seed: str) -> list[Event]:
    rules, setup = table.rules, wish.setup
    if table.version:
        raise RuleBroken("already_created", "This game exists already.")
    if not rules.min_players <= len(wish.seats) <= rules.max_players:
        raise RuleBroken(
            "player_count",
            f"{rules.title} takes {rules.min_players} to {rules.max_players} players, not {len(wish.seats)}.",
        )
    for seat in wish.seats:
        if seat not in ("me", "open") and not (seat.startswith("bot:") and seat[4:]):
            raise RuleBroken("unknown_seat", f"A seat is 'me', 'open' or 'bot:NAME', not {seat!r}.")
    if wish.seats.count("me") > 1:
        raise RuleBroken("one_seat_each", "You can take only one seat.")
    _check_setup(table, setup, len(wish.seats))
    chosen: dict[m.Fixed, object] = {
        "seed": setup.seed,
        "deal": setup.deal,
        "components": setup.components,
        "fork": setup.fork,
    }
    fixed = tuple(name for name, value in chosen.items() if value is not None)
    seats = tuple("player" if seat == "me" else seat for seat in wish.seats)
    parent = setup.fork.parent if setup.fork else None
    created = m.GameCreated(seats, commitment(seed), wish.entropy, wish.settings, fixed, parent)
    return [created, m.SetupRecorded(setup)] if fixed else [created]


def _check_setup(table: Table, setup: Setup, players: int) -> None:
    rules = table.rules
    for option in setup.components or ():
        if option not in rules.option_names:
            raise RuleBroken("unknown_option", f"{rules.title} has no option {option!r}.")
    rules = rules.configured(setup.components or {})
    if setup.deal is not None and not (setup.deal and set(setup.deal) <= set(rules.piles)):
        raise RuleBroken(
            "bad_deal", f"A deal for {rules.title} orders {listed(map(repr, rules.piles), 'or')}."
        )
    # A bad deal or fork is the creator's to mend, so it is refused now and not when the last player joins.
    if setup.fork:
        _opening(rules, players, setup.fork.deal_key, setup)
    elif setup.deal:
        for trial in ("a", "b"):
            _opening(rules, players, trial, setup)


def join(table: Table, actor: m.Actor, wish: m.Join) -> list[Event]:
    guards.waiting(table)
    chair = guards.seat_of(table, actor)
    if table.chairs[chair].kind != "open":
        raise RuleBroken("seat_taken", f"Seat {chair} is taken.")
    return [m.PlayerJoined(chair, wish.entropy)]


def leave(table: Table, actor: m.Actor, wish: m.Leave) -> list[Event]:
    guards.waiting(table)
    guards.room_in_log(table)
    return [m.PlayerLeft(guards.person(table, actor))]


def cancel(table: Table, actor: m.Actor, wish: m.Cancel) -> list[Event]:
    guards.waiting(table)
    return [m.GameEnded("cancelled", (), ())]


def start(table: Table, seed: str) -> list[Event]:
    key, players = deal_key(table, seed), len(table.chairs)
    seating = Shuffle(f"{key}:seating").shuffled(range(players)) if table.settings.random_seating else None
    opening = _opening(table.rules, players, key, table.setup)
    return [m.GameStarted(tuple(seating or range(players))), *opening]


def _opening(rules: AnyRuleset, players: int, key: str, setup: Setup) -> list[Event]:
    deal = rules.deal(players, Dealer(key, setup.deal))
    if setup.fork is None:
        return deal
    return deal + _play_again(rules, rules.fold(rules.empty(players), deal), setup.fork)


def _play_again(rules: AnyRuleset, game: object, fork: Fork) -> list[Event]:
    events = []
    for move in fork.moves:
        command = parse_command(rules, move.command)
        if rules.to_act(game) != move.seat or not isinstance(command, rules.commands):
            raise RuleBroken("bad_fork", "The fork's moves are not a line of play of this game.")
        followed = rules.decide(game, move.seat, command)
        game = rules.fold(game, followed)
        events += followed
    return events
