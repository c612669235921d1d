"""An upper bound on the legal lists that a card file can give.

Payments and discards choose among at most 12 cards, in at most 924 ways. Only plays grow with the file:
each half on offer, at each host of the largest forest that one player could ever have.
"""

from collections.abc import Iterator

from domain.dartmoor import components as c

MOST_COMMANDS = 1999


def breadth_faults(file: c.CardFile) -> Iterator[str]:
    hosts, hand = most_hosts(file), file.constants.hand_limit
    # On a moor where cards stack, a top half may have two slots to choose from.
    stacks = sum(s.copies for s in file.species if s.sharing and s.sharing.kind == "stack_on_top")
    clearing = _largest_clearing(file)

    def plays(most_cards: int, tags: tuple[str, ...] | None = None) -> int:
        fitting = {s.id for s in file.species if tags is None or set(s.tags) & set(tags)}
        ways = [
            sum(
                {"whole": 1, "top": hosts + stacks}.get(half, hosts)
                for half, face in card.faces.items()
                if face.species in fitting
            )
            for card in file.deck
        ]
        return sum(sorted(ways, reverse=True)[:most_cards])

    too_many = f"in a forest of {hosts} hosts could offer more than {MOST_COMMANDS} commands"
    if max(plays(hand), plays(hand - 1) + clearing) + 1 > MOST_COMMANDS:
        yield f"constants: a hand of {hand} cards {too_many}; lower hand_limit, or have fewer hosts"
    for entry, effect, _ in _effects(file):
        from_clearing = isinstance(effect, c.PlayFree) and effect.source == "clearing"
        if from_clearing and plays(clearing, getattr(effect, "tags", ())) + 1 > MOST_COMMANDS:
            yield f"{entry}: its free play from a clearing of {clearing} cards {too_many}; name fewer tags"


def _effects(file: c.CardFile) -> Iterator[tuple[str, c.Effect | None, int]]:
    """Each effect, with its owner and how often it can happen in a game."""
    for species in file.species:
        for effect in (species.effect, species.bonus):
            yield f"species {species.id}", effect, species.copies
    for cave in file.caves:
        yield f"cave {cave.id}", cave.effect, 1


def most_hosts(file: c.CardFile) -> int:
    whole = sum(card.layout == "whole" for card in file.deck)
    from_hand = sum(times for _, effect, times in _effects(file) if isinstance(effect, c.MoorFromHand))
    from_deck = max(cave.effect.n if isinstance(cave.effect, c.MoorsFromDeck) else 0 for cave in file.caves)
    return min(whole + from_hand + from_deck, len(file.deck))


def _largest_clearing(file: c.CardFile) -> int:
    trees = [species for species in file.species if species.position == "tree"]
    all_trees, tree_tags = sum(tree.copies for tree in trees), {tag for tree in trees for tag in tree.tags}
    from_caves = free_trees = 0
    for _, effect, times in _effects(file):
        if isinstance(effect, c.DrawAndKeep | c.DrawThenDiscard):
            from_caves += effect.n
        elif isinstance(effect, c.PlayFree) and effect.source == "hand" and tree_tags & set(effect.tags):
            free_trees += times * (effect.max or all_trees)
    before_a_play = max(file.constants.clearing_limit - 1, from_caves)
    paid = max(species.cost or 0 for species in file.species)
    return before_a_play + paid + 1 + min(free_trees, all_trees)
