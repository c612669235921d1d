// The secrets that a player's game keys are made from. They are kept apart from the token, so that they
// outlive a new one. No request ever holds one: they reach another device only in a link's fragment.

import { recall, remember, remembered } from "../browser/storage.js";
import { phrase } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";

const SECRET = /^[0-9a-f]{64}$/;
const playerHere = () => recall("player").id;

/** @type {(name: string, value: string) => void} */
function keep(name, value) {
  if (remember(name, value)) return;
  toast(
    phrase("This browser cannot store your keys. Keep a device link from Settings before you close the tab."),
    "trouble",
  );
}

/**
 * The secret that new seats are taken with, made at the first need.
 * @type {() => string}
 */
export function secret() {
  const name = `secret.${playerHere()}`;
  if (!recall(name)) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
    keep(name, bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall(name);
}

// Each has an entry of its own, so that two tabs cannot overwrite each other's.
/** @type {(id: string) => string[]} */
const olderEntries = (id) => remembered(`older-secret.${id}.`).sort();

/**
 * All of this player's secrets, the one for new seats first.
 * @type {() => string[]}
 */
export const allSecrets = () => [...new Set([secret(), ...olderEntries(playerHere()).map(recall)])];

/** The part of a link that carries them. */
export function secretsForLink() {
  const [current, ...older] = allSecrets();
  return `secret=${current}${older.map((each) => `&older=${each}`).join("")}`;
}

/**
 * Adds a link's secrets to a player's own. With `adopt` its first is used for new seats, so that the device
 * that made the link has their keys too.
 * @type {(id: string, query: URLSearchParams, adopt: boolean) => void}
 */
export function keepSecrets(id, query, adopt) {
  const [own, brought] = [recall(`secret.${id}`), query.get("secret") ?? ""];
  /** @type {(each: string) => string} */
  const older = (each) => `older-secret.${id}.${each}`;
  // Where storage is full, the secret that is stored must stay where it is.
  if (adopt && SECRET.test(brought) && brought !== own && (!own || remember(older(own), own))) {
    keep(`secret.${id}`, brought);
  }
  for (const each of [brought, ...query.getAll("older")]) {
    if (SECRET.test(each) && each !== recall(`secret.${id}`)) keep(older(each), each);
  }
}

/**
 * Whether another player has taken a seat in this browser.
 * @type {(id: string) => boolean}
 */
export const othersPlayedHere = (id) =>
  remembered("secret.").some((name) => name !== `secret.${id}` && recall(name));

/** @type {(id: string) => void} */
export function dropSecrets(id) {
  for (const name of [`secret.${id}`, ...olderEntries(id)]) remember(name, null);
}
