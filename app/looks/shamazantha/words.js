// Shamazantha's commands in the page's own words, which rest on the command and not on the server's sentence.

import { named, phrase, phraseIn } from "../../ui/phrases.js";

export const varietyOf = (parcel, { varieties }) =>
  named(varieties.find(({ number }) => number === parcel).name);

export function wordsFor(command, { game: { view }, components }) {
  const nameOf = (parcel) => varietyOf(parcel, components);

  function cut({ starts }) {
    const sorted = [...starts].sort((a, b) => a - b);
    const ends = [...sorted.slice(1), sorted[0] + view.disc.length];
    const twice = [...view.disc, ...view.disc];
    const portions = sorted.map((start, index) => twice.slice(start, ends[index]).join(" "));
    return phrase("Cut into {portions}", { portions: portions.join(" | ") });
  }

  function take({ start, keep }) {
    const portion = view.portions.find((each) => each.start === start);
    return phrase("Take {parcels}, and keep {kept}", {
      parcels: portion.parcels.join(" "),
      kept: keep.map(nameOf).join(", "),
    });
  }

  return {
    cut,
    take_portion: take,
    disintegrate: ({ parcel }) => phrase("Disintegrate a kept {parcel}", { parcel: nameOf(parcel) }),
    end_turn: () => phraseIn("shamazantha", "End the turn"),
  }[command.type](command);
}
