"""What every ruleset must do. A game's tests subclass `Conformance` and name their ruleset."""

import re

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.messages import EVERYTHING, SPECTATOR, RuleBroken, Shuffled, type_name
from domain.shuffle import Dealer, Shuffle
from domain.table import messages as table

MOST_STEPS = 3000
seeds = st.integers(0, 2**32)


def quick(examples):
    return settings(max_examples=examples, suppress_health_check=list(HealthCheck))


def opening(rules, players, seed, fixed=None):
    events = rules.deal(players, Dealer(str(seed), fixed))
    return rules.fold(rules.empty(players), events), events


def random_game(rules, players, seed):
    """Yields (state, seat, command, events, next state) for each step of a random game."""
    state, _ = opening(rules, players, seed)
    chance = Shuffle(f"play:{seed}")
    for _ in range(MOST_STEPS):
        seat = rules.to_act(state)
        if seat is None:
            return
        command = chance.choice(rules.legal(state, seat))
        events = rules.decide(state, seat, command)
        after = rules.fold(state, events)
        yield state, seat, command, events, after
        state = after
    raise AssertionError(f"no end after {MOST_STEPS} steps")


def outcome(rules, state, seat, command):
    try:
        rules.decide(state, seat, command)
    except RuleBroken as refusal:
        assert refusal.code and refusal.sentence.endswith((".", "?"))
        return refusal.code, refusal.sentence
    return None


def mutants(command, others, chance):
    """The command with one field taken from another command, or set to nonsense."""
    kin = [other for other in others if type(other) is type(command)] or [command]
    for field in command.__struct_fields__:
        value = getattr(command, field)
        values = [getattr(chance.choice(kin), field)]
        if isinstance(value, bool):
            values.append(not value)
        elif isinstance(value, int):
            values += [-1, value + 1, 10**9]
        elif isinstance(value, str):
            values.append("nonsense")
        elif isinstance(value, tuple) and value:
            values += [value[1:], value + value[:1]]
            if isinstance(value[0], int):
                values += [(-1, *value[1:]), (*value[:-1], 10**9)]
        for changed in values:
            wish = msgspec.to_builtins(msgspec.structs.replace(command, **{field: changed}))
            try:
                yield msgspec.convert(wish, type(command))
            except msgspec.ValidationError:
                continue


def seen(rules, events, viewer):
    shown = (rules.redact(event, viewer) for event in events if not isinstance(event, Shuffled))
    return [event for event in shown if event is not None]


