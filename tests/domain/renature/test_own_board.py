import msgspec
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from domain.messages import EVERYTHING, RuleBroken
from domain.renature.board import LONGEST_SIDE
from domain.renature.board_check import MOST_STARTS
from domain.renature.components import ANIMALS
from domain.renature.messages import EndTurn, PlaceDomino, SkipPlant
from domain.renature.ruleset import Renature
from domain.shuffle import Shuffle
from tests.helpers.domain.conformance import opening, random_game
from tests.helpers.domain.renature.boards import boards
from tests.helpers.domain.renature.valley import Valley, board, lay

STANDARD = Renature()


def configured(written):
    return STANDARD.configured({"board": written})


def test_the_served_components_are_a_board_whole_or_in_part():
    served = STANDARD.components()
    assert configured(served).board == configured(served["board"]).board == STANDARD.board


def test_a_games_own_board_is_served_in_a_form_that_is_accepted_again():
    own = configured(board("*...", "AABB"))
    assert own.components()["board"]["rows"] == ["*...", "AABB"]
    assert configured(own.components()).board == own.board != STANDARD.board


def test_a_board_may_repeat_what_its_rows_say_and_carry_notes():
    served = STANDARD.components()["board"]
    annotated = served | {
        "game": "Renature",
        "layout": "original",
        "coordinates": "(row, col)",
        "token_rule": "By size.",
        "width": 15,
        "height": 15,
        "start_spaces": [[0, 2], [0, 5], [0, 9], [0, 12]],
        "cloud_spaces": [
            cloud | {"area": area} for cloud, area in zip(served["cloud_spaces"], "JKQP", strict=True)
        ],
        "area_sizes": dict(zip(STANDARD.board.letters, STANDARD.board.sizes, strict=True)),
    }
    assert configured(annotated).board == STANDARD.board


def test_a_board_without_tokens_uses_the_standard_ones():
    assert configured({"rows": ["*...", "AABB"]}).board.tokens == STANDARD.board.tokens


def clouds(*spaces, **more):
    return board("*...", "AABB", cloud_spaces=[{"row": r, "col": c, "clouds": 1} | more for r, c in spaces])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("*.AA", "wrong shape"),
        ({}, "missing required field `rows`"),
        ({"rows": ["*.", 7]}, "board.rows[1]"),
        ({"rows": ["*.", "AA"], "river": 1}, "unknown field `river`"),
        ({"rows": []}, "1 to 24 rows"),
        ({"rows": ["*" + "." * 24, "A" * 25]}, "this one is 2 by 25"),
        ({"rows": ["*..", "AA", "..."]}, "(1,2) is missing"),
        ({"rows": ["*...", "AAA", "..."]}, "(0,3) is too many"),
        ({"rows": ["*..", "AaA"]}, "(1,1) is marked 'a'"),
        ({"rows": ["*..", "AÉA"]}, "(1,1) is marked '\\xc9'"),
        ({"rows": ["*..", "A\x1bA"]}, "(1,1) is marked '\\x1b'"),
        (board("*.", "AA", width=3), "width is given as 3"),
        (board("..", "AA"), "no start space"),
        (board("*A.", "AA."), "start space (0,0) has no brook"),
        (board("*" * 17, "A" * 17), "(0,16) is one more"),
        (board("*.", "AA", start_spaces=[[0, 1]]), "(0,1) is in start_spaces"),
        (board("*.", "AA", start_spaces=[]), "(0,0) is marked '*'"),
        (board("*.", ".."), "no area"),
        (board("*...", "AA.A"), "(1,3) is not joined to (1,0)"),
        (board("*.", "AA", "BB"), "area B, which begins at (2,0)"),
        (board("*.", "AA", area_sizes={"A": 3}), "Area A, which begins at (1,0), has 2 spaces"),
        (board("*.", "AA", area_sizes={"A": 2, "Z": 1}), "area 'Z'"),
        (clouds((0, 1)), "(0,1) is on the brook"),
        (clouds((2, 0)), "(2,0) is off the board"),
        (clouds((1, 0), (1, 0)), "(1,0) is listed twice"),
        (clouds((1, 0), area="B"), "(1,0) is in area A"),
        (clouds((1, 0), clouds=7), "(1,0) must hold 1 to 6 clouds"),
        (clouds((1, 0), clouds=True), "board.cloud_spaces[0].clouds"),
        (clouds((1, 0), clouds=1.5), "board.cloud_spaces[0].clouds"),
        ({"rows": ["*.", "A."]}, "No token is left for area A, which begins at (1,0)"),
        (board("*.", "AA", tokens=[{"large": 2, "small": 3, "back": 1}]), "Token 0"),
        (board("*.", "AA", tokens=[{"large": 2, "small": 1, "back": -1}]), "board.tokens[0].back"),
        (STANDARD.components() | {"hand_size": 4}, "only the board, not 'hand_size'"),
    ],
)
def test_a_faulty_board_is_refused_with_the_place_of_the_fault(written, cause):
    with pytest.raises(RuleBroken) as refused:
        configured(written)
    assert refused.value.code == "bad_board"
    assert cause in refused.value.sentence


