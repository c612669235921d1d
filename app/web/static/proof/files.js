// From a file's bytes to JSON values, in the forms that docs/replays.md lists.

import { isObject } from "./notation.js";

const LARGEST = 32 * 2 ** 20;
const DEEPEST = 64;
const MOST_VALUES = 1_000_000;
const ODD_SPACES = "\u00a0\u00ad\u1680\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff";
const CURLY = "“”„‟″«»";
const BLANK = `[ \\t${ODD_SPACES}]`;
const TAG = "(?:code|quote|pre|spoiler|noparse)";

const QUOTED = `^(?:${BLANK}*>)+`;
const OPENING = new RegExp(`(?:\`\`\`|~~~)[\`~]*\\w*|\`|\\[${TAG}(?:[= ][^\\]\\n]{0,200})?\\]`, "gi");
const CLOSING = new RegExp(`\`|~~~|\\[/${TAG}\\]`, "i");
const SPACE = new RegExp(`[ \\t\\n${ODD_SPACES}]*`, "y");
const STOP = new RegExp(`["\\\\\\n${CURLY}]`, "g");
const GOES_ON = new RegExp(`${BLANK}*(?:[:,\\]}\\n]|$)`, "y");
const WORD = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null/y;
const LOOSE_ACCENT = /[\u0300-\u036f]/;
const MARK = new RegExp(`[${ODD_SPACES}${CURLY}‘’]`, "g");

/** The file cannot be judged at all. */
export class Unreadable extends Error {}

/** Names the first character that pasting may have put into a string. */
export function markIn(text) {
  const [mark] = text.match(MARK) ?? text.match(LOOSE_ACCENT) ?? [];
  if (!mark) return null;
  const other = LOOSE_ACCENT.test(mark) ? "a combining accent" : "a no-break, zero-width or other odd space";
  const kind = `${CURLY}‘’`.includes(mark) ? "a curly quotation mark" : other;
  return `${kind} (U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")})`;
}

/** JSON as it would be if pasting had made all of its odd characters: a guess, for naming a cause. */
export const asTyped = (json) =>
  json.normalize("NFC").replace(MARK, (mark) => {
    if (CURLY.includes(mark)) return '\\"';
    return "‘’".includes(mark) ? "'" : /[^\S\ufeff]/.test(mark) ? " " : "";
  });

const tooLarge = () => new Unreadable(`The file is larger than the limit of ${LARGEST / 2 ** 20} MiB.`);

async function unpacked(bytes) {
  if (bytes.length > LARGEST) throw tooLarge();
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= LARGEST; size += chunks.at(-1).length) {
    const { done, value } = await reader.read().catch(() => {
      throw new Unreadable("The gzip file is damaged or cut off.");
    });
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  await reader.cancel();
  throw tooLarge();
}

function decoded(bytes) {
  const [a, b, c, d] = bytes;
  if (a === 0x50 && b === 0x4b && c === 3) {
    const advice = "Unpack it and give the logs. turnbook verify checks a league's archive whole.";
    throw new Unreadable(`The file is a zip archive, not JSON text. ${advice}`);
  }
  const little = (a === 0xff && b === 0xfe) || (a && b === 0);
  const big = (a === 0xfe && b === 0xff) || a === 0;
  try {
    if ((little && c === 0 && d === 0) || (big && b === 0)) {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const letter = (_, place) => String.fromCodePoint(view.getUint32(4 * place, Boolean(little)));
      return Array.from({ length: Math.ceil(bytes.length / 4) }, letter).join("");
    }
    return new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable("The file is not text in UTF-8 or UTF-16, or is cut off.");
  }
}

