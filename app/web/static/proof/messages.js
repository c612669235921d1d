// The table's commands and events: their fields, who may send each command, and which events it can give.
// A signature covers only the command, so this is what ties the events to it without a game's rules.

import { unsaid } from "../ui/phrases.js";
import { isObject, same } from "./notation.js";
import { isMove, PUBLIC } from "./public.js";

/** @typedef {(value: Untyped) => boolean} Check */

const ROLE_NAMES = new Map(
  [unsaid("host"), unsaid("player"), unsaid("bot"), unsaid("referee"), unsaid("clock"), unsaid("server")].map(
    (name) => [name.message, name],
  ),
);

/** @type {Check} */
export const isText = (value) => typeof value === "string";
/** @type {Check} */
export const isFlag = (value) => typeof value === "boolean";
export const isWhole = Number.isInteger;
/** @type {(isItem: Check) => Check} */
export const isList = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
/** @type {(...values: unknown[]) => Check} */
export const isOneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);

/**
 * An object with all of the needed fields, any of the optional ones, and no other.
 * @type {(needed: Record<string, Check>, optional?: Record<string, Check>) => Check}
 */
export const shape = (needed, optional) => (value) =>
  isObject(value) &&
  Object.keys(needed).every((field) => Object.hasOwn(value, field)) &&
  Object.entries(value).every(([field, item]) =>
    [needed, optional ?? {}].some((fields) => Object.hasOwn(fields, field) && fields[field](item)),
  );

/** @type {(names: string, check: Check) => Record<string, Check>} */
const all = (names, check) => Object.fromEntries(names.split(" ").map((name) => [name, check]));

const isParent = shape({ game: isText, version: isWhole, hash: isText });
const isClock = shape({
  ...all("turn_seconds reminder_seconds vacation_days", isWhole),
  on_timeout: isOneOf("bot_turn", "bot_seat", "forfeit"),
});
const SETTINGS = {
  ...all("random_seating rated hints signed_moves sealed_deal", isFlag),
  visibility: isOneOf("public", "unlisted", "private"),
  clock: orNull(isClock),
  variant: orNull(isObject),
};
const SETUP = {
  ...all("deal components fork", orNull(isObject)),
  seed: orNull((seed) => isText(seed) || isWhole(seed)),
};

/**
 * A field has the same type wherever it stands.
 * @type {Record<string, Check>}
 */
const FIELDS = {
  ...all("seat chair by to days version points milliseconds table_version", isWhole),
  ...all("type entropy key commitment share_commitment components_hash share reason bot", isText),
  ...all("agree agreed first by_old_key simultaneous", isFlag),
  ...all("chairs seating scores winners", isList(isWhole)),
  seats: isList(isText),
  settings: shape({}, SETTINGS),
  setup: shape({}, SETUP),
  parent: orNull(isParent),
  fixed: isList(isOneOf("seed", "deal", "components", "fork")),
  ending: isOneOf("played", "resigned", "cancelled", "voided"),
  until: isOneOf("turn", "return", "end"),
  consent: isOneOf("none", "players", "bots"),
  request: isOneOf("takeback", "pause", "call_off", "substitute"),
  outcome: isOneOf("dismissed", "rewound", "adjusted", "voided", "seat_opened", "withdrawn", "lapsed"),
};

/**
 * Each event's fields. One with `?` may be absent.
 * @type {Record<string, string>}
 */
export const EVENTS = {
  game_created: `seats commitment entropy settings fixed parent? key? share_commitment? table_version?
    simultaneous? components_hash?`,
  setup_recorded: "setup",
  player_joined: "chair entropy key? share_commitment?",
  player_left: "chair",
  player_unseated: "chair",
  share_revealed: "chair share",
  shares_withheld: "chairs",
  table_expired: "",
  key_replaced: "seat key by_old_key? first?",
  game_started: "seating",
  game_ended: "ending scores winners",
  player_resigned: "seat",
  player_forfeited: "seat",
  player_removed: "seat",
  call_off_asked: "seat",
  call_off_declined: "seat",
  seat_offered: "seat by",
  seat_offer_declined: "seat by",
  seat_opened: "seat",
  seat_substituted: "seat key?",
  seat_taken_over: "seat bot until",
  player_returned: "seat",
  takeback_asked: "seat to",
  takeback_answered: "seat agreed",
  taken_back: "seat to consent",
  request_lapsed: "request seat",
  pause_asked: "seat",
  pause_declined: "seat",
  game_paused: "",
  game_resumed: "seat",
  vacation_taken: "seat days",
  turn_timed_out: "seat",
  downtime_credited: "milliseconds",
  dispute_opened: "seat version reason",
  dispute_closed: "outcome reason",
  ruled: "outcome reason",
  game_rewound: "to",
  score_adjusted: "seat points reason",
};

