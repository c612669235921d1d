// Judges a log as `turnbook verify` does, in all but the rules. It needs no server and knows no game.

import { allOf, phrase, phraseIn } from "../ui/phrases.js";
import { checkChain, FORMATS, matchesItsHash, recordsOf } from "./chain.js";
import { checkDeal } from "./deal.js";
import { compare, evidenceIn } from "./evidence.js";
import { isLog, markIn, readFile, Unreadable } from "./files.js";
import { fitted, Mismatch } from "./mismatch.js";
import { canonical, hasEd25519 } from "./notation.js";
import { earliest, skipped } from "./outcomes.js";
import { Seats } from "./seats.js";
import { checkSignatures, isSealed } from "./signatures.js";
import { trustIn } from "./trust.js";
import { warningsOn } from "./warnings.js";

const noEd25519 = () =>
  new Unreadable(
    phrase(
      "This browser cannot check signatures here. Save the verifier and open it from disk, in a current browser.",
    ),
  );
const ofALeague = () =>
  new Mismatch(
    phrase(
      "This file belongs to a league's archive, which turnbook verify checks whole. This page checks its logs.",
    ),
  );

/** @type {(value: Untyped) => boolean} */
const isOfALeague = (value) =>
  value?.turnbook_league || `${value?.game}`.startsWith("league:") || (value?.[0] ?? value)?.successor;

/** @type {(file: Proof.File, pieces: Proof.Piece[], pinned: string | null, now: number) => Promise<Api.Verification>} */
async function judge(file, pieces, pinned, now) {
  const { records, fault } = recordsOf(file);
  const { header } = records[0] ?? {};
  const about = { game: header?.game ?? null, ruleset: header?.ruleset ?? null, records: file.values.length };
  const rest = skipped(phrase("Nothing can be checked without version 1."));
  const found = {
    ...about,
    chain: fault ?? rest,
    deal: rest,
    rules: skipped(
      phrase("Only turnbook verify decides the commands again, as that takes the game's rules."),
    ),
    signatures: rest,
    trust: null,
    warnings: [],
  };
  if (!header) return { ...found, sound: false, first_bad_version: 1 };
  const log = { header, records, length: file.values.length, seal: fault ? undefined : records.at(-1).seal };
  const seats = await new Seats(records).readOn();
  found.chain = checkChain(records, fault);
  found.deal = checkDeal(records);
  found.signatures = await checkSignatures(log, seats, pieces, pinned);
  const failure = earliest(
    [found.chain, found.deal, found.signatures].filter(({ status }) => status === "failed"),
  );
  if (failure) return { ...found, sound: false, first_bad_version: failure.version ?? null };
  const [trust, warnings] = [trustIn(log, seats, pieces), warningsOn(log, seats, pieces, now)];
  return { ...found, trust, warnings, sound: true, first_bad_version: null };
}

/**
 * A forum or an editor may have changed a string. That is never mended, and accuses nobody.
 * @type {(file: Proof.File, found: Api.Verification) => Promise<void>}
 */
async function blamePasting(file, { first_bad_version: version, chain }) {
  const [{ records }, place] = [recordsOf(file), (version ?? 0) - 1];
  const record = records[place];
  let changed;
  // Pasting breaks a hash or the seal. A fault under ones that hold is the log's own.
  if (chain.version === version && !(record && matchesItsHash(record, records[0].header.format))) {
    changed = record ? { ...record, seal: undefined } : file.values[place];
  } else if (record?.seal?.signature && !(await isSealed(records[0].header.game, record)))
    changed = record.seal;
  const mark = markIn(canonical(changed ?? ""));
  if (!mark) return;
  throw new Unreadable(
    phrase(
      "Version {n} is not as it was written, and has {mark} inside a string, which pasting may have put there. Check the file itself.",
      { n: version, mark },
    ),
  );
}

/**
 * The verdicts on a file that `readFile` gave, with the fields of `turnbook verify --json`. A saved log may not
 * belong with the evidence, which throws `Mismatch`. A `fresh` one was fetched after the evidence was read.
 * @type {(file: Proof.File, pieces?: Proof.Piece[], options?: Proof.Options) => Promise<Api.Verification>}
 */
export async function checkLog(file, pieces = [], { pinned = null, now = Date.now(), fresh = false } = {}) {
  if (!(await hasEd25519())) throw noEd25519();
  const format = file.values[0]?.header?.format;
  if (format > Math.max(...FORMATS))
    throw new Unreadable(
      phrase("The log has format version {n}, which is newer than this verifier.", { n: format }),
    );
  if (!isLog(file)) throw new Unreadable(phrase("This is JSON, but not a Turnbook log."));
  const { kept, cause } = fresh ? { kept: pieces } : await fitted(recordsOf(file).records, pieces, pinned);
  const found = await judge(file, kept, pinned, now);
  if (cause && found.sound) throw new Mismatch(cause);
  if (!found.sound) await blamePasting(file, found);
  return found;
}

/**
 * Sorts `{ name, bytes }` into logs and evidence, and gives `{ name, verification }` for each log,
 * `{ name, unreadable }` for each file that is neither, and with no log `{ receipts }`.
 * An outcome with `mismatch` is unreadable only beside the other files.
 * @type {(files: Proof.Given[], options?: Proof.Options) => Promise<Proof.Outcome[]>}
 */
export async function checkFiles(files, options = {}) {
  /** @type {[{ name: string, file: Proof.File }[], { name: string, pieces: Proof.Piece[] }[], Proof.Outcome[]]} */
  const [logs, kept, outcomes] = [[], [], []];
  /** @type {(name: string, work: () => Promise<unknown>) => Promise<void>} */
  async function attempt(name, work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      outcomes.push({ name, unreadable: error.message, mismatch: error instanceof Mismatch });
    }
  }
  for (const { name, bytes } of files) {
    await attempt(name, async () => {
      const file = await readFile(bytes);
      if (isLog(file) || file.values[0]?.header) logs.push({ name, file });
      else if (isOfALeague(file.values[0])) throw ofALeague();
      else kept.push({ name, pieces: evidenceIn(file) });
    });
  }
  for (const { name, file } of logs) {
    // A file may hold many games. One that lacks this log's game counts whole, so that the mix-up shows.
    /** @type {(pieces: Proof.Piece[]) => Proof.Piece[]} */
    const own = (pieces) => pieces.filter(({ game }) => game === file.values[0]?.header?.game);
    const pieces = kept.flatMap(({ pieces: all }) => (own(all).length || logs.length > 1 ? own(all) : all));
    await attempt(name, async () =>
      outcomes.push({ name, verification: await checkLog(file, pieces, options) }),
    );
  }
  const games = logs.map(({ file }) => file.values[0]?.header?.game);
  for (const { name, pieces } of logs.length > 1 ? kept : []) {
    const named = [...new Set(pieces.map(({ game }) => game))].sort();
    if (!named.length || named.some((game) => games.includes(game))) continue;
    const unreadable = phrase(
      "There is a receipt but no log for game {games}. Give its log too, or leave that evidence out.",
      { games: allOf(named) },
    );
    outcomes.push({ name, unreadable, mismatch: true });
  }
  if (kept.length && !logs.length) {
    await attempt(phraseIn("check", "Receipts"), async () => {
      if (!(await hasEd25519())) throw noEd25519();
      const pieces = kept.flatMap((each) => each.pieces);
      outcomes.push({ receipts: await compare(pieces, options.pinned) });
    });
  }
  return outcomes;
}
