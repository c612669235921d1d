// The menu, the tab's title, and the count of games that wait for the player.

import { call, get, pause, poll } from "./api.js";
import { h, redraw } from "./dom.js";
import { become, me, onIdentity, refusedPlayer } from "./identity.js";

let [waiting, referee, watching] = [0, false, null];

function show() {
  const here = location.hash.split("?")[0] || "#/";
  const link = (href, label, pattern, more) =>
    h("a", { href, "data-key": href, "aria-current": pattern.test(here) ? "page" : null }, label, more);
  const count = waiting > 0 && h("span.count", waiting, h("span.unseen", " waiting for you"));
  redraw(
    document.getElementById("menu"),
    link("#/", "Play", /^#\/(new)?$/),
    link("#/games", "My games", /^#\/games$/, count),
    link("#/lobby", "Lobby", /^#\/lobby/),
    link("#/leagues", "Leagues", /^#\/leagues/),
    link("#/leaderboards", "Standings", /^#\/(leaderboards|statistics|players)/),
    link("#/rules", "Rules", /^#\/rules/),
    referee && link("#/disputes", "Disputes", /^#\/disputes/),
  );
  redraw(document.getElementById("who"), h("bdi", me()?.name ?? "Settings"));
  const heading = document.querySelector("main h1:not(.motto)")?.textContent;
  document.title = `${waiting ? `(${waiting}) ` : ""}${heading ? `${heading} · ` : ""}Turnbook`;
}

/** Sends "gamesnews" to the window whenever one of the player's games changes. */
async function watch(signal) {
  ({ referee } = await get("/v1/me", {}, signal));
  let { cursor } = await get("/v1/me/events", {}, signal);
  for (let news = false; ; news = true) {
    waiting = (await get("/v1/me/inbox", { limit: 99 }, signal)).games.length;
    show();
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
  [waiting, referee] = [0, false];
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
