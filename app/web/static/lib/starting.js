// Creating a game.

import { post, randomHex } from "./api.js";
import { player } from "./naming.js";

/** The new game, or undefined if the player would rather not give a name. */
export async function startGame(wish, action = "Start the game") {
  if (!(await player(action))) return undefined;
  return post("/v1/games", { ...wish, entropy: randomHex() }, { once: true });
}
