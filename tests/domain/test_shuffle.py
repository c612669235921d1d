from collections import Counter
from hashlib import sha256
from itertools import count, permutations

import pytest

from domain.messages import RuleBroken, Shuffled
from domain.shuffle import Dealer, Shuffle, digest


def words(key):
    """The stream, written out again from its description."""
    for block in count():
        hashed = sha256(f"{key}:{block}".encode()).digest()
        yield from (int.from_bytes(hashed[at : at + 4], "big") for at in range(0, 32, 4))


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_a_digest_is_the_sha_256_of_its_parts_joined_by_colons():
    assert digest("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert digest("deal", 7, "é") == sha256("deal:7:é".encode()).hexdigest()


def test_the_stream_is_big_endian_words_of_counted_blocks():
    shuffle, stream = Shuffle("turnbook"), words("turnbook")
    assert [shuffle.below(2**32) for _ in range(100)] == [next(stream) for _ in range(100)]


def test_recorded_games_depend_on_these_very_orders():
    assert Shuffle("turnbook").below(2**32) == 0xDA542523
    assert Shuffle("turnbook").shuffled(range(10)) == [7, 3, 6, 5, 0, 4, 2, 1, 8, 9]
    assert Dealer("key").shuffle("cards", "abcdef") == Shuffled("cards", tuple("fabecd"))


def test_words_that_would_favour_small_numbers_are_skipped():
    bound = 3 * 2**30
    shuffle, fair = Shuffle("skip"), (word for word in words("skip") if word < bound)
    assert [shuffle.below(bound) for _ in range(100)] == [next(fair) for _ in range(100)]


def test_a_shuffle_swaps_from_the_last_place_down():
    order, stream = list(range(52)), words("swap")
    for last in range(51, 0, -1):
        other = next(stream) % (last + 1)
        order[last], order[other] = order[other], order[last]
    assert Shuffle("swap").shuffled(range(52)) == order


def test_every_order_is_equally_likely():
    counts = Counter(tuple(Shuffle(key).shuffled(range(4))) for key in range(24_000))
    # A fair shuffle passes this 999 times in 1,000 (23 degrees of freedom).
    assert chi_squared(counts, list(permutations(range(4)))) < 49.7


def test_every_card_is_equally_likely_on_top_of_a_long_pile():
    counts = Counter(Shuffle(key).shuffled(range(55))[0] for key in range(5_500))
    assert chi_squared(counts, range(55)) < 91.9


def test_shuffling_leaves_its_input_alone_and_takes_short_piles():
    pile = [1, 2, 3, 4, 5]
    assert sorted(Shuffle(0).shuffled(pile)) == pile == [1, 2, 3, 4, 5]
    assert (Shuffle(0).shuffled([]), Shuffle(0).shuffled([7]), Shuffle(0).choice([7])) == ([], [7], 7)


def test_a_dealt_pile_depends_on_the_key_and_its_name_but_not_on_the_order_given():
    dealt = Dealer("key").shuffle("cards", range(30)).order
    assert Dealer("key").shuffle("cards", reversed(range(30))).order == dealt
    assert Dealer("other").shuffle("cards", range(30)).order != dealt
    assert Dealer("key").shuffle("tokens", range(30)).order != dealt


def test_a_fixed_pile_is_dealt_as_given_and_the_others_are_still_shuffled():
    dealer = Dealer("key", {"cards": [2, 1, 2]})
    assert dealer.shuffle("cards", [1, 2, 2]) == Shuffled("cards", (2, 1, 2))
    assert dealer.shuffle("tokens", range(9)) == Dealer("key").shuffle("tokens", range(9))


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        ([1, 2, 2, 2], "it has too many of 2."),
        ([1, 2, "2"], "it lacks 2 and has too many of '2'."),
        ([1, 1], "it has too many of 1."),
    ],
)
def test_a_fixed_pile_with_other_pieces_is_refused_with_the_difference(order, fault):
    with pytest.raises(RuleBroken) as refused:
        Dealer("key", {"cards": order}).shuffle("cards", [1, 2, 2])
    assert refused.value.code == "bad_deal"
    assert refused.value.sentence.endswith(fault)
