// What may be planted beside a domino, for when the server cannot be asked. It still judges the turn.

import { phrase } from "../../ui/phrases.js";
import { kindOf, PLANT } from "./words.js";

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
  const describe = (move) =>
    phrase("Plant your {plant} on {place} in area {area}", {
      plant: PLANT[kindOf(move)],
      place: `(${move.space})`,
      area: areaAt(move.space).letter,
    });
  return {
    view: { ...view, phase: "plant" },
    legal: [...plantings, { type: "skip_plant" }],
    descriptions: [...plantings.map(describe), phrase("Plant nothing")],
  };
}
