// What makes the page an app on this device: its service worker, and storage that the browser does not clear.

import { me, onIdentity } from "../browser/identity.js";
import { catalogueAddress } from "../browser/language.js";
import { pass } from "../browser/pass.js";
import { recall, remember } from "../browser/storage.js";
import { go } from "../ui/dom.js";
import { language } from "../ui/phrases.js";
import { SHELL } from "./upgrades.js";

/** Some browsers ask the player, so a player is asked for once, and again only when they install the page. */
function keepStorage() {
  if (!me() || pass || recall("persist-asked")) return;
  remember("persist-asked", true);
  navigator.storage?.persist?.();
}

/** The worker cannot know which language to keep. */
async function keepCatalogue() {
  if (language() === "en") return;
  const [cache, address] = [await caches.open(SHELL), catalogueAddress(language())];
  if (!(await cache.match(address, { ignoreVary: true }))) await cache.add(address);
}

export function startInstalling() {
  keepStorage();
  onIdentity(keepStorage);
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  // There is none on plain http, or in some private windows. The page then only needs its server.
  const workers = navigator.serviceWorker;
  workers?.addEventListener("message", ({ data }) => data.open && go(data.open));
  // After a rest, so that it takes no bandwidth from the first screen.
  const register = () =>
    workers
      ?.register("service-worker.js")
      .then(keepCatalogue)
      .catch(() => {});
  addEventListener("screenshown", () => setTimeout(register, 1500), { once: true });
}
