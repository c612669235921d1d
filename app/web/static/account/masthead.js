// The menu, the tab's title, and the count of games that wait for the player.

import { call, get, pause, poll } from "../api/api.js";
import { readGame } from "../api/games.js";
import { revealShare } from "../api/shares.js";
import { become, me, onIdentity, refusedPlayer } from "../browser/identity.js";
import { recall } from "../browser/storage.js";
import { challenged } from "../seating/games.js";
import { every, h, redraw } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { timeZone } from "./time-zone.js";

const MOST_COUNTED = 99;
const REPORTS_RENEWAL = 60_000;
let [inbox, disputes, reports, watching] = [[], 0, 0, null];
/** @type {Partial<Api.Reply<"GET", "/v1/me">>} */
let account = {};

/** The games that wait for the player, the most urgent first. "inboxnews" on the window tells of a change. */
export const waitingGames = () => inbox;

const capped = (number) => (number > MOST_COUNTED ? `${MOST_COUNTED}+` : number);

export function countReports(number) {
  reports = number;
  show();
}

/** A report is no news of any game, so an operator's page asks now and then. */
function followReports(signal) {
  const renew = () =>
    get("/v1/moderation", { limit: MOST_COUNTED + 1 }, signal).then(
      (reply) => countReports(reply.reports.length),
      () => {},
    );
  every(REPORTS_RENEWAL, () => navigator.onLine && renew(), signal);
  renew();
}

function show() {
  const waiting = inbox.length;
  const here = location.hash.split("?")[0] || "#/";
  const link = (href, label, pattern, more) =>
    h("a", { href, "data-key": href, "aria-current": pattern.test(here) ? "page" : null }, label, more);
  const count = (number) =>
    number > 0 &&
    h("span.count", capped(number), h("span.unseen", " ", phraseIn("after a count", "waiting for you")));
  redraw(
    document.getElementById("menu"),
    link("#/", phraseIn("menu", "Play"), /^#\/(new)?$/),
    link("#/games", phraseIn("menu", "My games"), /^#\/games$/, count(waiting)),
    link("#/lobby", phrase("Lobby"), /^#\/lobby/),
    link("#/leaderboards", phraseIn("menu", "Standings"), /^#\/(leaderboards|statistics|leagues)/),
    link("#/players", phrase("Players"), /^#\/players/),
    link("#/rules", phrase("Rules"), /^#\/rules/),
    account.referee && link("#/disputes", phrase("Disputes"), /^#\/disputes/, count(disputes)),
    account.operator && link("#/operator", phrase("Operator"), /^#\/operator/, count(reports)),
  );
  redraw(document.getElementById("who"), h("bdi", me()?.name ?? phrase("Settings")));
  document.getElementById("suspended").hidden = !account.suspended_for;
  const heading = document.querySelector("main h1:not(.motto)")?.textContent;
  document.title = `${waiting ? `(${capped(waiting)}) ` : ""}${heading ? `${heading} · ` : ""}Turnbook`;
}

/** Sends "gamesnews" to the window whenever one of the player's games changes. */
async function watch(signal) {
  account = await get("/v1/me", {}, signal);
  // Renamed on another device, or by the operator. This starts the watch afresh.
  if (account.name !== me().name) return become({ ...me(), name: account.name }, "named");
  timeZone(account);
  if (account.operator) followReports(signal);
  let { cursor } = await get("/v1/me/events", {}, signal);
  for (let news = false; ; news = true) {
    const [due, unstarted, disputed] = await Promise.all([
      get("/v1/me/inbox", { limit: MOST_COUNTED + 1 }, signal),
      get("/v1/me/games", { status: "waiting", limit: MOST_COUNTED + 1 }, signal),
      account.referee && get("/v1/disputes", { limit: MOST_COUNTED + 1 }, signal),
    ]);
    disputes = disputed?.games?.length;
    inbox = [...due.games.filter((game) => !challenged(game)), ...unstarted.games.filter(challenged)];
    show();
    dispatchEvent(new Event("inboxnews"));
    for (const { id, waiting_for: what, version } of inbox) {
      // Reading a game that had ended, and that a restore has reopened, closes it.
      const reopened = version < recall(`end.${id}`)?.public.version;
      if (what === "share" || reopened) readGame(id, {}, signal).then(revealShare).catch(report);
    }
    if (news) dispatchEvent(new Event("gamesnews"));
    // A bot's turn is many small changes, and one count will do for them all.
    await pause(1000, signal);
    for (let feed = null; !feed?.games.length; cursor = feed?.cursor ?? cursor) {
      feed = await poll("/v1/me/events", { after: cursor }, signal);
    }
  }
}

function restart() {
  watching?.abort();
  const { signal } = (watching = new AbortController());
  [inbox, disputes, reports, account] = [[], 0, 0, {}];
  show();
  if (me()) watch(signal).catch(() => pause(30_000, signal).then(() => signal.aborted || restart()));
}

async function tryRefusedAgain({ token }) {
  await call("GET", "/v1/me", { token });
  if (refusedPlayer()?.token === token) become({ ...refusedPlayer(), refused: undefined });
}

export function startMasthead() {
  addEventListener("screenshown", show);
  onIdentity(restart);
  restart();
  if (refusedPlayer()) tryRefusedAgain(refusedPlayer()).catch(() => {});
}
