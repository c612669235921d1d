// The first requests of the game screen. They go out together, so that the board takes one round trip.

import { address, call, get } from "../api/api.js";
import { readGame } from "../api/games.js";
import { me } from "../browser/identity.js";
import { recall, remember } from "../browser/storage.js";
import { pictureWidth } from "../games/board.js";

/** The game's own script starts loading as soon as its name is known. */
export async function readRules(id, signal) {
  const rules = await get(`/v1/games/${id}/ruleset`, {}, signal);
  if (rules.script) import(address(rules.script).href).catch(() => {});
  return rules;
}

/** The board is not laid out yet, but it will have the room that it last had in a window this wide. */
function likelyWidth() {
  const last = recall("board-width");
  return last?.window === innerWidth ? last.board : pictureWidth();
}

/**
 * Asks for the player's own position before the game's version is known. Each function that it gives has the
 * reply if that turns out to be the one that is wanted, and else nothing.
 */
function readAhead(id, signal) {
  const width = likelyWidth();
  let drawn = null;
  function heard(headers) {
    drawn = new URLSearchParams(headers.get("Content-Location")?.split("?")[1]);
  }
  const [picture, score, legal] = [
    call("GET", `/v1/games/${id}/board.svg`, { query: { news: true, width }, signal, heard }),
    get(`/v1/games/${id}/score`, {}, signal),
    get(`/v1/games/${id}/legal`, { describe: true }, signal),
  ].map((reply) => reply.catch(() => null));
  const ifAt = (reply) => (version) => reply.then((found) => (found?.version === version ? found : null));
  return {
    async picture(wanted) {
      if (wanted.width !== width) {
        remember("board-width", { window: innerWidth, board: wanted.width });
        return null;
      }
      const found = await picture;
      return ["at", "since"].every((name) => drawn?.get(name) === `${wanted[name]}`) ? found : null;
    },
    score: ifAt(score),
    legal: ifAt(legal),
  };
}

export function opening(id, query, signal) {
  // An invite alone opens only the game itself.
  const invite = query.get("invite");
  const ownView = !invite && !query.has("seat");
  const game = readGame(id, { invite }, signal);
  const rules = invite ? null : readRules(id, signal);
  const story = ownView ? get(`/v1/games/${id}/story`, {}, signal).catch(() => null) : null;
  const position = ownView && me() && !query.has("at") ? readAhead(id, signal) : null;
  // The screen reports their failures.
  for (const each of [game, rules]) each?.catch(() => {});
  return { game, rules, story, position };
}
