"""Moves go to text and back, and reading forgives but never guesses."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.dartmoor import messages as dartmoor
from domain.dartmoor.cards import STANDARD
from domain.dartmoor.state import Hand
from domain.messages import Command, RuleBroken
from domain.notation.base import Notation
from domain.notation.reader import UnclearMove, read_moves, write_moves
from domain.registry import find
from domain.renature import messages as renature
from domain.shamazantha import messages as shamazantha
from domain.shuffle import Dealer, Shuffle
from domain.table.notation import read_at, write_at
from replays.telling.why import why_text
from tests.helpers.replays.logs import Match
from tests.helpers.tiny.nim import Nim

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


def answer(ask, *arguments):
    try:
        return ask(*arguments)
    except RuleBroken as broken:
        return str(broken)


@pytest.mark.parametrize("game", GAMES)
def test_equal_views_give_equal_answers(game):
    match, texts, differed = Match(game), [], 0
    for number in range(40):
        table, seat = match.table, match.table.seat
        rules = table.rules
        twin = replace(table, game=rules.guess(rules.view(table.game, seat), Shuffle(number)))
        differed += twin.game != table.game
        texts += write_at(table, seat, [match.play(1).records[-1].command])
        # What truly comes next is the likeliest to give a hidden piece away.
        after = match.table
        onward = write_at(after, after.seat, list(match.legal))
        for text in (
            *texts[-3:],
            "ta b",
            *(f"{texts[-1]}; {each}" for each in (*onward[:2], *onward[-2:], "t")),
        ):
            for ask in (read_at, why_text):
                assert answer(ask, table, seat, text) == answer(ask, twin, seat, text), text
    assert differed > 20


@pytest.mark.parametrize("game", GAMES)
def test_all_of_a_turn_that_can_be_planned_goes_in_one_line(game):
    rules, turns, revealed = find(game), [], True
    for state, seat, move in positions(rules, 3):
        if revealed or turns[-1][1] != seat:
            turns.append((state, seat, [], []))
        revealed = any(map(rules.reveals, rules.decide(state, seat, move)))
        turns[-1][2].append(move)
        turns[-1][3].extend(write_moves(rules, rules.view(state, seat), seat, [move]))
    assert any(len(moves) > 1 for _, _, moves, _ in turns)
    for state, _, moves, texts in turns:
        assert read(rules, state, " ; ".join(texts).title()) == moves


def card(name, skip=0):
    return [id for id, shown in STANDARD.shown.items() if name in [face.name for face in shown.faces]][skip]


def holding(*cards):
    """Dartmoor's first turn with this hand."""
    state = next(state for state, _, _ in positions(find("dartmoor"), 1) if not state.steps)
    return replace(state, hands=(Hand(cards), Hand(cards)), clearing=(card("Otter"),))


def test_dartmoor_cards_go_by_their_names():
    rules, pasture, tongue, ash = find("dartmoor"), card("Rhôs Pasture"), card("Adder's Tongue"), card("Ash")
    state = holding(pasture, tongue, ash, card("Crab Apple"))
    turn = [dartmoor.PlayCard(pasture), dartmoor.Pay(tuple(sorted((tongue, ash))))]
    for text in ("Play Rhôs-Pasture\npay with Adder\u2019s Tongue and Ash.", "pl rhos;pay ash tongue"):
        assert read(rules, state, text) == turn
    names = {"пастбище": "rhos_pasture", "frêne": "Ash"}
    assert read(rules, state, "play ПАСТ; pay frene, tong", names=names) == turn
    assert read(rules, state, "dr; take ott") == [dartmoor.DrawCard(), dartmoor.TakeCard(card("Otter"))]
    with pytest.raises(UnclearMove) as later:
        read(rules, state, "draw; tkae otter")
    assert read(rules, state, later.value.candidates[0]) == [dartmoor.TakeCard(card("Otter"))]
    [adder] = read(rules, state, "play adder on 1")
    with pytest.raises(RuleBroken, match=r"Adder.* is not in your hand"):
        rules.decide(state, state.seat, adder)
    with pytest.raises(UnclearMove) as unclear:
        read(rules, state, "play a")
    assert {"play ash", "play crab apple"} <= set(unclear.value.candidates)


def test_dartmoor_never_plays_the_half_that_was_not_named():
    rules, otter = find("dartmoor"), card("Otter")
    state = holding(card("Moor Birch"), otter)
    with pytest.raises(UnclearMove):
        read(rules, state, "play birch; play otter on 1 top")


def test_renature_reads_a_domino_either_way_round_and_without_its_verb():
    rules = find("renature")
    state, _, _ = next(positions(rules, 1))
    lay = renature.PlaceDomino(("butterfly", "turtle"), ((0, 12), (1, 12)))
    for text in (
        "turtle 1,12 butterfly 0,12",
        "Lay Butterfly on (0,12) and Turtle on (1,12)",
        "but-tur 0 12 1 12",
    ):
        assert read(rules, state, text) == [lay]
    assert read(rules, state, "bu0,12 tu1,12; n oak 0,11; e") == [
        lay,
        renature.PlacePlant("oak", (0, 11), True),
        renature.EndTurn(),
    ]


def test_shamazantha_tells_like_portions_apart_and_does_not_guess_at_a_lone_number():
    rules = find("shamazantha")
    state = replace(next(positions(rules, 1, players=3))[0], disc=(9, 3, 8, 6, 9, 3, 8, 6))
    assert read(rules, state, "cut 3 8 6 9 | 3 8 6 9") == [shamazantha.Cut((1, 5))]
    [cut] = read(rules, state, "cut at 1 3 4 5 7")
    assert read(rules, state, "cut 8 6/9 3/8/6/9 3 #1") == [cut]
    state = rules.fold(state, rules.decide(state, state.seat, cut))
    for text, start, keep in (
        ("take 3 9 #2 keep zoul", 4, (3,)),
        ("take portion 3 keep all", 3, (6,)),
        ("keep 8, 6", 6, (6, 8)),
        ("TAKE 8 KEEP ALL", 2, (8,)),
    ):
        assert read(rules, state, text) == [shamazantha.TakePortion(start, keep)]
    with pytest.raises(UnclearMove) as unclear:
        read(rules, state, "take 3 keep all")
    assert unclear.value.candidates == ["take 9 3 #1 keep all", "take 6 keep all", "take 9 3 #2 keep all"]


def test_a_plug_in_reads_its_types_and_values_even_in_an_illegal_move():
    rules = Nim()
    state = rules.empty(2)
    [take] = rules.commands
    assert write_moves(rules, state, 0, [take(2)]) == ["take 2"]
    assert [read(rules, state, text) for text in ("T2", "take 9", "take -1")] == [
        [take(n)] for n in (2, 9, -1)
    ]


def test_the_default_keeps_awkward_values_apart_in_one_line_of_ascii():
    class Say(Command, frozen=True):
        word: str | int | None
        left: tuple[int, ...] = ()
        right: tuple[int, ...] = ()

    moves = [
        *map(Say, ("a;b", "a\nb", "é", "e", "E", "", "1", 1, "none", None)),
        Say(1, (2,)),
        Say(1, (), (2,)),
    ]
    texts = list(map(Notation((Say,), None, 0).write, moves))
    assert len(set(texts)) == len(moves)
    assert all(text.isascii() and text.isprintable() and ";" not in text for text in texts)
