// Taking a seat: in a new game, a fork, a rematch or another's game. Each brings entropy and a key of its own.

import { player } from "../account/naming.js";
import { post, randomHex } from "../api/api.js";
import { seatFields } from "../keys/signing.js";

/** What a seat is taken with. Its key follows from `label`, or from the entropy if there is no label. */
async function brought(label) {
  const entropy = randomHex();
  return { entropy, ...(await seatFields(label ?? entropy)) };
}

/** The new game, or undefined if the player would rather not give a name. With `from`, it is a fork. */
export async function startGame(wish, action = "Start the game", from = null) {
  if (!(await player(action))) return undefined;
  const seat = wish.seats.includes("me") ? await brought() : { entropy: randomHex() };
  return post(from ? `/v1/games/${from}/fork` : "/v1/games", { ...wish, ...seat }, { once: true });
}

/** The game, or undefined if the player would rather not give a name. */
export async function joinGame({ id }, invite) {
  if (!(await player("Join the game"))) return undefined;
  const body = { invite: invite ?? undefined, ...(await brought(id)) };
  return post(`/v1/games/${id}/join`, body, { repeatable: true });
}

export async function askForRematch({ id }, changes = {}) {
  return post(`/v1/games/${id}/rematch`, { ...changes, ...(await brought()) }, { repeatable: true });
}
