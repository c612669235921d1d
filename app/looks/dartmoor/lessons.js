// What a guided game of Dartmoor says at each choice. Most are named after `view.pending.kind`.

import { phrase } from "../../ui/phrases.js";

export const lessons = {
  pick_cave: phrase(
    "You grow a forest for points until the third winter card comes. First tap a cave for a head start. Any will do.",
  ),
  plain_cave: phrase(
    "You grow a forest for points until the third winter card comes. First tap a cave. The one that just gives points is simplest.",
  ),
  moor_cave: phrase(
    "A universal moor is a card laid face down. It scores nothing itself, but is a moor with two slots above and two below.",
  ),
  universal_moor: phrase(
    "A face-down card in your forest is a universal moor: no points, but two slots above and two below. Play one card, or draw two.",
  ),
  lay_moor: phrase(
    "You may lay a card face down as a universal moor. It scores nothing itself, but has two slots above and two below.",
  ),
  discard: phrase(
    "Tap the cards to give up. They go to the clearing, where anyone may take them. Keep a tree: you need one first.",
  ),
  first: phrase(
    "Play one card, or draw two. Animals and plants need a home, so begin with a tree, shrub or moor. The corner number is the cost.",
  ),
  turn: phrase(
    "Play one card, or draw two. On a split card, tap the half that you want. The star tells how it scores. Dim halves cannot be played now.",
  ),
  draw: phrase(
    "You draw two cards, one at a time, from the deck or the face-up clearing. Cards are your money too, and a hand holds ten.",
  ),
  second_card: phrase("Now take your second card. You may pick the other source this time."),
  slot: phrase(
    "A half goes on its own side of a tree or moor: top, bottom, left or right. The other half no longer counts. Tap a lit slot.",
  ),
  pay: phrase(
    "Pay by tapping other cards of your hand. They go to the clearing, where others can take them. Back lets you choose another play.",
  ),
  bonus: phrase(
    "Pay only with cards that share this card's tree symbol, and you get its bonus too. Those cards are marked.",
  ),
  paid: phrase(
    "You see what the card scores now. Many cards grow as you add the kinds that they count. Confirm to play it.",
  ),
  free: phrase("This play costs nothing. You see what it scores now. Confirm to play it."),
  effect: phrase("A card's effect or bonus offers you a pick. Tap a lit card to use it, or say No, thanks."),
  redraw: phrase(
    "With ten cards and no play you are stuck. Swap two cards for new ones, and that is your turn.",
  ),
  waiting: phrase("The other player is moving. Tap any card to open it large, with what it scores now."),
  over: phrase(
    "The third winter has come. Every card in your forest scores by its star, and each in your cave 1. Open a score to see how.",
  ),
};
