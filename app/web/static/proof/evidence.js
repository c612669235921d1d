// What players kept of a game, as docs/log-format.md specifies it, and what it shows with no log beside it.

import { allOf, phrase, plural } from "../ui/phrases.js";
import { markIn, Unreadable } from "./files.js";
import { isList, isText } from "./messages.js";
import { canonical, isObject, isSigned } from "./notation.js";
import { failed, passed, skipped } from "./outcomes.js";

/** @type {(keyof Proof.Evidence)[]} */
const LISTS = ["keys", "receipts", "refusals", "shown", "reveals", "confirmed", "terms", "pairings"];

/** @type {(value: Untyped) => boolean} */
const isPlaced = (value) => Number.isInteger(value?.version) && typeof value.hash === "string";
/** @type {(value: Untyped) => boolean} */
const isPromise = (value) =>
  isPlaced(value) && ["game", "public_key", "signature"].every((field) => field in value);
/** @type {(value: Untyped) => boolean} */
const isShown = (value) =>
  isPlaced(value) && (value.events ?? []).every?.(isObject) && (!value.receipt || isPromise(value.receipt));
/** @type {Record<keyof Proof.Evidence, (value: Untyped) => boolean>} */
const SHAPES = {
  keys: (key) => typeof key === "string",
  receipts: isPromise,
  refusals: isPromise,
  shown: isShown,
  reveals: (value) => Number.isInteger(value?.version) && isList(isText)(value.commitments),
  confirmed: isPlaced,
  terms: isObject,
  pairings: (value) => isText(value?.league) && isList(Number.isInteger)(value.players),
};

/** @type {(piece: Untyped) => Proof.Piece} */
function checked(piece) {
  const plain = JSON.stringify(piece, (name, value) =>
    name === "events" || name === "commands" ? 0 : value,
  );
  const mark = markIn(plain);
  if (mark)
    throw new Unreadable(
      phrase("A receipt holds {mark}, which pasting may have put there: use the file itself.", { mark }),
    );
  if (LISTS.every((name) => (piece[name] ?? []).every?.(SHAPES[name]))) return piece;
  throw new Unreadable(phrase("This is no log, receipt, reply with one or file of evidence."));
}

/** @type {(value: Untyped) => Proof.Piece[]} */
function within(value) {
  if (Array.isArray(value)) return value.flatMap(within);
  if (typeof value?.game === "string" && LISTS.some((name) => name in value)) return [checked(value)];
  const inner = value?.receipts ?? value?.receipt ?? value?.refusal ?? value?.refusals;
  if (inner) return within(inner);
  return [checked({ game: value?.game, [value?.code ? "refusals" : "receipts"]: [value] })];
}

/**
 * The pieces as one, with each key, receipt and refusal once.
 * @type {(pieces: Proof.Piece[]) => Proof.Evidence}
 */
export function joined(pieces) {
  /** @type {(items: unknown[]) => unknown[]} */
  const once = (items) => [...new Map(items.map((item) => [canonical(item), item])).values()];
  const all = LISTS.map((name) => [
    name,
    once(pieces.flatMap((piece) => /** @type {unknown[]} */ (piece[name] ?? []))),
  ]);
  return Object.fromEntries(all);
}

/**
 * What a file holds: evidence, receipts, refusals, whole replies, or lists of these. Gives one piece a game.
 * @type {(file: Proof.File) => Proof.Piece[]}
 */
export function evidenceIn({ values }) {
  const pieces = within(values);
  const games = [...new Set(pieces.map(({ game }) => game))];
  return games.map((game) => ({ ...joined(pieces.filter((each) => each.game === game)), game }));
}

/**
 * The server's signed words on a game's hash at a version.
 * @type {(evidence: Proof.Evidence) => Proof.Signed[]}
 */
export const promisesOf = ({ receipts, refusals, shown }) => [
  ...receipts,
  ...refusals,
  ...shown.map(({ receipt }) => receipt).filter(Boolean),
];

/** @type {(promise: Proof.Signed) => "refusal" | "receipt"} */
export const kindOf = (promise) => ("code" in promise ? "refusal" : "receipt");

/** @type {(promise: Proof.Signed) => Promise<Api.Verdict | null>} */
export async function forgery(promise) {
  const { public_key: key, signature, ...facts } = promise;
  const signed = kindOf(promise) === "refusal" ? { ...facts, purpose: "turnbook refusal" } : facts;
  if (promise.version >= 1 && (await isSigned(signed, key, signature))) return null;
  const { version } = promise;
  return failed(
    null,
    kindOf(promise) === "receipt"
      ? phrase("The receipt for version {n} is not genuine, so it proves nothing.", { n: version })
      : phrase("The refusal for version {n} is not genuine, so it proves nothing.", { n: version }),
  );
}

/** @type {(promise: Proof.Signed) => Api.Verdict} */
export function notByPinnedKey(promise) {
  const { version } = promise;
  return failed(
    null,
    kindOf(promise) === "receipt"
      ? phrase("The receipt for version {n} is not signed by the pinned key.", { n: version })
      : phrase("The refusal for version {n} is not signed by the pinned key.", { n: version }),
  );
}

/**
 * Fails if the server told two stories of one game.
 * @type {(pieces: Proof.Piece[], pinned?: string | null) => Promise<Api.Verdict>}
 */
export async function compare(pieces, pinned) {
  const promises = promisesOf(joined(pieces)).sort((one, other) => one.version - other.version);
  const first = new Map();
  /** @type {(game: string, claim: Proof.Shown) => Proof.Shown & { public_key?: string }} */
  function earlier(game, claim) {
    const place = canonical([game, claim.version]);
    if (!first.has(place)) first.set(place, claim);
    return first.get(place);
  }
  for (const promise of promises) {
    const { game, version, hash, public_key: key } = promise;
    const [fault, other] = [await forgery(promise), earlier(game, promise)];
    if (fault) return fault;
    if (pinned && key !== pinned) return notByPinnedKey(promise);
    if (other.hash === hash) continue;
    const keys = allOf([...new Set([other.public_key, key])].sort());
    return failed(
      version,
      phrase(
        "The receipts contradict each other: version {n} of game {game} has two different hashes, signed by {keys}.",
        { n: version, game, keys },
      ),
    );
  }
  for (const { game, shown = [] } of pieces) {
    const { version } = shown.find((each) => earlier(game, each).hash !== each.hash) ?? {};
    if (version)
      return failed(
        version,
        phrase(
          "The files contradict each other: version {n} of game {game} was shown with two different hashes. The server has not signed both.",
          { n: version, game },
        ),
      );
  }
  if (!promises.length) return skipped(phrase("There is no receipt to compare."));
  const agreeing = plural(
    "No two of these {n} genuine receipt give one version different hashes.",
    "No two of these {n} genuine receipts give one version different hashes.",
    promises.length,
  );
  return passed(
    [agreeing, phrase("Only the log can show that different versions belong to one history.")].join(" "),
  );
}
