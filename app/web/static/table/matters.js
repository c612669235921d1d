// What is pending at the table and waits for an answer: a takeback, a pause, a stand-in, a dispute.

import { h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { nameOf } from "../lib/games.js";
import { listed } from "../lib/words.js";
import { rule } from "./rulings.js";

export function matters(table) {
  const { game, legal } = table.position;
  const { takeback, dispute, paused, pause_asked_by: pausing } = game;
  const names = (seats) => listed(seats.map((seat) => nameOf(game, seat)));
  const matter = (words, ...buttons) =>
    h("div.matter.stack.tight", h("p", words), h("div.row.actions", buttons));
  const showing = (label, at) => button(label, () => table.look({ at }));

  /** A button for the command, if the legal list has it. */
  function answer(label, command, look) {
    const offered = legal.table_commands.some(
      ({ type, agree }) => type === command.type && agree === command.agree,
    );
    return offered && button(label, () => table.send(command), look);
  }

  return [
    takeback &&
      matter(
        `${names([takeback.seat])} asks to go back to version ${takeback.to}. Waiting for ${names(takeback.waiting_for)}.`,
        answer("Agree", { type: "answer_takeback", agree: true }, ".primary"),
        answer(takeback.seat === game.seat ? "Withdraw" : "Refuse", {
          type: "answer_takeback",
          agree: false,
        }),
        showing(`Show version ${takeback.to}`, takeback.to),
      ),
    paused &&
      matter(
        "Play has stopped, and any player can resume it.",
        answer("Resume", { type: "resume" }, ".primary"),
      ),
    !paused &&
      pausing.length > 0 &&
      matter(
        `${names(pausing)} would like a pause.`,
        answer("Agree to pause", { type: "pause" }, ".primary"),
        answer(pausing.includes(game.seat) ? "Withdraw" : "Play on", { type: "resume" }),
      ),
    table.offers("return_to_seat") &&
      matter(
        "A bot is standing in for you.",
        answer("Take my seat back", { type: "return_to_seat" }, ".primary"),
      ),
    dispute &&
      matter(
        [
          `${names([dispute.seat])} disputes version ${dispute.version}:`,
          h("q", { dir: "auto" }, dispute.reason),
        ],
        table.referee && !game.imported && button("Give a ruling", () => rule(table), ".primary"),
        showing(`Show version ${dispute.version}`, dispute.version),
        answer("Withdraw the dispute", { type: "withdraw_dispute" }),
      ),
  ];
}
