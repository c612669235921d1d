// Notices pushed to this browser. Its subscription belongs to one player, and ends when they leave it.

import { post } from "../api/api.js";
import { me, onIdentity } from "../browser/identity.js";
import { pass } from "../browser/pass.js";
import { recall, remember } from "../browser/storage.js";
import { phrase } from "../ui/phrases.js";

export const canPush = () => "PushManager" in globalThis && "serviceWorker" in navigator;

/** The id of the channel that leads to this browser, if it has one. */
export const ownChannel = () => recall("push")?.channel;

/** The push service then tells the server that the subscription is gone, and the server drops the channel. */
export async function stopPush() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
  remember("push", null);
}

const refusal = (words) => Object.assign(new Error(words), { code: "no_push" });

/** Asks the player's permission, subscribes with the server's key, and gives the new channel. */
export async function addPush(key) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw refusal(
      phrase("This browser does not allow notices from here. Allow them in its settings for this site."),
    );
  }
  const { id } = me();
  await navigator.serviceWorker.register("service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be another player's, or have another server's key.
  await stopPush();
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => {
      throw refusal(
        phrase("This browser could not reach its push service. A private window often has none."),
      );
    });
  const { endpoint, keys } = subscription.toJSON();
  const channel = await post("/v1/me/channels", { kind: "push", address: endpoint, keys }, { once: true });
  remember("push", { player: id, channel: channel.id });
  return channel;
}

export function startPush() {
  function stopAnothers() {
    // Also when no owner is on record, as signing out may have cleared that.
    const own = me() && me().id === recall("push")?.player;
    if (!pass && !own) stopPush().catch(() => {});
  }
  stopAnothers();
  onIdentity(stopAnothers);
}
