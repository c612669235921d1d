// Shows the screen that the address names.

import { resumeReplacing } from "./account/devices.js";
import { startMasthead } from "./account/masthead.js";
import { startDrafts } from "./api/drafts.js";
import { startOutbox } from "./api/outbox.js";
import { onIdentity } from "./browser/identity.js";
import { settlePass } from "./browser/pass.js";
import { startInstalling } from "./device/installing.js";
import { reloadIfOtherLanguage, screenBegins, showLanguageSwitch, startLanguage } from "./device/language.js";
import { lastPositions, startPositions } from "./device/positions.js";
import { startPush } from "./device/push.js";
import { lookForUpgrade, reloadIfOutdated, startUpgrades } from "./device/upgrades.js";
import * as table from "./table/screen.js";
import { h } from "./ui/dom.js";
import { phrase } from "./ui/phrases.js";
import { startTaps, tapEnded } from "./ui/taps.js";
import { report } from "./ui/toasts.js";

// A screen's module exports `screen({ parts, query, signal })`, which gives its node. `signal` ends with it.
/** @type {[RegExp, () => Promise<{ screen: (asked: Untyped) => Untyped }>][]} */
const SCREENS = [
  [/^\/$/, () => import("./screens/home.js")],
  [/^\/new$/, () => import("./screens/create.js")],
  [/^\/games$/, () => import("./screens/my-games.js")],
  // Most visits follow a link to a game, so its screen comes with the page.
  [/^\/games\/(\w+)$/, async () => table],
  [/^\/lobby$/, () => import("./screens/lobby.js")],
  [/^\/disputes$/, () => import("./screens/disputes.js")],
  [/^\/import$/, () => import("./screens/import.js")],
  [/^\/me$/, () => import("./screens/me.js")],
  [/^\/me\/notices$/, () => import("./screens/notices.js")],
  [/^\/me\/arrive$/, () => import("./screens/arrive.js")],
  [/^\/sign-in$/, () => import("./screens/sign-in.js")],
  [/^\/operator$/, () => import("./screens/operator.js")],
  [/^\/rules(?:\/([\w-]+))?$/, () => import("./screens/rules.js")],
  [/^\/leagues$/, () => import("./screens/leagues.js")],
  [/^\/leagues\/new$/, () => import("./screens/league-new.js")],
  [/^\/leagues\/(\w+)$/, () => import("./screens/league.js")],
  [/^\/leaderboards(?:\/([\w-]+))?$/, () => import("./screens/leaderboards.js")],
  [/^\/statistics(?:\/([\w-]+))?$/, () => import("./screens/statistics.js")],
  [/^\/players$/, () => import("./screens/find.js")],
  [/^\/players\/([\w:]+)$/, () => import("./screens/player.js")],
  [/^\/api$/, () => import("./reference/screen.js")],
];

// The screens for which the last positions stand in while the server is out of reach.
const OF_GAMES = /^#?\/?(?:games(?:\/(\w+))?)?(?:\?|$)/;
const PATIENCE = 4000;

const main = document.getElementById("screen");
let [showing, hasShown] = [null, false];

function failure(title, detail) {
  const home = h("a.button", { href: "#/" }, phrase("Go to the start"));
  return h("section.page.narrow.empty", h("h1", title), h("p", detail), home);
}

async function positionsForAddress() {
  const found = location.hash.match(OF_GAMES);
  return found && lastPositions(found[1]);
}

/** Shows the last positions if the screen keeps the player waiting, until `building` has given it. */
function standIn(building, signal) {
  let waiting = true;
  async function showPositions() {
    const node = await positionsForAddress();
    await tapEnded();
    if (!node || !waiting || signal.aborted) return;
    main.replaceChildren(node);
    main.ariaBusy = "false";
  }
  const timer = setTimeout(showPositions, navigator.onLine ? PATIENCE : 0);
  return building.finally(() => {
    waiting = false;
    clearTimeout(timer);
  });
}

async function build(signal) {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const [pattern, load] = SCREENS.find(([each]) => each.test(path || "/")) ?? [];
  if (!pattern) return failure(phrase("There is no such page"), phrase("The link may have been cut short."));
  const parts = (path || "/").match(pattern).slice(1);
  const query = new URLSearchParams(search);
  // Listening starts now, as the connection may come back before a failure has been dealt with.
  const isBack = new Promise((resolve) => {
    for (const type of ["online", "reconnected"]) addEventListener(type, resolve, { signal });
  });
  try {
    const { screen } = await load();
    return await screen({ parts, query, signal });
  } catch (error) {
    if (signal.aborted) return null;
    if (error.code) return failure(error.title, error.message);
    await lookForUpgrade();
    // Not while the page is still arriving, or a server that lacks a file would have it load for ever.
    if (hasShown && reloadIfOutdated()) return h("div");
    const positions = await positionsForAddress();
    if (positions) {
      // A browser does not try a module again that it failed to load.
      isBack.then(() => signal.aborted || location.reload());
      positions.append(
        h("p", h("button.primary", { onclick: () => location.reload() }, phrase("Try again"))),
      );
      return positions;
    }
    console.error(error);
    const node = failure(phrase("This page did not load"), phrase("The connection may be down."));
    node.append(" ", h("button.primary", { onclick: () => location.reload() }, phrase("Try again")));
    return node;
  }
}

async function show() {
  if (!settlePass()) return;
  screenBegins();
  const first = showing === null;
  showing?.abort();
  const { signal } = (showing = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.ariaBusy = "true";
  const node = await standIn(build(signal), signal);
  await tapEnded();
  if (signal.aborted) return;
  main.replaceChildren(node);
  main.ariaBusy = "false";
  hasShown = true;
  scrollTo(0, 0);
  if (!first) main.focus({ preventScroll: true });
  dispatchEvent(new Event("screenshown"));
}

function takeDroppedLogs() {
  const holdsFiles = (event) => event.dataTransfer.types.includes("Files") && event.target.type !== "file";
  addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    const { openLog } = await import("./screens/import.js");
    openLog(file).catch(report);
  });
}

if (location.pathname.endsWith("/docs")) history.replaceState(null, "", `./${location.hash || "#/api"}`);
document.getElementById("skip").addEventListener("click", () => main.focus());
addEventListener("hashchange", () => reloadIfOutdated() || reloadIfOtherLanguage() || show());
// Someone who has just given a name is in the middle of something, which goes on by itself.
onIdentity((cause) => {
  if (cause === "named") return;
  document.getElementById("offline")?.remove();
  show();
});
takeDroppedLogs();
resumeReplacing();
startTaps();
startLanguage();
startOutbox();
startDrafts();
startPositions();
startInstalling();
show();
// A browser sends only six requests at a time, and the screen's go first.
setTimeout(() => {
  startMasthead();
  startPush();
  startUpgrades();
  showLanguageSwitch();
});
