"""The table as text, 100 columns wide."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from domain.dartmoor.cards import Cards, ShownCard
from domain.dartmoor.forest import slots_of
from domain.dartmoor.nouns import SLOT_NAMES, symbol_name
from domain.dartmoor.state import Dweller, Host
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import cave_text, labelled
from domain.phrases import Say, chained, named, phrase, phrase_in, plural

WIDTH = 100
_ARROW = {"whole": " ", "top": "^", "bottom": "v", "left": "<", "right": ">"}
_GLUE = "\N{NO-BREAK SPACE}"


def draw(cards: Cards, view: View, names: Sequence[str], say: Say) -> str:
    lines = wrap(say(_heading(cards, view)), WIDTH)
    if view.to_act is None or view.pending is None:
        lines.append(say(phrase_in("dartmoor", "The game is over.")))
    else:
        due = [phrase_in("dartmoor", "{name} to act.", name=names[view.to_act]), view.pending.prompt]
        due += [phrase("An extra turn follows.")] if view.extra_turn else []
        lines += wrap(say(chained(due)), WIDTH)
    if view.caves_on_offer:
        lines += ["", say(phrase("Caves on offer"))]
        for cave in (cards.caves[id] for id in view.caves_on_offer):
            offer = say(labelled(named(cave.name), cave_text(cave)))
            lines += wrap(offer, WIDTH, initial_indent="  ", subsequent_indent="    ")
    lines += ["", say(plural("Clearing: {n} card", "Clearing: {n} cards", len(view.clearing)))]
    lines += [_card(card, say) for card in view.clearing]
    for seat, player in enumerate(view.players):
        title = f"{'>' if seat == view.to_act else '='} {say(names[seat])}"
        lines += ["", *_player(cards, player, title, say)]
    return "\n".join(lines)


def stage(view: View) -> str:
    """Numbered as in the story, where each pick of a cave is a turn too."""
    if not view.turn:
        return phrase("Picking caves")
    return phrase_in("dartmoor", "Turn {n}", n=view.turn + len(view.players))


def _heading(cards: Cards, view: View) -> str:
    winter = phrase("winter cards {n} of {n_all}", n=view.winters, n_all=cards.winter_cards)
    if (before := view.cards_before_winter) is not None:
        winter = chained([winter, plural("(first after {n} card)", "(first after {n} cards)", before)])
    deck, discarded = (
        phrase("deck {n}", n=view.deck_size),
        phrase("discard pile {n}", n=len(view.discard_pile)),
    )
    return chained([stage(view), deck, winter, discarded], " | ")


def cost_text(cost: int) -> str:
    return phrase_in("dartmoor", "cost {n}", n=cost)


def _card(card: ShownCard, say: Say) -> str:
    faces = (
        f"{_ARROW[it.half]} {say(named(it.name))} [{say(symbol_name(it.symbol))}] {say(cost_text(it.cost))}"
        for it in card.faces
    )
    return f"  {' '.join(face.ljust(45) for face in faces)}".rstrip()


def _flowing(lead: str, items: Iterable[str]) -> list[str]:
    """The items after the lead, with lines broken only between items."""
    text = ", ".join(item.replace(" ", _GLUE) for item in items)
    lines = wrap(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines] or [lead.rstrip()]


def _face(cards: Cards, face: Host | Dweller, say: Say) -> str:
    name = say(named(cards.species[face.species].name))
    if face.symbol:
        return name if face.symbol == face.species else f"{name} [{say(symbol_name(face.symbol))}]"
    return f"{name} ({say(cards.title(face.card))})" if face.card else name


def _player(cards: Cards, player: Player, title: str, say: Say) -> Iterator[str]:
    hand, cave = plural("{n} card in hand", "{n} cards in hand", player.hand_size), phrase("no cave yet")
    if player.cave:
        name = named(cards.caves[player.cave].name)
        cave = plural("{cave} with {n} card", "{cave} with {n} cards", len(player.cave_cards), cave=name)
    yield f"{title} | {say(hand)} | {say(cave)} ".ljust(WIDTH, "=")
    if player.hand is not None:
        yield from (_card(card, say) for card in player.hand)
    else:
        for label, some in known_cards(player):
            if some:
                yield from _flowing(f"  {say(labelled(label, ''))}", (say(cards.title(it)) for it in some))
    yield "  " + say(phrase("Forest") if player.forest else phrase("No forest yet"))
    for index, host in enumerate(player.forest, 1):
        dwellers = [
            say(labelled(SLOT_NAMES[slot], _face(cards, dweller, say)))
            for slot in slots_of(cards, host)
            for dweller in host.dwellers
            if dweller.slot == slot
        ]
        yield from _flowing(f"  {index:>3} {_face(cards, host, say):<28} ", dwellers)


def known_cards(player: Player) -> list[tuple[str, Sequence[str]]]:
    """What everyone knows of a hand, under its headings."""
    traced = [trace.card for trace in player.traces]
    return [(phrase("Known in hand"), player.known), (phrase("In hand or face down"), traced)]
