// What makes the page an app on this device: its service worker, and storage that the browser does not clear.

import { me, onIdentity } from "../browser/identity.js";
import { pass } from "../browser/pass.js";
import { recall, remember } from "../browser/storage.js";
import { go } from "../ui/dom.js";

/** Some browsers ask the player, so a player is asked for once, and again only when they install the page. */
function keepStorage() {
  if (!me() || pass || recall("persist-asked")) return;
  remember("persist-asked", true);
  navigator.storage?.persist?.();
}

export function startInstalling() {
  keepStorage();
  onIdentity(keepStorage);
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  // There is none on plain http, or in some private windows. The page then only needs its server.
  const workers = navigator.serviceWorker;
  workers?.addEventListener("message", ({ data }) => data.open && go(data.open));
  // After a rest, so that it takes no bandwidth from the first screen.
  const register = () => workers?.register("service-worker.js").catch(() => {});
  addEventListener("screenshown", () => setTimeout(register, 1500), { once: true });
}
