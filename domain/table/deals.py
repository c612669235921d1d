"""A fixed deal that is given by the pieces' names."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from domain.messages import Item, RuleBroken, Shuffled
from domain.notation.words import words_of
from domain.phrases import phrase
from domain.ruleset import AnyRuleset
from domain.shuffle import Dealer


def by_id(rules: AnyRuleset, players: int, deal: Mapping[str, Sequence[Item]]) -> dict[str, tuple[Item, ...]]:
    """The deal as the piles spell their pieces, so that a checker need not know the game's names."""
    dealer = _ByName(rules, {pile: tuple(top) for pile, top in deal.items()})
    rules.opening(players, dealer)
    return dealer.tops


class _ByName(Dealer):
    """Reads a pile's names when it is shuffled, since only then are its pieces known."""

    def __init__(self, rules: AnyRuleset, tops: dict[str, tuple[Item, ...]]) -> None:
        super().__init__("", tops)
        self.rules, self.tops = rules, tops

    def shuffle(self, pile: str, items: Iterable[Item]) -> Shuffled:
        pieces = sorted(items)
        if pile in self.tops:
            self.tops[pile] = _read(self.rules, pile, pieces, self.tops[pile])
        return super().shuffle(pile, pieces)


def _read(rules: AnyRuleset, pile: str, pieces: list[Item], given: tuple[Item, ...]) -> tuple[Item, ...]:
    known = dict.fromkeys(pieces)
    named = [place for place, item in enumerate(given) if item not in known]
    if not named:
        return given
    called: dict[str, list[Item]] = {}
    for piece in known:
        for name in {_plain(each) for each in (piece, *rules.pile_names(pile, piece))}:
            called.setdefault(name, []).append(piece)
    top, left = list(given), Counter(pieces) - Counter(given)
    # The name that fits fewest pieces chooses first, so that `Otter` leaves the one `Cuckoo / Otter` alone.
    for place in sorted(named, key=lambda place: len(called.get(_plain(given[place]), ()))):
        name, fitting = str(given[place])[:40], called.get(_plain(given[place]))
        if not fitting:
            raise RuleBroken(
                "bad_deal",
                phrase("The pile '{pile}' has no piece called {name}.", pile=pile, name=repr(name)),
            )
        if (free := next((each for each in fitting if left[each]), None)) is None:
            raise RuleBroken(
                "bad_deal",
                phrase(
                    "The pile '{pile}' has too few pieces called {name} for this deal.",
                    pile=pile,
                    name=repr(name),
                ),
            )
        top[place] = free
        left[free] -= 1
    return tuple(top)


def _plain(name: Item) -> str:
    return " ".join(word for word in words_of(str(name)[:200]) if word != "/")
