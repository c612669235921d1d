"""Each score line worked out card by card. It lists the cards that `score.py` only counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards
from domain.dartmoor.nouns import SLOT_NAMES, counts_text, host_name, noun, symbol_name, tag_words
from domain.dartmoor.score import Holding, host_piece, score
from domain.dartmoor.state import Dweller, Host
from domain.messages import Seat
from domain.phrases import all_of, capital, chained, named, phrase, phrase_in, plural
from domain.pieces import Miss, Term, misses
from domain.ruleset import ScoreLine, Scores


class Resident(NamedTuple):
    piece: str
    name: str
    species: c.Species
    face: Host | Dweller
    host: Host

    @property
    def slot(self) -> c.Slot | None:
        return self.face.slot if isinstance(self.face, Dweller) else None

    @property
    def below(self) -> bool:
        return self.slot is not None and c.HALF_FOR[self.slot] == "bottom"


def _residents(cards: Cards, seat: Seat, hosts: tuple[Host, ...]) -> Iterator[Resident]:
    for index, host in enumerate(hosts):
        home = host_name(cards, hosts, index)
        yield Resident(host_piece(seat, index, host), home, cards.species[host.species], host, host)
        for dweller in host.dwellers:
            species, side = cards.species[dweller.species], SLOT_NAMES[dweller.slot]
            name = chained([named(species.name), " (", home, ", ", side, ")"], "")
            yield Resident(f"card:{dweller.card}", name, species, dweller, host)


def piece_names(cards: Cards, players: Sequence[Holding]) -> dict[str, str]:
    names: dict[str, str] = {f"cave:{cave.id}": named(cave.name) for cave in cards.caves.values()}
    for seat, player in enumerate(players):
        names |= {each.piece: each.name for each in _residents(cards, seat, player.hosts)}
        names |= {f"card:{card}": cards.title(card) for card in player.cave_cards}
    return names


def source_name(cards: Cards, source: str) -> str:
    if source == "cave":
        return phrase_in("dartmoor", "Cave")
    return named(cards.species[source].name) if source in cards.species else capital(noun(source, True))


def worked_score(cards: Cards, players: Sequence[Holding]) -> Scores:
    table = [_Forest(cards, seat, player) for seat, player in enumerate(players)]
    return [
        [replace(line, terms=tuple(forest.terms(line, table))) for line in lines]
        for forest, lines in zip(table, score(cards, players), strict=True)
    ]


class _Forest:
    def __init__(self, cards: Cards, seat: Seat, holding: Holding) -> None:
        self.cards = cards
        self.holding = holding
        self.residents = list(_residents(cards, seat, holding.hosts))
        self.in_cave = tuple(f"card:{card}" for card in holding.cave_cards)

    def terms(self, line: ScoreLine, table: Sequence["_Forest"]) -> Iterator[Term]:
        members = [each for each in self.residents if each.piece in line.pieces]
        if not members:
            yield from self._cave()
            return
        rule = members[0].species.scoring
        if isinstance(rule, c.CopiesTable):
            points, copies = rule.table[min(len(members), len(rule.table) - 1)], len(members)
            text = phrase(
                "The table gives {n} in all for {n_copies} × {species}.",
                n=points,
                n_copies=copies,
                species=named(members[0].species.name),
            )
            yield Term((points,), text, (), line.pieces)
        elif isinstance(rule, c.DistinctSets):
            yield from self._sets(rule)
        else:
            alike: dict[Term, list[str]] = {}
            for each in members:
                alike.setdefault(self._doubled(each, self._alone(each, table)), []).append(each.piece)
            for term, pieces in alike.items():
                factors = (len(pieces), *term.factors) if len(pieces) > 1 else term.factors
                yield replace(term, factors=factors, pieces=tuple(pieces))

    def _cave(self) -> Iterator[Term]:
        yield Term((len(self.in_cave), 1), phrase("Each card in the cave scores 1."), self.in_cave)
        if self.holding.cave and (points := self.cards.caves[self.holding.cave].end_points):
            yield Term(
                (points,), phrase("The cave itself scores {n}.", n=points), (f"cave:{self.holding.cave}",)
            )

    def _sets(self, rule: c.DistinctSets) -> Iterator[Term]:
        """Each set takes one card of every species that has any left (as `Survey.sets` does)."""
        left = [each for each in self.residents if rule.tag in each.species.tags]
        missed = tuple(self._missed(c.Count("tag", rule.tag), None))
        while left:
            chosen = _one_of_each(left)
            left = [each for each in left if each not in chosen]
            size, points = len(chosen), rule.table[len(chosen)]
            text = plural(
                "A set of {n} species scores {n_points}.",
                "A set of {n} species scores {n_points}.",
                size,
                n_points=points,
            )
            yield Term((points,), text, (), tuple(each.piece for each in chosen), () if left else missed)

    def _alone(self, card: Resident, table: Sequence["_Forest"]) -> Term:
        """What one card scores, before any doubling."""
        rule, host = card.species.scoring, self.cards.species[card.host.species]
        match rule:
            case c.Fixed(points):
                return Term((points,), phrase("Each scores {n}.", n=points))
            case c.Per() | c.Tiers() | c.Most():
                return self._counting(rule, card.face.symbol, table)
            case c.IfOnMoor(points) if host.position == "moor":
                return Term((points,), phrase("Each lies on a moor, and scores {n}.", n=points))
            case c.IfOnMoor():
                return Term((0,), phrase("Each lies on a tree or shrub, not on a moor, and scores 0."))
            case c.IfHostFull(points):
                filled = {dweller.slot for dweller in card.host.dwellers}
                if filled.issuperset(c.TREE_SLOTS):
                    return Term(
                        (points,), phrase("Each has all four slots filled, and scores {n}.", n=points)
                    )
                if host.position == "moor":
                    return Term((0,), phrase("Each lies on a moor, not on a tree or shrub, and scores 0."))
                empty = all_of(SLOT_NAMES[slot] for slot in c.TREE_SLOTS if slot not in filled)
                return Term((0,), phrase("Each scores 0, since nothing lies at the {slots}.", slots=empty))
            case c.DoubleBelow(tag):
                kinds = noun(tag, True)
                text = phrase(
                    "Each scores 0 itself. The {kinds} below it are doubled on their own lines.", kinds=kinds
                )
                here = [each for each in self.residents if each.host is card.host and each.below]
                others = (each.piece for each in here if tag not in each.species.tags)
                doubled = tuple(each.piece for each in here if tag in each.species.tags)
                return Term(
                    (0,),
                    text,
                    (),
                    doubled,
                    misses((phrase("Only {kinds} are doubled.", kinds=kinds), others)),
                )
        return Term((0,), phrase("Each scores 0."))

    def _doubled(self, card: Resident, term: Term) -> Term:
        host = self.cards.species[card.host.species]
        rule, name = host.scoring, host.name
        if isinstance(rule, c.DoubleBelow) and card.below and rule.tag in card.species.tags:
            doubling = phrase("The {species} doubles that (R36).", species=named(name))
            return replace(term, factors=(*term.factors, 2), text=chained([term.text, doubling]))
        return term

    def _counting(
        self, rule: c.Per | c.Tiers | c.Most, symbol: str | None, table: Sequence["_Forest"]
    ) -> Term:
        found = self.counted(rule.count, symbol)
        missed = tuple(dict.fromkeys(miss for count in rule.count for miss in self._missed(count, symbol)))
        exact = tuple(c.Count("symbol", None, symbol) if it.of == "own_symbol" else it for it in rule.count)
        things = phrase_in(
            "dartmoor", "{n} {things}", n=len(found), things=counts_text(exact, len(found) != 1)
        )
        if isinstance(rule, c.Per):
            each, points = rule.points, rule.points * len(found)
            text = phrase(
                "Each scores {n}: it counts {things}, at {n_each} apiece.",
                n=points,
                things=things,
                n_each=each,
            )
            return Term((len(found), each), text, (), found, missed)
        if isinstance(rule, c.Tiers):
            points = [step.points for step in rule.steps if step.min <= len(found)][-1]
            text = phrase("Each scores {n}: it counts {things}.", n=points, things=things)
            return Term((points,), text, (), found, missed)
        best = max((len(it.counted(rule.count, symbol)) for it in table if it is not self), default=0)
        points = rule.otherwise if best > len(found) else rule.points
        text = phrase(
            "Each scores {n}: it counts {things}, and the best other forest has {n_best}.",
            n=points,
            things=things,
            n_best=best,
        )
        return Term((points,), text, (), found, missed)

    def counted(self, counts: tuple[c.Count, ...], own_symbol: str | None) -> tuple[str, ...]:
        """A card that answers two of the counts is there twice."""
        found: list[str] = []
        for count in counts:
            if count.of == "cave_cards":
                found += self.in_cave
                continue
            if count.of == "bottom_cards":
                fitting = [each for each in self.residents if each.below]
            else:
                fitting = [
                    it for it in self.residents if _fits(count, own_symbol, it.species, it.face.symbol)
                ]
            if count.of == "species_with_tag":
                fitting = _one_of_each(fitting)
            found += [each.piece for each in fitting]
        return tuple(found)

    def _missed(self, count: c.Count, own_symbol: str | None) -> tuple[Miss, ...]:
        if count.of in ("cave_cards", "bottom_cards"):
            return ()

        def printed_on(card: str | None) -> bool:
            faces = self.cards.faces.get(card or "", {}).values()
            return any(_fits(count, own_symbol, face.species, face.symbol) for face in faces)

        found = self.counted((count,), own_symbol)
        rest = [each for each in self.residents if each.piece not in found]
        repeats = [each for each in rest if _fits(count, own_symbol, each.species, each.face.symbol)]
        # Only split cards are asked what else they show: the front of a universal moor is a secret.
        halves = [each for each in rest if each.slot and each not in repeats and printed_on(each.face.card)]
        shrubs = [each for each in rest if count.tag == "tree" and each.species.position == "shrub"]
        moors = [each for each in rest if not count.tag and each.species.id == c.UNIVERSAL_MOOR]
        caved = [f"card:{card}" for card in self.holding.cave_cards if printed_on(card)]
        wanted = tag_words(count.tag).label if count.tag else symbol_name(count.symbol or own_symbol or "")
        return misses(
            (phrase("A species counts only once."), (each.piece for each in repeats)),
            (
                phrase("Only the unplayed half shows {sign} (R35).", sign=wanted),
                (each.piece for each in halves),
            ),
            (phrase("A shrub is not a tree."), (each.piece for each in shrubs)),
            (phrase("A universal moor has no tree symbol (R34)."), (each.piece for each in moors)),
            (phrase("A card in the cave has neither type nor symbol (R35)."), caved),
        )


def _fits(count: c.Count, own_symbol: str | None, species: c.Species, symbol: str | None) -> bool:
    if count.of in ("tag", "species_with_tag"):
        return count.tag in species.tags
    return symbol is not None and symbol == (count.symbol or own_symbol)


def _one_of_each(residents: Sequence[Resident]) -> list[Resident]:
    first: dict[str, Resident] = {}
    for each in residents:
        first.setdefault(each.species.id, each)
    return list(first.values())
