// An open page finds out that the server has been upgraded, as the files of its own edition are then gone.

import { saveUnsaved } from "../browser/storage.js";
import { every, h } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";

const OWN = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]")).href;
/** Where the service worker keeps this edition's files. */
export const SHELL = `shell ${OWN}`;
const LOOK_EVERY = 5 * 60_000;
let outdated = false;

export async function lookForUpgrade() {
  const reply = await fetch(OWN, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (reply?.status !== 404) return;
  // Or the service worker would answer a reload with this very page.
  await globalThis.caches?.delete(SHELL).catch(() => {});
  if (outdated) return;
  outdated = true;
  const reload = h("button", { onclick: () => location.reload() }, phrase("Reload"));
  document
    .getElementById("screen")
    .before(h("p#upgraded", { role: "status" }, phrase("Turnbook has been updated."), " ", reload));
}

/** For between two screens, where no half-made move is lost. Gives whether the page is loading again. */
export function reloadIfOutdated() {
  if (!outdated || !saveUnsaved()) return false;
  location.reload();
  return true;
}

/** The service worker gives the page without asking the server. One reload is enough, so it cannot loop. */
async function replaceKeptPage() {
  await lookForUpgrade();
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "reload") reloadIfOutdated();
}

export function startUpgrades() {
  if (navigator.serviceWorker?.controller) replaceKeptPage();
  every(LOOK_EVERY, lookForUpgrade, new AbortController().signal);
  // An upgrade restarts the server, which a page that follows a game notices at once.
  addEventListener("reconnected", lookForUpgrade);
}
