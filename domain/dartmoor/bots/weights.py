"""What `expert` makes of each thing in Dartmoor. `benchmarks.fit` tunes these defaults into `expert.json`."""

from domain.messages import Value


class Weights(Value, frozen=True):
    """Each `fade` is the number of turns left at which a thing has half its worth."""

    # The forest to come
    cards_a_turn: float = 1.0
    plays: float = 0.55
    """Cards that a forest gains a turn."""
    choosiness: float = 5.0
    """The points by which a card must beat its price to be played far more often than not."""
    coming: float = 1.0
    """The part that counts of the cards to come, for what a card scores; then for what will score it."""
    coming_scorers: float = 1.0
    focus: float = 0.1
    """How much more of a symbol a seat collects for each point that it pays."""
    permanent: float = 0.9
    # Prices
    card: float = 2.6
    card_fade: float = 1.2
    card_by_forest: float = 0.05
    """How much dearer a card is for each point that the forest's usual play is above `USUAL_PLAY`."""
    thin_hand: float = 0.15
    long_hand_fade: float = 0.25
    full_hand: float = 0.5
    turn: float = 2.0
    """In cards, as are the next three: what a card's effects are worth before it is played."""
    free_play: float = 1.3
    free_play_from_clearing: float = 0.8
    take: float = 1.2
    bonus_for_one: float = 0.6
    """The chance of a bonus that takes one card of the symbol, then of one that takes more."""
    bonus_for_more: float = 0.35
    extra_turn: float = 2.3
    # The hand
    hold: float = 0.7
    """The part of a good card's surplus that counts while it is still in the hand."""
    hold_fade: float = 1.5
    backlog: float = 1.0
    doubt: float = 4.0
    """How far a card's surplus may yet move."""
    other_half: float = 0.15
    synergy: float = 0.5
    homeless: float = 1.2
    """In cards: what a card loses while the forest has no place for it."""
    unseen: float = 1.0
    # The clearing
    denial: float = 0.4
    denial_floor: float = 1.0
    taking_back: float = 0.2
    turning_up: float = 0.0
    # Places
    side_slot: float = 1.8
    top_slot: float = 1.6
    bottom_slot: float = 1.8
    moor_slot: float = 0.8
    next_slot: float = 0.6
    """What each further free slot of a kind is worth, against the one before."""
    slot_fade: float = 5.0
    filling: float = 0.15
    doubling_slot: float = 3.0
    # Corrections for each sort of card, early in the game
    tree: float = 0.0
    moor: float = 0.0
    free_of_cost: float = 0.0
    in_sets: float = 0.0
    by_tiers: float = 0.0
    counts_itself: float = 0.0
