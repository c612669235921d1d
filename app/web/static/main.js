// Shows the screen that the address names.

import { resumeReplacing } from "./account/devices.js";
import { startMasthead } from "./account/masthead.js";
import { startDrafts } from "./api/drafts.js";
import { startOutbox } from "./api/outbox.js";
import { me, onIdentity } from "./browser/identity.js";
import { pass, settlePass } from "./browser/pass.js";
import { startInstalling } from "./device/installing.js";
import { lastPositions, startPositions } from "./device/positions.js";
import { startPush } from "./device/push.js";
import { lookForUpgrade, reloadIfOutdated, startUpgrades } from "./device/upgrades.js";
import { opening } from "./table/opening.js";
import { h } from "./ui/dom.js";
import { startTaps, tapEnded } from "./ui/taps.js";
import { report } from "./ui/toasts.js";

// A screen's module exports `screen({ parts, query, signal })`, which gives its node. `signal` ends with it.
/** @type {[RegExp, string][]} */
const SCREENS = [
  [/^\/$/, "screens/home"],
  [/^\/new$/, "screens/create"],
  [/^\/games$/, "screens/my-games"],
  [/^\/games\/(\w+)$/, "table/screen"],
  [/^\/lobby$/, "screens/lobby"],
  [/^\/disputes$/, "screens/disputes"],
  [/^\/import$/, "screens/import"],
  [/^\/me$/, "screens/me"],
  [/^\/me\/notices$/, "screens/notices"],
  [/^\/me\/arrive$/, "screens/arrive"],
  [/^\/sign-in$/, "screens/sign-in"],
  [/^\/operator$/, "screens/operator"],
  [/^\/rules(?:\/([\w-]+))?$/, "screens/rules"],
  [/^\/leagues$/, "screens/leagues"],
  [/^\/leagues\/new$/, "screens/league-new"],
  [/^\/leagues\/(\w+)$/, "screens/league"],
  [/^\/leaderboards(?:\/([\w-]+))?$/, "screens/leaderboards"],
  [/^\/statistics(?:\/([\w-]+))?$/, "screens/statistics"],
  [/^\/players$/, "screens/find"],
  [/^\/players\/([\w:]+)$/, "screens/player"],
  [/^\/api$/, "reference/screen"],
];

// The screens for which the last positions stand in while the server is out of reach.
const OF_GAMES = /^#?\/?(?:games(?:\/(\w+))?)?(?:\?|$)/;
const PATIENCE = 4000;

const main = document.getElementById("screen");
let [showing, hasShown] = [null, false];

function failure(title, detail) {
  const home = h("a.button", { href: "#/" }, "Go to the start");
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
  const [pattern, name] = SCREENS.find(([each]) => each.test(path || "/")) ?? [];
  if (!pattern) return failure("There is no such page", "The link may have been cut short.");
  const parts = (path || "/").match(pattern).slice(1);
  const query = new URLSearchParams(search);
  // Listening starts now, as the connection may come back before a failure has been dealt with.
  const isBack = new Promise((resolve) => {
    for (const type of ["online", "reconnected"]) addEventListener(type, resolve, { signal });
  });
  if (name === "table/screen" && (!pass || me())) opening(parts[0], query, signal);
  try {
    const { screen } = await import(`./${name}.js`);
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
      positions.append(h("p", h("button.primary", { onclick: () => location.reload() }, "Try again")));
      return positions;
    }
    console.error(error);
    const node = failure("This page did not load", "The connection may be down.");
    node.append(" ", h("button.primary", { onclick: () => location.reload() }, "Try again"));
    return node;
  }
}

async function show() {
  if (!settlePass()) return;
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
addEventListener("hashchange", () => reloadIfOutdated() || show());
// Someone who has just given a name is in the middle of something, which goes on by itself.
onIdentity((cause) => {
  if (cause === "named") return;
  document.getElementById("offline")?.remove();
  show();
});
takeDroppedLogs();
resumeReplacing();
startTaps();
startMasthead();
startOutbox();
startDrafts();
startPositions();
startPush();
startUpgrades();
startInstalling();
show();
