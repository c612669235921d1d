// Who sits where in a game that is about to be created.

import { h } from "./dom.js";
import { field, select } from "./forms.js";
import { badge } from "./games.js";
import { capital } from "./words.js";

export function seatPicker(bots, seats, label = (seat) => `Seat ${seat}`) {
  const choices = [
    ["me", "Me"],
    ["open", "A friend"],
    ...bots.map((bot) => [`bot:${bot}`, `${capital(bot)} bot`]),
  ];
  const node = h("div.seats");
  const pickers = () => [...node.querySelectorAll("select")];
  let before = seats;

  /** A player has one seat, so taking another swaps the two. */
  function onchange({ target }) {
    const left = pickers().find((other) => other !== target && other.value === "me");
    if (target.value === "me" && left) left.value = before[pickers().indexOf(target)];
    before = picker.seats();
  }

  const picker = {
    node,
    seats: () => pickers().map(({ value }) => value),
    set(seats) {
      const one = (who, seat) => field([badge(seat), " ", label(seat)], select({ onchange }, choices, who));
      node.replaceChildren(...seats.map(one));
      before = seats;
    },
  };
  picker.set(seats);
  return picker;
}