@settings(max_examples=80)
@given(boards(), st.integers(2, 4))
def test_any_accepted_board_can_be_played_to_the_end(written, players):
    try:
        rules = configured(written)
    except RuleBroken:
        reject()
    census = rules.census(opening(rules, players, 0)[0])
    *_, (*_, end) = random_game(rules, players, 0)
    assert rules.census(end) == census
    assert rules.draw(rules.view(end, EVERYTHING), "ABCD"[:players])


@settings(max_examples=25)
@given(boards())
def test_on_any_board_the_listed_placements_are_exactly_those_accepted(written):
    try:
        rules = configured(written)
    except RuleBroken:
        reject()
    state, seat, *_ = [step for step in random_game(rules, 2, 1) if step[0].phase == "domino"][12]
    accepted = set()
    for r, c in rules.board.bit:
        for animals in {way for domino in state.hands[seat] for way in (domino, domino[::-1])}:
            for other in ((r, c + 1), (r + 1, c)):
                try:
                    rules.decide(state, seat, wish := PlaceDomino(animals, ((r, c), other)))
                except RuleBroken:
                    continue
                accepted.add(wish)
    assert {wish for wish in rules.legal(state, seat) if isinstance(wish, PlaceDomino)} == accepted


def test_the_most_open_board_keeps_legal_lists_under_2000():
    """Sixteen chains grow as far apart as they can, and then a hand of jokers looks for places."""
    rows = [["."] * LONGEST_SIDE for _ in range(LONGEST_SIDE)]
    for start in range(MOST_STARTS):
        rows[2 + 6 * (start // 4)][2 + 6 * (start % 4)] = "*"
    rows[0][0] = "A"
    game = Valley(players=3, board=board(*map("".join, rows)))
    jokers = (("butterfly", "butterfly"), ("butterfly", "owl"), ("butterfly", "frog"))

    def choices(state):
        state = msgspec.structs.replace(state, hands=(jokers,) * 3, phase="domino")
        return len(game.rules.legal(state, 0))

    def after(wish):
        return choices(game.rules.fold(game.state, game.rules.decide(game.state, game.seat, wish)))

    longest, chance = 0, Shuffle("open water")
    while game.seat is not None:
        if places := chance.shuffled(game.legal(PlaceDomino))[:25]:
            game.play(max(places, key=after), SkipPlant(), EndTurn())
        else:
            game.pass_turn()
        longest = max(longest, choices(game.state))
    assert 1000 < longest < 2000


def test_the_text_picture_shows_every_kind_of_piece():
    game = Valley(
        "owl-frog bat-bat owl-owl snail-snail",
        "frog-bat",
        board=board("*.....", "AABBBB", cloud_spaces=[{"row": 1, "col": 5, "clouds": 2}]),
    )
    game.turn("owl-frog", (0, 0), (0, 1), "neutral oak", (1, 0))
    game.play(lay("frog-bat", (0, 2), (0, 3)))
    lines = game.rules.draw(game.view(0), ["Ann", "Bob"]).splitlines()
    assert lines[:5] == [
        "Turn 2: Bob to plant next to the last domino. The joker is the butterfly.",
        "",
        "     0   1   2   3   4   5      token back  holder    paid",
        " 0  owl fro FRO BAT  .   .    A  2/1     1  player 1  0 0",
        " 1  4:n  A   B   B   B  B+2   B  4/2     ?",
    ]
    assert "  hand: bat-bat, owl-owl, snail-snail; 22 in the stack" in lines
    assert "  hand: 2 dominoes; 23 in the stack" in lines
    assert len({animal[:3] for animal in ANIMALS}) == len(ANIMALS)
