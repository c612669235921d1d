// What there is to say of any game, wherever it is shown.

import { h, svg } from "./dom.js";
import { isolated, listed, span } from "./words.js";

// As in the pictures: each seat has a shape as well as a colour.
const SHAPES = [
  "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0-36 0z",
  "M-16.5-16.5h33v33h-33z",
  "M-3-20q3-2 6 0L20-3q2 3 0 6L3 20q-3 2-6 0L-20 3q-2-3 0-6z",
  "M-18-19 0-15 18-19V3Q16 14 0 21-16 14-18 3z",
  "M0-19 20 16h-40z",
];

export const seatShape = (seat, attributes) =>
  svg(`path.seat-${seat % SHAPES.length}`, { d: SHAPES[seat % SHAPES.length], ...attributes });

export const badge = (seat) =>
  svg("svg.badge", { viewBox: "-22 -22 44 44", "aria-hidden": true }, seatShape(seat));

export const nameOf = (game, seat) => isolated(game.seats[seat].name);

export const titleOf = ({ rulesets }, name) => rulesets.find((each) => each.name === name)?.title ?? name;

function outcome(game) {
  if (game.ending === "cancelled") return "Called off";
  if (game.ending === "voided") return "Declared void";
  const { winners } = game.result;
  if (winners.length === 1) return winners[0] === game.seat ? "You win" : `${nameOf(game, winners[0])} wins`;
  return `${listed(winners.map((seat) => nameOf(game, seat)))} share the win`;
}

export const myTurn = (game) => game.to_act.includes(game.seat) && !game.seats[game.seat].bot;

export function standing(game) {
  if (game.dispute) return "Waiting for a referee";
  if (game.result) return outcome(game);
  if (game.status === "waiting") return "Waiting for players";
  if (game.paused) return "Paused";
  return myTurn(game) ? "Your turn" : `${nameOf(game, game.to_act[0])} to move`;
}

export function tags({ settings, rated, imported, fixed }) {
  const words = [
    settings.clock && `${span(settings.clock.turn_seconds)} a turn`,
    imported ? "imported" : rated ? "rated" : "unrated",
    settings.visibility,
    settings.hints && "hints",
    ...fixed.map((what) => (what === "fork" ? "fork" : `chosen ${what}`)),
  ];
  return h(
    "ul.tags",
    words.filter(Boolean).map((word) => h("li", word)),
  );
}
