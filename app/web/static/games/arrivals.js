// Shows and names the pieces that have come into the player's hand. The picture names each in `data-held`.

import { h } from "../ui/dom.js";
import { allOf, phrase, phraseIn } from "../ui/phrases.js";
import { boxOf, likenessOf, tag } from "./shapes.js";

const idOf = (piece) => piece.dataset.piece;

/** They stay new until the player's next move. `memory` lasts from one picture to the next. */
export function arrivals({ board, game, position }, picture, memory) {
  const own = position.live && game.seat !== null && !game.result && position.since;
  const held = own ? [...picture.querySelectorAll("[data-held]")] : [];
  if (own) {
    const ids = held.map(idOf);
    const come = memory.held ? ids.filter((id) => !memory.held.includes(id)) : [];
    memory.fresh = memory.since === position.since ? [...memory.fresh, ...come] : come;
    [memory.held, memory.since] = [position.since > 1 && ids, position.since];
  }
  const fresh = held.filter((piece) => memory.fresh.includes(idOf(piece)));

  function show(shown) {
    if (!fresh.length) return;
    const words = phrase("New in your hand: {cards}.", {
      cards: allOf(fresh.map((piece) => piece.dataset.held)),
    });
    const hand = shown.querySelector(".board-pinned");
    const node = h("p.board-arrivals", { role: "status" }, !hand && fresh.map(likenessOf), words);
    for (const piece of fresh) {
      const { x, y, width, height } = boxOf(piece);
      piece.append(tag(x + width / 2, y + height - 12, phraseIn("in a hand", "new"), "fresh"));
    }
    if (!hand) return board.prepend(node);
    hand.before(node);
    hand.scrollLeft += Math.max(
      0,
      fresh.at(-1).getBoundingClientRect().right + 5 - hand.getBoundingClientRect().right,
    );
  }
  return { show };
}
