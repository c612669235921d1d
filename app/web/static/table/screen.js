// The game screen: the board, the dock with whatever is to be done now, the scores and the panels.

import { get } from "../api/api.js";
import { outgoing } from "../api/outbox.js";
import { revealShare } from "../api/shares.js";
import { me } from "../browser/identity.js";
import { dropPass, pass } from "../browser/pass.js";
import { keepPositions } from "../device/positions.js";
import { boardFor } from "../games/board.js";
import { downloadEvidence, evidenceOf } from "../keys/receipts.js";
import { canSign } from "../keys/signing.js";
import { tags } from "../seating/games.js";
import { h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { tabs } from "../ui/tabs.js";
import { report } from "../ui/toasts.js";
import { actions } from "./actions.js";
import { chat } from "./chat.js";
import { dock } from "./dock.js";
import { ending } from "./ending.js";
import { notes } from "./notes.js";
import { opening, readRules } from "./opening.js";
import { proof } from "./proof.js";
import { recap } from "./recap.js";
import { rematching } from "./rematch.js";
import { review } from "./review.js";
import { scores } from "./scores.js";
import { scrubber } from "./scrubber.js";
import { share } from "./sharing.js";
import { story } from "./story.js";
import { Table } from "./table.js";
import { turn } from "./turn.js";
import { EXPIRED, visitorNote } from "./visiting.js";
import { invitation } from "./waiting.js";
import { why } from "./why.js";

function watchSize(node, changed, signal) {
  const watcher = new ResizeObserver(changed);
  watcher.observe(node);
  signal.addEventListener("abort", () => watcher.disconnect());
}

/** On a phone the dock and the scores lie over the page, which has to know their heights. */
function publishHeight(name, node, signal) {
  const { style } = document.documentElement;
  watchSize(node, () => style.setProperty(name, `${node.offsetHeight}px`), signal);
  signal.addEventListener("abort", () => style.removeProperty(name));
}

/** After a rest, as browsers limit how often a page may change its address. */
function keepAddress(/** @type {Table} */ table) {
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

const signIn = (id, look) =>
  h(`a.button${look}`, { href: `#/sign-in?next=/games/${id}` }, phrase("Your game? Sign in"));

function about(/** @type {Table} */ table) {
  const { game } = table.position;
  const link = (href, label, more) => h("a.button.quiet", { href, ...more }, label);
  return [
    game.status !== "waiting" && tags(game),
    game.league && link(`#/leagues/${game.league}`, phrase("The league")),
    game.parent && link(`#/games/${game.parent.game}?at=${game.parent.version}`, phrase("The original")),
    link(`#/rules/${game.ruleset}`, phraseIn("short link", "How to play"), { target: "_blank" }),
    table.dealtAt && button(phraseIn("verb", "Share"), () => share(table), ".quiet"),
  ];
}

function layOut(/** @type {Table} */ table, pointing, invite) {
  const { game, rules, signal } = table;
  const headline = h("h2#standing", { tabindex: -1, "aria-live": "polite" });
  const [moving, scrubbing, told] = [turn(table, pointing, headline), scrubber(table), story(table)];
  const [facts, more] = [h("div.about"), h("div.row.actions#actions")];
  const panels = tabs(phrase("About this game"), [
    told,
    chat(table),
    notes(table),
    why(table),
    review(table, moving.board),
    { id: "proof", ...proof(table) },
  ]);
  const rematch = rematching(table);
  const result = ending(table, rematch.buttons, panels.open);
  const totals = scores(table, moving.board);
  const docked = dock(table, { headline, moving, scrubbing, result, rematch, panels, invite });
  const title = h("h1", h("bdi", game.title || rules.title), game.title && h("small", ` ${rules.title}`));
  const stranger = !me() && !invite && !game.imported && h("p#stranger", signIn(game.id, ".quiet"));
  const root = h(
    "div.table#game",
    h("header", title, facts),
    h("div.stage", stranger || visitorNote(game), result.node, recap(table), moving.board),
    h("div.side", docked.node, totals.node, scrubbing.viewpoint, more, panels.node, told.spoken),
  );

  function lookBack() {
    table.addEventListener("drawn", () => scrubbing.slider.focus(), { once: true });
    table.look({ at: table.game.version - 1 });
  }

  table.on("drawn", ({ game, version }) => {
    const held = docked.node.contains(document.activeElement) || more.contains(document.activeElement);
    redraw(facts, about(table));
    docked.show();
    redraw(more, actions(table, lookBack));
    // A button that has done its work and gone leaves the focus on its bare parent.
    if (held && document.activeElement.matches("div, span")) headline.focus({ preventScroll: true });
    Object.assign(root.dataset, { version, status: game.status });
    root.classList.toggle("undealt", !table.dealtAt);
    moving.show();
    totals.show();
    panels.show();
    revealShare(game).catch(report);
  });

  addEventListener("settled", () => revealShare(table.game).catch(report), { signal });

  // A command that has to wait is shown in the dock, where it can be cancelled, and a dialog would hide that.
  const uncover = () =>
    outgoing(game.id)?.delayed &&
    /** @type {HTMLDialogElement} */ (document.querySelector("dialog:has([aria-busy=true])"))?.close();
  addEventListener("outbox", uncover, { signal });
  publishHeight("--dock", docked.node, signal);
  publishHeight("--bar", totals.node, signal);
  // The picture is laid out for the room that it has.
  watchSize(moving.board, () => table.position && table.refresh().catch(report), signal);
  keepAddress(table);
  return root;
}

const closed = (title, words, way) =>
  h(
    "section.page.narrow.empty",
    h("h1", title),
    h("p", words),
    h("div.row", way, h("a.button", { href: "#/" }, phrase("Go to the start"))),
  );

/** For a game that this browser has played in, and can no longer see. */
function gone(id) {
  const save = () => downloadEvidence(`${id}.evidence.json`, id);
  return closed(
    phrase("The game is out of your sight"),
    phrase(
      "The game was deleted, or lost in a restore from a backup, or it is private and you are no longer at this table.",
    ),
    evidenceOf(id).receipts.length > 0 && button(phrase("Download the receipts and other evidence"), save),
  );
}

function refused(id, { title, message, status }) {
  if (status !== 404) {
    return closed(
      phrase("This invite no longer works"),
      message,
      h("a.button", { href: `#/games/${id}` }, phrase("Look at the game")),
    );
  }
  if (me() && evidenceOf(id).receipts.length) return gone(id);
  const words = phrase(
    "The link is wrong, the game was deleted, or it is private and this browser is not one of its players.",
  );
  return closed(title, words, !me() && signIn(id, ".primary"));
}

export async function screen({ parts: [id], query, signal }) {
  if (pass && !me()) {
    // Only when the player goes on, so that drawing the screen again still says why.
    addEventListener("pagehide", dropPass);
    return closed(phrase("This link has expired"), EXPIRED, signIn(id, ".primary"));
  }
  const invite = query.get("invite");
  const early = opening(id, query, signal);
  let game;
  try {
    game = await early.game;
  } catch (error) {
    if (error.status === 404 || (invite && error.status < 500)) return refused(id, error);
    throw error;
  }
  const outsider = invite && game.seat === null && !game.host;
  const substitute = game.status === "playing" && game.seats.some(({ offered }) => offered);
  if (outsider && (game.settings.visibility === "private" || substitute)) return invitation(game, invite);

  // Nobody is the referee of a game that they play in.
  const [rules, account] = await Promise.all([
    early.rules ?? readRules(id, signal),
    game.seat === null && me() ? get("/v1/me", {}, signal) : null,
  ]);
  const [pointing, signs] = await Promise.all([boardFor(rules), canSign()]);
  const at = Math.max(0, parseInt(query.get("at"), 10)) || null;
  const table = new Table({
    game,
    rules,
    referee: account?.referee,
    signs,
    at,
    seat: query.get("seat"),
    signal,
    opening: early,
  });
  keepPositions(table);
  const root = layOut(table, pointing, invite);
  function lost(error) {
    if (error.status !== 404) return report(error);
    root.replaceWith(gone(id));
  }
  const begin = () => table.follow().catch(lost);
  // A game's script measures the picture, so it is drawn only once the screen is in the document.
  addEventListener("screenshown", begin, { once: true, signal });
  return root;
}