// A fork brings its parent's adjustments, and may be over as soon as it starts.
const DEAL = "(game_started (score_adjusted )*(game_ended )?)?";
const CALLED_OFF = "(shares_withheld )?game_ended ";
const END = "(game_ended |game_resumed )?";
const RULING = "(dispute_closed |ruled )";
// When a seat gives up, a bot plays on for it or the game ends.
const GIVEN_UP = `(seat_taken_over ${END}|game_ended )`;
const LATE = `(turn_timed_out (player_forfeited )?seat_taken_over )+${END}|(turn_timed_out player_forfeited )+game_ended `;

/**
 * Who sends each command, its fields, and a pattern for its public events, each with a space after it.
 * @type {Record<string, [roles: string, fields: string, events: string]>}
 */
export const COMMANDS = {
  create_game: [
    "host",
    "seats settings setup entropy? key? commitment? table_version?",
    `game_created ${DEAL}`,
  ],
  join: ["player", "entropy? key? commitment?", `player_joined ${DEAL}|seat_substituted `],
  leave: ["player", "", "player_left "],
  cancel: ["host server", "", CALLED_OFF],
  unseat: ["host", "seat", "player_unseated "],
  reveal_share: ["player", "share", `share_revealed ${DEAL}`],
  replace_key: ["player", "key entropy?", "key_replaced "],
  call_off: ["player", "agree?", "call_off_declined |call_off_asked (game_ended )?"],
  offer_seat: ["player", "seat agree?", "seat_offer_declined |seat_offered (seat_opened )?"],
  replace_with_bot: ["player", "seat", "turn_timed_out seat_taken_over "],
  resign: ["player", "", `player_resigned ${GIVEN_UP}`],
  take_back: ["player", "to?", "takeback_asked (taken_back )?|taken_back "],
  answer_takeback: ["player", "agree", "takeback_answered (taken_back )?"],
  pause: ["player", "", "pause_asked (game_paused )?"],
  resume: ["player", "", "game_resumed |pause_declined "],
  take_vacation: ["player", "days", "vacation_taken "],
  return_to_seat: ["player", "", "player_returned "],
  open_dispute: ["player", "version reason", "dispute_opened "],
  withdraw_dispute: ["player", "", "dispute_closed "],
  dismiss_dispute: ["referee", "reason", "dispute_closed "],
  rewind: ["referee", "to reason", `${RULING}game_rewound ${END}`],
  adjust_score: ["referee", "seat points reason", `${RULING}score_adjusted ${END}`],
  void_game: ["referee", "reason", `${RULING}game_ended `],
  open_seat: ["referee", "seat reason", `${RULING}seat_opened `],
  remove_player: ["server", "seat", `player_removed ${GIVEN_UP}|player_unseated |${CALLED_OFF}`],
  stand_in: ["server", "seat", "seat_taken_over (game_resumed )?"],
  give_seat_back: ["server", "seat", "player_returned "],
  carry_vacation: ["server", "seat days", "vacation_taken "],
  time_out: ["clock", "", `(table_expired )?${CALLED_OFF}|dispute_closed |${LATE}`],
  credit_downtime: ["clock", "milliseconds", "downtime_credited "],
};
const MOVE = ["player bot", "", "(game_ended )?"];

/** @type {(message: Proof.Message, fields: string) => boolean} */
function hasFields(message, fields) {
  const names = `type ${fields}`.trim().split(/\s+/);
  /** @type {(optional: boolean) => Record<string, Check>} */
  const those = (optional) =>
    Object.fromEntries(
      names
        .filter((name) => name.endsWith("?") === optional)
        .map((name) => name.replace("?", ""))
        .map((name) => [name, name === "to" && optional ? orNull(isWhole) : FIELDS[name]]),
    );
  return shape(those(false), those(true))(message);
}

// The defaults of the table's messages, apart from false, null and the empty string.
const DEFAULTS = { table_version: 1, visibility: "unlisted", rated: true };

/**
 * Whether two of the table's messages say the same, each with its defaults spelt out or left out.
 * @type {(one: Untyped, other: Untyped) => boolean}
 */
export function alike(one, other) {
  if (!isObject(one) || !isObject(other)) return same(one, other);
  return Object.entries({ ...one, ...other }).every(([name, value]) => {
    if (Object.hasOwn(one, name) && Object.hasOwn(other, name)) return alike(one[name], other[name]);
    return Object.hasOwn(DEFAULTS, name)
      ? Reflect.get(DEFAULTS, name) === value
      : value === false || value === null || value === "";
  });
}

