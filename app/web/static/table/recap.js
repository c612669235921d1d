// For a player who comes back to a game: what was played since their last move, told and then shown.

/** @import { Table } from "./table.js" */

import { pause } from "../api/api.js";
import { h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { inWords } from "../ui/words.js";

const BEAT = 1400;

export function recap(/** @type {Table} */ table) {
  const node = h("section.matter#recap", { hidden: true, "aria-label": "Since your last move" });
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

  table.on("drawn", ({ game, live, since }) => {
    if (from === null) {
      from = since;
      const told = live && game.seat !== null && !game.result ? missed() : [];
      const text = inWords(told.flatMap(({ sentences }) => sentences));
      node.hidden = !told.length;
      redraw(
        node,
        h("p", { tabindex: 0 }, h("b", "Since your last move: "), text),
        button("Show me", replay),
      );
    } else if (game.result || (live && since !== from)) node.hidden = true;
  });
  return node;
}
