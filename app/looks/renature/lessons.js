// What a guided game of Renature says at each choice.

import { phrase } from "../../ui/phrases.js";

export const lessons = {
  domino: phrase(
    "Each turn you lay a domino on the blue brook, then plant beside it. Pick one of your three dominoes to see where it fits.",
  ),
  space: phrase(
    "It must cover a start space or touch a domino. Touching animals must match, and the starred joker matches any. Tap a lit space.",
  ),
  discard: phrase(
    "You may always discard a domino, and must if none fits. You then plant nothing. Clouds can buy a joker that makes one fit.",
  ),
  laid: phrase(
    "Tap the domino again to turn it. The green spaces beside it are where you could plant. Pick a plant when it lies well.",
  ),
  plant: phrase(
    "A plant scores 1, and 1 for each plant in its area that is no bigger. Big plants win areas; white neutral ones can spoil another's lead.",
  ),
  confirm: phrase(
    "Nothing is played until you confirm, so undo freely. Plants that you never use cost their value at the end.",
  ),
  enclosing: phrase(
    "This encloses an area. The highest total gets the big number and the next the small one. Tied colours drop out. You take the token.",
  ),
  clouds: phrase(
    "You start with 6 clouds, each worth 1 at the end. Spend them on a new joker, or to take a plant back from the board.",
  ),
  held: phrase(
    "Before the area is scored or clouds are lost, you may spend some. Buying back a plant can break a tie in your favour.",
  ),
  another: phrase(
    "For 3 clouds you take another turn at once. With Draw first, you see your next domino before you decide.",
  ),
  waiting: phrase(
    "The other player is moving. Open areas, under the board, shows who leads where. Tap any piece to read about it.",
  ),
  over: phrase(
    "The open areas are scored, clouds and tokens added, and unused plants taken off. Open a score to see each part.",
  ),
};