/** Without a mail's `> `, a forum's `[code]` or fence, and the words around them. Lines keep their numbers. */
function unwrapped(text) {
  if (/^[\s[]*[{"]/.test(text)) return text;
  const head = () => text.slice(0, 10_000).split("{", 1)[0];
  function keep(start, ending) {
    const tail = Math.max(text.lastIndexOf("}"), start);
    const end = text.slice(tail).search(ending);
    text = text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start, end < 0 ? undefined : tail + end);
  }
  const quoted = head().search(new RegExp(QUOTED, "m"));
  if (quoted >= 0) {
    keep(quoted, new RegExp(`\\n(?!${BLANK}*>)`));
    text = text.replace(new RegExp(`(^|\\n)${QUOTED.slice(1)}`, "g"), "$1");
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
  flaw = null;

  constructor(text) {
    this.text = text;
  }

  match(pattern, from = this.place) {
    pattern.lastIndex = from;
    return pattern.exec(this.text);
  }

  next() {
    this.place += this.match(SPACE)[0].length;
    return this.text[this.place];
  }

  take(sign) {
    return this.next() === sign && Boolean(++this.place);
  }

  refuse(cause = "") {
    const line = this.text.slice(0, this.place).trimEnd().split("\n").length;
    if (this.next() === undefined) return new Unreadable(`The file is cut off in line ${line}.`);
    const mark = markIn(this.text.slice(Math.max(this.place - 80, 0), this.place + 80));
    const near = mark
      ? ` Near it stands ${mark}, which pasting may have put there: use the file itself.`
      : "";
    return new Unreadable(`Line ${line} is not JSON.${cause || near}`);
  }

  value(depth) {
    if (depth >= DEEPEST && "[{".includes(this.next())) {
      throw new Unreadable(`The file nests deeper than the limit of ${DEEPEST} levels.`);
    }
    if (++this.count > MOST_VALUES) throw new Unreadable("The file holds more than 1,000,000 values.");
    if (this.take("[")) return this.members("]", () => this.item(depth + 1));
    if (this.take("{")) return this.object(depth + 1);
    if (this.isQuote()) return this.string();
    const [word, fraction, exponent] = this.match(WORD) ?? [];
    if (!word) throw this.refuse();
    this.place += word.length;
    const value = JSON.parse(word);
    if (fraction || exponent || (typeof value === "number" && !Number.isSafeInteger(value))) {
      this.flaw ??= `has ${word.slice(0, 40)} where only whole numbers below 2^53 can stand`;
    }
    return value;
  }

  item(depth) {
    const value = this.value(depth);
    if (depth <= (this.listed ? 1 : 0) && this.flaw) {
      this.flaws.set(value, this.flaw);
      this.flaw = null;
    }
    return value;
  }

  members(closer, read) {
    const found = [];
    if (this.take(closer)) return found;
    do found.push(read());
    while (this.take(","));
    if (!this.take(closer)) throw this.refuse();
    return found;
  }

  object(depth) {
    const keys = new Set();
    const member = () => {
      if (!this.isQuote()) throw this.refuse();
      const key = this.string();
      if (keys.has(key)) this.flaw ??= `has the key '${key}' twice`;
      keys.add(key);
      if (!this.take(":")) throw this.refuse();
      return [key, this.value(depth)];
    };
    return Object.fromEntries(this.members("}", member));
  }

  isQuote() {
    return `"${CURLY}`.includes(this.next());
  }

  /** The place of the quote that ends this string. A curly one does so only where JSON could go on after it. */
  end(curly) {
    for (let stop = this.match(STOP, this.place + 1); stop && stop[0] !== "\n";) {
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
        " A line ends inside a string, as when a mail program wraps it: send the file itself.",
      );
    }
    // A backslash before a curly quote is no JSON, so it can only have been an escaped plain one.
    const mend = (escape) => (CURLY.includes(escape[1]) ? '\\"' : escape);
    let value;
    try {
      value = JSON.parse(`"${this.text.slice(this.place + 1, end).replace(/\\./g, mend)}"`);
    } catch {
      throw this.refuse();
    }
    if (/\p{Surrogate}/u.test(value)) this.flaw ??= "has half of a surrogate pair, which is not text";
    this.place = end + 1;
    return value;
  }
}

/** `values` are the file's JSON values, or the items of its one list. `flaws` has what is wrong with any. */
export async function readFile(bytes) {
  // Twice, as a download may pack a file that was packed already.
  const text = decoded(await unpacked(await unpacked(bytes)));
  const parser = new Parser(unwrapped(text.replace(/^\ufeff+|\x1a$/g, "").replace(/\r\n?/g, "\n")));
  const values = [];
  parser.listed = parser.next() === "[";
  while (parser.next() !== undefined) values.push(parser.item(0));
  const found = values.length === 1 && parser.listed ? values[0] : values;
  if (!found.length) throw new Unreadable("The file is empty.");
  return { values: found, flaws: parser.flaws };
}

const RECORD_FIELDS = ["version", "time", "actor", "command", "events", "salt", "prev", "hash"];

export const isLog = ({ values }) =>
  values.some((value) => isObject(value) && RECORD_FIELDS.filter((field) => field in value).length > 5);
