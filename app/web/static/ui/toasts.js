// Short messages that go away by themselves.

import { h } from "./dom.js";
import { phrase } from "./phrases.js";

/** @type {(words: string, kind?: string) => void} */
export function toast(words, kind = "news") {
  const shelf = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  if (shelf.lastChild?.textContent === words) return;
  const node = h(`p.toast.${kind}`, { onclick: () => node.remove() }, words);
  shelf.append(node);
  setTimeout(() => node.remove(), 3000 + 60 * words.length);
}

/**
 * Tells the player why something failed. A request that was called off is no failure.
 * @type {(error: Error & { code?: string }) => void}
 */
export function report(error) {
  if (error.name === "AbortError") return;
  if (!error.code) console.error(error);
  toast(
    error.code ? error.message : phrase("Something went wrong on this page. Reloading it should help."),
    "trouble",
  );
}
