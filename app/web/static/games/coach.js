// A guided game: above the board, a few words on the choice at hand. The game's page script has the lessons.

import { recall, remember } from "../browser/storage.js";
import { h } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";

export const guide = (/** @type {Api.Game} */ game) => remember(`guided.${game.id}`, true);

/** Gives `teach(name)`, which shows that lesson. */
export function coach({ board, game, position }, lessons, signal) {
  const key = `guided.${game.id}`;
  if (!lessons || !recall(key) || !position.live) return () => {};
  const words = h("p", { "aria-live": "polite" });
  const stop = h(
    "button.quiet",
    { onclick: leave, "aria-label": phrase("End the guide"), title: phrase("End the guide") },
    "×",
  );
  const node = h("aside.board-coach", { "aria-label": phraseIn("coach", "Guide") }, words, stop);
  const watcher = new ResizeObserver(() => board.style.setProperty("--coach", `${node.offsetHeight}px`));

  function leave() {
    remember(key, null);
    node.remove();
  }

  function teach(name) {
    if (lessons[name] && words.textContent !== lessons[name]) words.textContent = lessons[name];
  }

  teach(game.result ? "over" : "waiting");
  board.prepend(node);
  watcher.observe(node);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    board.style.removeProperty("--coach");
  });
  return teach;
}
