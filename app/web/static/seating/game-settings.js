// A table's settings: as the fields of a form, as the options that the form sends, and in words.

import { h } from "../ui/dom.js";
import { depending, field, select, tick } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { spaced, span } from "../ui/words.js";
import { timeATurn } from "./games.js";

const [HOUR, DAY] = [3600, 86_400];
const TURNS = [30, 60, 120, 300, 900, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY];
/** @type {[number, string][]} */
const REMINDERS = [
  [0.5, phrase("With half the time left")],
  [0.25, phrase("With a quarter left")],
  [0.1, phrase("With a tenth left")],
];
export const TIMEOUTS = {
  bot_turn: phrase("A bot moves once"),
  bot_seat: phrase("A bot stands in"),
  forfeit: phrase("The player forfeits"),
};
const VISIBILITIES = {
  unlisted: phrase("Unlisted: anyone with the link can watch"),
  public: phrase("Public: in the lobby, for anyone to join"),
  private: phrase("Private: for its players only"),
};
const CHOSEN = {
  seed: phraseIn("the host chose", "the seed"),
  deal: phraseIn("the host chose", "the deal"),
  components: phraseIn("the host chose", "the components"),
  fork: phraseIn("the host chose", "the position"),
};
const SWITCHES = ["rated", "random_seating", "hints", "signed_moves", "sealed_deal"];

export const titleField = (value) =>
  field(
    phraseIn("of a game", "Title"),
    h("input", { name: "title", value, maxlength: 80, placeholder: phraseIn("no title", "None") }),
  );

function clockFields(clock) {
  const lengths = [...new Set([...TURNS, clock?.turn_seconds ?? DAY])].sort((one, other) => one - other);
  const turns = [["", phrase("No clock")], ...lengths.map((seconds) => [seconds, span(seconds)])];
  const turn = select({ name: "turn_seconds" }, turns, clock?.turn_seconds);
  const share = clock ? clock.reminder_seconds / clock.turn_seconds : 0.25;
  const [reminder] = REMINDERS.toSorted(
    ([one], [other]) => Math.abs(one - share) - Math.abs(other - share),
  )[0];
  const days = { type: "number", name: "vacation_days", value: clock?.vacation_days ?? 0, min: 0, max: 365 };
  return [
    field(phrase("Time for each turn"), turn),
    depending(
      turn,
      () => turn.value,
      ".columns",
      field(
        phrase("When time runs out"),
        select({ name: "on_timeout" }, Object.entries(TIMEOUTS), clock?.on_timeout),
      ),
      field(phrase("Reminder"), select({ name: "reminder" }, REMINDERS, reminder)),
      field(phrase("Vacation days each"), h("input", days)),
    ),
  ];
}

/** Filled in from `settings`. `signs` says whether this browser can sign. */
export function settingsFields(settings, signs) {
  const box = (label, name, hint, usual = false) => tick(label, name, settings[name] ?? usual, hint);
  return [
    field(
      phrase("Who can see it"),
      select({ name: "visibility" }, Object.entries(VISIBILITIES), settings.visibility),
    ),
    clockFields(settings.clock),
    box(phrase("Rated"), "rated", phrase("The result counts on the leaderboard."), true),
    box(phrase("Random seating"), "random_seating", phrase("The seats are shuffled when the game starts.")),
    box(
      phrase("Hints"),
      "hints",
      phrase("Players can ask for the expert bot's move. Such a game is unrated."),
    ),
    h(
      "fieldset",
      { disabled: !signs },
      box(
        phrase("Signed moves only"),
        "signed_moves",
        signs
          ? phrase("A command that its player's key did not sign is refused.")
          : phrase("This browser cannot sign here, as that takes HTTPS."),
      ),
    ),
    box(
      phrase("Sealed deal"),
      "sealed_deal",
      phrase(
        "Every player has a hand in the shuffle, so not even the server can stack it. With three or more people, each must look in once more before the game starts.",
      ),
    ),
  ];
}

