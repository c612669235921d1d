// This browser's checker: it signs with the player's secrets, and remembers through their evidence.

import { recall } from "../browser/storage.js";
import { hasEd25519 } from "../proof/notation.js";
import { Checker } from "./checker.js";
import { keepDrawn, keepKey, keepReveal, keptOf } from "./receipts.js";
import { allSecrets } from "./secrets.js";

export const canSign = hasEd25519;

/** @type {Map<string | undefined, Checker>} */
const checkers = new Map();

/** Each player has their own, as the server shows each their own moves. */
export function checker() {
  const { id, token, refused } = recall("player") ?? {};
  const player = token && !refused ? id : undefined;
  // Whoever only watches needs no secret.
  const secrets = () => (player && recall("player")?.id === player ? allSecrets() : []);
  const own = checkers.get(player) ?? new Checker({ secrets, kept: keptOf, drew: keepDrawn });
  checkers.set(player, own);
  return own;
}

/** @type {(game: Api.Game) => Proof.Finding} */
export const findingOn = (game) => checker().findingOn(game);

/** @type {(game: Api.Game) => boolean} */
export const holdsKey = (game) => Boolean(findingOn(game).pair);

/**
 * Whether the table still needs this seat's share, and no secret in this browser gives it.
 * @type {(game: Api.Game) => boolean}
 */
export function lacksShare(game) {
  const [seat, { share, fault }] = [game.seats[game.seat ?? -1], findingOn(game)];
  return game.status === "waiting" && Boolean(seat?.commitment) && !seat.revealed && !share && !fault;
}

/**
 * The signature for sending these commands at the game's version, if this browser holds the seat's key.
 * @type {(game: Api.Game, commands: Api.Command[]) => Promise<string | undefined>}
 */
export async function signMove(game, commands) {
  const [signature, { pair }] = [await checker().sign(game, commands), findingOn(game)];
  if (pair) keepKey(game.id, pair.key);
  return signature;
}

/**
 * The share to reveal now, or null. A share that was sent once is known to the server, so it is sent again
 * over other commitments only if the player insists: whoever sat down since could have chosen the deal.
 * @type {(game: Api.Game, insist?: boolean) => string | null}
 */
export function shareFor(game, insist = false) {
  const share = checker().dueShare(game);
  return share && (keepReveal(game) || insist) ? share : null;
}
