// What is pending at the table and waits for an answer: a takeback, a pause, a stand-in, a dispute, a key.

/** @import { Table } from "./table.js" */

import { dismiss, outgoing } from "../api/outbox.js";
import { now } from "../browser/clock.js";
import { pass } from "../browser/pass.js";
import { checker } from "../keys/signing.js";
import { nameOf, namesOf } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { button, copyable } from "../ui/forms.js";
import { inWords, moment } from "../ui/words.js";
import { callOff as askToCallOff, confirmed, offerSeat } from "./actions.js";
import { rule } from "./rulings.js";
import { movesAfter } from "./takebacks.js";
import { CANNOT_SIGN } from "./visiting.js";
import { inviteLink } from "./waiting.js";

const OVERDUE_SHOWN_BEFORE = 7 * 86_400_000;

export const matter = (words, ...buttons) =>
  h(
    "div.matter.stack.tight",
    typeof words === "string" ? h("p", words) : words,
    h("div.row.actions", buttons),
  );

/** A button for the command, if the legal list has it. */
function answer(/** @type {Table} */ table, label, command, look) {
  // A bot that stands in may be moving meanwhile, which changes nothing about coming back.
  const how = { words: label, insist: command.type === "return_to_seat" };
  return table.offers(command.type, command) && button(label, () => table.send(command, how), look);
}

function unsent({ game: { id } }) {
  const { state, words, why } = outgoing(id) ?? {};
  const told = h("p", { role: "alert" }, h("b", "Not sent: "), h("q.inline", words), ` ${why}`);
  return (
    state === "unsent" &&
    matter(
      told,
      button("OK", () => dismiss(id)),
    )
  );
}

function takeback(/** @type {Table} */ table) {
  const { game } = table.position;
  if (!game.takeback) return null;
  const { seat, to, waiting_for } = game.takeback;
  const mine = seat === game.seat;
  const waiting = !waiting_for.includes(game.seat) && ` Waiting for ${namesOf(game, waiting_for)}.`;
  const who = mine ? "You ask to take back your" : `${nameOf(game, seat)} asks to take back their`;
  const asking = h("p", `${who} ${game.takeback_label}, which undoes this.`, waiting);
  return matter(
    [asking, movesAfter(table, to)],
    answer(table, "Agree", { type: "answer_takeback", agree: true }, ".primary"),
    answer(table, mine ? "Withdraw" : "Refuse", { type: "answer_takeback", agree: false }),
    button("Show the board before", () => table.look({ at: table.game.takeback.to })),
  );
}

function pause(/** @type {Table} */ table) {
  const { game } = table.position;
  const askers = game.pause_asked_by;
  if (game.paused) {
    return matter(
      "Play has stopped, and any player can resume it.",
      answer(table, "Resume", { type: "resume" }, ".primary"),
    );
  }
  return (
    askers.length > 0 &&
    matter(
      `${namesOf(game, askers)} would like a pause.`,
      answer(table, "Agree to pause", { type: "pause" }, ".primary"),
      answer(table, askers.includes(game.seat) ? "Withdraw" : "Play on", { type: "resume" }),
    )
  );
}

function callOff(/** @type {Table} */ table) {
  const { game } = table.position;
  const askers = game.call_off_asked_by;
  return (
    !game.result &&
    askers.length > 0 &&
    matter(
      `${namesOf(game, askers)} would like to call the game off, with no result.`,
      answer(table, "Agree to call it off", { type: "call_off", agree: true }, ".primary"),
      answer(table, askers.includes(game.seat) ? "Withdraw" : "Play on", { type: "call_off", agree: false }),
    )
  );
}

function substitutes(/** @type {Table} */ table) {
  const { game } = table.position;
  if (game.status !== "playing") return null;
  return game.seats.map(({ seat, offered, offered_by: backers }) => {
    const whose = seat === game.seat ? "Your" : `${nameOf(game, seat)}'s`;
    if (offered) {
      const link = game.invite && copyable("The invite link", inviteLink(game), `invite-${seat}`);
      return matter(
        [h("p", `${whose} seat is open to a substitute.`, link && " Send them this link."), link],
        answer(table, "Close it again", { type: "offer_seat", seat, agree: false }),
      );
    }
    return (
      backers?.length > 0 &&
      matter(
        `${whose} seat is offered to a substitute, by ${namesOf(game, backers)}. The others have to agree.`,
        answer(table, "Agree to a substitute", { type: "offer_seat", seat, agree: true }, ".primary"),
        answer(table, backers.includes(game.seat) ? "Withdraw" : "Refuse", {
          type: "offer_seat",
          seat,
          agree: false,
        }),
      )
    );
  });
}

