// A seat's key and share. Both follow from one of the player's secrets and a label, so no key is ever stored.
// The label is the entropy that was sent with a new game, fork or rematch, and otherwise the game's id.

import { canonical, fromHex, H, hasEd25519, toHex, utf8 } from "../proof/notation.js";
import { evidenceOf, keepKey, keepReveal } from "./receipts.js";
import { allSecrets, secret } from "./secrets.js";

// What stands before the 32 bytes of an Ed25519 key in PKCS #8, the only form that WebCrypto takes it in.
const PKCS8 = "302e020100300506032b657004220420";

export const canSign = hasEd25519;

/** @type {(game: Api.Game) => Api.Schemas["SeatShown"] | undefined} */
const ownSeat = ({ seat, seats }) => (seat === null ? undefined : seats[seat]);

/** @type {(source: Proof.Source) => Promise<{ signing: CryptoKey, key: string }>} */
async function keyPair({ secret, label }) {
  const bytes = fromHex(PKCS8 + H("key", secret, label));
  const signing = await crypto.subtle.importKey("pkcs8", bytes, "Ed25519", true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", signing);
  const raw = atob(x.replaceAll("-", "+").replaceAll("_", "/"));
  return { signing, key: toHex(Array.from(raw, (letter) => letter.charCodeAt(0))) };
}

/** @type {(source: Proof.Source) => string} */
const shareOf = ({ secret, label }) => H("own share", secret, label);

/**
 * What to send when taking a seat. There is no key where the browser cannot sign.
 * @type {(label: string) => Promise<{ key?: string, commitment: string }>}
 */
export async function seatFields(label) {
  const source = { secret: secret(), label };
  const commitment = H("share", shareOf(source));
  return (await canSign()) ? { key: (await keyPair(source)).key, commitment } : { commitment };
}

/**
 * Each secret and label that the seat may have been taken with. turnbook/client/seat_keys.py does the same.
 * @type {(game: Api.Game) => AsyncGenerator<Proof.Source>}
 */
async function* sources(game) {
  const told = ownSeat(game)?.key_entropy;
  const { keys } = evidenceOf(game.id);
  for (const secret of allSecrets()) {
    const source = { secret, label: told ?? "" };
    // A server could name the label of an old game, whose share it knows. A key that we sent outranks its word.
    if (told && (!keys.length || !(await canSign()) || keys.includes((await keyPair(source)).key)))
      yield source;
    yield { secret, label: game.id };
  }
}

/** @type {(game: Api.Game) => Promise<{ signing: CryptoKey, key: string } | undefined>} */
async function ownPair(game) {
  const key = ownSeat(game)?.key;
  if (!key || !(await canSign())) return undefined;
  for await (const source of sources(game)) {
    const pair = await keyPair(source);
    if (pair.key === key) return pair;
  }
  return undefined;
}

/** @type {(game: Api.Game) => Promise<string | undefined>} */
async function ownShare(game) {
  const commitment = ownSeat(game)?.commitment;
  if (!commitment) return undefined;
  for await (const source of sources(game))
    if (H("share", shareOf(source)) === commitment) return shareOf(source);
  return undefined;
}

/** @type {(game: Api.Game) => Promise<boolean>} */
export const holdsKey = async (game) => Boolean(await ownPair(game));

/**
 * Whether the table still needs this seat's share, and no secret in this browser gives it.
 * @type {(game: Api.Game) => Promise<boolean>}
 */
export async function lacksShare(game) {
  const seat = ownSeat(game);
  return game.status === "waiting" && Boolean(seat?.commitment) && !seat?.revealed && !(await ownShare(game));
}

/**
 * The signature for sending these commands at the game's version, if this browser holds the seat's key.
 * @type {(game: Api.Game, commands: Api.Command[]) => Promise<string | undefined>}
 */
export async function signMove(game, commands) {
  const pair = await ownPair(game);
  if (!pair) return undefined;
  const { id, seat, version, hash } = game;
  const text = canonical({ purpose: "turnbook move", game: id, seat, version, hash, commands });
  keepKey(id, pair.key);
  return toHex(new Uint8Array(await crypto.subtle.sign("Ed25519", pair.signing, utf8(text))));
}

/**
 * The share to reveal now, or null. A share that was sent once is known to the server, so it is sent again
 * over other commitments only if the player insists: whoever sat down since could have chosen the deal.
 * @type {(game: Api.Game, insist?: boolean) => Promise<string | null>}
 */
export async function shareFor(game, insist = false) {
  const share = await ownShare(game);
  if (!share) return null;
  const safe = !game.awaiting_shares.includes(game.seat) || keepReveal(game);
  return safe || insist ? share : null;
}
