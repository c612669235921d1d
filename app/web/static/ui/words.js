// Numbers, times and lists as people say them.

import { now } from "../browser/clock.js";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {[string, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
export const spaced = (name) => capital(name.replaceAll("_", " "));
export const signed = (number) => `${number}`.replace(/^-?/, (minus) => (minus ? "−" : "+"));
export const ordinal = (number) =>
  number + ({ one: "st", two: "nd", few: "rd" }[ORDINALS.select(number)] ?? "th");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const moment = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Sentences of a game's story, as one text. */
/** The manual's numbers for its rulings, as in "(R17, R18)", mean nothing to a player. */
export const withoutRulings = (text) => text.replace(/\s*\([RS]\d+(, [RS]\d+)*\)/g, "");
/** With one passage, the last, for moves that are told together. Each gains the version that it tells `from`. */
export function joined(passages) {
  const found = [];
  for (let at = passages.length - 1; at >= 0; at--) {
    const last = passages[at];
    const start = last.together ? at - last.version + last.together.first : -1;
    const whole =
      passages[start]?.version === last.together?.first && passages[start]?.undone === last.undone;
    if (whole) at = start;
    found.push({ ...last, from: passages[at].version, sentences: (whole ? last.together : last).sentences });
  }
  return found.reverse();
}

export const inWords = (sentences) => sentences.map(({ text }) => text).join(" ");

/** A name inside a sentence. The isolates keep a right-to-left name from reordering the words round it. */
export const isolated = (name) => (/[^\u0020-\u052f]/.test(name) ? `\u2068${name}\u2069` : name);

/** In its largest `most` units: "2 days 3 hours". */
export function span(seconds, most = 2) {
  const from = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
  let left = Math.max(0, Math.floor(seconds));
  const parts = UNITS.slice(from, from + most).map(([unit, size]) => {
    const number = Math.floor(left / size);
    left -= number * size;
    return [number, unit];
  });
  return parts
    .filter(([number], at) => number || !at)
    .map((part) => counted(...part))
    .join(" ");
}

export function ago(time) {
  const seconds = (now() - time) / 1000;
  return seconds < 60 ? "just now" : `${span(seconds, 1)} ago`;
}

export function timeLeft(deadline) {
  const seconds = (deadline - now()) / 1000;
  return seconds < 1 ? "Time is up" : `${span(seconds)} left`;
}

/** A command itself, field by field, with no word of the server's. A table's seats count from 1. */
export function commandInWords({ type, ...fields }) {
  const plain = (value) =>
    Array.isArray(value)
      ? `(${value.map(plain).join(", ")})`
      : value && typeof value === "object"
        ? `(${named(value).join(", ")})`
        : `${value}`.replaceAll("_", " ");
  const named = (holder) =>
    Object.entries(holder).map(
      ([name, value]) => `${plain(name)} ${plain(name === "seat" ? value + 1 : value)}`,
    );
  return [spaced(type), ...named(fields)].join(", ");
}
