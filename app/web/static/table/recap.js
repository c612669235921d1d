// For a player who comes back to a game: what was played since their last move, told and then shown.
// A board that is too large to see at once (`data-sprawling`) has it kept up to date as the others move.

/** @import { Table } from "./table.js" */

import { pause } from "../api/api.js";
import { likenessOf } from "../games/shapes.js";
import { h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { inWords, joined } from "../ui/words.js";

const BEAT = 1400;

export function recap(/** @type {Table} */ table) {
  const node = h("section.matter#recap", { hidden: true, "aria-label": phrase("What the others did") });
  let from = null;

  const missed = () => table.story.slice(from).filter(({ move, undone }) => move && !undone);

  /** Stops as soon as the player looks elsewhere. */
  async function replay() {
    for (const at of [
      from,
      ...missed()
        .map(({ version }) => version)
        .slice(0, -1),
    ]) {
      table.look({ at });
      await pause(BEAT, table.signal);
      if (table.at !== at || table.signal.aborted) return;
    }
    table.look({ at: null });
  }

  function tell({ game, live, since }, placed) {
    from = since;
    const told = live && game.seat !== null && !game.result ? missed() : [];
    const text = inWords(joined(told).flatMap(({ sentences }) => sentences));
    const lead = since > table.dealtAt ? phrase("Since your last move:") : phrase("So far:");
    node.hidden = !told.length;
    redraw(
      node,
      placed && likenessOf(placed),
      h("p", { tabindex: 0 }, h("b", lead), " ", text),
      button(phrase("Show me"), replay),
    );
  }

  table.on("drawn", ({ game, live, since }) => {
    if (from === null) tell(table.position);
    else if (game.result || (live && since !== from)) node.hidden = true;
  });
  table.on("pictured", (board) => {
    if (!table.position.live || !board.querySelector("[data-sprawling]")) return;
    tell(table.position, board.querySelector(".highlight[data-large]"));
  });
  return node;
}
