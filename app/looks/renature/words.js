// Renature's commands in the page's own words, which rest on the command and not on the server's sentence.

import { phrase, phraseIn } from "../../ui/phrases.js";

export const ANIMAL = {
  butterfly: phraseIn("renature", "butterfly"),
  badger: phraseIn("renature", "badger"),
  bat: phraseIn("renature", "bat"),
  frog: phraseIn("renature", "frog"),
  hedgehog: phraseIn("renature", "hedgehog"),
  owl: phraseIn("renature", "owl"),
  snail: phraseIn("renature", "snail"),
  squirrel: phraseIn("renature", "squirrel"),
  turtle: phraseIn("renature", "turtle"),
  woodpecker: phraseIn("renature", "woodpecker"),
};
/** By what `kindOf` gives. */
export const PLANT = {
  turf: phraseIn("renature", "turf"),
  bush: phraseIn("renature", "bush"),
  pine: phraseIn("renature", "pine"),
  oak: phraseIn("renature", "oak"),
  "neutral turf": phraseIn("renature", "neutral turf"),
  "neutral bush": phraseIn("renature", "neutral bush"),
  "neutral pine": phraseIn("renature", "neutral pine"),
  "neutral oak": phraseIn("renature", "neutral oak"),
};

export const kindOf = ({ plant, neutral }) => (neutral ? `neutral ${plant}` : plant);
export const at = ([row, column]) =>
  phrase("row {n_row}, column {n_column}", { n_row: row, n_column: column });
const pair = ([one, other]) => ({ one: ANIMAL[one], other: ANIMAL[other] });

function planting(move) {
  const values = { plant: PLANT[kindOf(move)], square: at(move.space) };
  return move.hold
    ? phrase("Plant {plant} on {square}, and pause", values)
    : phrase("Plant {plant} on {square}", values);
}

const WORDS = {
  place_domino: ({ animals, spaces }) =>
    phrase("Lay {one} on {first} and {other} on {second}", {
      ...pair(animals),
      first: at(spaces[0]),
      second: at(spaces[1]),
    }),
  discard_domino: ({ animals }) => phrase("Discard {one} and {other}", pair(animals)),
  place_plant: planting,
  finish_planting: () => phrase("Finish planting"),
  skip_plant: () => phrase("Plant nothing"),
  draw_domino: () => phrase("Draw a domino"),
  change_joker: ({ animal }) => phrase("Make the {animal} the joker", { animal: ANIMAL[animal] }),
  buy_back: ({ space }) => phrase("Buy back the plant on {square}", { square: at(space) }),
  buy_turn: () => phrase("Buy another turn"),
  end_turn: () => phraseIn("renature", "End the turn"),
};

export const wordsFor = (command) => WORDS[command.type](command);
