// The game screen: the board, the dock with whatever is to be done now, the scores and the panels.

import { get } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { myTurn, standing, tags } from "../lib/games.js";
import { me } from "../lib/identity.js";
import { report } from "../lib/toasts.js";
import { scores } from "./scores.js";
import { story } from "./story.js";
import { Table } from "./table.js";
import { pointingFor, turn } from "./turn.js";

/** On a phone the dock lies over the foot of the page, which has to leave room for it. */
function leaveRoomFor(dock, signal) {
  const { style } = document.documentElement;
  const watcher = new ResizeObserver(() => style.setProperty("--dock", `${dock.offsetHeight}px`));
  watcher.observe(dock);
  signal.addEventListener("abort", () => (watcher.disconnect(), style.removeProperty("--dock")));
}

export async function screen({ parts: [id], query, signal }) {
  const read = (path) => get(path, {}, signal);
  const game = await read(`/v1/games/${id}`);
  const [rules, pointing, { referee }] = await Promise.all([
    read(`/v1/games/${id}/ruleset`),
    pointingFor(game.ruleset),
    me() ? read("/v1/me") : {},
  ]);
  const at = Math.max(0, parseInt(query.get("at"))) || null;
  const table = new Table({ game, rules, referee, at, seat: query.get("seat"), signal });
  const headline = h("h2#standing", { tabindex: -1, "aria-live": "polite" });
  const moving = turn(table, pointing, headline);
  const dock = h("section.card.dock#dock", { "aria-label": "What to do now" }, h("div.headline", headline), moving.node);
  const told = story(table);
  const about = h("div.about");
  const root = h(
    "div.table#game",
    h("header", h("h1", rules.title), about),
    moving.board,
    h("div.side", dock, scores(table, moving.board), h("section.card", told.node), told.spoken),
  );

  function show() {
    const { game, version, live } = table.position;
    redraw(about, tags(game));
    redraw(headline, standing(game));
    dock.classList.toggle("mine", live && myTurn(game));
    moving.show();
    Object.assign(root.dataset, { version, status: game.status });
  }

  // The pointing modules measure the picture, so it is drawn only once the screen is in the document.
  addEventListener(
    "screenshown",
    () => {
      table.on("drawn", show);
      leaveRoomFor(dock, signal);
      table
        .refresh()
        .then(() => table.follow())
        .catch(report);
    },
    { once: true, signal },
  );
  return root;
}
