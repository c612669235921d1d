// A log against its seal, its players' signatures, a pinned key and the evidence that players kept.

import { allOf, phrase, plural, say, unsaid } from "../ui/phrases.js";
import { chairsAt } from "./chairs.js";
import { forgery, joined, kindOf, notByPinnedKey, promisesOf } from "./evidence.js";
import { alike, isEvent } from "./messages.js";
import { isObject, isSigned, same } from "./notation.js";
import { earliest, failed, passed, skipped } from "./outcomes.js";
import { PUBLIC } from "./public.js";

const LONGEST_LIST = 50;
const CUT_SHORT = {
  receipt: unsaid("The log is cut short before version {n}: a receipt shows version {n_other}."),
  refusal: unsaid("The log is cut short before version {n}: a refusal shows version {n_other}."),
  player: unsaid("The log is cut short before version {n}: a player was shown version {n_other}."),
};
const REWRITTEN = {
  receipt: unsaid("The log was rewritten at or before version {n}: its receipt has another hash."),
  refusal: unsaid("The log was rewritten at or before version {n}: its refusal has another hash."),
  player: unsaid("The log was rewritten at or before version {n}: a player was shown another hash."),
};

/**
 * The server's keys, oldest first.
 * @type {(seal?: Proof.Seal) => (string | undefined)[]}
 */
export const keysOf = (seal) =>
  seal ? [...(seal.handovers ?? []), seal].map((each) => each.public_key) : [];

/** @type {(game: string, last: Proof.Record) => Promise<boolean>} */
export function isSealed(game, { version, hash, seal }) {
  const { seed, names = [], handovers, public_key: key, signature } = seal ?? {};
  return isSigned({ game, version, hash, seed, names, handovers }, key, signature);
}

/** @type {(log: Proof.Log, keys: (string | undefined)[], pinned: string | null) => Promise<Api.Verdict | null>} */
async function sealFault({ header, records, seal }, keys, pinned) {
  const version = records.length;
  if (keys.length && !header.signed) {
    return failed(
      1,
      phrase("Version 1 says that the log is not signed, though the key {key} is to sign it.", {
        key: keys[0],
      }),
    );
  }
  if (!seal) return null;
  const { handovers, public_key: key, signature } = seal;
  if (!header.signed) {
    return (key ?? signature ?? handovers)
      ? failed(
          version,
          phrase("Version {n} has a signature, but version 1 says that the log has none.", { n: version }),
        )
      : null;
  }
  if (!(await isSealed(header.game, records.at(-1)))) {
    return failed(
      version,
      phrase(
        "The seal of version {n} does not match its signature: it was changed, or the log was rewritten, or cut short before version {n_other}.",
        { n: version, n_other: version + 1 },
      ),
    );
  }
  for (const [place, { signature: given, ...facts }] of (handovers ?? []).entries()) {
    const genuine = await isSigned({ ...facts, purpose: "turnbook key" }, facts.public_key, given);
    if (!genuine || facts.successor !== keysOf(seal)[place + 1]) {
      return failed(
        version,
        phrase("The seal of version {n} has a false handover from the key {key}.", {
          n: version,
          key: facts.public_key,
        }),
      );
    }
  }
  const stranger = keys.find((each) => !keysOf(seal).includes(each));
  if (!stranger) return null;
  const told = pinned
    ? phrase("The seal of version {n} is signed by the key {key}, not by the pinned key {other_key}.", {
        n: version,
        key,
        other_key: stranger,
      })
    : phrase("The seal of version {n} is signed by the key {key}, not by the receipt's key {other_key}.", {
        n: version,
        key,
        other_key: stranger,
      });
  return failed(
    version,
    [told, phrase("If the server's key has changed since the download, download it again.")].join(" "),
  );
}

/** @type {(log: Proof.Log, claim: Proof.Shown, witness: keyof typeof CUT_SHORT) => Api.Verdict | null} */
function otherHistory({ records, length }, { version, hash }, witness) {
  if (version > length) {
    const cause = say({ ...CUT_SHORT[witness], values: { n: length + 1, n_other: version } });
    return failed(
      length + 1,
      [cause, phrase("If it was exported during play, download it again.")].join(" "),
    );
  }
  if ((records[version - 1]?.hash ?? hash) === hash) return null;
  return failed(version, say({ ...REWRITTEN[witness], values: { n: version } }));
}

