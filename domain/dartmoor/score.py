"""What each forest is worth.

Piece ids: `card:D042` is a card face up in a forest or in a cave; `moor:1:3` is the universal moor that is
host 3 of seat 1; `cave:cave_4` is a cave.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.cards import Cards
from domain.dartmoor.nouns import counts_text, noun
from domain.dartmoor.state import Dweller, Host, State
from domain.dartmoor.wording import scoring_text
from domain.messages import Event, Seat
from domain.phrases import all_of, chained, named, phrase, phrase_in, plural
from domain.ruleset import ScoreLine


class Holding(NamedTuple):
    """All that scoring looks at, for one player."""

    hosts: tuple[Host, ...]
    cave: str | None
    cave_cards: tuple[str, ...]


def holdings(state: State) -> list[Holding]:
    return list(map(Holding, [forest.hosts for forest in state.forests], state.caves, state.cave_cards))


class Survey:
    """One forest, counted once."""

    __slots__ = ("cards", "cave_cards", "contested", "copies", "faces", "kinds", "settled", "symbols", "tags")

    def __init__(self, cards: Cards, hosts: tuple[Host, ...], cave_cards: int) -> None:
        self.cards = cards
        self.cave_cards = cave_cards
        self.faces: list[tuple[Host | Dweller, Host]] = []
        for host in hosts:
            self.faces.append((host, host))
            for dweller in host.dwellers:
                self.faces.append((dweller, host))
        self.symbols = [face.symbol for face, _ in self.faces]
        self.copies: dict[str, int] = {}
        self.tags: dict[str | None, int] = {}
        self.kinds: dict[str | None, int] = {}
        copies, tags, kinds, species = self.copies, self.tags, self.kinds, cards.species
        for face, _ in self.faces:
            copies[face.species] = copies.get(face.species, 0) + 1
        for id, count in copies.items():
            for tag in species[id].tags:
                tags[tag] = tags.get(tag, 0) + count
                kinds[tag] = kinds.get(tag, 0) + 1

        self.contested: list[tuple[Host | Dweller, Host]] = []
        """The faces whose points depend on other forests."""
        self.settled = sum(self.together().values())
        """The points of all the others."""
        for face, host in self.faces:
            if type(species[face.species].scoring) is c.Most:
                self.contested.append((face, host))
            else:
                self.settled += self.points(face, host, ())

    def count(self, counts: tuple[c.Count, ...], own_symbol: str | None) -> int:
        total = 0
        for count in counts:
            if count.of == "tag":
                total += self.tags.get(count.tag, 0)
            elif count.of == "species_with_tag":
                total += self.kinds.get(count.tag, 0)
            elif count.of == "cave_cards":
                total += self.cave_cards
            elif count.of == "bottom_cards":
                total += sum([type(f) is Dweller and c.HALF_FOR[f.slot] == "bottom" for f, _ in self.faces])
            elif symbol := count.symbol or own_symbol:
                total += self.symbols.count(symbol)
        return total

    def points(self, face: Host | Dweller, host: Host, table: Sequence["Survey"]) -> int:
        """What one face scores by itself."""
        rule, points = self.cards.species[face.species].scoring, 0
        if type(rule) is c.Per:
            points = rule.points * self.count(rule.count, face.symbol)
        elif type(rule) is c.Fixed:
            points = rule.points
        elif type(rule) is c.Tiers:
            count = self.count(rule.count, face.symbol)
            points = [step.points for step in rule.steps if step.min <= count][-1]
        elif type(rule) is c.Most:
            count = self.count(rule.count, face.symbol)
            beaten = any(other.count(rule.count, face.symbol) > count for other in table)
            points = rule.otherwise if beaten else rule.points
        elif type(rule) is c.IfOnMoor:
            points = rule.points if self.cards.species[host.species].position == "moor" else 0
        elif type(rule) is c.IfHostFull:
            filled = {dweller.slot for dweller in host.dwellers}
            points = rule.points if filled.issuperset(c.TREE_SLOTS) else 0
        return 2 * points if points and face is not host and self.doubled(face, host) else points

    def doubled(self, face: Host | Dweller, host: Host) -> bool:
        rule = self.cards.species[host.species].scoring
        return (
            type(rule) is c.DoubleBelow
            and type(face) is Dweller
            and face.slot in ("bottom1", "bottom2")
            and rule.tag in self.cards.species[face.species].tags
        )

    def sets(self, tag: str) -> list[int]:
        """The sizes of the sets of different species, largest first."""
        copies = [count for id, count in self.copies.items() if tag in self.cards.species[id].tags]
        return [sum([count >= nth for count in copies]) for nth in range(1, max(copies) + 1)]

    def together(self) -> dict[str, int]:
        """The points of cards that score as a group, by source."""
        points = {}
        for id, count in self.copies.items():
            rule = self.cards.species[id].scoring
            if type(rule) is c.CopiesTable:
                points[id] = rule.table[min(count, len(rule.table) - 1)]
            elif type(rule) is c.DistinctSets and rule.tag not in points:
                points[rule.tag] = sum([rule.table[size] for size in self.sets(rule.tag)])
        return points


# A search changes one forest at a time, so most forests have been counted before.
_survey = lru_cache(maxsize=256)(Survey)


def _cave_points(cards: Cards, cave: str | None, cave_cards: tuple[str, ...]) -> int:
    return len(cave_cards) + (cards.caves[cave].end_points if cave else 0)


def totals(cards: Cards, state: State) -> list[int]:
    table = [_survey(cards, forest.hosts, len(state.cave_cards[n])) for n, forest in enumerate(state.forests)]
    points = []
    for seat, survey in enumerate(table):
        total = survey.settled + _cave_points(cards, state.caves[seat], state.cave_cards[seat])
        for face, host in survey.contested:
            total += survey.points(face, host, table)
        points.append(total)
    return points


def score(cards: Cards, players: Sequence[Holding]) -> list[list[ScoreLine]]:
    """A line for each species in a forest, or each group that scores together, and one for the cave."""
    table = [_survey(cards, player.hosts, len(player.cave_cards)) for player in players]
    return [
        [*_forest_lines(table, seat, player.hosts), *_cave_lines(cards, player)]
        for seat, player in enumerate(players)
    ]


def host_piece(seat: Seat, index: int, host: Host) -> str:
    return f"moor:{seat}:{index}" if host.species == c.UNIVERSAL_MOOR else f"card:{host.card}"


def _forest_lines(table: Sequence[Survey], seat: Seat, hosts: tuple[Host, ...]) -> Iterator[ScoreLine]:
    survey = table[seat]
    groups: dict[str, list[tuple[Host | Dweller, Host, str]]] = {}
    for index, host in enumerate(hosts):
        faces: list[Host | Dweller] = [host, *host.dwellers]
        for face in faces:
            rule = survey.cards.species[face.species].scoring
            piece = host_piece(seat, index, host) if face is host else f"card:{face.card}"
            source = rule.tag if isinstance(rule, c.DistinctSets) else face.species
            groups.setdefault(source, []).append((face, host, piece))
    together = survey.together()
    for source, members in groups.items():
        species = survey.cards.species[members[0][0].species]
        rule, numbers = species.scoring, []
        if isinstance(rule, c.DistinctSets):
            numbers = survey.sets(source)
        elif isinstance(rule, c.Per | c.Tiers | c.Most):
            # One number if all the cards count alike, and else one for each card.
            numbers = [survey.count(rule.count, face.symbol) for face, _, _ in members]
            numbers = numbers[:1] if len(set(numbers)) == 1 else numbers
        doubled = sum(survey.doubled(face, host) for face, host, _ in members)
        text = _line_text(species.name, rule, len(members), tuple(numbers), doubled)
        points = together.get(source, 0) + sum(survey.points(face, host, table) for face, host, _ in members)
        yield ScoreLine(points, source, text, scoring_text(rule), tuple(piece for *_, piece in members))


@lru_cache(maxsize=4096)
def _line_text(name: str, rule: c.Scoring, n: int, numbers: tuple[int, ...], doubled: int) -> str:
    """`numbers` are the sizes of the sets, or how many things the cards count."""
    text = chained([n, named(name)], " × ")
    if isinstance(rule, c.DistinctSets):
        text = plural(
            "{n_cards} {kinds}, in a set of {sizes}",
            "{n_cards} {kinds}, in sets of {sizes}",
            len(numbers),
            n_cards=n,
            kinds=noun(rule.tag, n > 1),
            sizes=all_of(numbers),
        )
    elif isinstance(rule, c.Per | c.Tiers | c.Most):
        things = counts_text(rule.count, numbers != (1,))
        text = phrase(
            "{cards}, counting {numbers} {things}", cards=text, numbers=all_of(numbers), things=things
        )
    return chained([text, phrase("{n} doubled", n=doubled)], ", ") if doubled else text


@lru_cache(maxsize=512)
def cave_holding(name: str | None, n: int) -> str:
    cave = named(name) if name else phrase_in("dartmoor", "Cave")
    return plural("{cave}, holding {n} card", "{cave}, holding {n} cards", n, cave=cave)


@lru_cache(maxsize=64)
def _cave_rule(own: int) -> str:
    if own:
        return phrase("1 point for each card in the cave, and {n} for the cave itself (R37).", n=own)
    return phrase("1 point for each card in the cave (R37).")


def _cave_lines(cards: Cards, player: Holding) -> Iterator[ScoreLine]:
    if not player.cave and not player.cave_cards:
        return
    cave = cards.caves[player.cave] if player.cave else None
    yield ScoreLine(
        _cave_points(cards, player.cave, player.cave_cards),
        "cave",
        cave_holding(cave.name if cave else None, len(player.cave_cards)),
        _cave_rule(cave.end_points if cave else 0),
        (*([f"cave:{cave.id}"] if cave else []), *(f"card:{card}" for card in player.cave_cards)),
    )


def placed(state: State, event: Event) -> Iterator[str]:
    if isinstance(event, m.CardPlaced | m.CardPutInCave):
        yield f"card:{event.card}"
    elif isinstance(event, m.MoorLaid):
        yield f"moor:{event.seat}:{event.host}"
    elif isinstance(event, m.CavePicked):
        yield f"cave:{event.cave}"
