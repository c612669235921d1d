"""A deal that fixes only the top of a pile, by the pieces' names."""

import pytest

from domain.dartmoor.cards import STANDARD
from domain.messages import RuleBroken, Shuffled
from domain.table import messages as m
from domain.table.setup import Setup
from replays.proof.verify import verify
from tests.helpers.replays import check_log
from tests.helpers.replays.javascript import in_javascript
from tests.helpers.replays.logs import Match, forged, parsed


def dealt(game, pile, *top, seed="a"):
    match = Match(game, seed=seed, setup=Setup(deal={pile: top})).play(3).send(0, m.Resign())
    shuffles = (event for event in match.records[1].events if isinstance(event, Shuffled))
    return match, next(event.order for event in shuffles if event.pile == pile)


@pytest.mark.parametrize(
    ("game", "pile", "top", "ids"),
    [
        ("shamazantha", "parcels", ("luzine", 3, "Monts", "10"), (10, 3, 6, 10)),
        ("renature", "dominoes", ("Owl Frog", "owl-owl"), ("frog-owl", "owl-owl")),
        ("renature", "tokens", (2,), (2,)),
    ],
)
def test_the_top_is_as_given_the_rest_is_shuffled_and_every_verifier_agrees(game, pile, top, ids):
    match, order = dealt(game, pile, *top)
    other = dealt(game, pile, *top, seed="b")[1]
    assert order[: len(top)] == other[: len(top)] == ids
    assert order != other and sorted(order) == sorted(other)
    assert verify(match.export()).sound and in_javascript(match.export())["sound"]
    check_log.check_deal(parsed(match.export()))


def test_every_verifier_catches_a_stacked_rest():
    records = parsed(dealt("shamazantha", "parcels", "Luzine")[0].export())
    order = next(event for event in records[1]["events"] if event["type"] == "shuffled")["order"]
    order[20:] = sorted(order[20:])
    assert verify(forged(records)).deal.status == in_javascript(forged(records))["deal"]["status"] == "failed"


def test_a_halfs_name_leaves_the_card_that_is_asked_for_whole():
    otters = [card for card in STANDARD.faces if "Otter" in STANDARD.title(card).split(" / ")]
    whole = str(STANDARD.title(otters[0]))
    order = dealt("dartmoor", "cards", *["otter"] * (len(otters) - 1), whole, "Ash")[1]
    assert sorted(order[: len(otters)]) == sorted(otters)
    assert [STANDARD.title(card) for card in order[len(otters) - 1 :][:2]] == [whole, "Ash"]


@pytest.mark.parametrize(
    ("top", "cause"),
    [(("Dodo",), "no piece called 'Dodo'"), (("Monts",) * 7, "too few"), ((), "at least one piece")],
)
def test_a_top_that_the_pile_cannot_give_is_refused_at_once(top, cause):
    with pytest.raises(RuleBroken, match=cause):
        Match(setup=Setup(deal={"parcels": top}), join=False)
