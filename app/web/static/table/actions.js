// Everything that can be done at the table besides moving.

/** @import { Table } from "./table.js" */

import { player } from "../account/naming.js";
import { call, catalogue } from "../api/api.js";
import { now } from "../browser/clock.js";
import { nameOf } from "../seating/games.js";
import { seatPicker } from "../seating/seat-picker.js";
import { forkGame } from "../seating/starting.js";
import { daysField, vacationEverywhere } from "../seating/vacation.js";
import { go, h } from "../ui/dom.js";
import { ask, button, copy, offer } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { dispute, rule } from "./rulings.js";
import { linkToPosition } from "./sharing.js";
import { takeBackButton } from "./takebacks.js";

/** Asks first, then sends the command however far the game has moved on meanwhile. */
export const confirmed = (/** @type {Table} */ table, command, { title, words, action, danger = false }) =>
  ask({
    title,
    body: h("p", words),
    action,
    danger,
    send: () => table.send(command, { words: action, insist: true }),
  });

const resign = (/** @type {Table} */ table) =>
  confirmed(
    table,
    { type: "resign" },
    {
      title: phrase("Resign this game?"),
      words: phrase("This cannot be undone. If two or more others are left, a bot plays your seat on."),
      action: phrase("Resign"),
      danger: true,
    },
  );

function whoMustAgree({ rated, table_version, seats, seat: mine }) {
  if (seats.some(({ seat, overdue_at }) => seat !== mine && overdue_at && overdue_at <= now()))
    return phrase("Any other player who is still here must agree.");
  if (rated && table_version > 2) return phrase("Every player must agree.");
  return phrase("Once a person has moved, every player must agree.");
}

export const callOff = (/** @type {Table} */ table) =>
  confirmed(
    table,
    { type: "call_off", agree: true },
    {
      title: phrase("Call off this game?"),
      words: [phrase("It ends with no result and no rating."), whoMustAgree(table.game)].join(" "),
      action: phrase("Call it off"),
      danger: true,
    },
  );

export function offerSeat(/** @type {Table} */ table, seat) {
  const title =
    seat === table.game.seat
      ? phrase("Offer your seat to a substitute?")
      : phrase("Offer {name}'s seat to a substitute?", { name: nameOf(table.game, seat) });
  return confirmed(
    table,
    { type: "offer_seat", seat, agree: true },
    {
      title,
      words: phrase(
        "Once the other players agree, anyone with the invite can take it over. The result still counts for the player who began.",
      ),
      action: phrase("Offer the seat"),
    },
  );
}

function vacation(/** @type {Table} */ table) {
  const { vacation_days: left, away_until } = table.game.seats[table.game.seat];
  function everywhere({ target }) {
    target.closest("dialog").close();
    return vacationEverywhere();
  }
  return ask({
    title: phrase("Take a vacation in this game?"),
    body: [
      daysField(left, plural("You have {n} day left.", "You have {n} days left.", left), away_until),
      h("button.quiet", { onclick: everywhere }, phrase("In all my games instead…")),
    ],
    action: phraseIn("vacation", "Take it"),
    send: ({ days }) =>
      table.send(
        { type: "take_vacation", days: Number(days) },
        { words: phrase("Take a vacation"), insist: true },
      ),
  });
}

async function fork(/** @type {Table} */ table) {
  const { game, version: at } = table.position;
  if (!(await player())) return;
  const { bots } = await catalogue();
  const mine = game.seat ?? table.story[at]?.actor.seat ?? 0;
  const bot = bots.includes("strong") ? "strong" : bots.at(-1);
  const seats = game.seats.map(({ seat }) => (seat === mine ? "me" : `bot:${bot}`));
  const picker = seatPicker(bots, seats, { label: (seat) => h("bdi", game.seats[seat].name) });
  const send = async () => go(`/games/${(await forkGame(game, { at, seats: picker.seats() })).id}`);
  const about = h("p", phrase("A new, unrated game begins at this position, with the same cards to come."));
  await ask({
    title: phrase("Fork from this position"),
    body: [about, picker.node],
    action: phrase("Play on from here"),
    send,
  });
}

function remove(/** @type {Table} */ table) {
  const [title, words] = table.game.imported
    ? [
        phrase("Delete this import?"),
        phrase("It goes from this server, unless someone else has imported it too. Your own file stays."),
      ]
    : table.game.parent
      ? [phrase("Delete this fork?"), phrase("It goes from this server for good. The original stays.")]
      : [phrase("Delete this cancelled game?"), phrase("It goes from this server for good.")];
  return ask({
    title,
    body: h("p", words),
    action: phrase("Delete it"),
    danger: true,
    send: () => call("DELETE", table.path).then(() => go("/games")),
  });
}

/** What is seldom wanted. */
function rare(/** @type {Table} */ table) {
  const { game } = table.position;
  const asked = game.call_off_asked_by.length > 0;
  const seats = game.seats
    .filter(({ seat, offered_by }) => !offered_by.length && table.offers("offer_seat", { seat, agree: true }))
    .map(({ seat }) => seat);
  const label = (seat) =>
    seat === game.seat
      ? phrase("Offer my seat to a substitute")
      : phrase("Offer {name}'s seat to a substitute", { name: nameOf(game, seat) });
  return [
    game.status === "playing" &&
      !asked &&
      table.offers("call_off") &&
      button(phrase("Call off the game"), () => callOff(table)),
    ...seats.map((seat) => button(label(seat), () => offerSeat(table, seat))),
  ].filter(Boolean);
}

export function actions(/** @type {Table} */ table, lookBack) {
  const { game, live, version } = table.position;
  const ended = table.story.findLast(({ sentences }) =>
    sentences.some(({ event }) => event === "game_ended"),
  );
  const forkable = table.over && version >= table.dealtAt && !(game.result && version >= ended?.version);
  const cancelled = ended && !table.dealtAt;
  const replaying = !live || table.over;
  const offered = (type) => live && table.offers(type);
  const pause = () => table.send({ type: "pause" }, { words: phrase("Ask for a pause"), insist: true });
  return [
    !replaying && game.version > table.dealtAt && button(phrase("Look back"), lookBack),
    live && takeBackButton(table),
    !game.pause_asked_by.length && offered("pause") && button(phraseIn("button", "Pause"), pause),
    offered("take_vacation") && button(phrase("Vacation"), () => vacation(table)),
    table.offers("open_dispute") &&
      button(live ? phraseIn("button", "Dispute") : phrase("Dispute this move"), () => dispute(table)),
    offered("resign") && button(phrase("Resign"), () => resign(table)),
    live &&
      rare(table).length > 0 &&
      button(phrase("More…"), () => offer(phraseIn("actions", "More"), null, rare(table))),
    table.referee &&
      table.dealtAt &&
      !game.dispute &&
      !game.imported &&
      button(phrase("Give a ruling"), () => rule(table)),
    forkable && button(phrase("Fork from here"), () => fork(table)),
    replaying && table.dealtAt && button(phrase("Copy link"), () => copy(linkToPosition(table))),
    game.host && (game.imported || game.parent || cancelled) && button(phrase("Delete"), () => remove(table)),
  ];
}
