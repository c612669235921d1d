// Dartmoor's commands in the page's own words, which rest on the command and not on the server's sentence.

export const halfFor = (slot) => slot?.replace(/\d/, "") ?? "whole";
export const SLOTS = { top1: "top left", top2: "top right", bottom1: "bottom left", bottom2: "bottom right" };

export function wordsFor(command, { game: { view, seat }, components }) {
  const { hand, forest } = view.players[seat];
  const facesOf = (card) => [...hand, ...view.clearing].find(({ id }) => id === card).faces;
  const nameIn = (list, id) => list.find((each) => each.id === id).name;
  const named = (card) =>
    facesOf(card)
      .map(({ name }) => name)
      .join("/");
  const all = (cards) => cards.map(named).join(", ") || "nothing";

  function play({ card, host, slot }) {
    const { name } = facesOf(card).find(({ half }) => half === halfFor(slot));
    if (!slot) return `Play ${name}`;
    const { species } = forest[host];
    const alike = forest.filter((each) => each.species === species);
    const which = alike.length > 1 ? ` no. ${alike.indexOf(forest[host]) + 1}` : "";
    return `Play ${name}, ${SLOTS[slot] ?? slot} of ${nameIn(components.species, species)}${which}`;
  }

  return {
    pick_cave: ({ cave }) => `Pick ${nameIn(components.caves, cave)}`,
    draw_card: () => "Draw from the deck",
    take_card: ({ card }) => `Take ${named(card)}`,
    play_card: play,
    pay: ({ cards }) => `Pay ${all(cards)}`,
    lay_moor: ({ card }) => `Lay ${named(card)} as a moor`,
    put_in_cave: ({ card }) => `Put ${named(card)} in your cave`,
    discard: ({ cards }) => `Give up ${all(cards)}`,
    redraw: ({ cards }) => `Discard ${all(cards)}, and draw again`,
    decline: () => "Decline",
  }[command.type](command);
}