/** A game with no clock waits only so long for a turn. */
function overdue(/** @type {Table} */ table) {
  const { game } = table.position;
  if (game.seat === null || game.seats[game.seat].resigned) return null;
  const late = game.seats.filter(({ overdue_at }) => overdue_at && overdue_at - now() < OVERDUE_SHOWN_BEFORE);
  const orElse = game.league ? "" : ", or call the game off";
  return late.map(({ seat, overdue_at, offered_by: backers }) => {
    const [name, from] = [nameOf(game, seat), `From ${moment(overdue_at)}`];
    if (seat === game.seat) return h("small", `${from} the others can replace you${orElse}.`);
    const bot = answer(table, "Let a bot play for them", { type: "replace_with_bot", seat }, ".primary");
    if (!bot) return h("small", `${from} you can replace ${name}${orElse}.`);
    return matter(
      `${name}'s turn is overdue, so you need not wait any longer. If they come back, they can take their seat back from a bot.`,
      bot,
      !backers.length &&
        table.offers("offer_seat", { seat, agree: true }) &&
        button("Find a substitute…", () => offerSeat(table, seat)),
      !game.call_off_asked_by.length &&
        table.offers("call_off", { agree: true }) &&
        button("Call off the game…", () => askToCallOff(table)),
    );
  });
}

function dispute(/** @type {Table} */ table) {
  const { game } = table.position;
  if (!game.dispute) return null;
  const { seat, version, reason } = game.dispute;
  const told = inWords(table.story[version - 1].sentences);
  return matter(
    [h("p", `${nameOf(game, seat)} disputes this: ${told}`), h("q", { dir: "auto" }, reason)],
    table.referee && !game.imported && button("Give a ruling", () => rule(table), ".primary"),
    button("Show the move", () => table.look({ at: version })),
    answer(table, "Withdraw the dispute", { type: "withdraw_dispute" }),
  );
}

async function replaceKey(/** @type {Table} */ table) {
  const { command } = await checker().newKey(table.game);
  return confirmed(table, command, {
    title: "Use a new key for this game?",
    words:
      "Every player is shown that your key was replaced. From then on only the server vouches that the new one is yours, and the log's verdict says so.",
    action: "Use a new key",
  });
}

function missingKey(/** @type {Table} */ table) {
  const { game, holdsKey, lacksShare } = table.position;
  const mine = game.seats[game.seat];
  if (!mine || holdsKey || game.table_version < 2) return null;
  const { signed_moves: needed } = game.settings;
  if (pass) return needed && !game.result && matter(CANNOT_SIGN);
  // A new key brings no share. Before the deal it only helps a guest to leave a table that needs signatures.
  if (lacksShare && (!needed || game.host || game.seats.some(({ revealed }) => revealed))) return null;
  const done = mine.resigned || game.result;
  if (done && !(needed && (table.offers("open_dispute") || table.offers("withdraw_dispute")))) return null;
  const refused = done ? "it cannot open or withdraw a dispute" : "this game refuses your moves";
  const fate = needed ? refused : "your moves go unsigned";
  if (!table.signs)
    return h("small.unsigned", `This browser cannot sign here, as that takes HTTPS, so ${fate}.`);
  if (!mine.key && !game.settings.signed_moves) return null;
  return matter(
    `This browser does not have your key for this game, so ${fate}. The link under Settings on the device that joined brings the key here.`,
    button("Use a new key…", () => replaceKey(table)),
  );
}

function vacations({ position: { game } }) {
  const away = game.result ? [] : game.seats.filter(({ away_until }) => away_until > now());
  const who = (seat) => (seat === game.seat ? "You are" : `${nameOf(game, seat)} is`);
  return away.map(({ seat, away_until }) =>
    h("small", `${who(seat)} on vacation until ${moment(away_until)}.`),
  );
}

function standIn(/** @type {Table} */ table) {
  const back = answer(table, "Take my seat back", { type: "return_to_seat" }, ".primary");
  return back && matter("A bot is standing in for you.", back);
}

export const matters = (/** @type {Table} */ table) =>
  [unsent, takeback, pause, callOff, standIn, overdue, substitutes, dispute, missingKey, vacations].map(
    (part) => part(table),
  );
