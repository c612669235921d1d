// Whether each record is well-formed, matches its hash and builds on the one before.

import { isCommand, isEvent, isFlag, isList, isOneOf, isText, isWhole, shape } from "./messages.js";
import { canonical, H, isObject } from "./notation.js";
import { counted, failed, passed } from "./outcomes.js";
import { digestOf, publicPart } from "./public.js";

/** @typedef {(value: Untyped) => boolean} Check */

export const FORMATS = [1, 2, 3];

/** @type {(isItem: Check) => Check} */
const isFilled = (isItem) => (value) => isList(isItem)(value) && value.length > 0;

const isActor = shape(
  { role: isOneOf("host", "player", "bot", "referee", "clock", "server") },
  { seat: isWhole, bot: isText, signed: isOneOf(true), via: isOneOf("mail", "token") },
);
const PLAIN = { version: isWhole, time: isWhole, actor: isActor, events: isList(isEvent), prev: isText };
const header = shape({
  format: isOneOf(...FORMATS),
  game: isText,
  ruleset: isText,
  rules_version: isWhole,
  signed: isFlag,
});
const signature = shape({ value: isText, version: isWhole }, { unplayed: isFilled(isObject) });
const seal = shape(
  { seed: isText },
  {
    names: isFilled((name) => name === null || isText(name)),
    public_key: isText,
    signature: isText,
    handovers: isFilled(shape({ public_key: isText, successor: isText, signature: isText })),
  },
);
const isRecord = shape(
  { ...PLAIN, command: isCommand, salt: isText, hash: isText },
  { header, signature, seal },
);

export const isLink = shape(
  {
    public: shape(
      { ...PLAIN, record_hash: isText },
      { header, signature, command: isCommand, command_hash: isText },
    ),
  },
  { opening: shape({ command: isCommand, salt: isText }, { signature }) },
);

/**
 * The records up to the first value that is none, and what is wrong with that one.
 * @type {(file: Proof.File) => { records: Proof.Records, fault?: Api.Verdict }}
 */
export function recordsOf({ values, flaws }) {
  /** @type {(value: Untyped, place: number) => string | null | undefined} */
  const flawOf = (value, place) => {
    if (flaws.has(value)) return flaws.get(value);
    if (!isRecord(value)) return "is not a well-formed record";
    return place === 0 && !value.header ? "is missing: the file's first record has no header" : null;
  };
  const bad = values.findIndex(flawOf);
  if (bad < 0) return { records: /** @type {Proof.Records} */ (values) };
  const fault = failed(bad + 1, `Version ${bad + 1} ${flawOf(values[bad], bad)}.`);
  return { records: /** @type {Proof.Records} */ (values.slice(0, bad)), fault };
}

/** @type {(record: Proof.Record, format: number) => boolean} */
export function matchesItsHash({ hash, seal, ...bare }, format) {
  if (format > 2) return digestOf(publicPart(bare)) === hash;
  if (H(canonical(bare)) === hash) return true;
  if (bare.version !== 1 || bare.header?.format !== 1) return false;
  // Release 1.0.0 hashed this field and left it out of the export.
  /** @type {(holder: Proof.Message) => Proof.Message} */
  const unlisted = (holder) => ({ ...holder, settings: { visibility: "unlisted", ...holder?.settings } });
  const [created, ...rest] = bare.events;
  return (
    H(canonical({ ...bare, command: unlisted(bare.command), events: [unlisted(created), ...rest] })) === hash
  );
}

/** @type {(records: Proof.Records, place: number) => Api.Verdict | null} */
function brokenLink(records, place) {
  const [record, before, version] = [records[place], records[place - 1], place + 1];
  const fault = (/** @type {string} */ what, at = version) => failed(at, `Version ${at} ${what}.`);
  if (record.version !== version) {
    return fault(`is not in its place: the record there is version ${record.version}`);
  }
  if (!matchesItsHash(record, records[0].header.format)) {
    return fault("was changed: its hash does not match its content");
  }
  if (record.prev !== (before?.hash ?? "0".repeat(64))) {
    return before && records[version]?.prev === record.hash
      ? fault(`was replaced: version ${version} builds on another`, place)
      : fault(`does not build on the hash of version ${place}`);
  }
  if (before?.seal) return fault(`has a seal, but version ${version} follows it`, place);
  if (!before && (record.events[0]?.table_version ?? 1) !== records[0].header.format) {
    return fault("names another version of the table than its format");
  }
  if (before && record.header) return fault("has a header, which only version 1 may have");
  return before && record.time < before.time ? fault("has an earlier time than the record before it") : null;
}

/** @type {(records: Proof.Records, fault?: Api.Verdict) => Api.Verdict} */
export function checkChain(records, fault) {
  for (const place of records.keys()) {
    const broken = brokenLink(records, place);
    if (broken) return broken;
  }
  if (fault) return fault;
  const [{ header, events }, last] = [records[0], records.length];
  const bots =
    !header.signed &&
    events[0]?.seats?.every?.((/** @type {unknown} */ seat) => `${seat}`.startsWith("bot:"));
  if (bots && !records.at(-1).events.some(({ type }) => type === "game_ended")) {
    return failed(last + 1, `Version ${last + 1} is missing: the log stops before the bots' game is over.`);
  }
  return records.at(-1).seal
    ? passed(`Each of the ${counted(last, "record")} matches its hash and builds on the one before.`)
    : failed(last + 1, `Version ${last + 1} is missing: the log stops at version ${last} with no seal.`);
}
