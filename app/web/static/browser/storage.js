// What this browser remembers. Where storage is full or forbidden, it is remembered until the tab closes.

import { pass } from "./pass.js";

const unsaved = new Map();
// A tab that plays with a mail's pass neither reads nor changes what belongs to whoever is signed in.
const area = () => (pass ? sessionStorage : localStorage);

/** @type {(name: string) => Untyped} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(area().getItem(`turnbook.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whether it will outlive the tab.
 * @type {(name: string, value: unknown) => boolean}
 */
export function remember(name, value) {
  try {
    if (value === null) area().removeItem(`turnbook.${name}`);
    else area().setItem(`turnbook.${name}`, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, value);
    return false;
  }
}

/** Tries again to store what did not fit. Gives whether all of it is stored now. */
export const saveUnsaved = () => [...unsaved].map(([name, value]) => remember(name, value)).every(Boolean);

/** @type {(prefix: string) => string[]} */
export function remembered(prefix) {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(area())) names.add(key.replace(/^turnbook\./, ""));
  } catch {
    // Only the unsaved ones, then.
  }
  return [...names].filter((name) => name.startsWith(prefix));
}
