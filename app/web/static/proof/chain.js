// Whether each record is well-formed, matches its hash and builds on the one before.

import { phrase, plural } from "../ui/phrases.js";
import { isCommand, isEvent, isFlag, isList, isOneOf, isText, isWhole, shape } from "./messages.js";
import { canonical, H, isObject } from "./notation.js";
import { failed, passed } from "./outcomes.js";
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
  /** @type {(value: Untyped, place: number) => string | null} */
  const flawOf = (value, place) => {
    const what = flaws.get(value);
    if (what) return phrase("Version {n} has {what}.", { n: place + 1, what });
    if (!isRecord(value)) return phrase("Version {n} is not a well-formed record.", { n: place + 1 });
    return place === 0 && !value.header
      ? phrase("Version 1 is missing: the file's first record has no header.")
      : null;
  };
  const bad = values.findIndex(flawOf);
  if (bad < 0) return { records: /** @type {Proof.Records} */ (values) };
  const fault = failed(bad + 1, flawOf(values[bad], bad) ?? "");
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
  if (record.version !== version) {
    return failed(
      version,
      phrase("Version {n} is not in its place: the record there is version {n_other}.", {
        n: version,
        n_other: record.version,
      }),
    );
  }
  if (!matchesItsHash(record, records[0].header.format)) {
    return failed(
      version,
      phrase("Version {n} was changed: its hash does not match its content.", { n: version }),
    );
  }
  if (record.prev !== (before?.hash ?? "0".repeat(64))) {
    return before && records[version]?.prev === record.hash
      ? failed(
          place,
          phrase("Version {n} was replaced: version {n_other} builds on another.", {
            n: place,
            n_other: version,
          }),
        )
      : failed(
          version,
          phrase("Version {n} does not build on the hash of version {n_other}.", {
            n: version,
            n_other: place,
          }),
        );
  }
  if (before?.seal)
    return failed(
      place,
      phrase("Version {n} has a seal, but version {n_other} follows it.", { n: place, n_other: version }),
    );
  if (!before && (record.events[0]?.table_version ?? 1) !== records[0].header.format) {
    return failed(
      version,
      phrase("Version {n} names another version of the table than its format.", { n: version }),
    );
  }
  if (before && record.header)
    return failed(
      version,
      phrase("Version {n} has a header, which only version 1 may have.", { n: version }),
    );
  return before && record.time < before.time
    ? failed(version, phrase("Version {n} has an earlier time than the record before it.", { n: version }))
    : null;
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
    return failed(
      last + 1,
      phrase("Version {n} is missing: the log stops before the bots' game is over.", { n: last + 1 }),
    );
  }
  return records.at(-1).seal
    ? passed(
        plural(
          "Each of the {n} record matches its hash and builds on the one before.",
          "Each of the {n} records matches its hash and builds on the one before.",
          last,
        ),
      )
    : failed(
        last + 1,
        phrase("Version {n} is missing: the log stops at version {n_other} with no seal.", {
          n: last + 1,
          n_other: last,
        }),
      );
}