/** @type {Check} */
const isMessage = (value) => isObject(value) && isText(value.type);
/** @type {Check} */
export const isCommand = (value) =>
  isMessage(value) && (isMove(value) || hasFields(value, COMMANDS[value.type][1]));
/** @type {Check} */
export const isEvent = (value) =>
  isMessage(value) && (!Object.hasOwn(EVENTS, value.type) || hasFields(value, EVENTS[value.type]));

/** @type {(command: Proof.Message, created: Proof.Message) => boolean} */
function creates({ seats, settings, entropy = "", key = "", table_version: format = 1 }, created) {
  const kinds = seats.map((/** @type {string} */ seat) => (seat === "me" ? "player" : seat));
  const logged = [created.seats, created.entropy, created.key ?? "", created.table_version ?? 1];
  return (
    same([kinds, entropy, kinds.includes("player") ? key : "", format], logged) &&
    alike(settings, created.settings)
  );
}

/** @type {(record: Proof.Entry, event: Proof.Message, sealed: boolean) => boolean} */
function follows({ actor, command }, event, sealed) {
  const { type, chair, seat = chair, by = actor.seat } = event;
  const { agree = true } = command;
  if (type === "game_ended") {
    const gaveUp = command.type === "resign" && event.winners.includes(actor.seat);
    const due = isMove(command) ? "played" : command.type === "call_off" ? "cancelled" : event.ending;
    return !gaveUp && event.ending === due;
  }
  if (type === "takeback_answered" && event.agreed !== agree) return false;
  if (type === "taken_back" && command.type === "answer_takeback") return agree;
  if (type === "key_replaced" && Boolean(event.by_old_key || event.first) !== Boolean(actor.signed))
    return false;
  if (["call_off", "offer_seat"].includes(command.type) && type.endsWith("_declined") === agree) return false;
  // During play, only its creator is shown the command that made a game.
  if (type === "game_created" && !command.seats) return true;
  if (type === "player_joined" || (type === "game_created" && event.seats.includes("player"))) {
    if ((event.share_commitment ?? "") !== ((sealed && command.commitment) || "")) return false;
  }
  if (type === "game_created") return creates(command, event);
  if ("reason" in command && "reason" in event && event.reason !== command.reason) return false;
  // These name a seat that the command does not.
  if (type === "game_resumed" || command.type === "time_out") return true;
  if (type === "score_adjusted" && command.type !== "adjust_score") return true;
  // A takeback goes to the move at or before the version asked for.
  if (command.type === "take_back") return seat === actor.seat && event.to <= (command.to ?? event.to);
  const copied = ["key", "share", "entropy", "days", "to", "version", "points", "milliseconds"].filter(
    (name) => EVENTS[type].split(/\W+/).includes(name),
  );
  const kept = copied.every((name) => (event[name] ?? "") === (command[name] ?? ""));
  return kept && by === actor.seat && (seat === undefined || seat === (command.seat ?? actor.seat));
}

/**
 * Why no rules could have given this record, if so.
 * @type {(record: Proof.Entry, created: Partial<Proof.Message>) => Proof.Unsaid | null}
 */
export function misfit(record, created) {
  const { actor, command, events, version } = record;
  const [roles, , pattern] = isMove(command) ? MOVE : COMMANDS[command.type];
  if (!roles.split(" ").includes(actor.role)) {
    const role = ROLE_NAMES.get(actor.role) ?? actor.role;
    const values = { n: version, command: { context: "command", message: command.type }, role };
    return unsaid("Version {n} has a {command} that no {role} can send.", values);
  }
  /** @type {(event: Proof.Message) => Proof.Unsaid} */
  const notGiven = ({ type: event }) =>
    unsaid("Version {n} has a {event} that its command does not give.", { n: version, event });
  const shown = events.filter(({ type }) => PUBLIC.includes(type) && type !== "request_lapsed");
  const stranger = shown.find(({ type }) => !pattern.includes(`${type} `));
  if (stranger) return notGiven(stranger);
  if (!new RegExp(`^(${pattern})$`).test(shown.map(({ type }) => `${type} `).join(""))) {
    return unsaid("Version {n} has events that its command does not give.", { n: version });
  }
  const dealt = shown.some(({ type }) => type === "game_started");
  const foreign =
    shown.find((event) => !follows(record, event, Boolean(created.settings?.sealed_deal))) ??
    (!isMove(command) && !dealt && events.find(({ type }) => !Object.hasOwn(EVENTS, type)));
  return foreign ? notGiven(foreign) : null;
}
