// Evidence that does not belong with a saved log. A slip of whoever checks must accuse nobody.

import { phrase } from "../ui/phrases.js";
import { forgery, joined, promisesOf } from "./evidence.js";
import { Unreadable } from "./files.js";
import { same } from "./notation.js";
import { keysOf } from "./signatures.js";

/** The files cannot be held against each other. The message says why, and what to do. */
export class Mismatch extends Unreadable {}

const ENDS = ["game_ended", "game_rewound"];
/** @type {(records: Proof.Record[]) => boolean} */
const isOver = (records) =>
  records.flatMap(({ events }) => events).findLast(({ type }) => ENDS.includes(type))?.type === "game_ended";

/**
 * The part of the evidence that these records can answer for, and the `cause` why any of it does not fit.
 * @type {(records: Proof.Records, pieces: Proof.Piece[], pinned: string | null) => Promise<{ kept: Proof.Piece[], cause?: string }>}
 */
export async function fitted(records, pieces, pinned) {
  if (!records.length) return { kept: pieces };
  const [{ game }, keys] = [records[0].header, keysOf(records.at(-1).seal)];
  const [other] = pieces
    .map((each) => each.game)
    .filter((each) => each !== game)
    .sort();
  const own = joined(pieces.filter((each) => each.game === game));
  // Only a game that is over can be exported by its players, so an earlier end is no innocent one.
  const last = isOver(records) ? records.length : Infinity;
  /** @type {(claim: { version: number }) => boolean} */
  const isLater = ({ version }) => version > last;
  /** @type {(promise: Proof.Signed) => boolean} */
  const isUnknown = ({ public_key: key }) => Boolean(pinned) && keys.includes(pinned) && !keys.includes(key);
  const suspects = promisesOf(own).filter((each) => isLater(each) || isUnknown(each));
  const forgeries = await Promise.all(suspects.map(forgery));
  const misfits = suspects.filter((_, place) => !forgeries[place]);
  /** @type {(promise?: Proof.Signed) => boolean} */
  const fits = (promise) => !misfits.some((each) => same(each, promise));
  const later = [...misfits, ...own.shown]
    .filter(isLater)
    .reduce((most, { version }) => Math.max(most, version), 0);
  const causes = [
    other !== undefined &&
      phrase(
        "The log is of game {game}, but the evidence is for game {other_game}. Give the log and the evidence of the same game.",
        { game, other_game: other },
      ),
    later &&
      phrase(
        "The log ends at version {n}, with the game over, and the evidence goes on to version {n_other}, as after a dispute. Download the log again, and check that. If it ends there too, the server has lost or dropped records.",
        { n: last, n_other: later },
      ),
    misfits.length &&
      phrase(
        "The evidence is signed by the key {key}, which the log does not name, as after a change of the server's key. Download the log again, and check that. If it does not name the key either, the evidence is not from this server.",
        { key: misfits.map((each) => each.public_key).sort()[0] },
      ),
  ];
  // Each player's piece stays apart, as the verdict asks whose keys they are.
  const kept = pieces
    .filter((piece) => piece.game === game)
    .map(({ keys = [], receipts = [], refusals = [], shown = [], ...rest }) => ({
      ...rest,
      // A key may have been replaced after the export.
      keys: later ? [] : keys,
      receipts: receipts.filter(fits),
      refusals: refusals.filter(fits),
      shown: shown
        .filter((each) => !isLater(each))
        .map((each) => (fits(each.receipt) ? each : { ...each, receipt: undefined })),
    }));
  return { kept, cause: causes.find(Boolean) };
}
