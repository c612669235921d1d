// What is pending at the table and waits for an answer: a takeback, a pause, a stand-in, a dispute, a key.

/** @import { Table } from "./table.js" */

import { dismiss, outgoing } from "../api/outbox.js";
import { now } from "../browser/clock.js";
import { pass } from "../browser/pass.js";
import { checker } from "../keys/signing.js";
import { nameOf, namesOf } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { button, copyable } from "../ui/forms.js";
import { phrase, phraseIn, rich } from "../ui/phrases.js";
import { inWords, moment } from "../ui/words.js";
import { callOff as askToCallOff, confirmed, offerSeat } from "./actions.js";
import { rule } from "./rulings.js";
import { movesAfter } from "./takebacks.js";
import { CANNOT_SIGN } from "./visiting.js";
import { inviteLink } from "./waiting.js";

const OVERDUE_SHOWN_BEFORE = 7 * 86_400_000;
const WITHOUT_HTTPS = {
  unsigned: phrase("This browser cannot sign here, as that takes HTTPS, so your moves go unsigned."),
  refused: phrase("This browser cannot sign here, as that takes HTTPS, so this game refuses your moves."),
  no_dispute: phrase(
    "This browser cannot sign here, as that takes HTTPS, so it cannot open or withdraw a dispute.",
  ),
};
const WITHOUT_KEY = {
  unsigned: phrase("This browser does not have your key for this game, so your moves go unsigned."),
  refused: phrase("This browser does not have your key for this game, so this game refuses your moves."),
  no_dispute: phrase(
    "This browser does not have your key for this game, so it cannot open or withdraw a dispute.",
  ),
};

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
  const told = h(
    "p",
    { role: "alert" },
    rich("<b>Not sent:</b> {words} {why}", { b: (lead) => h("b", lead), words: h("q.inline", words), why }),
  );
  return (
    state === "unsent" &&
    matter(
      told,
      button(phrase("OK"), () => dismiss(id)),
    )
  );
}

function takeback(/** @type {Table} */ table) {
  const { game } = table.position;
  if (!game.takeback) return null;
  const { seat, to, waiting_for } = game.takeback;
  const mine = seat === game.seat;
  const waiting =
    !waiting_for.includes(game.seat) && phrase("Waiting for {names}.", { names: namesOf(game, waiting_for) });
  const values = { name: nameOf(game, seat), steps: game.takeback_label };
  // Translators: {steps} is such as "whole last turn".
  const request = mine
    ? phrase("You ask to take back your {steps}, which undoes this.", values)
    : phrase("{name} asks to take back their {steps}, which undoes this.", values);
  const asking = h("p", request, waiting && [" ", waiting]);
  return matter(
    [asking, movesAfter(table, to)],
    answer(table, phrase("Agree"), { type: "answer_takeback", agree: true }, ".primary"),
    answer(table, mine ? phraseIn("request", "Withdraw") : phrase("Refuse"), {
      type: "answer_takeback",
      agree: false,
    }),
    button(phrase("Show the board before"), () => table.look({ at: table.game.takeback.to })),
  );
}

function pause(/** @type {Table} */ table) {
  const { game } = table.position;
  const askers = game.pause_asked_by;
  if (game.paused) {
    return matter(
      phrase("Play has stopped, and any player can resume it."),
      answer(table, phrase("Resume"), { type: "resume" }, ".primary"),
    );
  }
  return (
    askers.length > 0 &&
    matter(
      phrase("{names} would like a pause.", { names: namesOf(game, askers) }),
      answer(table, phrase("Agree to pause"), { type: "pause" }, ".primary"),
      answer(table, askers.includes(game.seat) ? phraseIn("request", "Withdraw") : phrase("Play on"), {
        type: "resume",
      }),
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
      phrase("{names} would like to call the game off, with no result.", { names: namesOf(game, askers) }),
      answer(table, phrase("Agree to call it off"), { type: "call_off", agree: true }, ".primary"),
      answer(table, askers.includes(game.seat) ? phraseIn("request", "Withdraw") : phrase("Play on"), {
        type: "call_off",
        agree: false,
      }),
    )
  );
}

