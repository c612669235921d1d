"""Sentences and the terminal picture."""

import re

import pytest
from msgspec.structs import replace

from domain.dartmoor import messages as m
from domain.dartmoor.score import Holding, score
from domain.messages import EVERYTHING, SPECTATOR
from tests.helpers.domain.conformance import random_game, seen
from tests.helpers.domain.dartmoor.position import RULES, Position

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve"]


def test_a_turn_reads_as_a_story_without_its_secrets():
    position = Position(hand="D007 D008 D009", deck="D045 D046")
    position.do(m.PlayCard("D007"), m.Pay(("D008", "D009")), m.TakeCard("D008"))
    assert [RULES.tell(event, NAMES) for event in seen(RULES, position.events, 1)] == [
        "Ann shows the Ash, which costs 2 cards to play.",
        "Ann pays with Ash and Ash.",
        "Ann places the Ash in the forest.",
        "The tree turns Dartmoor Black Rabbit / Alcathoe Bat into the clearing.",
        "Ann gets the effect of the Ash: draw 1 card.",
        "Ann draws a card from the deck.",
        "Ann gets the bonus of the Ash: take a card from the clearing.",
        "Ann has a choice to make for the Ash.",
        "Ann takes Ash from the clearing.",
        "Bob begins a turn.",
    ]


def test_the_menu_says_what_a_play_costs_and_which_payment_earns_the_bonus():
    position = Position("ash", "D102 D025 D001")

    def menu():
        return [RULES.describe(position.view(0), command) for command in position.legal]

    assert "Play the Royal Fern below the Ash for 1 card" in menu()
    position.do(m.PlayCard("D102", 0, "bottom"))
    assert menu() == [
        "Pay with Moor Birch",
        "Pay with Goat Willow, for the bonus: take an extra turn",
    ]


def test_a_score_line_says_what_was_counted_and_by_which_rule():
    line = RULES.score(Position("ash(D099 shrew field_vole)").state, SPECTATOR)[0][1]
    assert (line.points, line.text, line.rule) == (
        4,
        "1 × Buzzard, counting 2 mice",
        "2 points for each mouse.",
    )
    assert line.pieces == ("card:D099",)


def test_cards_that_count_differently_each_have_their_number():
    deer = Position("ash(roe_deer roe_deer) ash(roe_deer)").state.forests[0].hosts

    def text(*symbols):
        left = iter(symbols)
        hosts = tuple(
            replace(host, dwellers=tuple(replace(each, symbol=next(left)) for each in host.dwellers))
            for host in deer
        )
        return score(RULES.cards, [Holding(hosts, None, ())])[0][1].text

    assert text("ash", "ash", "moor_birch").startswith("3 × Roe Deer, counting 4, 4 and 1 cards")
    assert text("ash", "ash", "ash").startswith("3 × Roe Deer, counting 5 cards")


@pytest.mark.parametrize("players", [2, 5])
def test_the_picture_fits_100_columns_and_shows_every_face_and_only_the_viewers_hand(players):
    for state, seat, *_ in list(random_game(RULES, players, 2))[::20]:
        whole = RULES.view(state, EVERYTHING)
        picture = RULES.draw(RULES.view(state, seat), NAMES)
        assert max(map(len, picture.splitlines())) <= 100
        for owner, player in enumerate(whole.players):
            panel = re.split(r"\n\n(?=[>=] )", picture)[1 + owner]
            assert panel.count(" cost ") == sum(len(card.faces) for card in player.hand if owner == seat)
            faces = [face for host in player.forest for face in (host, *host.dwellers)]
            assert all(RULES.cards.species[face.species].name in picture for face in faces)


def test_players_read_no_ids_and_no_two_lines_of_a_menu_are_alike():
    for state, seat, _, events, _ in random_game(RULES, 3, 4):
        view = RULES.view(state, seat)
        menu = [RULES.describe(view, command) for command in RULES.legal(state, seat)]
        assert len(set(menu)) == len(menu)
        told = [RULES.tell(event, NAMES) for event in events]
        words = "\n".join([*menu, *told, RULES.draw(view, NAMES)])
        assert not re.findall(r"D\d{3}|(?:top|bottom)\d|host \d|cave_\d", words)
