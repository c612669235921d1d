// The page's words in the player's language. Each message is its own English, and must be a literal.

/** @typedef {Record<string, unknown>} Values */
/** @typedef {{ code: string, messages: Record<string, string | Record<string, string>> }} Catalogue */

/** @type {() => Catalogue} */
const catalogue = () => /** @type {Untyped} */ (globalThis).catalogue ?? { code: "en", messages: {} };
export const language = () => catalogue().code;

/**
 * How to put a text that was said earlier into another form, such as a Russian case.
 * @type {Map<string, (form: string) => string>}
 */
const inflections = new Map();
const PLACEHOLDER = /\{(\w+)(?::([^{}]*))?\}/g;

/** @type {(words: string) => string} */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @type {(value: unknown, form?: string) => string} */
function shown(value, form = "") {
  if (typeof value === "number" && language() !== "en") {
    return value.toLocaleString(language(), { useGrouping: "min2" });
  }
  const text = inflections.get(`${value}`)?.(form.toLowerCase()) ?? `${value}`;
  return /^[A-Z]/.test(form) ? capital(text) : text;
}

/** @type {(text: string, values: Values) => string} */
const filled = (text, values) =>
  text.replace(PLACEHOLDER, (whole, name, form) => (name in values ? shown(values[name], form) : whole));

/**
 * A translation may hold several forms, as in "карта|acc=карту".
 * @type {(translation: string, values: Values) => string}
 */
function said(translation, values) {
  const [first, ...others] = translation.split(/\|(?=[a-z_]+=)/);
  const text = filled(first, values);
  /** @type {(form: string) => string} */
  const inForm = (form) =>
    filled(others.find((each) => each.startsWith(`${form}=`))?.slice(form.length + 1) ?? first, values);
  if (others.length) inflections.set(text, inForm);
  return text;
}

/** @type {(key: string) => Untyped} */
const lookUp = (key) => (Object.hasOwn(catalogue().messages, key) ? catalogue().messages[key] : null);

/** @type {(one: string, many: string, n: number) => string} */
function pluralFor(one, many, n) {
  const known = lookUp(one);
  if (!known) return Math.abs(n) === 1 ? one : many;
  return known[new Intl.PluralRules(language()).select(n)] ?? known.many ?? known.other;
}

/**
 * A whole sentence or label: `phrase("{name} is away.", { name })`.
 * @type {(message: string, values?: Values) => string}
 */
export const phrase = (message, values = {}) => said(lookUp(message) ?? message, values);

/**
 * For a message that means different things in different places.
 * @type {(context: string, message: string, values?: Values) => string}
 */
export const phraseIn = (context, message, values = {}) =>
  said(lookUp(`${context}\x04${message}`) ?? message, values);

/** @typedef {{ message: string, context?: string, values?: Values }} Unsaid */

/**
 * A sentence as data that can be stored. `say` puts it into whichever language is read by then.
 * @type {(message: string, values?: Values) => Unsaid}
 */
export const unsaid = (message, values = {}) => ({ message, values });

/** @type {(sentence: Unsaid | string) => string} */
export function say(sentence) {
  if (typeof sentence === "string") return sentence;
  const { message, context, values = {} } = sentence;
  /** @type {(entry: [string, Untyped]) => [string, unknown]} */
  const inner = ([name, value]) => [name, value?.message ? say(value) : value];
  const own = Object.fromEntries(Object.entries(values).map(inner));
  return context ? phraseIn(context, message, own) : phrase(message, own);
}

/**
 * A message that depends on a number, which it may show as `{n}`.
 * @type {(one: string, many: string, n: number, values?: Values) => string}
 */
export const plural = (one, many, n, values = {}) => said(pluralFor(one, many, n), { ...values, n });

/**
 * A piece's name from a game's data. One that the catalogue lacks stays as it is.
 * @type {(name: string) => string}
 */
export const named = (name) => (lookUp(`name\x04${name}`) ? said(lookUp(`name\x04${name}`), {}) : name);

/**
 * The message is cut up before it is filled in, so that a value can never become a tag.
 * @type {(message: string, values: Record<string, Untyped>) => unknown[]}
 */
function nodes(message, values) {
  return message.split(/(<\w+>.*?<\/\w+>|\{\w+(?::[^{}]*)?\})/).flatMap((part) => {
    const [, tag, inside] = part.match(/^<(\w+)>(.*)<\/\w+>$/) ?? [];
    if (tag) return values[tag](nodes(inside, values));
    const value = values[part.match(/^\{(\w+)/)?.[1] ?? ""];
    return value && typeof value === "object" ? value : filled(part, values);
  });
}

/**
 * A sentence with nodes in it, as children for `h`. A value may be a node, and a tag's value makes one:
 * `rich("Ask {who}, or <a>sign in</a>.", { who: h("b", name), a: (words) => h("a", { href }, words) })`.
 * @type {(message: string, values: Values) => unknown[]}
 */
export const rich = (message, values) => nodes(lookUp(message) ?? message, values);

/** @type {(one: string, many: string, n: number, values: Values) => unknown[]} */
export const richPlural = (one, many, n, values) => nodes(pluralFor(one, many, n), { ...values, n });

/** @type {(items: Iterable<unknown>, type: "conjunction" | "disjunction") => string} */
function series(items, type) {
  const [all, format] = [
    [...items],
    new Intl.ListFormat(language() === "en" ? "en-GB" : language(), { type }),
  ];
  /** @type {(form: string) => string} */
  const inForm = (form) => format.format(all.map((item) => shown(item, form)));
  if (all.length > 1 && all.some((item) => inflections.has(`${item}`))) inflections.set(inForm(""), inForm);
  return inForm("");
}

/** @type {(items: Iterable<unknown>) => string} */
export const allOf = (items) => series(items, "conjunction");
/** @type {(items: Iterable<unknown>) => string} */
export const oneOf = (items) => series(items, "disjunction");
