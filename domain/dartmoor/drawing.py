"""The table as text, 100 columns wide."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from domain.dartmoor.cards import Cards, ShownCard
from domain.dartmoor.forest import slots_of
from domain.dartmoor.state import Dweller, Host
from domain.dartmoor.view import Player, View
from domain.dartmoor.wording import cave_text, spoken
from domain.words import counted

WIDTH = 100
_ARROW = {"whole": " ", "top": "^", "bottom": "v", "left": "<", "right": ">"}
_SLOT = {"top1": "top left", "top2": "top right", "bottom1": "bottom left", "bottom2": "bottom right"}
_GLUE = "\N{NO-BREAK SPACE}"


def draw(cards: Cards, view: View, names: Sequence[str]) -> str:
    winter = "" if view.cards_before_winter is None else f" (first after {view.cards_before_winter} cards)"
    lines = [
        f"{f'Turn {view.turn}' if view.turn else 'Picking caves'} | deck {view.deck_size} | "
        f"winter cards {view.winters} of {cards.winter_cards}{winter} | discard pile {len(view.discard_pile)}"
    ]
    if view.to_act is None or view.pending is None:
        lines.append("The game is over.")
    else:
        extra = " An extra turn follows." if view.extra_turn else ""
        lines += wrap(f"{names[view.to_act]} to act. {view.pending.prompt}{extra}", WIDTH)
    if view.caves_on_offer:
        lines += ["", "Caves on offer"]
        lines += [
            f"  {cards.caves[cave].name}: {cave_text(cards.caves[cave])}" for cave in view.caves_on_offer
        ]
    lines += ["", f"Clearing: {counted(len(view.clearing), 'card')}", *map(_card, view.clearing)]
    for seat, player in enumerate(view.players):
        lines += ["", *_player(cards, player, f"{'>' if seat == view.to_act else '='} {names[seat]}")]
    return "\n".join(lines)


def _card(card: ShownCard) -> str:
    faces = (
        f"{_ARROW[face.half]} {face.name} [{spoken(face.symbol)}] cost {face.cost}".ljust(45)
        for face in card.faces
    )
    return f"  {' '.join(faces)}".rstrip()


def _flowing(lead: str, items: Iterable[str]) -> list[str]:
    """The items after the lead, with lines broken only between items."""
    text = ", ".join(item.replace(" ", _GLUE) for item in items)
    lines = wrap(text, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines] or [lead.rstrip()]


def _face(cards: Cards, face: Host | Dweller) -> str:
    detail = (
        f" [{spoken(face.symbol)}]" if face.symbol else f" ({cards.title(face.card)})" if face.card else ""
    )
    name = cards.species[face.species].name
    return name if face.symbol == face.species else name + detail


def _player(cards: Cards, player: Player, title: str) -> Iterator[str]:
    cave = "no cave yet"
    if player.cave:
        cave = f"{cards.caves[player.cave].name} with {counted(len(player.cave_cards), 'card')}"
    yield f"{title} | {counted(player.hand_size, 'card')} in hand | {cave} ".ljust(WIDTH, "=")
    if player.hand is not None:
        yield from map(_card, player.hand)
    else:
        if player.known:
            yield from _flowing("  Known in hand: ", map(cards.title, player.known))
        if player.traces:
            yield from _flowing("  In hand or face down: ", (cards.title(t.card) for t in player.traces))
    yield "  Forest" if player.forest else "  No forest yet"
    for index, host in enumerate(player.forest, 1):
        dwellers = [
            f"{_SLOT.get(slot, slot)}: {_face(cards, dweller)}"
            for slot in slots_of(cards, host)
            for dweller in host.dwellers
            if dweller.slot == slot
        ]
        yield from _flowing(f"  {index:>3} {_face(cards, host):<28} ", dwellers)
