// What the check of the chain found that a player must answer: a command that they did not sign, a lost seat.

/** @import { Table } from "./table.js" */

import { boardFor } from "../games/board.js";
import { keepConfirmed, keepSettled, keepTrouble } from "../keys/receipts.js";
import { findingOn } from "../keys/signing.js";
import { isMove } from "../proof/public.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn, rich, unsaid } from "../ui/phrases.js";
import { commandInWords, inWords } from "../ui/words.js";

const MOST_LISTED = 5;
const HOW = {
  mail: phrase("The server says that this came from you by mail."),
  token: phrase("The server says that this came from you through a program that has one of your tokens."),
};

/** The dock draws its questions again when one is answered. */
const answer = (label, keep) =>
  button(label, () => {
    keep();
    dispatchEvent(new Event("settled"));
  });

/**
 * By record, a move in the game's own words.
 * @type {WeakMap<object, Promise<string>>}
 */
const worded = new WeakMap();

/** A card's name is in the position that it was played from, which the page may never have had. */
async function wordsAsPlayed(/** @type {Table} */ table, { version, command }) {
  const { wordsFor } = await boardFor(table.rules);
  const game = await table.get("", { at: version - 1 });
  return wordsFor(command, { game, components: table.rules.components });
}

/** The command's own fields stand until the game's words have come, and stay if those do not. */
function inTheLog(/** @type {Table} */ table, record) {
  if (record.unopened) return phrase("a move");
  const node = h("span", commandInWords(record.command));
  if (!isMove(record.command)) return node;
  if (!worded.has(record)) worded.set(record, wordsAsPlayed(table, record));
  worded.get(record).then(
    (words) => (node.textContent = words),
    () => {},
  );
  return node;
}

function commands(/** @type {Table} */ table, records, via) {
  if (!records.length) return null;
  const { id } = table.game;
  function told(record) {
    const [{ version }, logged] = [record, inTheLog(table, record)];
    const passage = via && table.story.find((each) => each.version === version);
    const words = passage?.sentences.length ? inWords(passage.sentences.slice(0, 1)) : null;
    // The story is easier to recognise, but only the command was checked against the chain.
    const what = words
      ? h("span", words, " ", h("small.muted", rich("In the log: {command}", { command: logged })))
      : logged;
    return h("li", rich("Step {n}: {what}", { n: version, what }));
  }
  function deny() {
    keepSettled(id, records);
    keepTrouble(
      id,
      unsaid("Step {n} was played in your name, and you did not send it.", { n: records[0].version }),
    );
  }
  const more = records.length - MOST_LISTED;
  return h(
    `div.stack.tight#unsigned-${via ?? "here"}`,
    h(
      "p",
      via ? HOW[via] : phrase("No device of yours signed this in your seat."),
      " ",
      phrase("Was it you?"),
    ),
    h(
      "ul.moves",
      more > 0 && h("li", phraseIn("verdict", "{n} earlier", { n: more })),
      records.slice(-MOST_LISTED).map(told),
    ),
    h(
      "div.row.actions",
      answer(phrase("It was me"), () => keepConfirmed(id, records)),
      answer(phrase("It was not me"), deny),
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
  const ok = answer(phrase("OK"), () => keepSettled(game.id, [unseated]));
  return (
    unseated &&
    h("span", phrase("You lost your seat at step {n}.", { n: unseated.version }), " ", words, " ", ok)
  );
}

/** For the dock's alerts. */
export function alarms(/** @type {Table} */ table) {
  const { game } = table;
  if (game.imported) return {};
  const { lost } = findingOn(game);
  const retaken = phrase(
    "The seat that you are shown has another's key, unless you took it on another device.",
  );
  const playOn = answer(phrase("Play on from here"), () => keepSettled(game.id, lost));
  return {
    unsigned: unsigned(table, undefined),
    seat: game.seat !== null && lostSeat(table, retaken),
    lost:
      lost.length > 0 &&
      !game.result &&
      h("span", phrase("Nothing is signed until you choose to go on."), " ", playOn),
  };
}

/** What an honest server brings about too, and so is no alarm. */
export const questions = (/** @type {Table} */ table) =>
  [...Object.keys(HOW).map((via) => unsigned(table, via)), table.game.seat === null && lostSeat(table, "")]
    .filter(Boolean)
    .map((node) => h("div.matter", node));
