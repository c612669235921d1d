// Revealing this player's share of a sealed deal, which the page does by itself once every seat is taken.

import { holdsKey, shareFor, signMove } from "../keys/signing.js";
import { changeGame, readGame } from "./games.js";

const underWay = new Set();
// A list or a table may still hold the game as it was before the reveal.
const revealedAt = new Map();

export async function revealShare(/** @type {Api.Game} */ game) {
  const { id } = game;
  if (underWay.has(id) || game.version < revealedAt.get(id)) return;
  underWay.add(id);
  try {
    while (game.awaiting_shares.includes(game.seat)) {
      if (game.settings.signed_moves && !holdsKey(game)) return;
      const share = shareFor(game);
      if (!share) return;
      const command = { type: "reveal_share", share };
      const body = { expected_version: game.version, command, signature: await signMove(game, [command]) };
      try {
        revealedAt.set(id, (await changeGame(id, "commands", body, { once: true })).version);
        return;
      } catch (error) {
        // Another tab may have revealed it, or the seats may have changed.
        const later = await readGame(id);
        if (later.version === game.version) throw error;
        game = later;
      }
    }
  } finally {
    underWay.delete(id);
  }
}
