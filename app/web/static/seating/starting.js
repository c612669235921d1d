// Taking a seat: in a new game, a fork, a rematch or another's game. Each brings entropy and a key of its own.

import { player } from "../account/naming.js";
import { changeGame, createGame, readGame } from "../api/games.js";
import { revealShare } from "../api/shares.js";
import { checker } from "../keys/signing.js";
import { forkTerms, newTerms, rematchTerms, sealsForFree } from "../keys/terms.js";
import { same } from "../proof/notation.js";
import { lean, Untrue } from "../proof/outline.js";
import { phrase } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";

/** If the table is full now, the share follows at once. */
async function seated(game) {
  await revealShare(game).catch(report);
  return game;
}

/** The new game, or undefined if the player would rather not give a name. */
export async function startGame(wish, action = phrase("Start the game")) {
  if (!(await player(action))) return undefined;
  const body = { ...wish, options: { sealed_deal: sealsForFree(wish.seats, wish.options), ...wish.options } };
  return seated(await createGame("/v1/games", body, newTerms(body)));
}

export async function forkGame({ id }, wish) {
  const then = await readGame(id, { at: wish.at });
  return createGame(`/v1/games/${id}/fork`, wish, forkTerms(wish, then));
}

const termsShown = ({ ruleset, settings, fixed, components_hash, table_version, seats }) => [
  [ruleset, settings, fixed, components_hash, table_version],
  seats.length,
];

/** The game, or undefined if the player would rather not give a name. */
export async function joinGame(/** @type {Api.Game} */ shown, invite) {
  if (!(await player(phrase("Join the game")))) return undefined;
  // Read again, as the player may have been nobody when the table was shown.
  const game = await readGame(shown.id, { invite });
  if (!same(termsShown(game), termsShown(shown))) throw new Untrue(phrase("The table's terms have changed."));
  if (game.seat !== null) return game;
  const body = { invite: invite ?? undefined, ...(await checker().joining(game)) };
  return seated(await changeGame(game.id, "join", body, { repeatable: true }));
}

/** Creates the rematch, or joins the one on offer. One with other settings is only given, to be looked at. */
export async function askForRematch({ id }, changes = {}) {
  const game = await readGame(id);
  const terms = rematchTerms(game, changes.options);
  let offered = game.rematch;
  try {
    if (!offered) return await seated(await createGame(`/v1/games/${id}/rematch`, changes, terms));
  } catch (error) {
    if (error.code !== "rematch_exists") throw error;
    offered = error.game;
  }
  const offer = await readGame(offered);
  const wanted = [terms.ruleset, terms.settings, terms.fixed, terms.components_hash ?? null, 3];
  const found = [
    offer.ruleset,
    lean(offer.settings),
    offer.fixed,
    offer.components_hash,
    offer.table_version,
  ];
  return same(found, wanted) ? joinGame(offer) : offer;
}
