// What may be planted beside a domino, for when the server cannot be asked. It still judges the turn.

const around = ([row, column]) => [
  [row - 1, column],
  [row, column - 1],
  [row, column + 1],
  [row + 1, column],
];

export function unaided({ game: { view, seat } }, { type, spaces }) {
  if (type !== "place_domino") return null;
  const areaAt = ([row, column]) => view.areas.find(({ letter }) => letter === view.rows[row]?.[column]);
  const isFree = (space) => areaAt(space)?.plants.every((plant) => `${plant.space}` !== `${space}`);
  const { own_plants, neutral_plants } = view.players[seat];
  const inSupply = (supply, colour) =>
    Object.keys(supply).flatMap((plant) => (supply[plant] ? [{ plant, ...colour }] : []));
  const kinds = [...inSupply(own_plants, {}), ...inSupply(neutral_plants, { neutral: true })];
  const plantings = spaces
    .flatMap(around)
    .filter(isFree)
    .flatMap((space) => kinds.map((kind) => ({ type: "place_plant", space, ...kind })));
  const describe = ({ plant, space, neutral }) =>
    neutral
      ? `Plant your neutral ${plant} on (${space}) in area ${areaAt(space).letter}`
      : `Plant your ${plant} on (${space}) in area ${areaAt(space).letter}`;
  return {
    view: { ...view, phase: "plant" },
    legal: [...plantings, { type: "skip_plant" }],
    descriptions: [...plantings.map(describe), "Plant nothing"],
  };
}
