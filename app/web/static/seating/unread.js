// Which of the player's games have chat that has not been read in this browser.

import { get } from "../api/api.js";
import { recall } from "../browser/storage.js";
import { every } from "../ui/dom.js";

const RENEWAL = 30_000;
/** @type {Record<string, number>} */
let latest = {};

export const hasUnread = (id) => latest[id] > (recall(`chat.${id}`) ?? 0);
export const gamesWithUnread = () => Object.keys(latest).filter(hasUnread);

/** A message is no news of its game, so this asks now and then, and has the lists of games renewed. */
export async function followChat(signal) {
  const read = async () => ({ latest } = await get("/v1/me/chat", {}, signal));
  async function renew() {
    const before = gamesWithUnread().join();
    await read();
    if (before !== gamesWithUnread().join()) dispatchEvent(new Event("gamesnews"));
  }
  every(RENEWAL, () => navigator.onLine && renew().catch(() => {}), signal);
  await read();
}
