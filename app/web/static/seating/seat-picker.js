// Who sits where in a game that is about to be created.

import { player } from "../account/naming.js";
import { me } from "../browser/identity.js";
import { h } from "../ui/dom.js";
import { field, offer, select } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { spaced } from "../ui/words.js";
import { finder } from "./finder.js";
import { badge } from "./games.js";

const FIND = "find";
const BOTS = {
  random: phrase("Random bot"),
  greedy: phrase("Greedy bot"),
  strong: phrase("Strong bot"),
  expert: phrase("Expert bot"),
};

/**
 * The player who was found by name and chosen, or undefined.
 * @type {() => Promise<{ id: string, name: string } | undefined>}
 */
async function findPlayer() {
  if (!(await player())) return undefined;
  let chosen;
  const choose =
    (found) =>
    ({ target }) => {
      chosen = found;
      target.closest("dialog").close();
    };
  const row = (found) =>
    found.id !== me().id && h("button", { onclick: choose(found) }, phrase("Keep the seat"));
  await offer(phrase("Challenge a player"), [
    h("p", phrase("The seat is kept for them, and they accept or decline.")),
    finder({ row }),
  ]);
  return chosen;
}

/** `known` are players, as { id, name }, who can be chosen without a search. */
export function seatPicker(
  bots,
  seats,
  {
    label = /** @type {(seat: number) => unknown} */ ((seat) => phrase("Seat {n}", { n: seat + 1 })),
    known = [],
  } = {},
) {
  const node = h("div.seats");
  const pickers = () => [...node.querySelectorAll("select")];
  const choices = () => [
    ["me", phrase("Me")],
    ["open", phrase("A friend, by link")],
    ...known.map(({ id, name }) => [`player:${id}`, name]),
    [FIND, phrase("A player, by name…")],
    ...bots.map((bot) => [`bot:${bot}`, BOTS[bot] ?? phrase("{level} bot", { level: spaced(bot) })]),
  ];
  let before = seats;

  async function onchange({ target }) {
    const at = pickers().indexOf(target);
    let who = target.value;
    if (who === FIND) {
      target.value = before[at];
      const found = await findPlayer();
      if (!found) return;
      if (!known.some(({ id }) => id === found.id)) known.push(found);
      who = `player:${found.id}`;
    }
    // A person has one seat, so taking another swaps the two.
    const person = who === "me" || who.startsWith("player:");
    picker.set(
      before.map((other, seat) => (seat === at ? who : person && other === who ? before[at] : other)),
    );
    pickers()[at].focus();
  }

  const picker = {
    node,
    seats: () => before,
    set(seats) {
      const one = (who, seat) => field([badge(seat), " ", label(seat)], select({ onchange }, choices(), who));
      node.replaceChildren(...seats.map(one));
      before = seats;
    },
  };
  picker.set(seats);
  return picker;
}
