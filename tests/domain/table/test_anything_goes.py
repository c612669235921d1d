"""Random commands from random senders at random times."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain import registry
from domain.messages import EVERYTHING, SPECTATOR, Shuffled
from domain.shuffle import Shuffle
from domain.table import messages as m
from domain.table.decide import legal, table_commands
from domain.table.ending import score, totals
from domain.table.setup import Setup
from domain.table.state import Table
from domain.table.story import seat_names, tell
from domain.table.view import redact, view
from replays.log.record import canonical, record_decoder
from tests.helpers.domain.table.sitting import Sitting
from tests.helpers.domain.table.throwing import CLOCKS, JOIN, throw_something
from tests.helpers.parlour import Goofspiel, LiarsDice
from tests.helpers.tiny.game import Tiny

GAMES = [Tiny(), Goofspiel(), LiarsDice(), *map(registry.find, ("dartmoor", "renature", "shamazantha"))]


def check_makes_sense(table):
    assert (table.seat is not None) == (table.status == "playing")
    assert (table.result is not None) == (table.status == "finished")
    assert (table.held_at is not None) == (table.paused or table.dispute is not None)
    for seat, chair in enumerate(table.chairs):
        assert chair.vacation_days >= 0
        if table.status == "playing":
            assert chair.bot or not (chair.resigned or chair.kind == "bot")
            assert chair.until != "turn" or seat in table.on_turn
        assert bool(legal(table, seat)) == (seat in table.acting)
    if table.settings.clock and table.to_act is not None:
        assert table.bot_to_act or table.due is not None
    if table.started:
        moves = [event for step in table.line() for event in step.game_events]
        assert table.game == table.rules.fold(table.rules.empty(len(table.chairs)), moves)
    if table.counts:
        assert list(table.result.scores) == totals(table, EVERYTHING)
    assert [sum(line.points for line in seat) for seat in score(table, SPECTATOR)] == totals(table, SPECTATOR)


def check_can_be_shown(table, events):
    names = seat_names(table)
    for viewer in (EVERYTHING, SPECTATOR, *range(len(names))):
        assert (view(table, viewer) is None) == (not table.started)
        for event in redact(table, events, viewer):
            assert viewer == EVERYTHING or not isinstance(event, Shuffled | m.SetupRecorded)
            assert tell(table, event, names).rstrip('"').endswith((".", "!", "?"))


def check_folds_to_the_live_table(game):
    rules = game.table.rules
    stored = [record_decoder(type(rules))(canonical(record)) for record in game.records]
    folded = replace(game.chain, table=Table(rules)).fold(stored)
    assert replace(folded.table, history=None) == replace(game.table, history=None)
    assert folded.hash == game.chain.hash


def go_on_to_the_end(game, chance):
    """With no referee, and, if there is a clock, with no person making a move."""
    for _ in range(3000):
        table = game.table
        if table.status == "waiting" and not table.full and chance.below(4):
            game.send([chair.kind for chair in table.chairs].index("open"), JOIN)
        elif table.dispute or table.due is not None:
            game.time_out()
        elif table.status == "finished":
            return
        elif table.status == "waiting":
            game.send([chair.kind for chair in table.chairs].index("open"), JOIN)
        elif table.paused:
            game.send(chance.choice(table.people), m.Resume())
        else:
            game.send(game.mover(), chance.choice(legal(table, table.to_act)))
    raise AssertionError("The game does not end.")


def test_whatever_is_thrown_at_a_table_it_stays_sound_and_can_end():
    happened = set()

    @settings(max_examples=200)
    @given(
        st.sampled_from(GAMES),
        st.lists(st.sampled_from(["open", "open", "open", "bot:random"]), min_size=1, max_size=3),
        st.sampled_from(CLOCKS),
        st.booleans(),
        st.sampled_from(["table 1", "table 2", "table 3", "table 3", "sealed"]),
        st.integers(0, 2**32),
    )
    def throw(rules, others, timing, shuffled, kind, seed):
        seats, chance = " ".join(["me", *others][: rules.max_players]), Shuffle(seed)
        sealed, old = kind == "sealed", kind == "table 1" and not (rules.simultaneous or rules.has_chance)
        setup = Setup(seed=seed if shuffled and not sealed else None)
        chosen = {"clock": timing, "random_seating": shuffled, "sealed_deal": sealed}
        seats = seats.replace("me", "open") if sealed else seats
        game = Sitting(
            seats, rules, setup, False, str(seed), 1 if old else 2 if kind == "table 2" else 3, **chosen
        )
        check_can_be_shown(game.table, game.records[0].events)
        for _ in range(20 + chance.below(200)):
            version = game.table.version
            throw_something(game, chance)
            if game.table.version > version:
                check_makes_sense(game.table)
                check_can_be_shown(game.table, game.records[-1].events)
        for seat in range(len(game.table.chairs)):
            for offered in table_commands(game.table, seat):
                game.chain.play(m.Actor("player", seat), offered, game.now)
        check_folds_to_the_live_table(game)
        go_on_to_the_end(game, chance)
        happened.update(type(event) for record in game.records for event in record.events)
        check_makes_sense(game.table)

    throw()
    assert happened >= set(m.EVENTS)
