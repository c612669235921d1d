// What the check of the chain found that a player must answer: a command that they did not sign, a lost seat.

/** @import { Table } from "./table.js" */

import { keepConfirmed, keepSettled, keepTrouble } from "../keys/receipts.js";
import { findingOn } from "../keys/signing.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { commandInWords, inWords } from "../ui/words.js";

const MOST_LISTED = 5;
const HOW = { mail: "by mail", token: "through a program that has one of your tokens" };

/** The dock draws its questions again when one is answered. */
const answer = (label, keep) =>
  button(label, () => {
    keep();
    dispatchEvent(new Event("settled"));
  });

function commands(/** @type {Table} */ table, records, via) {
  if (!records.length) return null;
  const { id } = table.game;
  function told({ version, command, unopened }) {
    const logged = unopened ? "a move" : commandInWords(command);
    const passage = via && table.story.find((each) => each.version === version);
    const words = passage?.sentences.length ? inWords(passage.sentences.slice(0, 1)) : null;
    // The story is easier to recognise, but only the command was checked against the chain.
    return h("li", `Step ${version}: `, words ? [words, h("small.muted", ` In the log: ${logged}`)] : logged);
  }
  function deny() {
    keepSettled(id, records);
    keepTrouble(id, `Step ${records[0].version} was played in your name, and you did not send it.`);
  }
  const more = records.length - MOST_LISTED;
  return h(
    `div.stack.tight#unsigned-${via ?? "here"}`,
    h(
      "p",
      via
        ? `The server says that this came from you ${HOW[via]}.`
        : "No device of yours signed this in your seat.",
      " Was it you?",
    ),
    h("ul.moves", more > 0 && h("li", `${more} earlier`), records.slice(-MOST_LISTED).map(told)),
    h(
      "div.row.actions",
      answer("It was me", () => keepConfirmed(id, records)),
      answer("It was not me", deny),
    ),
  );
}

const unsigned = (/** @type {Table} */ table, via) =>
  commands(
    table,
    findingOn(table.game).unsigned.filter(({ actor }) => actor.via === via),
    via,
  );

function lostSeat(/** @type {Table} */ { game }, words) {
  const { unseated } = findingOn(game);
  const ok = answer("OK", () => keepSettled(game.id, [unseated]));
  return unseated && h("span", `You lost your seat at step ${unseated.version}. ${words} `, ok);
}

/** For the dock's alerts. */
export function alarms(/** @type {Table} */ table) {
  const { game } = table;
  if (game.imported) return {};
  const { lost } = findingOn(game);
  const retaken = "The seat that you are shown has another's key, unless you took it on another device.";
  const playOn = answer("Play on from here", () => keepSettled(game.id, lost));
  return {
    unsigned: unsigned(table, undefined),
    seat: game.seat !== null && lostSeat(table, retaken),
    lost:
      lost.length > 0 && !game.result && h("span", "Nothing is signed until you choose to go on. ", playOn),
  };
}

/** What an honest server brings about too, and so is no alarm. */
export const questions = (/** @type {Table} */ table) =>
  [...Object.keys(HOW).map((via) => unsigned(table, via)), table.game.seat === null && lostSeat(table, "")]
    .filter(Boolean)
    .map((node) => h("div.matter", node));