/** @type {(log: Proof.Log, promise: Proof.Signed, pinned: string | null) => Api.Verdict | null} */
function brokenPromise(log, promise, pinned) {
  const [{ game, public_key: key }, kind] = [promise, kindOf(promise)];
  if (pinned && key !== pinned && ![pinned, key].every((each) => keysOf(log.seal).includes(each))) {
    return notByPinnedKey(promise);
  }
  if (game === log.header.game) return otherHistory(log, promise, kind);
  return failed(
    1,
    kind === "receipt"
      ? phrase("Version 1 begins game {game}, but the receipt is for game {other_game}.", {
          game: log.header.game,
          other_game: game,
        })
      : phrase("Version 1 begins game {game}, but the refusal is for game {other_game}.", {
          game: log.header.game,
          other_game: game,
        }),
  );
}

/** @type {(log: Proof.Log, evidence: Proof.Evidence, seats: Proof.Seats) => Api.Verdict | null} */
function swappedKey(log, { keys, receipts, shown }, seats) {
  const held = [...seats.people, ...seats.gone].flatMap((person) => person?.keys ?? []);
  const lost = keys.find((key) => !held.includes(key));
  if (!lost || seats.fault || log.records.length < log.length) return null;
  const first = [...receipts, ...shown].reduce((least, { version }) => Math.min(least, version), Infinity);
  const version = first === Infinity ? 1 : Math.min(Math.max(first, 1), log.length);
  return failed(
    version,
    phrase("A key was swapped: the log does not hold the key {key}, which its player sent.", { key: lost }),
  );
}

/** @type {(header: Proof.Header, created: Proof.Message) => Required<Proof.Terms>} */
export const termsOf = ({ ruleset, format }, { seats, settings, fixed }) => ({
  ruleset,
  format,
  seats: seats.length,
  sealed_deal: Boolean(settings.sealed_deal),
  signed_moves: Boolean(settings.signed_moves),
  fixed,
});

/** @type {(log: Proof.Log, evidence: Proof.Evidence) => Generator<Api.Verdict>} */
function* otherTable({ header, records }, { terms, reveals }) {
  const [created] = records[0].events;
  if (created?.type !== "game_created") return;
  for (const given of terms) {
    for (const [name, logged] of Object.entries(termsOf(header, created))) {
      if (same(Reflect.get(given, name) ?? logged, logged)) continue;
      yield failed(
        1,
        phrase("Version 1 has other terms than a player sat down to: `{field}` differs.", { field: name }),
      );
    }
  }
  for (const { version, commitments } of reveals.filter((each) => records[each.version - 1])) {
    // Sorted, as the deal may have reordered the seats.
    const logged = chairsAt(records, version).chairs.map(({ commitment = "" }) => commitment);
    if (same(logged.sort(), [...commitments].sort())) continue;
    yield failed(
      version,
      phrase("Version {n} has other commitments than a player was shown before sending their share.", {
        n: version,
      }),
    );
  }
}

/**
 * A field may be left out of either, as a default or to hide it.
 * @type {(whole: unknown) => (seen: unknown) => boolean}
 */
const isPartOf = (whole) => (seen) =>
  isObject(whole) && isObject(seen)
    ? Object.keys(seen).every((field) => !Object.hasOwn(whole, field) || isPartOf(whole[field])(seen[field]))
    : seen === null || same(seen, whole);

/**
 * Whether what a player was shown is "false", "doubtful" or as the log has it. Only the rules know how a game
 * hides its own events, so one that says something else than the log is doubtful, and no more.
 * @type {(shown: Proof.Shown, records: Proof.Record[]) => "false" | "doubtful" | null}
 */
