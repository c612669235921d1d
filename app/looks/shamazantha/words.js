// Shamazantha's commands in the page's own words, which rest on the command and not on the server's sentence.

export function wordsFor(command, { game: { view }, components }) {
  const named = (parcel) => components.varieties.find(({ number }) => number === parcel).name;

  function cut({ starts }) {
    const sorted = [...starts].sort((a, b) => a - b);
    const ends = [...sorted.slice(1), sorted[0] + view.disc.length];
    const twice = [...view.disc, ...view.disc];
    return `Cut into ${sorted.map((start, index) => twice.slice(start, ends[index]).join(" ")).join(" | ")}`;
  }

  function take({ start, keep }) {
    const portion = view.portions.find((each) => each.start === start);
    return `Take ${portion.parcels.join(" ")}, and keep ${keep.map(named).join(", ")}`;
  }

  return {
    cut,
    take_portion: take,
    disintegrate: ({ parcel }) => `Disintegrate a kept ${named(parcel)}`,
    end_turn: () => "End the turn",
  }[command.type](command);
}
