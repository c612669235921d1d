// What there is to say of any game, wherever it is shown.

import { me } from "../browser/identity.js";
import { h, svg } from "../ui/dom.js";
import { allOf, phrase, phraseIn } from "../ui/phrases.js";
import { isolated, span } from "../ui/words.js";

// As in the pictures: each seat has a shape as well as a colour.
const SHAPES = [
  "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0-36 0z",
  "M-16.5-16.5h33v33h-33z",
  "M-3-20q3-2 6 0L20-3q2 3 0 6L3 20q-3 2-6 0L-20 3q-2-3 0-6z",
  "M-18-19 0-15 18-19V3Q16 14 0 21-16 14-18 3z",
  "M0-19 20 16h-40z",
];

const VISIBILITY_TAGS = {
  public: phraseIn("tag", "public"),
  unlisted: phraseIn("tag", "unlisted"),
  private: phraseIn("tag", "private"),
};
const CHOSEN_TAGS = {
  seed: phraseIn("tag", "chosen seed"),
  deal: phraseIn("tag", "chosen deal"),
  components: phraseIn("tag", "chosen components"),
  fork: phraseIn("tag", "fork"),
};

export const seatShape = (seat, attributes) =>
  svg(`path.seat-${seat % SHAPES.length}`, { d: SHAPES[seat % SHAPES.length], ...attributes });

export const badge = (seat) =>
  svg("svg.badge", { viewBox: "-22 -22 44 44", "aria-hidden": true }, seatShape(seat));

export const nameOf = (/** @type {Api.Game} */ game, seat) => isolated(game.seats[seat].name);

export const titleOf = ({ rulesets }, name) => rulesets.find((each) => each.name === name)?.title ?? name;

export const namesOf = (/** @type {Api.Game} */ game, seats) =>
  allOf(seats.map((seat) => nameOf(game, seat)));

function outcome(/** @type {Api.Game} */ game) {
  if (game.ending === "cancelled") return phraseIn("game's state", "Called off");
  if (game.ending === "voided") return phrase("Declared void");
  const { winners } = game.result;
  const mine = winners.includes(game.seat);
  if (!winners.length && game.seats.length > 1) return phrase("Nobody wins");
  if (!winners.length)
    return game.seat === null ? phrase("{name} loses", { name: nameOf(game, 0) }) : phrase("You lose");
  if (winners.length === 1)
    return mine ? phrase("You win") : phrase("{name} wins", { name: nameOf(game, winners[0]) });
  const oneTeam = game.teams && new Set(winners.map((seat) => game.teams[seat])).size === 1;
  if (oneTeam)
    return mine ? phrase("Your team wins") : phrase("{names} win", { names: namesOf(game, winners) });
  return phrase("{names} share the win", { names: namesOf(game, winners) });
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
  if (game.dispute) return phrase("Waiting for a referee");
  if (game.result) return outcome(game);
  if (challenged(game)) return phrase("You are invited");
  if (game.awaiting_shares.length) return phrase("Sealing the deal");
  const invited = game.seats.filter(isInvited).map(({ seat }) => seat);
  if (game.status === "waiting" && invited.length)
    return phrase("Waiting for {names} to accept", { names: namesOf(game, invited) });
  if (game.status === "waiting") return phrase("Waiting for players");
  if (game.seats[game.seat]?.resigned) return phrase("You are out of the game");
  if (game.paused) return phraseIn("game's state", "Paused");
  return myTurn(game)
    ? phrase("Your turn")
    : phrase("{names} to move", { names: namesOf(game, game.to_act) });
}

export const timeATurn = ({ turn_seconds }) => phrase("{time} a turn", { time: span(turn_seconds) });

export function tags({ settings, rated, imported, fixed }) {
  const words = [
    settings.clock && timeATurn(settings.clock),
    imported ? phraseIn("tag", "imported") : rated ? phraseIn("tag", "rated") : phraseIn("tag", "unrated"),
    VISIBILITY_TAGS[settings.visibility],
    settings.hints && phraseIn("tag", "hints"),
    settings.signed_moves && phraseIn("tag", "signed moves"),
    settings.sealed_deal && phraseIn("tag", "sealed deal"),
    ...fixed.map((what) => CHOSEN_TAGS[what]),
  ];
  return h(
    "ul.tags",
    words.filter(Boolean).map((word) => h("li", word)),
  );
}
