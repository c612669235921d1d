// Dartmoor's commands in the page's own words, which rest on the command and not on the server's sentence.

import { named, phrase, phraseIn } from "../../ui/phrases.js";

export const halfFor = (slot) => slot?.replace(/\d/, "") ?? "whole";
export const SLOTS = {
  top: phraseIn("slot", "top"),
  bottom: phraseIn("slot", "bottom"),
  left: phraseIn("slot", "left"),
  right: phraseIn("slot", "right"),
  top1: phraseIn("slot", "top left"),
  top2: phraseIn("slot", "top right"),
  bottom1: phraseIn("slot", "bottom left"),
  bottom2: phraseIn("slot", "bottom right"),
};

export function wordsFor(command, { game: { view, seat }, components }) {
  const { hand, forest } = view.players[seat];
  const facesOf = (card) => [...hand, ...view.clearing].find(({ id }) => id === card).faces;
  const nameIn = (list, id) => named(list.find((each) => each.id === id).name);

  function titleOf(card) {
    const [first, second] = facesOf(card).map(({ name }) => named(name));
    return second ? phraseIn("split card", "{first}/{second}", { first, second }) : first;
  }

  function all(cards) {
    if (!cards.length) return phrase("nothing");
    return cards
      .map(titleOf)
      .reduce((cards, card) => phraseIn("dartmoor", "{cards}, {card}", { cards, card }));
  }

  function play({ card, host, slot }) {
    const species = named(facesOf(card).find(({ half }) => half === halfFor(slot)).name);
    if (!slot) return phrase("Play {species}", { species });
    const alike = forest.filter((each) => each.species === forest[host].species);
    const values = { species, slot: SLOTS[slot], host: nameIn(components.species, forest[host].species) };
    if (alike.length === 1) return phrase("Play {species}, {slot} of {host}", values);
    return phrase("Play {species}, {slot} of {host} no. {n}", {
      ...values,
      n: alike.indexOf(forest[host]) + 1,
    });
  }

  return {
    pick_cave: ({ cave }) => phrase("Pick {cave}", { cave: nameIn(components.caves, cave) }),
    draw_card: () => phrase("Draw from the deck"),
    take_card: ({ card }) => phrase("Take {card}", { card: titleOf(card) }),
    play_card: play,
    pay: ({ cards }) => phrase("Pay {cards}", { cards: all(cards) }),
    lay_moor: ({ card }) => phrase("Lay {card} as a moor", { card: titleOf(card) }),
    put_in_cave: ({ card }) => phrase("Put {card} in your cave", { card: titleOf(card) }),
    discard: ({ cards }) => phrase("Give up {cards}", { cards: all(cards) }),
    redraw: ({ cards }) => phrase("Discard {cards}, and draw again", { cards: all(cards) }),
    decline: () => phraseIn("dartmoor", "Decline"),
  }[command.type](command);
}
