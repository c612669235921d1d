// A seat's key and share. Both follow from one of the player's secrets and a label, so no key is ever stored.

import { canonical, fromHex, H, hasEd25519, toHex, utf8 } from "../proof/notation.js";

// What stands before the 32 bytes of an Ed25519 key in PKCS #8, the only form that WebCrypto takes it in.
const PKCS8 = "302e020100300506032b657004220420";
/** @type {Map<string, Promise<Proof.Pair>>} */
const pairs = new Map();

/** @type {(secret: string, entropy: string) => Proof.Source} */
export const drawn = (secret, entropy) => ({
  seed: H("seat key", secret, entropy),
  share: H("seat share", secret, entropy),
});

/**
 * As release 1.1.0 made them. The label is the game's id or its creator's entropy.
 * @type {(secret: string, label: string) => Proof.Source}
 */
export const labelled = (secret, label) => ({
  seed: H("key", secret, label),
  share: H("own share", secret, label),
});

/** @type {(seed: string) => Promise<Proof.Pair>} */
async function makePair(seed) {
  const signing = await crypto.subtle.importKey("pkcs8", fromHex(PKCS8 + seed), "Ed25519", true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", signing);
  const raw = atob(x.replaceAll("-", "+").replaceAll("_", "/"));
  return {
    key: toHex(Array.from(raw, (letter) => letter.charCodeAt(0))),
    sign: async (text) =>
      toHex(new Uint8Array(await crypto.subtle.sign("Ed25519", signing, utf8(canonical(text))))),
  };
}

/**
 * There is none where the browser cannot sign.
 * @type {(source: Proof.Source) => Promise<Proof.Pair | undefined>}
 */
export async function pairOf({ seed }) {
  if (!(await hasEd25519())) return undefined;
  if (!pairs.has(seed)) pairs.set(seed, makePair(seed));
  return pairs.get(seed);
}

/**
 * What to take a seat with. The entropy is drawn here, so no server can bring an old key or share back.
 * @type {(secret: string) => Promise<{ entropy: string, commitment: string, pair?: Proof.Pair }>}
 */
export async function freshSeat(secret) {
  const entropy = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const source = drawn(secret, entropy);
  return { entropy, commitment: H("share", source.share), pair: await pairOf(source) };
}
