// Going through a game's versions: the slider, the arrow keys and the point of view.

/** @import { Table } from "./table.js" */

import { h, redraw, svg } from "../ui/dom.js";
import { select } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { inWords } from "../ui/words.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

function pointsOfView(/** @type {Table} */ table) {
  const choices = [
    ["all", phrase("Everything face up")],
    ...table.game.seats.map(({ seat, name }) => [seat, phrase("As {name} saw it", { name })]),
    ["spectator", phrase("As a spectator saw it")],
  ];
  const onchange = ({ target }) => table.look({ seat: target.value });
  const attributes = {
    id: "viewpoint",
    "aria-label": phrase("Point of view"),
    "data-key": "viewpoint",
    onchange,
  };
  return select(attributes, choices, table.seat ?? table.game.seat ?? "spectator");
}

export function scrubber(/** @type {Table} */ table) {
  const here = () => table.at ?? table.game.version;
  const first = () => table.dealtAt ?? 1;
  const step = (by) => table.look({ at: Math.max(first(), Math.min(table.game.version, here() + by)) });
  const stepper = (label, by, d) =>
    h(
      "button",
      { "aria-label": label, title: label, onclick: () => step(by) },
      svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d })),
    );
  const oninput = () => table.look({ at: slider.valueAsNumber });
  const slider = h("input#slider", { type: "range", "aria-label": phrase("Step"), oninput });
  const marks = h("div.marks", { "aria-hidden": true });
  const bar = h(
    "div.scrubber",
    stepper(phrase("To the deal"), -Infinity, "M3 3v10M12 3 7 8l5 5"),
    stepper(phrase("One step back"), -1, "M10.5 3l-5 5 5 5"),
    h("div.timeline", marks, slider),
    stepper(phrase("One step on"), 1, "M5.5 3l5 5-5 5"),
    stepper(phrase("To the latest"), Infinity, "M13 3v10M4 3l5 5-5 5"),
  );
  const [caption, viewpoint] = [h("p#caption", { tabindex: 0 }), h("div")];
  const onward = h("button.quiet#next-costly", { onclick: toCostly }, phrase("Next costly move"));
  const node = h("div.replay", h("div.captioned", caption, onward), bar);

  function toCostly() {
    table.look({ at: (table.costly.find(({ version }) => version > here()) ?? table.costly[0]).version });
  }

  function place() {
    Object.assign(slider, { min: first(), max: table.game.version });
    slider.value = here();
    slider.ariaValueText = phrase("Step {n} of {n_all}", { n: here(), n_all: table.game.version });
    const mark = ({ version, seat }) => {
      const node = h(`i.seat-${seat % 5}`);
      node.style.left = `${(100 * (version - first())) / (table.game.version - first())}%`;
      return node;
    };
    onward.hidden = !table.costly.length;
    redraw(marks, table.costly.map(mark));
  }

  function keyed(event) {
    const { key, target } = event;
    if (!(key in STEPS) || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.closest("input, textarea, select, dialog") || !table.position) return;
    // Elsewhere, the keys that scroll the page go on doing so.
    if (!key.startsWith("Arrow") && !node.contains(target)) return;
    if (node.hidden && target.id !== "story") return;
    event.preventDefault();
    step(STEPS[key]);
  }

  table.on("looking", place);
  table.on("reviewed", place);
  table.on("drawn", ({ live, version }) => {
    node.hidden = !table.dealtAt || (live && !table.over && !node.contains(document.activeElement));
    const told = table.story[version - 1]?.sentences.filter(({ step }) => !step) ?? [];
    caption.textContent = inWords(told);
    viewpoint.hidden = !table.open || !table.dealtAt;
    if (!viewpoint.contains(document.activeElement)) redraw(viewpoint, pointsOfView(table));
    place();
  });
  addEventListener("keydown", keyed, { signal: table.signal });
  return { node, viewpoint, slider };
}