class Conformance:
    rules = None

    def table_size(self, seed):
        return self.rules.min_players + seed % (self.rules.max_players - self.rules.min_players + 1)

    def game(self, seed):
        return random_game(self.rules, self.table_size(seed), seed)

    def test_every_player_count_ends_with_nothing_lost(self):
        rules = self.rules
        for players in range(rules.min_players, rules.max_players + 1):
            census = rules.census(opening(rules, players, players)[0])
            assert census.total() > 0
            for *_, after in random_game(rules, players, players):
                assert rules.census(after) == census
            assert len(rules.totals(after, EVERYTHING)) == players

    @quick(4)
    @given(seeds)
    def test_legal_is_exactly_what_is_accepted(self, seed):
        rules, chance = self.rules, Shuffle(seed)
        steps = list(self.game(seed))
        played = [command for _, _, command, _, _ in steps]
        for state, seat, command, _, _ in chance.shuffled(steps)[:40]:
            legal = list(rules.legal(state, seat))
            assert 0 < len(legal) < 2000
            assert len(set(legal)) == len(legal)
            results = [rules.decide(state, seat, wish) for wish in legal]
            for wish in [*chance.shuffled(played)[:20], *mutants(command, played, chance)]:
                if outcome(rules, state, seat, wish) is None:
                    assert rules.decide(state, seat, wish) in results, f"{wish} is accepted but not listed"

    @quick(4)
    @given(seeds)
    def test_folding_the_recorded_events_gives_the_live_state(self, seed):
        rules, players = self.rules, self.table_size(seed)
        types = {type_name(kind): kind for kind in (Shuffled, *rules.events)}
        history = opening(rules, players, seed)[1]
        states = []
        for state, _, command, events, after in self.game(seed):
            assert msgspec.json.decode(msgspec.json.encode(command), type=type(command)) == command
            states.append((len(history), state))
            history += events
            live = after
        recorded = [msgspec.convert(raw, types[raw["type"]]) for raw in msgspec.json.decode(encode(history))]
        assert recorded == history
        assert rules.fold(rules.empty(players), recorded) == live
        # Earlier states are still what they were, so `evolve` changed none of its inputs.
        for length, state in states[::17]:
            assert rules.fold(rules.empty(players), recorded[:length]) == state

    @quick(3)
    @given(seeds)
    def test_a_guess_looks_the_same_to_the_guesser_and_can_be_played_out(self, seed):
        rules, chance = self.rules, Shuffle(seed)
        steps = list(self.game(seed))
        played = [command for _, _, command, _, _ in steps]
        for state, seat, *_ in chance.shuffled(steps)[:30]:
            view = rules.view(state, seat)
            twin = rules.guess(view, chance)
            assert rules.view(twin, seat) == view
            assert rules.census(twin) == rules.census(state)
            assert list(rules.legal(twin, seat)) == list(rules.legal(state, seat))
            for wish in chance.shuffled(played)[:20]:
                assert outcome(rules, twin, seat, wish) == outcome(rules, state, seat, wish)
        while (seat := rules.to_act(twin)) is not None:
            twin = rules.fold(twin, rules.decide(twin, seat, chance.choice(rules.legal(twin, seat))))

    @quick(12)
    @given(seeds)
    def test_games_that_differ_only_in_secrets_look_the_same(self, seed):
        """Two components swap places. Nobody can tell until an event that `reveals` shows them."""
        rules, players, chance = self.rules, self.table_size(seed), Shuffle(seed)
        _, deal = opening(rules, players, seed)
        pile = chance.choice([event for event in deal if isinstance(event, Shuffled)])
        order, i, j = list(pile.order), chance.below(len(pile.order)), chance.below(len(pile.order))
        order[i], order[j] = order[j], order[i]
        twin, twin_deal = opening(rules, players, seed, {pile.pile: order})
        viewers = [SPECTATOR, *range(players)]
        unaware = [v for v in viewers if seen(rules, deal, v) == seen(rules, twin_deal, v)]
        for state, seat, command, events, _ in self.game(seed):
            for viewer in unaware:
                assert rules.view(twin, viewer) == rules.view(state, viewer)
                assert rules.totals(twin, viewer) == rules.totals(state, viewer)
            if not unaware:
                return
            assert rules.to_act(twin) == seat
            if seat in unaware:
                assert list(rules.legal(twin, seat)) == list(rules.legal(state, seat))
                assert rules.score(twin, seat) == rules.score(state, seat)
            if outcome(rules, twin, seat, command):
                return
            twin_events = rules.decide(twin, seat, command)
            still = [v for v in unaware if seen(rules, events, v) == seen(rules, twin_events, v)]
            assert still == unaware or any(map(rules.reveals, [*events, *twin_events]))
            twin, unaware = rules.fold(twin, twin_events), still

    def test_the_deal_leaves_something_hidden_from_everyone(self):
        rules, players = self.rules, self.rules.min_players
        state, deal = opening(rules, players, 1)
        pile = next(event for event in deal if isinstance(event, Shuffled))
        assert [event.pile for event in deal if isinstance(event, Shuffled)] == list(rules.piles)
        # Turning over the bottom quarter of the first pile changes only what nobody has seen.
        cut = len(pile.order) * 3 // 4
        twin, twin_deal = opening(rules, players, 1, {pile.pile: pile.order[:cut] + pile.order[cut:][::-1]})
        assert rules.view(twin, EVERYTHING) != rules.view(state, EVERYTHING)
        for viewer in (SPECTATOR, *range(players)):
            assert rules.view(twin, viewer) == rules.view(state, viewer)
            assert seen(rules, twin_deal, viewer) == seen(rules, deal, viewer)

    @quick(3)
    @given(seeds)
    def test_score_lines_add_up_and_name_pieces_that_were_placed(self, seed):
        rules, players = self.rules, self.table_size(seed)
        state, placed = rules.empty(players), set()
        history = opening(rules, players, seed)[1] + [e for *_, events, _ in self.game(seed) for e in events]
        for event in history:
            placed.update(rules.placed(state, event))
            state = rules.evolve(state, event)
        for viewer in (EVERYTHING, SPECTATOR):
            lines = rules.score(state, viewer)
            assert [sum(line.points for line in seat) for seat in lines] == rules.totals(state, EVERYTHING)
            for line in (line for seat in lines for line in seat):
                assert line.source and line.text and line.rule
                assert set(line.pieces) <= placed

    @quick(2)
    @given(seeds)
    def test_score_lines_add_up_during_play_for_every_viewer(self, seed):
        rules = self.rules
        for *_, state in list(self.game(seed))[::7]:
            for viewer in (EVERYTHING, SPECTATOR, *range(self.table_size(seed))):
                sums = [sum(line.points for line in seat) for seat in rules.score(state, viewer)]
                assert sums == rules.totals(state, viewer)

    def test_features_have_a_kind_and_a_name_and_come_once(self):
        *_, (*_, end) = self.game(1)
        for seat in range(self.table_size(1)):
            features = list(self.rules.features(end, seat))
            assert len(set(features)) == len(features)
            assert all(re.fullmatch(r"\w+:.+", feature) for feature in features)

    def test_no_command_or_event_has_the_name_of_one_of_the_tables(self):
        for own, shared in ((self.rules.commands, table.COMMANDS), (self.rules.events, table.EVENTS)):
            assert set(map(type_name, own)).isdisjoint(map(type_name, (*shared, Shuffled)))

    def test_the_components_can_be_sent(self):
        assert msgspec.json.decode(encode(self.rules.components()))

    @quick(2)
    @given(seeds)
    def test_everything_can_be_told_drawn_and_sent(self, seed):
        rules, players = self.rules, self.table_size(seed)
        names = [f"Player {seat}" for seat in range(players)]
        history = [event for event in opening(rules, players, seed)[1] if not isinstance(event, Shuffled)]
        for step, (state, seat, command, events, after) in enumerate(self.game(seed)):
            history += events
            assert rules.describe(rules.view(state, seat), command)
            if step % 10 == 0 or rules.to_act(after) is None:
                for viewer in (seat, SPECTATOR, EVERYTHING):
                    view = rules.view(after, viewer)
                    assert msgspec.json.decode(encode(view), type=rules.view_type) == view
                    assert names[0] in rules.draw(view, names)
        for event in (*history, *seen(rules, history, SPECTATOR)):
            assert type(event) in rules.events
            assert rules.tell(event, names).endswith((".", "!"))

    def test_a_fixed_pile_must_be_complete(self):
        with pytest.raises(RuleBroken, match="once each"):
            opening(self.rules, self.rules.min_players, 0, {self.rules.piles[0]: []})


def encode(value):
    """As JSON. Logs hold no floats, because canonical JSON for them differs between languages."""
    text = msgspec.json.encode(value)
    msgspec.json.Decoder(float_hook=lambda number: pytest.fail(f"a float: {number}")).decode(text)
    return text