const labelOf = (name, property) => property?.title ?? spaced(name);

/** A field for each of a game's own options. `schema` is the JSON schema of its variant, or null. */
export function variantFields(schema, chosen = {}) {
  return Object.entries(schema?.properties ?? {}).map(([key, property]) => {
    const { type, enum: choices, description, minimum: min, maximum: max } = property;
    const [name, label, value] = [
      `variant.${key}`,
      labelOf(key, property),
      chosen?.[key] ?? property.default,
    ];
    if (type === "boolean") return tick(label, name, value, description);
    if (choices) {
      const options = choices.map((choice) => [JSON.stringify(choice), spaced(`${choice}`)]);
      return field(label, select({ name }, options, JSON.stringify(value)), description);
    }
    const attributes =
      type === "integer"
        ? { type: "number", value, min, max, required: true }
        : { value: type === "string" ? value : JSON.stringify(value), maxlength: property.maxLength };
    return field(label, h("input", { name, ...attributes }), description);
  });
}

function variantFrom(schema, values) {
  const read = ([key, { type, enum: choices }]) => {
    const typed = values[`variant.${key}`];
    if (type === "boolean") return [key, typed !== undefined];
    if (type === "integer") return [key, Number(typed)];
    if (type === "string" && !choices) return [key, typed];
    try {
      return [key, JSON.parse(typed)];
    } catch {
      // The server says what the option should be.
      return [key, typed];
    }
  };
  return Object.fromEntries(Object.entries(schema.properties).map(read));
}

/** The API's `options`, from a form with these fields. */
export function optionsFrom(values, schema) {
  const options = { visibility: values.visibility, clock: null };
  for (const name of SWITCHES) options[name] = name in values;
  if (values.turn_seconds) {
    const seconds = Number(values.turn_seconds);
    options.clock = {
      turn_seconds: seconds,
      reminder_seconds: Math.floor(seconds * values.reminder),
      on_timeout: values.on_timeout,
      vacation_days: Number(values.vacation_days),
    };
  }
  if (schema?.properties) options.variant = variantFrom(schema, values);
  return options;
}

/** What a player agrees to by sitting down. */
export function terms({ settings, rated, fixed, table_version: format }, schema) {
  const { clock, variant } = settings;
  const said = (value) =>
    typeof value === "boolean" ? (value ? phrase("Yes") : phrase("No")) : spaced(`${value}`);
  const own = Object.entries(schema?.properties ?? {});
  const rows = [
    [phrase("Clock"), clock ? timeATurn(clock) : phraseIn("table's terms", "None")],
    clock && [phrase("When time runs out"), TIMEOUTS[clock.on_timeout]],
    clock && [
      phrase("Vacation"),
      clock.vacation_days
        ? plural("{n} day each", "{n} days each", clock.vacation_days)
        : phraseIn("table's terms", "None"),
    ],
    [phrase("Rated"), said(rated)],
    [phrase("Who can see it"), VISIBILITIES[settings.visibility ?? "unlisted"]],
    settings.random_seating && [phrase("Seats"), phrase("Shuffled at the start")],
    settings.hints && [phrase("Hints"), phraseIn("table's terms", "Allowed")],
    settings.signed_moves && [phraseIn("table's terms", "Moves"), phrase("Signed ones only")],
    settings.sealed_deal && [
      phraseIn("of a game's cards", "Deal"),
      phrase("Sealed: look in once more when the table is full"),
    ],
    format < 3 && [
      phraseIn("table's terms", "Checks"),
      phrase("An older table: this page cannot check it during play"),
    ],
    fixed.length > 0 && [phrase("The host chose"), fixed.map((what) => CHOSEN[what]).join(", ")],
    ...own.map(([key, property]) => [labelOf(key, property), said(variant?.[key] ?? property.default)]),
  ];
  return h(
    "dl.terms",
    rows.filter(Boolean).map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}
