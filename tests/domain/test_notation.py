"""Moves go to text and back, and reading forgives but never guesses."""

from random import Random

import pytest

from domain.notation.reader import UnclearMove, read_moves, write_moves
from domain.registry import find
from domain.shuffle import Dealer

GAMES = ("dartmoor", "renature", "shamazantha")


def positions(rules, seed, players=2):
    """Each position of a random game, with the move that was made in it."""
    dealer, chance = Dealer(str(seed)), Random(seed)
    state = rules.opening(players, dealer)[1]
    while (seat := rules.to_act(state)) is not None:
        move = chance.choice(rules.legal(state, seat))
        yield state, seat, move
        state = rules.step(state, seat, move, dealer)[1]


def read(rules, state, text, **options):
    seat = rules.to_act(state)
    return read_moves(rules, rules.view(state, seat), seat, rules.legal(state, seat), text, **options)


@pytest.mark.parametrize("game", GAMES)
def test_a_move_reads_back_in_capitals_and_with_loose_spacing(game):
    rules = find(game)
    for state, seat, move in positions(rules, 1):
        legal = list(rules.legal(state, seat))
        texts = write_moves(rules, rules.view(state, seat), seat, legal)
        assert len(set(texts)) == len(texts)
        text = texts[legal.index(move)]
        assert read(rules, state, f"  {text.upper().replace(' ', '   ').replace(',', ' , ')}.\n") == [move], (
            text
        )


@pytest.mark.parametrize("game", GAMES)
def test_no_text_is_a_table_command_or_half_a_move(game):
    rules = find(game)
    for state, _, _ in list(positions(rules, 2))[:12]:
        for text in (
            "resign",
            '{"type": "resign"}',
            "take back",
            "pause",
            "",
            "plant",
            "turn",
            "pay",
            "thanks",
        ):
            with pytest.raises(UnclearMove) as unclear:
                read(rules, state, text)
            assert all(read(rules, state, each) for each in unclear.value.candidates)
            assert unclear.value.candidates
