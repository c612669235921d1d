// The first requests of the game screen. They go out together, while the screen's own code is still loading.

import { get } from "../api/api.js";
import { readGame } from "../api/games.js";
import { me } from "../browser/identity.js";

const begun = new WeakMap();

/** The game's rules and who is looking. The game's own script starts loading as soon as its name is known. */
export async function readSetting(id, signal) {
  const reading = get(`/v1/games/${id}/ruleset`, {}, signal);
  reading.then(({ script }) => script && import(`../..${script}`)).catch(() => {});
  const [rules, account] = await Promise.all([reading, me() && get("/v1/me", {}, signal)]);
  return { rules, referee: Boolean(account?.referee) };
}

function begin(id, query, signal) {
  // An invite alone opens only the game itself.
  const invite = query.get("invite");
  const game = readGame(id, { invite }, signal);
  const setting = invite ? null : readSetting(id, signal);
  const story =
    invite || query.has("seat") ? null : get(`/v1/games/${id}/story`, {}, signal).catch(() => null);
  // The screen reports their failures, once it is there.
  for (const each of [game, setting]) each?.catch(() => {});
  return { game, setting, story };
}

/**
 * Once for each showing of the screen, which its signal stands for.
 * @type {typeof begin}
 */
export function opening(id, query, signal) {
  if (!begun.has(signal)) begun.set(signal, begin(id, query, signal));
  return begun.get(signal);
}
