"""Who sees what, and what a list of commands may plan."""

import pytest

from domain.dartmoor import messages as m
from domain.messages import SPECTATOR, RuleBroken
from domain.shuffle import Shuffle
from tests.helpers.domain.conformance import random_game, seen
from tests.helpers.domain.dartmoor.position import RULES, Position, spares

DRAW = m.DrawCard()


def known_to(position, viewer):
    return repr([position.view(viewer), seen(RULES, position.events, viewer)])


def test_a_card_taken_openly_stays_known_and_a_drawn_card_does_not():
    position = Position(clearing="D045", deck="D046").do(m.TakeCard("D045"), DRAW)
    for viewer in (1, SPECTATOR):
        player = position.view(viewer).players[0]
        assert (player.hand, player.hand_size, player.known) == (None, 2, ("D045",))
        assert "D046" not in known_to(position, viewer)
    assert "D046" in known_to(position, 0)


def test_only_the_owner_sees_the_front_of_a_moor_laid_from_the_hand():
    position = Position("ash", "common_pheasant D001").play("common_pheasant", True).do(m.LayMoor("D001"))
    assert position.view(0).players[0].forest[1].card == "D001"
    assert "D001" not in known_to(position, 1) + repr(RULES.score(position.state, 1))


def test_nobody_can_tell_whether_a_known_card_was_laid_face_down():
    def laying(card):
        position = Position("ash", "common_pheasant D002", "D001").do(m.TakeCard("D001"), DRAW, DRAW, DRAW)
        return position.play("common_pheasant", bonus=True).do(m.LayMoor(card))

    assert known_to(laying("D001"), 1) == known_to(laying("D002"), 1)
    view = laying("D002").view(1)
    guesses = [RULES.guess(view, Shuffle(seed)) for seed in range(30)]
    places = {("D001" in s.hands[0].cards, s.forests[0].hosts[1].card == "D001") for s in guesses}
    assert places == {(True, False), (False, True)}


@pytest.mark.parametrize(
    ("species", "fitting"),
    [
        ("capercaillie", "heather"),
        ("gnat", "serotine_bat"),
        ("warrens", "otter"),
        ("lake_fly", "brandts_bat"),
    ],
)
def test_others_cannot_tell_from_a_declined_pick_what_the_hand_holds(species, fitting):
    could, could_not = (
        Position("ash ash", f"{species} {other}", deck="D003 D004").play(species, bonus=True)
        for other in (fitting, "D090" if fitting != "heather" else "D047")
    )
    assert could_not.legal == [m.Decline()] and len(could.legal) > 1
    assert known_to(could, 1) == known_to(could_not, 1)
    assert known_to(could.do(m.Decline()), 1) == known_to(could_not.do(m.Decline()), 1)


def test_a_pick_from_a_hand_that_all_know_is_skipped_when_nothing_fits():
    position = Position("ash", "", "capercaillie D001")
    position.do(m.TakeCard(position.card("capercaillie")), m.TakeCard("D001"), DRAW, DRAW)
    assert position.play("capercaillie").to_act == 1


def test_a_guess_keeps_the_first_winter_card_where_everyone_knows_it_is():
    state = list(random_game(RULES, 3, 5))[20][0]
    decks = [RULES.guess(RULES.view(state, 0), Shuffle(seed)).deck for seed in range(5)]
    assert {deck.index("winter") for deck in decks} == {state.deck.index("winter") - state.top}
    assert len(set(decks)) == 5


def plannable(position, *commands):
    return all(RULES.foreseen(position.state, 0, command) for command in commands)


@pytest.mark.parametrize(
    "turn",
    [
        [DRAW, DRAW],
        [DRAW, m.TakeCard("D110")],
        [m.PlayCard("D019"), m.Pay(("D020",)), m.TakeCard("D020")],
        [m.PlayCard("D050", 0, "left"), m.Pay(("D020",)), m.PlayCard("D110", 0, "bottom")],
        [m.PlayCard("D019"), m.Pay(("D020",)), m.Decline()],
    ],
)
def test_an_ordinary_whole_turn_can_be_planned(turn):
    position = Position("ash", "D019 D020 D050", "D110")
    assert plannable(position, *turn)
    assert position.do(*turn).to_act == 1


@pytest.mark.parametrize(
    "command",
    [
        m.PlayCard("D001"),
        m.TakeCard("D001"),
        m.LayMoor("D001"),
        m.PutInCave("D001"),
        m.Pay(("D020", "D001")),
        m.Discard(("D001",)),
        m.Redraw(("D019", "D020")),
    ],
)
def test_a_card_still_in_the_deck_or_a_hand_not_yet_stuck_cannot_be_planned_on(command):
    assert not plannable(Position(hand="D019 D020" + spares(8), deck="D001"), command)


def test_a_list_cannot_probe_the_card_that_a_tree_turns_up():
    probe = [m.PlayCard("D013"), m.Pay(("D014", "D015")), m.PlayCard("D050", 0, "left"), m.Pay(("D016",))]
    plant, other = (Position(hand="D013 D014 D015 D016 D050", deck=top) for top in ("heather", "tor"))
    assert not plannable(plant, *probe) and not plannable(other, *probe)
    # Were it allowed, a `decline` at the end would be accepted only over a plant.
    assert (plant.do(*probe).to_act, other.do(*probe).to_act) == (0, 1)


def refusal_of(state, seat, commands):
    for command in commands:
        if RULES.to_act(state) != seat:
            return "not your turn"
        try:
            state = RULES.fold(state, RULES.decide(state, seat, command))
        except RuleBroken as refusal:
            return refusal.sentence
    return None


def test_a_planned_list_is_refused_alike_whatever_the_deck_holds():
    chance, lists = Shuffle("lists"), 0
    for state, seat, *_ in random_game(RULES, 2, 11):
        if state.winters > 1:
            break
        twin = RULES.guess(RULES.view(state, seat), chance)
        commands, later = [], state
        while RULES.to_act(later) == seat:
            commands.append(chance.choice(RULES.legal(later, seat)))
            later = RULES.fold(later, RULES.decide(later, seat, commands[-1]))
        for length in range(1, len(commands) + 1):
            listed = [
                *commands[:length],
                chance.choice([m.Decline(), DRAW, m.Discard(twin.hands[seat].cards[:2])]),
            ]
            if all(RULES.foreseen(state, seat, command) for command in listed) and later.winters < 2:
                lists += 1
                assert refusal_of(state, seat, listed) == refusal_of(twin, seat, listed)
    assert lists > 100