export function doubt({ version, events }, records) {
  if (!events?.length || !records[version - 1]) return null;
  // The reply to a list holds the events of several records, all of one actor and one time.
  const { actor, time } = records[version - 1];
  const list = records.slice(Math.max(version - LONGEST_LIST, 0), version);
  const held = list
    .filter((each) => each.time === time && same(each.actor, actor))
    .flatMap((each) => each.events);
  /** @type {(event: Proof.Message, seen: Proof.Message) => boolean} */
  const shows = (event, seen) =>
    PUBLIC.includes(event.type) ? isEvent(seen) && alike(event, seen) : isPartOf(event)(seen);
  const strange = events.filter((seen) => !held.some((event) => shows(event, seen)));
  /** @type {(event: Proof.Message) => boolean} */
  const kept = (event) => events.some((seen) => shows(event, seen));
  const hidden = records[version - 1].events.filter((event) => PUBLIC.includes(event.type) && !kept(event));
  if (hidden.length || strange.some(({ type }) => PUBLIC.includes(type))) return "false";
  return strange.some(({ type }) => held.some((event) => event.type === type)) ? "doubtful" : null;
}

/** @type {(seal: Proof.Seal, pinned: string | null, keys: (string | undefined)[], evidence: Proof.Evidence) => string} */
function vouched({ public_key: key }, pinned, keys, evidence) {
  const versions = new Set(evidence.shown.map(({ version }) => version)).size;
  const [receipts, refusals] = [evidence.receipts.length, evidence.refusals.length];
  const agreed = [
    receipts && plural("{n} receipt", "{n} receipts", receipts),
    refusals && plural("{n} signed refusal", "{n} signed refusals", refusals),
    versions && plural("{n} shown version", "{n} shown versions", versions),
  ].filter(Boolean);
  const former = keys.filter((each) => each !== key);
  let signer = pinned === key ? phrase("the pinned key {key}", { key }) : phrase("the key {key}", { key });
  if (former.length)
    signer = phrase("the key {key}, which took over from {keys}", { key, keys: allOf(former) });
  if (agreed.length)
    return phrase("The seal is signed by {signer}, and the log agrees with {agreed}.", {
      signer,
      agreed: allOf(agreed),
    });
  const told = phrase("The seal is signed by {signer}.", { signer });
  return pinned ? told : [told, phrase("A receipt or a pinned key would show whose it is.")].join(" ");
}

/** @type {(log: Proof.Log, seats: Proof.Seats, pieces: Proof.Piece[], pinned: string | null) => Promise<Api.Verdict>} */
export async function checkSignatures(log, seats, pieces, pinned) {
  const { header, records, seal } = log;
  const [evidence, stranger] = [joined(pieces), pieces.find(({ game }) => game !== header.game)];
  const promises = promisesOf(evidence);
  const forgeries = await Promise.all(promises.map(forgery));
  const genuine = promises.filter((_, place) => !forgeries[place]);
  // The server's own signature is the strongest witness, so it comes first among faults of one version.
  const fault = earliest([
    ...forgeries,
    ...genuine.map((promise) => brokenPromise(log, promise, pinned)),
    seats.fault,
    stranger &&
      failed(
        1,
        phrase("Version 1 begins game {game}, but the evidence is for game {other_game}.", {
          game: header.game,
          other_game: stranger.game,
        }),
      ),
    swappedKey(log, evidence, seats),
    ...otherTable(log, evidence),
    ...evidence.shown.flatMap((shown) => [
      otherHistory(log, shown, "player"),
      doubt(shown, records) === "false" &&
        failed(
          shown.version,
          phrase("A player was shown other events than version {n} holds.", { n: shown.version }),
        ),
    ]),
  ]);
  if (fault?.version) return fault;
  const given = pinned ? [pinned] : [...new Set(genuine.map((promise) => promise.public_key))].sort();
  // Receipts from after a rotation have a key that an earlier export cannot know of.
  const known = given.filter((key) => keysOf(seal).includes(key));
  const keys = known.length ? known : given;
  const last = (await sealFault(log, keys, pinned)) ?? fault;
  if (last) return last;
  if (!header.signed) return skipped(phrase("The log is not signed: no server vouches for it."));
  if (!seal) return skipped(phrase("The check did not come to a seal."));
  const signed = [...seats.people, ...seats.gone].reduce((sum, person) => sum + (person?.signed ?? 0), 0);
  const moves =
    signed &&
    plural(
      "The players' signatures on {n} command are genuine.",
      "The players' signatures on {n} commands are genuine.",
      signed,
    );
  return passed([vouched(seal, pinned, keys, evidence), moves].filter(Boolean).join(" "));
}