function substitutes(/** @type {Table} */ table) {
  const { game } = table.position;
  if (game.status !== "playing") return null;
  return game.seats.map(({ seat, offered, offered_by: backers }) => {
    const [mine, name] = [seat === game.seat, nameOf(game, seat)];
    if (offered) {
      const open = mine
        ? phrase("Your seat is open to a substitute.")
        : phrase("{name}'s seat is open to a substitute.", { name });
      const link = game.invite && copyable(phrase("The invite link"), inviteLink(game), `invite-${seat}`);
      return matter(
        [h("p", open, link && [" ", phrase("Send them this link.")]), link],
        answer(table, phrase("Close it again"), { type: "offer_seat", seat, agree: false }),
      );
    }
    return (
      backers?.length > 0 &&
      matter(
        mine
          ? phrase("Your seat is offered to a substitute, by {names}. The others have to agree.", {
              names: namesOf(game, backers),
            })
          : phrase("{name}'s seat is offered to a substitute, by {names}. The others have to agree.", {
              name,
              names: namesOf(game, backers),
            }),
        answer(table, phrase("Agree to a substitute"), { type: "offer_seat", seat, agree: true }, ".primary"),
        answer(table, backers.includes(game.seat) ? phraseIn("request", "Withdraw") : phrase("Refuse"), {
          type: "offer_seat",
          seat,
          agree: false,
        }),
      )
    );
  });
}

function overdueSoon(/** @type {Api.Game} */ game, seat) {
  const values = { name: nameOf(game, seat), time: moment(game.seats[seat].overdue_at) };
  if (seat === game.seat) {
    return game.league
      ? phrase("From {time} the others can replace you.", values)
      : phrase("From {time} the others can replace you, or call the game off.", values);
  }
  return game.league
    ? phrase("From {time} you can replace {name}.", values)
    : phrase("From {time} you can replace {name}, or call the game off.", values);
}

/** A game with no clock waits only so long for a turn. */
function overdue(/** @type {Table} */ table) {
  const { game } = table.position;
  if (game.seat === null || game.seats[game.seat].resigned) return null;
  const late = game.seats.filter(({ overdue_at }) => overdue_at && overdue_at - now() < OVERDUE_SHOWN_BEFORE);
  return late.map(({ seat, offered_by: backers }) => {
    const bot = answer(
      table,
      phrase("Let a bot play for them"),
      { type: "replace_with_bot", seat },
      ".primary",
    );
    if (seat === game.seat || !bot) return h("small", overdueSoon(game, seat));
    return matter(
      phrase(
        "{name}'s turn is overdue, so you need not wait any longer. If they come back, they can take their seat back from a bot.",
        { name: nameOf(game, seat) },
      ),
      bot,
      !backers.length &&
        table.offers("offer_seat", { seat, agree: true }) &&
        button(phrase("Find a substitute…"), () => offerSeat(table, seat)),
      !game.call_off_asked_by.length &&
        table.offers("call_off", { agree: true }) &&
        button(phrase("Call off the game…"), () => askToCallOff(table)),
    );
  });
}

function dispute(/** @type {Table} */ table) {
  const { game } = table.position;
  if (!game.dispute) return null;
  const { seat, version, reason } = game.dispute;
  const told = inWords(table.story[version - 1].sentences);
  return matter(
    [
      h("p", phrase("{name} disputes this: {told}", { name: nameOf(game, seat), told })),
      h("q", { dir: "auto" }, reason),
    ],
    table.referee && !game.imported && button(phrase("Give a ruling"), () => rule(table), ".primary"),
    button(phrase("Show the move"), () => table.look({ at: version })),
    answer(table, phrase("Withdraw the dispute"), { type: "withdraw_dispute" }),
  );
}

async function replaceKey(/** @type {Table} */ table) {
  const { command } = await checker().newKey(table.game);
  return confirmed(table, command, {
    title: phrase("Use a new key for this game?"),
    words: phrase(
      "Every player is shown that your key was replaced. From then on only the server vouches that the new one is yours, and the log's verdict says so.",
    ),
    action: phrase("Use a new key"),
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
  const fate = needed ? (done ? "no_dispute" : "refused") : "unsigned";
  if (!table.signs) return h("small.unsigned", WITHOUT_HTTPS[fate]);
  if (!mine.key && !game.settings.signed_moves) return null;
  return matter(
    [
      WITHOUT_KEY[fate],
      phrase("The link under Settings on the device that joined brings the key here."),
    ].join(" "),
    button(phrase("Use a new key…"), () => replaceKey(table)),
  );
}

function vacations({ position: { game } }) {
  const away = game.result ? [] : game.seats.filter(({ away_until }) => away_until > now());
  const until = (seat, time) =>
    seat === game.seat
      ? phrase("You are on vacation until {time}.", { time })
      : phrase("{name} is on vacation until {time}.", { name: nameOf(game, seat), time });
  return away.map(({ seat, away_until }) => h("small", until(seat, moment(away_until))));
}

function standIn(/** @type {Table} */ table) {
  const back = answer(table, phrase("Take my seat back"), { type: "return_to_seat" }, ".primary");
  return back && matter(phrase("A bot is standing in for you."), back);
}

export const matters = (/** @type {Table} */ table) =>
  [unsent, takeback, pause, callOff, standIn, overdue, substitutes, dispute, missingKey, vacations].map(
    (part) => part(table),
  );
