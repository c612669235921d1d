// Asking to take moves back, and telling the others which.

/** @import { Table } from "./table.js" */

import { h } from "../ui/dom.js";
import { ask, button } from "../ui/forms.js";
import { capital, phrase, phraseIn } from "../ui/phrases.js";
import { inWords, joined } from "../ui/words.js";

const VOIDS_WIN = phrase(
  "A bot always agrees, so this costs you the rating of a win in this game. A loss still counts.",
);

/** The moves that going back to a version would undo. */
export function movesAfter(/** @type {Table} */ table, version) {
  const moves = table.story.slice(version).filter(({ move, undone }) => move && !undone);
  const told = ({ sentences }) => h("li", inWords(sentences));
  return h(
    "ul.moves",
    { tabindex: 0, "aria-label": phrase("The moves to be undone") },
    joined(moves).map(told),
  );
}

function choose(/** @type {Table} */ table, takebacks, takeBack) {
  const outcome = h("div.stack.tight", { "aria-live": "polite" });
  function show({ to, needs_consent, voids_win }) {
    outcome.replaceChildren(movesAfter(table, to));
    if (voids_win) outcome.append(h("p.matter.warning", VOIDS_WIN));
    else
      outcome.append(
        h(
          "small",
          needs_consent ? phrase("The other players are asked first.") : phrase("Nobody needs to be asked."),
        ),
      );
  }
  const choice = (each, at) =>
    h(
      "label.tick",
      h("input", { type: "radio", name: "choice", value: at, checked: at === 0, onchange: () => show(each) }),
      h("span", capital(each.label)),
    );
  show(takebacks[0]);
  return ask({
    title: phraseIn("command", "Take back"),
    body: [h("div", { role: "radiogroup", "aria-label": phrase("How far") }, takebacks.map(choice)), outcome],
    action: phrase("Take it back"),
    send: ({ choice }) => takeBack(takebacks[choice]),
  });
}

export function takeBackButton(/** @type {Table} */ table) {
  const { game, legal } = table.position;
  const takebacks = [...legal.takebacks].sort((one, other) => other.usual - one.usual);
  const [first, ...others] = takebacks;
  if (!first) return null;
  const takeBack = ({ to, label }) =>
    table.send({ type: "take_back", to }, { game, words: phrase("Take back {steps}", { steps: label }) });
  const node =
    others.length || first.voids_win
      ? button(phrase("Take back…"), () => choose(table, takebacks, takeBack))
      : button(phrase("Take back {steps} (to step {n})", { steps: first.label, n: first.to }), () =>
          takeBack(first),
        );
  // A button that looks the same is not drawn again, and this one belongs to one position.
  node.dataset.version = `${game.version}`;
  return node;
}
