"""What each viewer may see, and a whole state that agrees with it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, ShownCard
from domain.dartmoor.components import WINTER, Effect, Slot
from domain.dartmoor.effects import discards, most_picks
from domain.dartmoor.forest import grown, residents
from domain.dartmoor.state import Forest, Hand, Host, State, Trace
from domain.dartmoor.wording import effect_text, labelled_sentence
from domain.messages import EVERYTHING, Event, Seat, Value, Viewer
from domain.phrases import named, phrase, plural
from domain.shuffle import Shuffle

_TURN, _FULL_HAND = phrase("Draw cards or play a card."), phrase("Play a card, or redraw if stuck.")
_PICK_CAVE, _SECOND_CARD = phrase("Pick a cave."), phrase("Take a second card.")


class Player(Value, frozen=True):
    hand_size: int
    hand: tuple[ShownCard, ...] | None
    """Only for the owner."""
    known: tuple[str, ...]
    """Cards that everyone knows to be in the hand."""
    traces: tuple[Trace, ...]
    """Cards that were known until the player laid a card face down."""
    forest: tuple[Host, ...]
    """Commands name a host by its index here."""
    cave: str | None
    cave_cards: tuple[str, ...]


class Pending(Value, frozen=True, omit_defaults=True):
    """The decision that the seat to act has to make."""

    kind: str
    """`turn`, `second_card`, `pay`, `pick_cave`, or the kind of an effect in the card file."""
    prompt: str
    count: int | None = None
    """Cards to pay or discard, or picks left where they are limited."""
    card: str | None = None
    """With `host` and `slot`: the play that is being paid for."""
    host: int | None = None
    slot: Slot | None = None
    steps: tuple[m.Step, ...] = ()
    """This decision, then what the turn still owes after it."""


class View(Value, frozen=True, omit_defaults=True):
    turn: int
    """0 while the caves are picked."""
    to_act: Seat | None
    pending: Pending | None
    extra_turn: bool
    """Whether the seat to act has earned another turn."""
    players: tuple[Player, ...]
    clearing: tuple[ShownCard, ...]
    discard_pile: tuple[str, ...]
    caves_on_offer: tuple[str, ...]
    deck_size: int
    """With its winter cards."""
    winters: int
    cards_before_winter: int | None
    """How many cards lie on the first winter card, until it is revealed."""
    deck: tuple[str, ...] | None = None
    """Only for a viewer who may see everything, as is `removed`."""
    removed: tuple[str, ...] | None = None


def view(cards: Cards, state: State, viewer: Viewer) -> View:
    # Part-way through the deal's events the winter cards are not in the deck yet.
    before_winter = not state.winters and WINTER in state.deck
    return View(
        turn=state.turn,
        to_act=state.seat,
        pending=_pending(cards, state),
        extra_turn=state.extra_turn,
        players=tuple([_player(cards, state, seat, viewer) for seat in range(len(state.hands))]),
        clearing=tuple([cards.shown[card] for card in state.clearing]),
        discard_pile=state.discard_pile,
        caves_on_offer=state.caves_on_offer,
        deck_size=len(state.deck) - state.top,
        winters=state.winters,
        cards_before_winter=state.deck.index(WINTER) - state.top if before_winter else None,
        deck=state.deck[state.top :] if viewer == EVERYTHING else None,
        removed=state.removed if viewer == EVERYTHING else None,
    )


def _sees_front(source: str | None, seat: Seat, viewer: Viewer) -> bool:
    return source is None or viewer == EVERYTHING or (source == "hand" and viewer == seat)


def _player(cards: Cards, state: State, seat: Seat, viewer: Viewer) -> Player:
    hand = state.hands[seat]
    forest = [
        host
        if _sees_front(host.face_down_from, seat, viewer)
        else Host(None, host.species, None, host.dwellers, host.face_down_from)
        for host in state.forests[seat].hosts
    ]
    return Player(
        hand_size=len(hand.cards),
        hand=tuple([cards.shown[card] for card in hand.cards]) if viewer in (seat, EVERYTHING) else None,
        known=hand.known,
        traces=hand.traces,
        forest=tuple(forest),
        cave=state.caves[seat],
        cave_cards=state.cave_cards[seat],
    )


@lru_cache(maxsize=512)
def _pay_prompt(species: str, cost: int) -> str:
    return plural(
        "Pay {n} card for the {species}.", "Pay {n} cards for the {species}.", cost, species=named(species)
    )


@lru_cache(maxsize=512)
def _effect_prompt(source: str, effect: Effect | None) -> str:
    return labelled_sentence(named(source), effect_text(effect))


def _prompt(cards: Cards, held: int, steps: tuple[m.Step, ...], card: Card | None, slot: Slot | None) -> str:
    if not steps:
        return _FULL_HAND if held == cards.hand_limit else _TURN
    if card:
        face = cards.face(card, slot)
        return _pay_prompt(face.species.name, face.cost)
    step = steps[0]
    if not step.source:
        return _PICK_CAVE if step == m.PICK_CAVE else _SECOND_CARD
    source = cards.caves[step.source] if step.part == "cave" else cards.species[step.source]
    return _effect_prompt(source.name, cards.effect(step))


def _pending(cards: Cards, state: State) -> Pending | None:
    steps, play = state.steps, state.announced
    if state.seat is None:
        return None
    card, slot = (play.card, play.slot) if play else (None, None)
    prompt = str(_prompt(cards, len(state.hands[state.seat].cards), steps, card, slot))
    if not steps:
        return Pending("turn", prompt)
    if play:
        return Pending("pay", prompt, cards.face(play.card, slot).cost, card, play.host, slot, steps)
    step = steps[0]
    if not step.source:
        return Pending(step.kind, prompt, steps=steps)
    effect = cards.effect(step)
    most = most_picks(effect)
    return Pending(step.kind, prompt, discards(effect, ())[0] or (most and most - step.picked), steps=steps)


def worded(cards: Cards, view: View) -> View:
    """The view with a prompt that can be translated."""
    if view.pending is None or view.to_act is None:
        return view
    pending, held = view.pending, view.players[view.to_act].hand_size
    prompt = _prompt(cards, held, pending.steps, pending.card, pending.slot)
    return replace(view, pending=replace(pending, prompt=prompt))


def redact(event: Event, viewer: Viewer) -> Event | None:
    if viewer == EVERYTHING:
        return event
    if type(event) is m.CardDrawn:
        return event if viewer == event.seat else m.CardDrawn(event.seat)
    if type(event) is m.HandDealt:
        return event if viewer == event.seat else m.HandDealt(event.seat, event.count)
    if type(event) is m.MoorLaid and not _sees_front(event.source, event.seat, viewer):
        return m.MoorLaid(event.seat, event.host, event.source)
    return event if isinstance(event, m.EVENTS) else None


def _accounted_for(view: View) -> set[Card | None]:
    seen: set[Card | None] = {*view.discard_pile, *[card.id for card in view.clearing]}
    for player in view.players:
        seen.update(player.known, player.cave_cards, [card.id for card in player.hand or ()])
        seen.update([trace.card for trace in player.traces], [face.card for face in residents(player.forest)])
    return seen


def _guess_player(
    cards: Cards, player: Player, unseen: Iterator[Card], shuffle: Shuffle
) -> tuple[Hand, Forest]:
    fronts: dict[int, Card] = {}
    if player.hand is not None:
        held = [card.id for card in player.hand]
    else:
        held = list(player.known)
        moors = [index for index, host in enumerate(player.forest) if host.face_down_from == "hand"]
        # The latest trace has the fewest moors to be under, so it chooses first.
        for trace in reversed(player.traces):
            free = [index for index in moors if index >= trace.host and index not in fronts]
            place = shuffle.below(len(free) + player.hand_size - len(held))
            if place < len(free):
                fronts[free[place]] = trace.card
            else:
                held.append(trace.card)
        held += [next(unseen) for _ in range(player.hand_size - len(held))]
    hosts = [
        host if host.card else replace(host, card=fronts.get(index) or next(unseen))
        for index, host in enumerate(player.forest)
    ]
    return Hand(tuple(held), player.known, player.traces), replace(
        grown(cards, player.forest), hosts=tuple(hosts)
    )


def _guess_deck(cards: Cards, view: View, unseen: Iterator[Card], shuffle: Shuffle) -> tuple[Card, ...]:
    winters = cards.winter_cards - view.winters
    deck = list(islice(unseen, view.deck_size - winters))
    first_open = 0
    if view.cards_before_winter is not None:
        deck.insert(view.cards_before_winter, WINTER)
        first_open, winters = view.cards_before_winter + 1, winters - 1
    for _ in range(winters):
        deck.insert(first_open + shuffle.below(len(deck) + 1 - first_open), WINTER)
    return tuple(deck)


def guess(cards: Cards, view: View, shuffle: Shuffle) -> State:
    seen = _accounted_for(view)
    unseen = iter(shuffle.shuffled([card for card in cards.faces if card not in seen]))
    players = [_guess_player(cards, player, unseen, shuffle) for player in view.players]
    deck = _guess_deck(cards, view, unseen, shuffle)
    caves = tuple([player.cave for player in view.players])
    pending, announced = view.pending, None
    if pending and pending.card:
        announced = m.PlayAnnounced(view.to_act or 0, pending.card, pending.host, pending.slot)
    return State(
        hands=tuple([hand for hand, _ in players]),
        forests=tuple([forest for _, forest in players]),
        caves=caves,
        cave_cards=tuple([player.cave_cards for player in view.players]),
        deck=deck,
        removed=tuple(unseen),
        clearing=tuple([card.id for card in view.clearing]),
        discard_pile=view.discard_pile,
        caves_on_offer=view.caves_on_offer,
        caves_unused=tuple(sorted(cards.caves.keys() - {*caves, *view.caves_on_offer})),
        winters=view.winters,
        turn=view.turn,
        seat=view.to_act,
        steps=pending.steps if pending else (),
        announced=announced,
        extra_turn=view.extra_turn,
    )
