// What the game screen asks of a game. A game without a page script is played from its legal list.

import { h } from "../lib/dom.js";

function attachButtons({ controls, legal, descriptions, propose }) {
  const choice = (_, index) => h("button", { onclick: () => propose(index) }, descriptions[index]);
  controls.replaceChildren(
    h("div.choices", { role: "group", "aria-label": "Your moves" }, legal.map(choice)),
  );
  return () => {};
}

export async function boardFor({ script }) {
  const { attach = attachButtons } = script ? await import(`../..${script}`) : {};
  return { attach: (page) => (page.legal.length ? attach(page) : () => {}) };
}
