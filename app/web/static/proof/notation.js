// The notation of docs/log-format.md: H, canonical JSON and Ed25519.
// SHA-256 is written out, as a page on plain HTTP has no WebCrypto and must still hash.

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
export const utf8 = (text) => new TextEncoder().encode(text);
/** @type {(bytes: ArrayLike<number>) => string} */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
/** @type {(digits: string) => Uint8Array<ArrayBuffer>} */
export const fromHex = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
/** @type {(root: number) => number} */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));
/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** @type {(bytes: Uint8Array) => string} */
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  blocks.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  const [state, words] = [Uint32Array.from(START), new Int32Array(64)];
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let round = 0; round < 64; round++) {
      if (round < 16) words[round] = blocks.getInt32(block + 4 * round);
      else {
        const [old, recent] = [words[round - 15], words[round - 2]];
        const low = turn(old, 7) ^ turn(old, 18) ^ (old >>> 3);
        const high = turn(recent, 17) ^ turn(recent, 19) ^ (recent >>> 10);
        words[round] = words[round - 16] + low + words[round - 7] + high;
      }
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + ROUNDS[round] + words[round];
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + sum) | 0, c, b, a, (sum + majority) | 0];
    }
    [a, b, c, d, e, f, g, h].forEach((word, place) => (state[place] += word));
  }
  return Array.from(state, (word) => word.toString(16).padStart(8, "0")).join("");
}

/** @type {(...parts: (string | number)[]) => string} */
export const H = (...parts) => sha256(utf8(parts.join(":")));

/** @type {(value: unknown) => value is Record<string, unknown>} */
export const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

/** @type {(value: unknown) => string} */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => canonical(one) === canonical(other);

/** @type {Promise<boolean> | undefined} */
let offered;

/** Whether this browser has Ed25519. It has none on plain HTTP, except at localhost. */
export const hasEd25519 = () =>
  (offered ??= (async () => Boolean(await crypto.subtle.generateKey("Ed25519", false, ["sign"])))().catch(
    () => false,
  ));

const FIELD = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
const EIGHTH = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
const SMALL_ORDER = [0n, 1n, FIELD - 1n, EIGHTH, FIELD - EIGHTH];
/** @type {(digits: string) => bigint} */
const littleEndian = (digits) => BigInt(`0x${toHex(fromHex(digits).reverse())}`);

/**
 * Browsers differ in which points they take. With a key of small order, one signature fits every text.
 * @type {(digits: string) => boolean}
 */
function pointCounts(digits) {
  const y = littleEndian(digits) % 2n ** 255n;
  return y < FIELD && !SMALL_ORDER.includes(y);
}

/**
 * Whether `signature` is this key's, over the canonical JSON of `value`.
 * @type {(value: object, key: unknown, signature: unknown) => Promise<boolean>}
 */
export async function isSigned(value, key, signature) {
  if (typeof key !== "string" || typeof signature !== "string") return false;
  if (!/^[0-9a-f]{64}:[0-9a-f]{128}$/.test(`${key}:${signature}`)) return false;
  if (![key, signature.slice(0, 64)].every(pointCounts)) return false;
  if (littleEndian(signature.slice(64)) >= ORDER) return false;
  try {
    const verifying = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", verifying, fromHex(signature), utf8(canonical(value)));
  } catch {
    return false;
  }
}
