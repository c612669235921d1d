// Marks that the review puts on a board.

import { h } from "../ui/dom.js";

/** Rings in red what the move on show changed, and pins the words to the board. */
export function markMove(board, words) {
  board.querySelector(".board-window").classList.add("costly");
  board.querySelector(".board-verdict")?.remove();
  board.prepend(h("p.board-verdict", words));
}
