// From a file's bytes to JSON values, in the forms that docs/replays.md lists.

import { phrase, say, unsaid } from "../ui/phrases.js";
import { isObject } from "./notation.js";

const LARGEST = 32 * 2 ** 20;
const DEEPEST = 64;
const MOST_VALUES = 1_000_000;
// Unicode has no category for double quotation marks alone.
const CURLY = "“”„‟″«»";
const BLANK = String.raw`[\t\p{Z}\p{Cf}]`;
const TAG = "(?:code|quote|pre|spoiler|noparse)";

const QUOTED = `^(?:${BLANK}*>)+`;
const OPENING = new RegExp(`(?:\`\`\`|~~~)[\`~]*\\w*|\`|\\[${TAG}(?:[= ][^\\]\\n]{0,200})?\\]`, "gi");
const CLOSING = new RegExp(`\`|~~~|\\[/${TAG}\\]`, "i");
const SPACE = /[\t\n\p{Z}\p{Cf}]*/uy;
const STOP = new RegExp(`["\\\\\\n${CURLY}]`, "g");
const GOES_ON = new RegExp(`${BLANK}*(?:[:,\\]}\\n]|$)`, "uy");
const WORD = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null/y;
/** @type {[Proof.Unsaid, RegExp][]} */
const MARKS = [
  [unsaid("a no-break, zero-width or other odd space"), /(?! )[\p{Z}\p{Cf}]/u],
  [unsaid("a curly quotation mark"), /[\p{Pi}\p{Pf}]/u],
  [unsaid("a combining accent"), /\p{Mn}/u],
];

/** The file cannot be judged at all. */
export class Unreadable extends Error {}

/**
 * Names a character that pasting may have put into a string.
 * @type {(text: string) => string | null}
 */
