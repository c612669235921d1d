// Shamazantha: cut the ring, mark what to keep, or point at a kept parcel to disintegrate it.

import { phrase, phraseIn, plural } from "../../ui/phrases.js";
import { byType, holdsAll, sameItems, toggled } from "../choices.js";
import { point } from "../pointing.js";
import { boxOf, shape, tag, titleOf, within } from "../shapes.js";
import { varietyOf } from "./words.js";

export { lessons } from "./lessons.js";
export { wordsFor } from "./words.js";

// Translators: A tag on a parcel, with room for about 5 letters.
const KEEP = phraseIn("shamazantha", "keep");
const SCISSORS = "M-5-8 3 3M5-8-3 3M-3 3a2.6 2.6 0 1 0 .1.1M3 3a2.6 2.6 0 1 1-.1.1";

function ringOf(board, size) {
  const disc = board.querySelector("[data-disc]");
  const [hub, rim, apart] = disc.dataset.disc.split(" ").map(Number);
  const at = (position, radius) => {
    const angle = (2 * Math.PI * position) / size;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const parcel = (position) => disc.querySelector(`[data-position="${position}"]`);
  const scale = disc.parentNode.transform.baseVal.consolidate().matrix.a;
  return { disc, scale, size, hub, rim, apart, at, parcel };
}

/** Lets the portions drift apart, as the picture will show them once they are cut. */
function spread({ size, apart, at, parcel }, starts) {
  const sorted = [...starts].sort((a, b) => a - b);
  for (let position = 0; position < size; position++) {
    const start = sorted.findLast((each) => each <= position) ?? sorted.at(-1) - size;
    const end = sorted.find((each) => each > position) ?? sorted[0] + size;
    const drift = sorted.length > 1 ? at((start + end) / 2, apart) : [0, 0];
    parcel(position).setAttribute("transform", `translate(${drift})`);
  }
}

function knife({ hub, rim, at, scale }, position) {
  const radius = 22.5 / scale;
  const [x, y] = at(position, rim + 34 - radius);
  const reach = [at(position - 0.3, hub), at(position - 0.3, rim + 34), at(position + 0.3, rim + 34)];
  return {
    outline: `M${x - radius} ${y}a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0z`,
    extras: [
      shape("path", { class: "reach", d: `M${reach.join(" ")} ${at(position + 0.3, hub)}z` }),
      shape("path", { class: "cut", d: `M${at(position, hub)} ${at(position, rim - 6)}` }),
      shape("path", {
        class: "scissors",
        d: SCISSORS,
        transform: `translate(${x} ${y}) scale(${radius / 13})`,
      }),
    ],
  };
}

function cutting(ring, cuts, { game: { view }, components }) {
  const parcelOf = (n) =>
    phrase("{variety} ({n_variety})", { variety: varietyOf(n, components), n_variety: n });
  const nameAt = (position) => parcelOf(view.disc.at(position));
  let starts = [];
  const sizes = cuts.map((cut) => cut.starts.length);
  const [fewest, most] = [Math.min(...sizes), Math.max(...sizes)];
  const possible = (position) => cuts.some((cut) => holdsAll(cut.starts, [...starts, position]));
  return () => {
    spread(ring, starts);
    return {
      prompt: phrase("Cut the disc into {n_fewest} to {n} portions.", { n_fewest: fewest, n: most }),
      note: starts.length
        ? plural(
            "{n} cut made. Point at a cut again to mend it.",
            "{n} cuts made. Point at a cut again to mend it.",
            starts.length,
          )
        : "",
      sight: (starts.length || scrollY === 0) && ring.disc,
      lesson: starts.length < fewest ? "cut" : "cuts",
      move: cuts.find((cut) => sameItems(cut.starts, starts)),
      targets: [...view.disc.keys()].filter(possible).map((position) => ({
        group: "cut",
        id: position,
        label: phrase("Cut between {one} and {other}", {
          one: nameAt(position - 1),
          other: nameAt(position),
        }),
        part: ring.disc,
        ...knife(ring, position),
        chosen: starts.includes(position),
        press: () => (starts = toggled(starts, position)),
      })),
    };
  };
}

function choosing(ring, legal, { board, game: { view, seat }, components }) {
  const population = (parcel) => components.varieties.find((each) => each.number === parcel).population;
  const positions = (portion) => portion.parcels.map((_, step) => (portion.start + step) % ring.size);
  const takes = legal("take_portion");
  const offered = view.portions.filter((portion) => takes.some((take) => take.start === portion.start));
  const [end] = legal("end_turn");
  const kept = ({ parcel }) => board.querySelector(`[data-kept="${seat}:${parcel}"]`);
  /** @type {Untyped} */
  let choice = {};

  function keep(portion, position) {
    const marked = toggled(choice.portion === portion ? choice.marked : [], position);
    choice = marked.length ? { portion, marked } : {};
  }

  function fate(position) {
    const [x, y] = ring.at(position + 0.5, ring.hub + 14);
    const part = ring.parcel(position);
    if (choice.marked.includes(position)) return within(part, tag(x, y, KEEP, "chosen", ring.scale));
    const veil = shape("path", { class: "board-veil", d: part.querySelector("path").getAttribute("d") });
    return within(part, veil, tag(x, y, `+${population(view.disc[position])}`, "gain", ring.scale));
  }

  function preview() {
    if (choice.portion) return positions(choice.portion).map(fate);
    if (!choice.move?.parcel) return [];
    const { x, y, width } = boxOf(kept(choice.move));
    return [
      within(kept(choice.move), tag(x + width / 2, y + 14, `+${population(choice.move.parcel)}`, "gain")),
    ];
  }

  function prompt() {
    if (end) return phrase("Disintegrate another kept parcel, or end your turn.");
    if (choice.portion) return phrase("Mark what to keep. The rest is disintegrated.");
    if (!legal("disintegrate").length) return phrase("Point at a parcel to keep it and take its portion.");
    return phrase(
      "Point at a parcel to keep it and take its portion, or at a kept parcel to disintegrate it instead.",
    );
  }

  function lesson() {
    if (end || choice.move) return "disintegrate";
    if (choice.portion) return "keep";
    return legal("disintegrate").length ? "chooseOrDisintegrate" : "choose";
  }

  const pick = (move) => ({
    chosen: choice.move === move,
    press: () => (choice = choice.move === move ? {} : { move }),
  });
  const taking = ({ portion, marked }) =>
    takes.find(
      (take) =>
        take.start === portion.start &&
        sameItems(
          take.keep,
          marked.map((at) => view.disc[at]),
        ),
    );

  return () => ({
    prompt: prompt(),
    move: choice.portion ? taking(choice) : choice.move,
    marks: preview(),
    lesson: lesson(),
    sight: choice.move?.parcel ? kept(choice.move) : (choice.portion || scrollY === 0) && ring.disc,
    targets: [
      ...offered.flatMap((portion) =>
        positions(portion).map((position) => ({
          group: "parcel",
          id: position,
          label: phrase("Keep, from portion {n} ({parcels}). {parcel}", {
            n: view.portions.indexOf(portion) + 1,
            parcels: portion.parcels.join(" "),
            parcel: titleOf(ring.parcel(position)),
          }),
          part: ring.parcel(position),
          outline: ring.parcel(position).querySelector("path").getAttribute("d"),
          chosen: choice.marked?.includes(position),
          press: () => keep(portion, position),
        })),
      ),
      ...legal("disintegrate").map((move) => ({
        group: "kept",
        id: move.parcel,
        label: phrase("Disintegrate one. {parcel}", { parcel: titleOf(kept(move).firstChild) }),
        part: kept(move),
        ...pick(move),
      })),
    ],
    buttons: end ? [{ id: "end_turn", label: phraseIn("shamazantha", "End turn"), ...pick(end) }] : [],
  });
}

export function attach(page) {
  const legal = byType(page.legal);
  const ring = ringOf(page.board, page.game.view.disc.length);
  if (!legal("cut").length) return point(page, choosing(ring, legal, page));
  const detach = point(page, cutting(ring, legal("cut"), page));
  return () => {
    detach();
    spread(ring, []);
  };
}
