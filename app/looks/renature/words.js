// Renature's commands in the page's own words, which rest on the command and not on the server's sentence.

export const kindOf = ({ plant, neutral }) => (neutral ? `neutral ${plant}` : plant);
const at = ([row, column]) => `row ${row}, column ${column}`;

const WORDS = {
  place_domino: ({ animals, spaces }) =>
    `Lay ${animals.map((animal, half) => `${animal} on ${at(spaces[half])}`).join(" and ")}`,
  discard_domino: ({ animals }) => `Discard ${animals.join(" and ")}`,
  place_plant: (move) => `Plant ${kindOf(move)} on ${at(move.space)}${move.hold ? ", and pause" : ""}`,
  finish_planting: () => "Finish planting",
  skip_plant: () => "Plant nothing",
  draw_domino: () => "Draw a domino",
  change_joker: ({ animal }) => `Make the ${animal} the joker`,
  buy_back: ({ space }) => `Buy back the plant on ${at(space)}`,
  buy_turn: () => "Buy another turn",
  end_turn: () => "End the turn",
};

export const wordsFor = (command) => WORDS[command.type](command);
