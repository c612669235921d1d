// Numbers, times and lists as people say them.

import { now } from "../browser/clock.js";
import { capital, language, phrase, phraseIn } from "./phrases.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

export const spaced = (name) => capital(name.replaceAll("_", " "));

/** A number, or the digits of one, with the language's decimal mark. */
const marked = (number) => `${number}`.replace(".", (1.1).toLocaleString(language())[1]);
export const tenths = (number) => marked(number.toFixed(1)).replace("-", "−");
export const signed = (number) => marked(number).replace(/^-?/, (minus) => (minus ? "−" : "+"));
export const percent = (share) =>
  (Math.round(share * 100) / 100).toLocaleString(language(), { style: "percent" });

export function ordinal(n) {
  const kind = new Intl.PluralRules(language(), { type: "ordinal" }).select(n);
  // Translators: A place in a ranking, for the numbers whose ordinal is of CLDR's kind "one".
  if (kind === "one") return phraseIn("rank", "{n}st", { n });
  if (kind === "two") return phraseIn("rank", "{n}nd", { n });
  return kind === "few" ? phraseIn("rank", "{n}rd", { n }) : phraseIn("rank", "{n}th", { n });
}

/** @type {Intl.DateTimeFormat} */
let dates;

/** In the manner of the browser's region, if the browser has the page's language. */
export function moment(time) {
  if (!dates) {
    const { locale } = new Intl.DateTimeFormat().resolvedOptions();
    const own = locale.split("-")[0] === language() ? locale : language().replace(/^en$/, "en-GB");
    dates = new Intl.DateTimeFormat(own, { dateStyle: "medium", timeStyle: "short" });
  }
  return dates.format(new Date(time));
}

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

/** Sentences of a game's story, as one text. */
export const inWords = (sentences) => sentences.map(({ text }) => text).join(" ");

/** A name inside a sentence. The isolates keep a right-to-left name from reordering the words round it. */
export const isolated = (name) => (/[^\u0020-\u052f]/.test(name) ? `\u2068${name}\u2069` : name);

/** In its largest `most` units: "2 days 3 hours". It is in the nominative, so give it a place that takes one. */
export function span(seconds, most = 2) {
  const from = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
  let left = Math.max(0, Math.floor(seconds));
  const parts = UNITS.slice(from, from + most).map(([unit, size]) => {
    const number = Math.floor(left / size);
    left -= number * size;
    return { number, unit };
  });
  return parts
    .filter(({ number }, at) => number || !at)
    .map(({ number, unit }) =>
      number.toLocaleString(language(), { style: "unit", unit, unitDisplay: "long" }),
    )
    .join(" ");
}

export function ago(time) {
  const seconds = (now() - time) / 1000;
  if (seconds < 60) return phrase("just now");
  const [unit, size] = UNITS.find(([, size]) => seconds >= size);
  return new Intl.RelativeTimeFormat(language()).format(-Math.floor(seconds / size), unit);
}

export function timeLeft(deadline) {
  const seconds = (deadline - now()) / 1000;
  return seconds < 1 ? phrase("Time is up") : phrase("{time} left", { time: span(seconds) });
}

/** What a player can send besides moves. A game's own commands go by their ids. */
const COMMANDS = {
  answer_takeback: phraseIn("command", "Answer takeback"),
  call_off: phraseIn("command", "Call off"),
  leave: phraseIn("command", "Leave"),
  offer_seat: phraseIn("command", "Offer seat"),
  open_dispute: phraseIn("command", "Open dispute"),
  pause: phraseIn("command", "Pause"),
  replace_key: phraseIn("command", "Replace key"),
  replace_with_bot: phraseIn("command", "Replace with bot"),
  resign: phraseIn("command", "Resign"),
  resume: phraseIn("command", "Resume"),
  return_to_seat: phraseIn("command", "Return to seat"),
  reveal_share: phraseIn("command", "Reveal share"),
  take_back: phraseIn("command", "Take back"),
  take_vacation: phraseIn("command", "Take vacation"),
  unseat: phraseIn("command", "Unseat"),
  withdraw_dispute: phraseIn("command", "Withdraw dispute"),
};
export const commandName = (type) => (Object.hasOwn(COMMANDS, type) ? COMMANDS[type] : spaced(type));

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
  return [commandName(type), ...named(fields)].join(", ");
}
