// Shows the screen that the address names.

import { resumeReplacing } from "./account/devices.js";
import { startMasthead } from "./account/masthead.js";
import { startDrafts } from "./api/drafts.js";
import { startOutbox } from "./api/outbox.js";
import { onIdentity } from "./browser/identity.js";
import { settlePass } from "./browser/pass.js";
import { h } from "./ui/dom.js";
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

const main = document.getElementById("screen");
let showing = null;

function failure(title, detail) {
  const home = h("a.button", { href: "#/" }, "Go to the start");
  return h("section.page.narrow.empty", h("h1", title), h("p", detail), home);
}

async function build(signal) {
  const [, path, search] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const [pattern, name] = SCREENS.find(([each]) => each.test(path || "/")) ?? [];
  if (!pattern) return failure("There is no such page", "The link may have been cut short.");
  const parts = (path || "/").match(pattern).slice(1);
  try {
    const { screen } = await import(`./${name}.js`);
    return await screen({ parts, query: new URLSearchParams(search), signal });
  } catch (error) {
    if (signal.aborted) return null;
    if (error.code) return failure(error.title, error.message);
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
  const node = await build(signal);
  if (signal.aborted) return;
  main.replaceChildren(node);
  main.ariaBusy = "false";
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
addEventListener("hashchange", show);
// Someone who has just given a name is in the middle of something, which goes on by itself.
onIdentity((cause) => cause !== "named" && show());
takeDroppedLogs();
resumeReplacing();
startMasthead();
startOutbox();
startDrafts();
show();