export function markIn(text) {
  for (const [kind, pattern] of MARKS) {
    const code = text.match(pattern)?.[0].codePointAt(0);
    if (code) return `${say(kind)} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
  }
  return null;
}

const notText = () =>
  new Unreadable(
    phrase(
      "The file is cut off, or is not text in UTF-8 or in UTF-16 with a byte-order mark. turnbook verify also reads UTF-32 and a league's zip archive.",
    ),
  );
const tooLarge = () =>
  new Unreadable(phrase("The file is larger than the limit of {n} MiB.", { n: LARGEST / 2 ** 20 }));

/** @type {(bytes: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>} */
async function unpacked(bytes) {
  if (bytes.length > LARGEST) throw tooLarge();
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= LARGEST; size += chunks[chunks.length - 1].length) {
    const { done, value } = await reader.read().catch(() => {
      throw new Unreadable(phrase("The gzip file is damaged or cut off."));
    });
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  await reader.cancel();
  throw tooLarge();
}

/** @type {(bytes: Uint8Array) => string} */
function decoded(bytes) {
  // TextDecoder has to be told what a byte-order mark says.
  const encoding =
    /** @type {Record<number, string>} */ ({ 255: "utf-16le", 254: "utf-16be" })[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw notText();
  }
}

/**
 * Without a mail's `> `, a forum's `[code]` or fence, and the words around them. Lines keep their numbers.
 * @type {(text: string) => string}
 */
function unwrapped(text) {
  if (/^[\s[]*[{"]/.test(text)) return text;
  const head = () => text.slice(0, 10_000).split("{", 1)[0];
  /** @type {(start: number, ending: RegExp) => void} */
  function keep(start, ending) {
    const tail = Math.max(text.lastIndexOf("}"), start);
    const end = text.slice(tail).search(ending);
    text = text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start, end < 0 ? undefined : tail + end);
  }
  const quoted = head().search(new RegExp(QUOTED, "mu"));
  if (quoted >= 0) {
    keep(quoted, new RegExp(`\\n(?!${BLANK}*>)`, "u"));
    text = text.replace(new RegExp(`(^|\\n)${QUOTED.slice(1)}`, "gu"), "$1");
  }
  const opening = [...head().matchAll(OPENING)].at(-1);
  if (opening) keep(opening.index + opening[0].length, CLOSING);
  return text;
}

/** JSON.parse would take 1.0 for 1 and the last of two equal keys, and so miss a change. */
class Parser {
  place = 0;
  count = 0;
  /** By top-level value, or by item of a top-level list: what in it no record may hold. */
  flaws = new Map();
  /** @type {string | null} */
  flaw = null;
  listed = false;

  constructor(/** @type {string} */ text) {
    this.text = text;
  }

  match(/** @type {RegExp} */ pattern, from = this.place) {
    pattern.lastIndex = from;
    return pattern.exec(this.text);
  }

  next() {
    this.place += this.match(SPACE)?.[0].length ?? 0;
    return this.text[this.place];
  }

  /** @type {(sign: string) => boolean} */
  take(sign) {
    return this.next() === sign && Boolean(++this.place);
  }

  refuse(cause = "") {
    if (this.text.includes("\0")) return notText();
    const line = this.text.slice(0, this.place).trimEnd().split("\n").length;
    if (this.next() === undefined)
      return new Unreadable(phrase("The file is cut off in line {n}.", { n: line }));
    const mark = markIn(this.text.slice(Math.max(this.place - 80, 0), this.place + 80));
    const near =
      mark &&
      phrase("Near it stands {mark}, which pasting may have put there: use the file itself.", { mark });
    return new Unreadable(
      [phrase("Line {n} is not JSON.", { n: line }), cause || near].filter(Boolean).join(" "),
    );
  }

  /** @type {(depth: number) => unknown} */
  value(depth) {
    if (depth >= DEEPEST && "[{".includes(this.next())) {
      throw new Unreadable(phrase("The file nests deeper than the limit of {n} levels.", { n: DEEPEST }));
    }
    if (++this.count > MOST_VALUES)
      throw new Unreadable(phrase("The file holds more than 1,000,000 values."));
    if (this.take("[")) return this.members("]", () => this.item(depth + 1));
    if (this.take("{")) return this.object(depth + 1);
    if (this.isQuote()) return this.string();
    const [word, fraction, exponent] = this.match(WORD) ?? [];
    if (!word) throw this.refuse();
    this.place += word.length;
    const value = JSON.parse(word);
    if (fraction || exponent || (typeof value === "number" && !Number.isSafeInteger(value))) {
      this.flaw ??= phrase("{word} where only whole numbers below 2^53 can stand", {
        word: word.slice(0, 40),
      });
    }
    return value;
  }

  /** @type {(depth: number) => unknown} */
  item(depth) {
    const value = this.value(depth);
    if (depth <= (this.listed ? 1 : 0) && this.flaw) {
      this.flaws.set(value, this.flaw);
      this.flaw = null;
    }
    return value;
  }

  /** @type {<T>(closer: string, read: () => T) => T[]} */
  members(closer, read) {
    /** @type {ReturnType<typeof read>[]} */
    const found = [];
    if (this.take(closer)) return found;
    do found.push(read());
    while (this.take(","));
    if (!this.take(closer)) throw this.refuse();
    return found;
  }

  /** @type {(depth: number) => object} */
  object(depth) {
    const keys = new Set();
    const member = () => {
      if (!this.isQuote()) throw this.refuse();
      const key = this.string();
      if (keys.has(key)) this.flaw ??= phrase("the key {word} twice", { word: `'${key}'` });
      keys.add(key);
      if (!this.take(":")) throw this.refuse();
      return [key, this.value(depth)];
    };
    return Object.fromEntries(this.members("}", member));
  }

  isQuote() {
    return `"${CURLY}`.includes(this.next());
  }

  /**
   * The place of the quote that ends this string. A curly one does so only where JSON could go on after it.
   * @type {(curly: boolean) => number}
   */
  end(curly) {
    for (let stop = this.match(STOP, this.place + 1); stop && stop[0] !== "\n"; ) {
      const { 0: sign, index } = stop;
      if (sign === '"' || (curly && sign !== "\\" && this.match(GOES_ON, index + 1))) return index;
      stop = this.match(STOP, index + (sign === "\\" ? 2 : 1));
    }
    return -1;
  }

  string() {
    let end = this.text[this.place] === '"' ? this.end(false) : -1;
    if (end < 0 || !this.match(GOES_ON, end + 1)) end = this.end(true);
    if (end < 0) {
      if (!this.text.slice(this.place).trimEnd().includes("\n")) this.place = this.text.length;
      throw this.refuse(
        phrase("A line ends inside a string, as when a mail program wraps it: send the file itself."),
      );
    }
    // A backslash before a curly quote is no JSON, so it can only have been an escaped plain one.
    const mend = (/** @type {string} */ pair) => (CURLY.includes(pair[1]) ? '\\"' : pair);
    let value;
    try {
      value = JSON.parse(`"${this.text.slice(this.place + 1, end).replace(/\\./g, mend)}"`);
    } catch {
      throw this.refuse();
    }
    if (/\p{Surrogate}/u.test(value)) this.flaw ??= phrase("half of a surrogate pair, which is not text");
    this.place = end + 1;
    return value;
  }
}

/**
 * `values` are the file's JSON values, or the items of its one list. `flaws` has what is wrong with any.
 * @type {(bytes: Uint8Array<ArrayBuffer>) => Promise<Proof.File>}
 */
export async function readFile(bytes) {
  const text = decoded(await unpacked(bytes));
  const parser = new Parser(unwrapped(text.replace(/\r\n?/g, "\n")));
  const values = [];
  parser.listed = parser.next() === "[";
  while (parser.next() !== undefined) values.push(parser.item(0));
  const found = values.length === 1 && parser.listed ? /** @type {unknown[]} */ (values[0]) : values;
  if (!found.length) throw new Unreadable(phrase("The file is empty."));
  return { values: found, flaws: parser.flaws };
}

const RECORD_FIELDS = ["version", "time", "actor", "command", "events", "salt", "prev", "hash"];

/** @type {(file: Proof.File) => boolean} */
export const isLog = ({ values }) =>
  values.some((value) => isObject(value) && RECORD_FIELDS.filter((field) => field in value).length > 5);
