// What there is to say of any game, wherever it is shown.

import { me } from "../browser/identity.js";
import { h, svg } from "../ui/dom.js";
import { isolated, listed, span } from "../ui/words.js";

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

export const nameOf = (/** @type {Api.Game} */ game, seat) => isolated(game.seats[seat].name);

export const titleOf = ({ rulesets }, name) => rulesets.find((each) => each.name === name)?.title ?? name;

export const namesOf = (/** @type {Api.Game} */ game, seats) =>
  listed(seats.map((seat) => nameOf(game, seat)));

function outcome(/** @type {Api.Game} */ game) {
  if (game.ending === "cancelled") return "Called off";
  if (game.ending === "voided") return "Declared void";
  const { winners } = game.result;
  const mine = winners.includes(game.seat);
  if (!winners.length && game.seats.length > 1) return "Nobody wins";
  if (!winners.length) return game.seat === null ? `${nameOf(game, 0)} loses` : "You lose";
  if (winners.length === 1) return mine ? "You win" : `${nameOf(game, winners[0])} wins`;
  const oneTeam = game.teams && new Set(winners.map((seat) => game.teams[seat])).size === 1;
  if (oneTeam) return mine ? "Your team wins" : `${namesOf(game, winners)} win`;
  return `${namesOf(game, winners)} share the win`;
}

export const myTurn = (/** @type {Api.Game} */ game) =>
  game.to_act.includes(game.seat) && !game.seats[game.seat].bot;

export const isInvited = ({ kind, kept_for }) => kind === "open" && Boolean(kept_for);

/** A seat is kept for this player, who has yet to answer. */
export const challenged = ({ status, seat, seats }) =>
  status === "waiting" &&
  seat === null &&
  seats.some((each) => isInvited(each) && each.kept_for === me()?.id);

export const waitsForMe = (/** @type {Api.Game} */ game) =>
  myTurn(game) ||
  challenged(game) ||
  game.awaiting_shares.includes(game.seat) ||
  Boolean(game.takeback?.waiting_for.includes(game.seat));

/** When several seats decide at once, each has a deadline of its own. */
export const deadlineOf = (/** @type {Api.Game} */ game) =>
  (myTurn(game) && game.seats[game.seat].deadline) || game.deadline;

export function standing(/** @type {Api.Game} */ game) {
  if (game.dispute) return "Waiting for a referee";
  if (game.result) return outcome(game);
  if (challenged(game)) return "You are invited";
  if (game.awaiting_shares.length) return "Sealing the deal";
  const invited = game.seats.filter(isInvited).map(({ seat }) => seat);
  if (game.status === "waiting" && invited.length) return `Waiting for ${namesOf(game, invited)} to accept`;
  if (game.status === "waiting") return "Waiting for players";
  if (game.seats[game.seat]?.resigned) return "You are out of the game";
  if (game.paused) return "Paused";
  return myTurn(game) ? "Your turn" : `${namesOf(game, game.to_act)} to move`;
}

export function tags({ settings, rated, imported, fixed }) {
  const words = [
    settings.clock && `${span(settings.clock.turn_seconds)} a turn`,
    imported ? "imported" : rated ? "rated" : "unrated",
    settings.visibility,
    settings.hints && "hints",
    settings.signed_moves && "signed moves",
    settings.sealed_deal && "sealed deal",
    ...fixed.map((what) => (what === "fork" ? "fork" : `chosen ${what}`)),
  ];
  return h(
    "ul.tags",
    words.filter(Boolean).map((word) => h("li", word)),
  );
}
