// The game screen: the board, the dock with whatever is to be done now, the scores and the panels.

import { boardFor } from "../games/board.js";
import { get } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { h, redraw } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { myTurn, standing, tags } from "../lib/games.js";
import { me } from "../lib/identity.js";
import { tabs } from "../lib/tabs.js";
import { report } from "../lib/toasts.js";
import { moment, timeLeft } from "../lib/words.js";
import { actions, rematch } from "./actions.js";
import { chat } from "./chat.js";
import { matters } from "./matters.js";
import { notes } from "./notes.js";
import { proof } from "./proof.js";
import { review } from "./review.js";
import { scores } from "./scores.js";
import { scrubber } from "./scrubber.js";
import { story } from "./story.js";
import { Table } from "./table.js";
import { turn } from "./turn.js";
import { invitation, waiting } from "./waiting.js";

/** On a phone the dock lies over the foot of the page, which has to leave room for it. */
function leaveRoomFor(dock, signal) {
  const { style } = document.documentElement;
  const watcher = new ResizeObserver(() => style.setProperty("--dock", `${dock.offsetHeight}px`));
  watcher.observe(dock);
  signal.addEventListener("abort", () => (watcher.disconnect(), style.removeProperty("--dock")));
}

function deadline(table) {
  const node = h("span#deadline", { role: "timer" });
  function tick() {
    const { deadline, settings } = table.position?.game ?? {};
    node.hidden = !deadline;
    if (!deadline) return;
    Object.assign(node, { textContent: timeLeft(deadline), title: moment(deadline) });
    node.classList.toggle("near", deadline - now() < 1000 * settings.clock.reminder_seconds);
  }
  const timer = setInterval(tick, 1000);
  table.signal.addEventListener("abort", () => clearInterval(timer));
  table.on("drawn", tick);
  return node;
}

/** After a rest, as browsers limit how often a page may change its address. */
function keepAddress(table) {
  let timer = null;
  table.on("looking", () => {
    clearTimeout(timer);
    const here = location.hash;
    timer = setTimeout(
      () => location.hash === here && history.replaceState(null, "", `#${table.link()}`),
      200,
    );
  });
}

function about({ ruleset, parent, ...game }) {
  return [
    tags(game),
    parent && h("a", { href: `#/games/${parent.game}?at=${parent.version}` }, "The original"),
    h("a", { href: `#/rules/${ruleset}`, target: "_blank" }, "How to play"),
  ];
}

function layOut(table, pointing, invite) {
  const headline = h("h2#standing", { tabindex: -1, "aria-live": "polite" });
  const [moving, scrubbing, told] = [turn(table, pointing, headline), scrubber(table), story(table)];
  const [facts, next, pending, more] = [
    h("div.about"),
    h("span"),
    h("div.stack.tight"),
    h("div.row.actions#actions"),
  ];
  const panels = tabs("About this game", [told, chat(table), notes(table), review(table), proof(table)]);
  const dock = h(
    "section.card.dock#dock",
    { "aria-label": "What to do now" },
    h("div.headline", headline, deadline(table), next),
    pending,
    moving.node,
    scrubbing.node,
  );
  const root = h(
    "div.table#game",
    h("header", h("h1", table.rules.title), facts),
    moving.board,
    h("div.side", dock, scrubbing.viewpoint, more, scores(table, moving.board), panels.node, told.spoken),
  );

  function lookBack() {
    table.addEventListener("drawn", () => scrubbing.slider.focus(), { once: true });
    table.look({ at: table.game.version - 1 });
  }

  function comeBack() {
    headline.focus({ preventScroll: true });
    table.look({ at: null });
  }

  table.on("drawn", ({ game, version, live }) => {
    const past = version < game.version;
    const again = game.result && game.seat !== null && table.dealtAt && !game.dispute;
    const held = dock.contains(document.activeElement) || more.contains(document.activeElement);
    redraw(facts, about(game));
    redraw(headline, past ? `Version ${version} of ${game.version}` : standing(game));
    redraw(
      next,
      past && !table.over && button(myTurn(game) ? "Your turn" : "Back to now", comeBack, ".quiet#now"),
      again && button("Rematch", () => rematch(table), ".quiet"),
    );
    redraw(pending, waiting(table, invite), matters(table));
    redraw(more, actions(table, lookBack));
    dock.classList.toggle("mine", live && myTurn(game));
    // A button that has done its work and gone leaves the focus on its bare parent.
    if (held && document.activeElement.matches("div, span")) headline.focus({ preventScroll: true });
    moving.show();
    panels.show();
    Object.assign(root.dataset, { version, status: game.status });
  });
  leaveRoomFor(dock, table.signal);
  keepAddress(table);
  return root;
}

export async function screen({ parts: [id], query, signal }) {
  const read = (path) => get(path, {}, signal);
  const invite = query.get("invite");
  const game = await read(`/v1/games/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
    if (invite) return null;
    error.message =
      "Either the link is wrong, or the game is private and this browser is not one of its players.";
    throw error;
  });
  if (!game) return invitation(id, invite);
  const [rules, { referee }] = await Promise.all([read(`/v1/games/${id}/ruleset`), me() ? read("/v1/me") : {}]);
  const pointing = await boardFor(rules);
  const at = Math.max(0, parseInt(query.get("at"))) || null;
  const table = new Table({ game, rules, referee, at, seat: query.get("seat"), signal });
  const begin = () => table.follow().catch(report);
  // The pointing modules measure the picture, so it is drawn only once the screen is in the document.
  addEventListener("screenshown", begin, { once: true, signal });
  return layOut(table, pointing, invite);
}
