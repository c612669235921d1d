// app/web/static/ui/taps.js
var tap = null;
var held = null;
var tapEnded = () => tap;
var isPressed = (node2) => node2.contains(held);

// app/web/static/ui/dom.js
var putOff = /* @__PURE__ */ new WeakMap();
var flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);
function fill(node2, [first, ...rest]) {
  const named = first?.constructor === Object;
  for (const [name, value] of Object.entries(named ? first : {})) {
    if (name.startsWith("on")) node2.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value === false) node2.setAttribute(name, value);
    else if (value === true) node2.setAttribute(name, name.startsWith("aria-") ? value : "");
    else if (value !== false && value != null) node2.setAttribute(name, value);
  }
  node2.append(...flat(named ? rest : [first, ...rest]));
  return node2;
}
function make(create, selector, rest) {
  const [tag, ...marks] = selector.split(/(?=[.#])/);
  const node2 = create(tag);
  for (const mark of marks) {
    if (mark[0] === "#") node2.id = mark.slice(1);
    else node2.classList.add(mark.slice(1));
  }
  if (tag === "button") node2.type = "button";
  return fill(node2, rest);
}
var h = (selector, ...rest) => make((tag) => document.createElement(tag), selector, rest);
function redraw(parent, ...children) {
  putOff.delete(parent);
  if (isPressed(parent)) {
    putOff.set(parent, children);
    tapEnded()?.then(() => putOff.get(parent) === children && redraw(parent, ...children));
    return;
  }
  const [fresh, old] = [document.createDocumentFragment(), parent.childNodes];
  fresh.append(...flat(children));
  const same2 = (node2, at) => node2.isEqualNode(old[at]);
  if (old.length === fresh.childNodes.length && [...fresh.childNodes].every(same2)) return;
  const focus = (
    /** @type {HTMLElement} */
    document.activeElement
  );
  const held2 = focus !== parent && parent.contains(focus);
  parent.replaceChildren(fresh);
  if (!held2) return;
  const twin = focus.dataset.key && parent.querySelector(`[data-key="${CSS.escape(focus.dataset.key)}"]`);
  const heir = (
    /** @type {HTMLElement} */
    twin || (parent.firstChild ? parent : parent.parentElement)
  );
  if (!twin) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

// app/web/static/ui/phrases.js
var catalogue = () => (
  /** @type {Untyped} */
  globalThis.catalogue ?? { code: "en", messages: {} }
);
var language = () => catalogue().code;
var inflections = /* @__PURE__ */ new Map();
var PLACEHOLDER = /\{(\w+)(?::([^{}]*))?\}/g;
var capital = (words2) => words2.charAt(0).toUpperCase() + words2.slice(1);
function shown(value, form = "") {
  if (typeof value === "number" && language() !== "en") {
    return value.toLocaleString(language(), { useGrouping: "min2" });
  }
  const text = inflections.get(`${value}`)?.(form.toLowerCase()) ?? `${value}`;
  return /^[A-Z]/.test(form) ? capital(text) : text;
}
var filled = (text, values) => text.replace(PLACEHOLDER, (whole, name, form) => name in values ? shown(values[name], form) : whole);
function said(translation, values) {
  const [first, ...others] = translation.split(/\|(?=[a-z_]+=)/);
  const text = filled(first, values);
  const inForm = (form) => filled(others.find((each) => each.startsWith(`${form}=`))?.slice(form.length + 1) ?? first, values);
  if (others.length) inflections.set(text, inForm);
  return text;
}
var lookUp = (key) => Object.hasOwn(catalogue().messages, key) ? catalogue().messages[key] : null;
function pluralFor(one, many, n) {
  const known = lookUp(one);
  if (!known) return Math.abs(n) === 1 ? one : many;
  return known[new Intl.PluralRules(language()).select(n)] ?? known.many ?? known.other;
}
var phrase = (message, values = {}) => said(lookUp(message) ?? message, values);
var phraseIn = (context, message, values = {}) => said(lookUp(`${context}${message}`) ?? message, values);
var unsaid = (message, values = {}) => ({ message, values });
function say(sentence) {
  if (typeof sentence === "string") return sentence;
  const { message, context, values = {} } = sentence;
  const inner = ([name, value]) => [name, value?.message ? say(value) : value];
  const own = Object.fromEntries(Object.entries(values).map(inner));
  return context ? phraseIn(context, message, own) : phrase(message, own);
}
var plural = (one, many, n, values = {}) => said(pluralFor(one, many, n), { ...values, n });
function nodes(message, values) {
  return message.split(/(<\w+>.*?<\/\w+>|\{\w+(?::[^{}]*)?\})/).flatMap((part) => {
    const [, tag, inside] = part.match(/^<(\w+)>(.*)<\/\w+>$/) ?? [];
    if (tag) return values[tag](nodes(inside, values));
    const value = values[part.match(/^\{(\w+)/)?.[1] ?? ""];
    return value && typeof value === "object" ? value : filled(part, values);
  });
}
var rich = (message, values) => nodes(lookUp(message) ?? message, values);
function series(items, type) {
  const [all2, format] = [
    [...items],
    new Intl.ListFormat(language() === "en" ? "en-GB" : language(), { type })
  ];
  const inForm = (form) => format.format(all2.map((item) => shown(item, form)));
  if (all2.length > 1 && all2.some((item) => inflections.has(`${item}`))) inflections.set(inForm(""), inForm);
  return inForm("");
}
var allOf = (items) => series(items, "conjunction");

// app/web/static/proof/notation.js
var utf8 = (text) => new TextEncoder().encode(text);
var toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
var fromHex = (digits) => Uint8Array.from(digits.match(/../g) ?? [], (pair) => parseInt(pair, 16));
var PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
var fraction = (root) => Math.floor(root % 1 * 2 ** 32);
var START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
var ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));
var turn = (word, by) => word >>> by | word << 32 - by;
function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 128;
  blocks.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  const [state, words2] = [Uint32Array.from(START), new Int32Array(64)];
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h2] = state;
    for (let round2 = 0; round2 < 64; round2++) {
      if (round2 < 16) words2[round2] = blocks.getInt32(block + 4 * round2);
      else {
        const [old, recent] = [words2[round2 - 15], words2[round2 - 2]];
        const low = turn(old, 7) ^ turn(old, 18) ^ old >>> 3;
        const high = turn(recent, 17) ^ turn(recent, 19) ^ recent >>> 10;
        words2[round2] = words2[round2 - 16] + low + words2[round2 - 7] + high;
      }
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + (e & f ^ ~e & g);
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + (a & b ^ a & c ^ b & c);
      const sum = h2 + choice + ROUNDS[round2] + words2[round2];
      [h2, g, f, e, d, c, b, a] = [g, f, e, d + sum | 0, c, b, a, sum + majority | 0];
    }
    [a, b, c, d, e, f, g, h2].forEach((word, place) => state[place] += word);
  }
  return Array.from(state, (word) => word.toString(16).padStart(8, "0")).join("");
}
var H = (...parts) => sha256(utf8(parts.join(":")));
var isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== void 0);
  const members = keys.sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${members.join(",")}}`;
}
var same = (one, other) => canonical(one) === canonical(other);
var offered;
var hasEd25519 = () => offered ??= (async () => Boolean(await crypto.subtle.generateKey("Ed25519", false, ["sign"])))().catch(
  () => false
);
var FIELD = 2n ** 255n - 19n;
var ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
var EIGHTH = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;
var SMALL_ORDER = [0n, 1n, FIELD - 1n, EIGHTH, FIELD - EIGHTH];
var littleEndian = (digits) => BigInt(`0x${toHex(fromHex(digits).reverse())}`);
function pointCounts(digits) {
  const y = littleEndian(digits) % 2n ** 255n;
  return y < FIELD && !SMALL_ORDER.includes(y);
}
async function isSigned(value, key, signature2) {
  if (typeof key !== "string" || typeof signature2 !== "string") return false;
  if (!/^[0-9a-f]{64}:[0-9a-f]{128}$/.test(`${key}:${signature2}`)) return false;
  if (![key, signature2.slice(0, 64)].every(pointCounts)) return false;
  if (littleEndian(signature2.slice(64)) >= ORDER) return false;
  try {
    const verifying = await crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
    return await crypto.subtle.verify("Ed25519", verifying, fromHex(signature2), utf8(canonical(value)));
  } catch {
    return false;
  }
}

// app/web/static/proof/public.js
var TABLE_COMMANDS = `adjust_score answer_takeback call_off cancel carry_vacation create_game
  credit_downtime dismiss_dispute give_seat_back join leave offer_seat open_dispute open_seat pause
  remove_player replace_key replace_with_bot resign resume return_to_seat reveal_share rewind stand_in
  take_back take_vacation time_out unseat void_game withdraw_dispute`.split(/\s+/);
var PUBLIC = `game_created player_joined player_left player_unseated share_revealed shares_withheld
  table_expired key_replaced game_started game_ended player_resigned player_forfeited player_removed
  call_off_asked call_off_declined seat_offered seat_offer_declined seat_opened seat_substituted
  seat_taken_over player_returned takeback_asked takeback_answered taken_back pause_asked pause_declined
  game_paused game_resumed vacation_taken turn_timed_out downtime_credited dispute_opened dispute_closed
  ruled game_rewound score_adjusted request_lapsed`.split(/\s+/);
var digestOf = (value) => H(canonical(value));
var isMove = ({ type }) => !TABLE_COMMANDS.includes(type);
function publicPart(bare) {
  const { salt, command, signature: signature2, events, ...plain } = bare;
  const opening = { command, signature: signature2, salt: H("opening", salt).slice(0, 32) };
  return {
    ...plain,
    ...isMove(command) || command.type === "create_game" ? { command_hash: digestOf(opening) } : { command },
    events: events.filter(({ type }) => PUBLIC.includes(type)),
    signature: isMove(command) ? void 0 : signature2,
    record_hash: digestOf(bare)
  };
}
function creationText(game, ruleset, created) {
  const { seats, settings, fixed, entropy, key, share_commitment, components_hash, parent } = created;
  const terms = { seats, settings, fixed, entropy, key, share_commitment, components_hash, parent };
  return { purpose: "turnbook create", game, ruleset, ...terms };
}
function joinText(game, version, hash, { entropy = "", key = "", commitment = "" }) {
  return { purpose: "turnbook join", game, version, hash, entropy, key, commitment };
}
function moveText(game, seat, version, hash, commands2) {
  return { purpose: "turnbook move", game, seat, version, hash, commands: commands2 };
}

// app/web/static/proof/messages.js
var ROLE_NAMES = new Map(
  [unsaid("host"), unsaid("player"), unsaid("bot"), unsaid("referee"), unsaid("clock"), unsaid("server")].map(
    (name) => [name.message, name]
  )
);
var isText = (value) => typeof value === "string";
var isFlag = (value) => typeof value === "boolean";
var isWhole = Number.isInteger;
var isList = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
var isOneOf = (...values) => (value) => values.includes(value);
var orNull = (check) => (value) => value === null || check(value);
var shape = (needed, optional) => (value) => isObject(value) && Object.keys(needed).every((field) => Object.hasOwn(value, field)) && Object.entries(value).every(
  ([field, item]) => [needed, optional ?? {}].some((fields) => Object.hasOwn(fields, field) && fields[field](item))
);
var all = (names, check) => Object.fromEntries(names.split(" ").map((name) => [name, check]));
var isParent = shape({ game: isText, version: isWhole, hash: isText });
var isClock = shape({
  ...all("turn_seconds reminder_seconds vacation_days", isWhole),
  on_timeout: isOneOf("bot_turn", "bot_seat", "forfeit")
});
var SETTINGS = {
  ...all("random_seating rated hints signed_moves sealed_deal", isFlag),
  visibility: isOneOf("public", "unlisted", "private"),
  clock: orNull(isClock),
  variant: orNull(isObject)
};
var SETUP = {
  ...all("deal components fork", orNull(isObject)),
  seed: orNull((seed) => isText(seed) || isWhole(seed))
};
var FIELDS = {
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
  outcome: isOneOf("dismissed", "rewound", "adjusted", "voided", "seat_opened", "withdrawn", "lapsed")
};
var EVENTS = {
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
  score_adjusted: "seat points reason"
};
var DEAL = "(game_started (score_adjusted )*(game_ended )?)?";
var CALLED_OFF = "(shares_withheld )?game_ended ";
var END = "(game_ended |game_resumed )?";
var RULING = "(dispute_closed |ruled )";
var GIVEN_UP = `(seat_taken_over ${END}|game_ended )`;
var LATE = `(turn_timed_out (player_forfeited )?seat_taken_over )+${END}|(turn_timed_out player_forfeited )+game_ended `;
var COMMANDS = {
  create_game: [
    "host",
    "seats settings setup entropy? key? commitment? table_version?",
    `game_created ${DEAL}`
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
  credit_downtime: ["clock", "milliseconds", "downtime_credited "]
};
var MOVE = ["player bot", "", "(game_ended )?"];
function hasFields(message, fields) {
  const names = `type ${fields}`.trim().split(/\s+/);
  const those = (optional) => Object.fromEntries(
    names.filter((name) => name.endsWith("?") === optional).map((name) => name.replace("?", "")).map((name) => [name, name === "to" && optional ? orNull(isWhole) : FIELDS[name]])
  );
  return shape(those(false), those(true))(message);
}
var DEFAULTS = { table_version: 1, visibility: "unlisted", rated: true };
function alike(one, other) {
  if (!isObject(one) || !isObject(other)) return same(one, other);
  return Object.entries({ ...one, ...other }).every(([name, value]) => {
    if (Object.hasOwn(one, name) && Object.hasOwn(other, name)) return alike(one[name], other[name]);
    return Object.hasOwn(DEFAULTS, name) ? Reflect.get(DEFAULTS, name) === value : value === false || value === null || value === "";
  });
}
var isMessage = (value) => isObject(value) && isText(value.type);
var isCommand = (value) => isMessage(value) && (isMove(value) || hasFields(value, COMMANDS[value.type][1]));
var isEvent = (value) => isMessage(value) && (!Object.hasOwn(EVENTS, value.type) || hasFields(value, EVENTS[value.type]));
function creates({ seats, settings, entropy = "", key = "", table_version: format = 1 }, created) {
  const kinds = seats.map((seat) => seat === "me" ? "player" : seat);
  const logged = [created.seats, created.entropy, created.key ?? "", created.table_version ?? 1];
  return same([kinds, entropy, kinds.includes("player") ? key : "", format], logged) && alike(settings, created.settings);
}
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
  if (type === "game_created" && !command.seats) return true;
  if (type === "player_joined" || type === "game_created" && event.seats.includes("player")) {
    if ((event.share_commitment ?? "") !== (sealed && command.commitment || "")) return false;
  }
  if (type === "game_created") return creates(command, event);
  if ("reason" in command && "reason" in event && event.reason !== command.reason) return false;
  if (type === "game_resumed" || command.type === "time_out") return true;
  if (type === "score_adjusted" && command.type !== "adjust_score") return true;
  if (command.type === "take_back") return seat === actor.seat && event.to <= (command.to ?? event.to);
  const copied = ["key", "share", "entropy", "days", "to", "version", "points", "milliseconds"].filter(
    (name) => EVENTS[type].split(/\W+/).includes(name)
  );
  const kept = copied.every((name) => (event[name] ?? "") === (command[name] ?? ""));
  return kept && by === actor.seat && (seat === void 0 || seat === (command.seat ?? actor.seat));
}
function misfit(record, created) {
  const { actor, command, events, version } = record;
  const [roles, , pattern] = isMove(command) ? MOVE : COMMANDS[command.type];
  if (!roles.split(" ").includes(actor.role)) {
    const role = ROLE_NAMES.get(actor.role) ?? actor.role;
    const values = { n: version, command: { context: "command", message: command.type }, role };
    return unsaid("Version {n} has a {command} that no {role} can send.", values);
  }
  const notGiven = ({ type: event }) => unsaid("Version {n} has a {event} that its command does not give.", { n: version, event });
  const shown2 = events.filter(({ type }) => PUBLIC.includes(type) && type !== "request_lapsed");
  const stranger = shown2.find(({ type }) => !pattern.includes(`${type} `));
  if (stranger) return notGiven(stranger);
  if (!new RegExp(`^(${pattern})$`).test(shown2.map(({ type }) => `${type} `).join(""))) {
    return unsaid("Version {n} has events that its command does not give.", { n: version });
  }
  const dealt = shown2.some(({ type }) => type === "game_started");
  const foreign = shown2.find((event) => !follows(record, event, Boolean(created.settings?.sealed_deal))) ?? (!isMove(command) && !dealt && events.find(({ type }) => !Object.hasOwn(EVENTS, type)));
  return foreign ? notGiven(foreign) : null;
}

// app/web/static/proof/outcomes.js
var passed = (sentence) => ({ status: "passed", sentence, version: null });
var skipped = (sentence) => ({ status: "skipped", sentence, version: null });
var failed = (version, sentence) => ({ status: "failed", sentence, version });
function earliest(faults) {
  const rank = ({ version }) => version ?? Number.MAX_SAFE_INTEGER;
  return faults.filter(Boolean).sort((one, other) => rank(one) - rank(other))[0];
}
function moment(time) {
  const date = new Date(time);
  if (!(date.getUTCFullYear() < 1e4)) return `${time} ms`;
  const [day, hour] = date.toISOString().slice(0, 19).split("T");
  if (language() === "en") return `${day} ${hour}`;
  return `${date.toLocaleDateString(language(), { dateStyle: "medium", timeZone: "UTC" })} ${hour}`;
}

// app/web/static/proof/chain.js
var FORMATS = [1, 2, 3];
var isFilled = (isItem) => (value) => isList(isItem)(value) && value.length > 0;
var isActor = shape(
  { role: isOneOf("host", "player", "bot", "referee", "clock", "server") },
  { seat: isWhole, bot: isText, signed: isOneOf(true), via: isOneOf("mail", "token") }
);
var PLAIN = { version: isWhole, time: isWhole, actor: isActor, events: isList(isEvent), prev: isText };
var header = shape({
  format: isOneOf(...FORMATS),
  game: isText,
  ruleset: isText,
  rules_version: isWhole,
  signed: isFlag
});
var signature = shape({ value: isText, version: isWhole }, { unplayed: isFilled(isObject) });
var seal = shape(
  { seed: isText },
  {
    names: isFilled((name) => name === null || isText(name)),
    public_key: isText,
    signature: isText,
    handovers: isFilled(shape({ public_key: isText, successor: isText, signature: isText }))
  }
);
var isRecord = shape(
  { ...PLAIN, command: isCommand, salt: isText, hash: isText },
  { header, signature, seal }
);
var isLink = shape(
  {
    public: shape(
      { ...PLAIN, record_hash: isText },
      { header, signature, command: isCommand, command_hash: isText }
    )
  },
  { opening: shape({ command: isCommand, salt: isText }, { signature }) }
);
function recordsOf({ values, flaws }) {
  const flawOf = (value, place) => {
    const what = flaws.get(value);
    if (what) return phrase("Version {n} has {what}.", { n: place + 1, what });
    if (!isRecord(value)) return phrase("Version {n} is not a well-formed record.", { n: place + 1 });
    return place === 0 && !value.header ? phrase("Version 1 is missing: the file's first record has no header.") : null;
  };
  const bad = values.findIndex(flawOf);
  if (bad < 0) return { records: (
    /** @type {Proof.Records} */
    values
  ) };
  const fault = failed(bad + 1, flawOf(values[bad], bad) ?? "");
  return { records: (
    /** @type {Proof.Records} */
    values.slice(0, bad)
  ), fault };
}
function matchesItsHash({ hash, seal: seal2, ...bare }, format) {
  if (format > 2) return digestOf(publicPart(bare)) === hash;
  if (H(canonical(bare)) === hash) return true;
  if (bare.version !== 1 || bare.header?.format !== 1) return false;
  const unlisted = (holder) => ({ ...holder, settings: { visibility: "unlisted", ...holder?.settings } });
  const [created, ...rest] = bare.events;
  return H(canonical({ ...bare, command: unlisted(bare.command), events: [unlisted(created), ...rest] })) === hash;
}
function brokenLink(records, place) {
  const [record, before, version] = [records[place], records[place - 1], place + 1];
  if (record.version !== version) {
    return failed(
      version,
      phrase("Version {n} is not in its place: the record there is version {n_other}.", {
        n: version,
        n_other: record.version
      })
    );
  }
  if (!matchesItsHash(record, records[0].header.format)) {
    return failed(
      version,
      phrase("Version {n} was changed: its hash does not match its content.", { n: version })
    );
  }
  if (record.prev !== (before?.hash ?? "0".repeat(64))) {
    return before && records[version]?.prev === record.hash ? failed(
      place,
      phrase("Version {n} was replaced: version {n_other} builds on another.", {
        n: place,
        n_other: version
      })
    ) : failed(
      version,
      phrase("Version {n} does not build on the hash of version {n_other}.", {
        n: version,
        n_other: place
      })
    );
  }
  if (before?.seal)
    return failed(
      place,
      phrase("Version {n} has a seal, but version {n_other} follows it.", { n: place, n_other: version })
    );
  if (!before && (record.events[0]?.table_version ?? 1) !== records[0].header.format) {
    return failed(
      version,
      phrase("Version {n} names another version of the table than its format.", { n: version })
    );
  }
  if (before && record.header)
    return failed(
      version,
      phrase("Version {n} has a header, which only version 1 may have.", { n: version })
    );
  return before && record.time < before.time ? failed(version, phrase("Version {n} has an earlier time than the record before it.", { n: version })) : null;
}
function checkChain(records, fault) {
  for (const place of records.keys()) {
    const broken = brokenLink(records, place);
    if (broken) return broken;
  }
  if (fault) return fault;
  const [{ header: header2, events }, last] = [records[0], records.length];
  const bots = !header2.signed && events[0]?.seats?.every?.((seat) => `${seat}`.startsWith("bot:"));
  if (bots && !records.at(-1).events.some(({ type }) => type === "game_ended")) {
    return failed(
      last + 1,
      phrase("Version {n} is missing: the log stops before the bots' game is over.", { n: last + 1 })
    );
  }
  return records.at(-1).seal ? passed(
    plural(
      "Each of the {n} record matches its hash and builds on the one before.",
      "Each of the {n} records matches its hash and builds on the one before.",
      last
    )
  ) : failed(
    last + 1,
    phrase("Version {n} is missing: the log stops at version {n_other} with no seal.", {
      n: last + 1,
      n_other: last
    })
  );
}

// app/web/static/proof/chairs.js
var Chairs = class {
  /** The version of the deal, or 0. */
  started = 0;
  /** @type {Proof.Message | null} */
  result = null;
  /** @param {Proof.Message} created */
  constructor(created) {
    this.sealed = Boolean(created.settings.sealed_deal);
    this.allShare = (created.table_version ?? 1) < 3;
    const own = { kind: "player", key: created.key, commitment: created.share_commitment };
    this.chairs = created.seats.map(
      (kind) => kind === "player" ? own : { kind: kind.split(":")[0], bot: kind.split(":")[1] }
    );
    this.seats = this.chairs;
  }
  get full() {
    const bare = ({ kind, commitment }) => kind === "player" && this.sealed && this.allShare && !commitment;
    return !this.chairs.some((chair) => chair.kind === "open" || bare(chair));
  }
  /** The chairs whose share is due now. */
  get owing() {
    if (!this.sealed || !this.full || this.started || this.result) return [];
    return this.chairs.flatMap(({ commitment, share }, at) => commitment && share === void 0 ? at : []);
  }
  /**
   * What is wrong with the event, if anything. The caller says what to call its `step`.
   * @type {(event: Proof.Message, version: number) => Proof.Unsaid | null}
   */
  follow(event, version) {
    const { type, chair, seat = chair, key, share } = event;
    if (PUBLIC.includes(type) && !this.seats[seat ?? 0])
      return unsaid("{step} names a seat that the table lacks.");
    if (type === "share_revealed") {
      if (!this.sealed || !this.full) return unsaid("{step} reveals a share before all are committed.");
      if (H("share", share) !== this.chairs[chair].commitment) {
        return unsaid("{step} reveals a share that does not match its commitment.");
      }
      this.chairs[chair].share = share;
    } else if (["player_joined", "player_left", "player_unseated"].includes(type)) {
      if (this.started) return unsaid("{step} changes a seat after the deal.");
      if (this.chairs.some((each) => "share" in each))
        return unsaid("{step} changes a seat and its commitment after a reveal.");
      const joins = type === "player_joined";
      if (this.chairs[chair].kind !== (joins ? "open" : "player"))
        return unsaid("{step} changes a seat that is another's.");
      const { entropy, share_commitment: commitment } = event;
      this.chairs[chair] = joins ? { kind: "player", key, entropy, commitment } : { kind: "open" };
    } else if (type === "game_started") return this.#start(event.seating, version);
    else if (["key_replaced", "seat_substituted"].includes(type)) this.seats[seat].key = key;
    else if (type === "game_ended") this.result = event;
    else if (type === "game_rewound") this.result = null;
    return null;
  }
  /** @type {(seating: number[], version: number) => Proof.Unsaid | null} */
  #start(seating, version) {
    if (this.started) return unsaid("{step} deals a second time.");
    if (this.sealed && (!this.full || this.owing.length)) return unsaid("{step} deals with a share missing.");
    if (!this.full || this.result) return unsaid("{step} deals at a table that is not ready.");
    const sorted = [...seating].sort((one, other) => one - other);
    if (!same(sorted, [...this.chairs.keys()]))
      return unsaid("{step} is not the deal that the seed gives: its seating differs.");
    [this.started, this.seats] = [version, seating.map((chair) => this.chairs[chair])];
    return null;
  }
};
function chairsAt(records, version = records.length) {
  const table = new Chairs(records[0].events[0]);
  for (const record of records.slice(0, version)) {
    for (const event of record.events) table.follow(event, record.version);
  }
  return table;
}

// app/web/static/proof/deal.js
function* words(key) {
  for (let block = 0; ; block++)
    yield* (H(key, block).match(/.{8}/g) ?? []).map((word) => parseInt(word, 16));
}
function draw(stream, bound) {
  if (!(Number.isInteger(bound) && bound >= 1 && bound <= 2 ** 32)) throw new RangeError("bound");
  for (; ; ) {
    const word = stream.next().value;
    if (word < 2 ** 32 - 2 ** 32 % bound) return word % bound;
  }
}
function compare(one, other) {
  if (typeof one === "number") return one - other;
  const [a, b] = [one, other].map((text) => Array.from(text, (letter) => letter.codePointAt(0)));
  const place = a.findIndex((point, at) => point !== b[at]);
  return place < 0 || place >= b.length ? a.length - b.length : a[place] - b[place];
}
function shuffle(items, key) {
  const [order, stream] = [[...items].sort(compare), words(key)];
  for (let last = order.length - 1; last > 0; last--) {
    const other = draw(stream, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
var Deal = class {
  /** @type {Record<string, Untyped>} */
  setup = {};
  /** @type {string | null} */
  key = null;
  /**
   * By version: how often each pile and die has been used in the line of play that leads there.
   * @type {Record<string, number>[]}
   */
  counts = [{}];
  constructor(seed, created) {
    this.seed = seed;
    this.created = created;
    this.table = new Chairs(created);
  }
  /**
   * What is wrong with the record, if anything.
   * @type {(record: Proof.Record) => string | null}
   */
  follow(record) {
    this.counts.push(this.counts[this.counts.length - 1]);
    if (record.salt !== H("salt", this.seed, record.version).slice(0, 32)) {
      return phrase("Version {n} has a salt that the seed does not give.", { n: record.version });
    }
    for (const event of record.events) {
      const fault = this.#event(event, record.version);
      if (fault) return fault;
    }
    return null;
  }
  /** @type {(event: Proof.Message, version: number) => string | null} */
  #event(event, version) {
    const { type } = event;
    if (type === "setup_recorded") {
      this.setup = event.setup;
      const chosen = Object.keys(event.setup).filter((name) => event.setup[name] !== null);
      const announced = version === 1 && same(chosen.sort(), [...this.created.fixed].sort());
      if (this.table.sealed && chosen.some((name) => name !== "components"))
        return phrase("Version {n} fixes a deal that is to be sealed.", { n: version });
      return announced ? null : phrase("Version {n} has a set-up that the players were not told of.", { n: version });
    }
    const fault = this.table.follow(event, version);
    if (fault) return say({ ...fault, values: { step: phraseIn("verdict", "Version {n}", { n: version }) } });
    if (type === "taken_back" || type === "game_rewound") {
      this.counts[version] = this.counts[event.to];
    } else if (type === "game_started") return this.#start(event, version);
    return type === "shuffled" || type === "rolled" ? this.#chance(event, version) : null;
  }
  /** @type {(event: Proof.Message, version: number) => string | null} */
  #start({ seating }, version) {
    const [{ seed, created, setup }, { chairs, sealed }] = [this, this.table];
    if (setup.fork) this.key = setup.fork.deal_key;
    else if (setup.seed != null) this.key = H("fixed", setup.seed);
    else if (sealed)
      this.key = H("sealed", seed, ...chairs.map(({ entropy = "", share = entropy }) => H(share)));
    else this.key = H("deal", seed, H(created.entropy), ...chairs.map(({ entropy = "" }) => H(entropy)));
    const order = [...chairs.keys()];
    const due = created.settings.random_seating ? shuffle(order, `${this.key}:seating`) : order;
    if (same(seating, due)) return null;
    const difference = phrase("its seating differs");
    return phrase("Version {n} is not the deal that the seed gives: {difference}.", {
      n: version,
      difference
    });
  }
  /** @type {(event: Proof.Message, version: number) => string | null} */
  #chance(event, version) {
    const { type, number = 0, pile, name = pile } = event;
    const [counts, used, dealing] = [this.counts[version], `${type}:${name}`, version === this.table.started];
    const inTurn = number === (counts[used] ?? 0) || dealing && type === "shuffled" && number === 0;
    this.counts[version] = { ...counts, [used]: number + 1 };
    const due = this.table.started && inTurn && same(event.order ?? event.values, this.#due(event, number));
    if (due) return null;
    const difference = phrase("'{name}' differs", { name });
    return dealing ? phrase("Version {n} is not the deal that the seed gives: {difference}.", { n: version, difference }) : phrase("Version {n} is not the chance that the seed gives: {difference}.", {
      n: version,
      difference
    });
  }
  /** @type {(event: Proof.Message, number: number) => unknown[]} */
  #due({ type, name, sides, values, pile, order }, number) {
    if (type === "rolled") {
      const stream = words(`${this.key}:roll:${name}:${number}`);
      return values.map(() => draw(stream, sides) + 1);
    }
    if (number) return shuffle(order, `${this.key}:${pile}:${number}`);
    const fixed = this.setup.deal ?? {};
    const [top, rest] = [Object.hasOwn(fixed, pile) ? fixed[pile] : [], [...order]];
    for (const item of top) if (rest.includes(item)) rest.splice(rest.indexOf(item), 1);
    return [...top, ...shuffle(rest, `${this.key}:${pile}`)];
  }
};
function checkDeal(records) {
  const [seed, created] = [records.at(-1).seal?.seed, records[0].events[0]];
  if (seed === void 0)
    return skipped(phrase("Without the seed in the log's seal, the deal cannot be done again."));
  let deal;
  let version = 1;
  try {
    if (created.commitment !== H("commit", seed)) {
      return H("salt", seed, 1).startsWith(records[0].salt) ? failed(1, phrase("Version 1 commits to another seed than the one that the game used.")) : failed(
        records.length,
        phrase("The seal of version {n} has a seed that version 1 did not commit to.", {
          n: records.length
        })
      );
    }
    deal = new Deal(seed, created);
    for (; records[version - 1]?.version === version; version++) {
      const fault = deal.follow(records[version - 1]);
      if (fault) return failed(version, fault);
    }
  } catch {
    return failed(
      version,
      phrase("Version {n} has an event without the fields that the format gives it.", { n: version })
    );
  }
  if (!deal.table.started)
    return skipped(phrase("The seed matches its commitment, but the check did not come to a deal."));
  if (created.parent)
    return passed(
      phrase("The deal is the one that this fork says it took from game {game}.", {
        game: created.parent.game
      })
    );
  const chosen = created.fixed.findLast((name) => name === "seed" || name === "deal");
  if (chosen === "seed")
    return passed(
      phrase("The game's creator fixed the seed, as every player could see. The deal matches it.")
    );
  return chosen ? passed(phrase("The game's creator fixed the deal, as every player could see. The deal matches it.")) : passed(phrase("The seed matches the commitment in version 1, and dealing again gives the same order."));
}

// app/web/static/proof/files.js
var LARGEST = 32 * 2 ** 20;
var DEEPEST = 64;
var MOST_VALUES = 1e6;
var CURLY = "“”„‟″«»";
var BLANK = String.raw`[\t\p{Z}\p{Cf}]`;
var TAG = "(?:code|quote|pre|spoiler|noparse)";
var QUOTED = `^(?:${BLANK}*>)+`;
var OPENING = new RegExp(`(?:\`\`\`|~~~)[\`~]*\\w*|\`|\\[${TAG}(?:[= ][^\\]\\n]{0,200})?\\]`, "gi");
var CLOSING = new RegExp(`\`|~~~|\\[/${TAG}\\]`, "i");
var SPACE = /[\t\n\p{Z}\p{Cf}]*/uy;
var STOP = new RegExp(`["\\\\\\n${CURLY}]`, "g");
var GOES_ON = new RegExp(`${BLANK}*(?:[:,\\]}\\n]|$)`, "uy");
var WORD = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|true|false|null/y;
var MARKS = [
  [unsaid("a no-break, zero-width or other odd space"), /(?! )[\p{Z}\p{Cf}]/u],
  [unsaid("a curly quotation mark"), /[\p{Pi}\p{Pf}]/u],
  [unsaid("a combining accent"), /\p{Mn}/u]
];
var Unreadable = class extends Error {
};
function markIn(text) {
  for (const [kind, pattern] of MARKS) {
    const code = text.match(pattern)?.[0].codePointAt(0);
    if (code) return `${say(kind)} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
  }
  return null;
}
var notText = () => new Unreadable(
  phrase(
    "The file is cut off, or is not text in UTF-8 or in UTF-16 with a byte-order mark. turnbook verify also reads UTF-32 and a league's zip archive."
  )
);
var tooLarge = () => new Unreadable(phrase("The file is larger than the limit of {n} MiB.", { n: LARGEST / 2 ** 20 }));
async function unpacked(bytes) {
  if (bytes.length > LARGEST) throw tooLarge();
  if (bytes[0] !== 31 || bytes[1] !== 139) return bytes;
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
function decoded(bytes) {
  const encoding = (
    /** @type {Record<number, string>} */
    { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8"
  );
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw notText();
  }
}
function unwrapped(text) {
  if (/^[\s[]*[{"]/.test(text)) return text;
  const head = () => text.slice(0, 1e4).split("{", 1)[0];
  function keep2(start, ending) {
    const tail = Math.max(text.lastIndexOf("}"), start);
    const end = text.slice(tail).search(ending);
    text = text.slice(0, start).replace(/[^\n]/g, "") + text.slice(start, end < 0 ? void 0 : tail + end);
  }
  const quoted = head().search(new RegExp(QUOTED, "mu"));
  if (quoted >= 0) {
    keep2(quoted, new RegExp(`\\n(?!${BLANK}*>)`, "u"));
    text = text.replace(new RegExp(`(^|\\n)${QUOTED.slice(1)}`, "gu"), "$1");
  }
  const opening = [...head().matchAll(OPENING)].at(-1);
  if (opening) keep2(opening.index + opening[0].length, CLOSING);
  return text;
}
var Parser = class {
  place = 0;
  count = 0;
  /** By top-level value, or by item of a top-level list: what in it no record may hold. */
  flaws = /* @__PURE__ */ new Map();
  /** @type {string | null} */
  flaw = null;
  listed = false;
  constructor(text) {
    this.text = text;
  }
  match(pattern, from = this.place) {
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
    if (this.next() === void 0)
      return new Unreadable(phrase("The file is cut off in line {n}.", { n: line }));
    const mark = markIn(this.text.slice(Math.max(this.place - 80, 0), this.place + 80));
    const near = mark && phrase("Near it stands {mark}, which pasting may have put there: use the file itself.", { mark });
    return new Unreadable(
      [phrase("Line {n} is not JSON.", { n: line }), cause || near].filter(Boolean).join(" ")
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
    const [word, fraction2, exponent] = this.match(WORD) ?? [];
    if (!word) throw this.refuse();
    this.place += word.length;
    const value = JSON.parse(word);
    if (fraction2 || exponent || typeof value === "number" && !Number.isSafeInteger(value)) {
      this.flaw ??= phrase("{word} where only whole numbers below 2^53 can stand", {
        word: word.slice(0, 40)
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
    const found = [];
    if (this.take(closer)) return found;
    do
      found.push(read());
    while (this.take(","));
    if (!this.take(closer)) throw this.refuse();
    return found;
  }
  /** @type {(depth: number) => object} */
  object(depth) {
    const keys = /* @__PURE__ */ new Set();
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
      if (sign === '"' || curly && sign !== "\\" && this.match(GOES_ON, index + 1)) return index;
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
        phrase("A line ends inside a string, as when a mail program wraps it: send the file itself.")
      );
    }
    const mend = (pair) => CURLY.includes(pair[1]) ? '\\"' : pair;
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
};
async function readFile(bytes) {
  const text = decoded(await unpacked(bytes));
  const parser = new Parser(unwrapped(text.replace(/\r\n?/g, "\n")));
  const values = [];
  parser.listed = parser.next() === "[";
  while (parser.next() !== void 0) values.push(parser.item(0));
  const found = values.length === 1 && parser.listed ? (
    /** @type {unknown[]} */
    values[0]
  ) : values;
  if (!found.length) throw new Unreadable(phrase("The file is empty."));
  return { values: found, flaws: parser.flaws };
}
var RECORD_FIELDS = ["version", "time", "actor", "command", "events", "salt", "prev", "hash"];
var isLog = ({ values }) => values.some((value) => isObject(value) && RECORD_FIELDS.filter((field) => field in value).length > 5);

// app/web/static/proof/evidence.js
var LISTS = ["keys", "receipts", "refusals", "shown", "reveals", "confirmed", "terms", "pairings"];
var isPlaced = (value) => Number.isInteger(value?.version) && typeof value.hash === "string";
var isPromise = (value) => isPlaced(value) && ["game", "public_key", "signature"].every((field) => field in value);
var isShown = (value) => isPlaced(value) && (value.events ?? []).every?.(isObject) && (!value.receipt || isPromise(value.receipt));
var SHAPES = {
  keys: (key) => typeof key === "string",
  receipts: isPromise,
  refusals: isPromise,
  shown: isShown,
  reveals: (value) => Number.isInteger(value?.version) && isList(isText)(value.commitments),
  confirmed: isPlaced,
  terms: isObject,
  pairings: (value) => isText(value?.league) && isList(Number.isInteger)(value.players)
};
function checked(piece) {
  const plain = JSON.stringify(
    piece,
    (name, value) => name === "events" || name === "commands" ? 0 : value
  );
  const mark = markIn(plain);
  if (mark)
    throw new Unreadable(
      phrase("A receipt holds {mark}, which pasting may have put there: use the file itself.", { mark })
    );
  if (LISTS.every((name) => (piece[name] ?? []).every?.(SHAPES[name]))) return piece;
  throw new Unreadable(phrase("This is no log, receipt, reply with one or file of evidence."));
}
function within(value) {
  if (Array.isArray(value)) return value.flatMap(within);
  if (typeof value?.game === "string" && LISTS.some((name) => name in value)) return [checked(value)];
  const inner = value?.receipts ?? value?.receipt ?? value?.refusal ?? value?.refusals;
  if (inner) return within(inner);
  return [checked({ game: value?.game, [value?.code ? "refusals" : "receipts"]: [value] })];
}
function joined(pieces) {
  const once = (items) => [...new Map(items.map((item) => [canonical(item), item])).values()];
  const all2 = LISTS.map((name) => [
    name,
    once(pieces.flatMap((piece) => (
      /** @type {unknown[]} */
      piece[name] ?? []
    )))
  ]);
  return Object.fromEntries(all2);
}
function evidenceIn({ values }) {
  const pieces = within(values);
  const games = [...new Set(pieces.map(({ game }) => game))];
  return games.map((game) => ({ ...joined(pieces.filter((each) => each.game === game)), game }));
}
var promisesOf = ({ receipts, refusals, shown: shown2 }) => [
  ...receipts,
  ...refusals,
  ...shown2.map(({ receipt }) => receipt).filter(Boolean)
];
var kindOf = (promise) => "code" in promise ? "refusal" : "receipt";
async function forgery(promise) {
  const { public_key: key, signature: signature2, ...facts } = promise;
  const signed = kindOf(promise) === "refusal" ? { ...facts, purpose: "turnbook refusal" } : facts;
  if (promise.version >= 1 && await isSigned(signed, key, signature2)) return null;
  const { version } = promise;
  return failed(
    null,
    kindOf(promise) === "receipt" ? phrase("The receipt for version {n} is not genuine, so it proves nothing.", { n: version }) : phrase("The refusal for version {n} is not genuine, so it proves nothing.", { n: version })
  );
}
function notByPinnedKey(promise) {
  const { version } = promise;
  return failed(
    null,
    kindOf(promise) === "receipt" ? phrase("The receipt for version {n} is not signed by the pinned key.", { n: version }) : phrase("The refusal for version {n} is not signed by the pinned key.", { n: version })
  );
}
async function compare2(pieces, pinned) {
  const promises = promisesOf(joined(pieces)).sort((one, other) => one.version - other.version);
  const first = /* @__PURE__ */ new Map();
  function earlier(game, claim) {
    const place = canonical([game, claim.version]);
    if (!first.has(place)) first.set(place, claim);
    return first.get(place);
  }
  for (const promise of promises) {
    const { game, version, hash, public_key: key } = promise;
    const [fault, other] = [await forgery(promise), earlier(game, promise)];
    if (fault) return fault;
    if (pinned && key !== pinned) return notByPinnedKey(promise);
    if (other.hash === hash) continue;
    const keys = allOf([.../* @__PURE__ */ new Set([other.public_key, key])].sort());
    return failed(
      version,
      phrase(
        "The receipts contradict each other: version {n} of game {game} has two different hashes, signed by {keys}.",
        { n: version, game, keys }
      )
    );
  }
  for (const { game, shown: shown2 = [] } of pieces) {
    const { version } = shown2.find((each) => earlier(game, each).hash !== each.hash) ?? {};
    if (version)
      return failed(
        version,
        phrase(
          "The files contradict each other: version {n} of game {game} was shown with two different hashes. The server has not signed both.",
          { n: version, game }
        )
      );
  }
  if (!promises.length) return skipped(phrase("There is no receipt to compare."));
  const agreeing = plural(
    "No two of these {n} genuine receipt give one version different hashes.",
    "No two of these {n} genuine receipts give one version different hashes.",
    promises.length
  );
  return passed(
    [agreeing, phrase("Only the log can show that different versions belong to one history.")].join(" ")
  );
}

// app/web/static/proof/signatures.js
var LONGEST_LIST = 50;
var CUT_SHORT = {
  receipt: unsaid("The log is cut short before version {n}: a receipt shows version {n_other}."),
  refusal: unsaid("The log is cut short before version {n}: a refusal shows version {n_other}."),
  player: unsaid("The log is cut short before version {n}: a player was shown version {n_other}.")
};
var REWRITTEN = {
  receipt: unsaid("The log was rewritten at or before version {n}: its receipt has another hash."),
  refusal: unsaid("The log was rewritten at or before version {n}: its refusal has another hash."),
  player: unsaid("The log was rewritten at or before version {n}: a player was shown another hash.")
};
var keysOf = (seal2) => seal2 ? [...seal2.handovers ?? [], seal2].map((each) => each.public_key) : [];
function isSealed(game, { version, hash, seal: seal2 }) {
  const { seed, names = [], handovers, public_key: key, signature: signature2 } = seal2 ?? {};
  return isSigned({ game, version, hash, seed, names, handovers }, key, signature2);
}
async function sealFault({ header: header2, records, seal: seal2 }, keys, pinned) {
  const version = records.length;
  if (keys.length && !header2.signed) {
    return failed(
      1,
      phrase("Version 1 says that the log is not signed, though the key {key} is to sign it.", {
        key: keys[0]
      })
    );
  }
  if (!seal2) return null;
  const { handovers, public_key: key, signature: signature2 } = seal2;
  if (!header2.signed) {
    return key ?? signature2 ?? handovers ? failed(
      version,
      phrase("Version {n} has a signature, but version 1 says that the log has none.", { n: version })
    ) : null;
  }
  if (!await isSealed(header2.game, records.at(-1))) {
    return failed(
      version,
      phrase(
        "The seal of version {n} does not match its signature: it was changed, or the log was rewritten, or cut short before version {n_other}.",
        { n: version, n_other: version + 1 }
      )
    );
  }
  for (const [place, { signature: given, ...facts }] of (handovers ?? []).entries()) {
    const genuine = await isSigned({ ...facts, purpose: "turnbook key" }, facts.public_key, given);
    if (!genuine || facts.successor !== keysOf(seal2)[place + 1]) {
      return failed(
        version,
        phrase("The seal of version {n} has a false handover from the key {key}.", {
          n: version,
          key: facts.public_key
        })
      );
    }
  }
  const stranger = keys.find((each) => !keysOf(seal2).includes(each));
  if (!stranger) return null;
  const told = pinned ? phrase("The seal of version {n} is signed by the key {key}, not by the pinned key {other_key}.", {
    n: version,
    key,
    other_key: stranger
  }) : phrase("The seal of version {n} is signed by the key {key}, not by the receipt's key {other_key}.", {
    n: version,
    key,
    other_key: stranger
  });
  return failed(
    version,
    [told, phrase("If the server's key has changed since the download, download it again.")].join(" ")
  );
}
function otherHistory({ records, length }, { version, hash }, witness) {
  if (version > length) {
    const cause = say({ ...CUT_SHORT[witness], values: { n: length + 1, n_other: version } });
    return failed(
      length + 1,
      [cause, phrase("If it was exported during play, download it again.")].join(" ")
    );
  }
  if ((records[version - 1]?.hash ?? hash) === hash) return null;
  return failed(version, say({ ...REWRITTEN[witness], values: { n: version } }));
}
function brokenPromise(log, promise, pinned) {
  const [{ game, public_key: key }, kind] = [promise, kindOf(promise)];
  if (pinned && key !== pinned && ![pinned, key].every((each) => keysOf(log.seal).includes(each))) {
    return notByPinnedKey(promise);
  }
  if (game === log.header.game) return otherHistory(log, promise, kind);
  return failed(
    1,
    kind === "receipt" ? phrase("Version 1 begins game {game}, but the receipt is for game {other_game}.", {
      game: log.header.game,
      other_game: game
    }) : phrase("Version 1 begins game {game}, but the refusal is for game {other_game}.", {
      game: log.header.game,
      other_game: game
    })
  );
}
function swappedKey(log, { keys, receipts, shown: shown2 }, seats) {
  const held2 = [...seats.people, ...seats.gone].flatMap((person) => person?.keys ?? []);
  const lost = keys.find((key) => !held2.includes(key));
  if (!lost || seats.fault || log.records.length < log.length) return null;
  const first = [...receipts, ...shown2].reduce((least, { version: version2 }) => Math.min(least, version2), Infinity);
  const version = first === Infinity ? 1 : Math.min(Math.max(first, 1), log.length);
  return failed(
    version,
    phrase("A key was swapped: the log does not hold the key {key}, which its player sent.", { key: lost })
  );
}
var termsOf = ({ ruleset, format }, { seats, settings, fixed }) => ({
  ruleset,
  format,
  seats: seats.length,
  sealed_deal: Boolean(settings.sealed_deal),
  signed_moves: Boolean(settings.signed_moves),
  fixed
});
function* otherTable({ header: header2, records }, { terms, reveals }) {
  const [created] = records[0].events;
  if (created?.type !== "game_created") return;
  for (const given of terms) {
    for (const [name, logged] of Object.entries(termsOf(header2, created))) {
      if (same(Reflect.get(given, name) ?? logged, logged)) continue;
      yield failed(
        1,
        phrase("Version 1 has other terms than a player sat down to: `{field}` differs.", { field: name })
      );
    }
  }
  for (const { version, commitments } of reveals.filter((each) => records[each.version - 1])) {
    const logged = chairsAt(records, version).chairs.map(({ commitment = "" }) => commitment);
    if (same(logged.sort(), [...commitments].sort())) continue;
    yield failed(
      version,
      phrase("Version {n} has other commitments than a player was shown before sending their share.", {
        n: version
      })
    );
  }
}
var isPartOf = (whole) => (seen) => isObject(whole) && isObject(seen) ? Object.keys(seen).every((field) => !Object.hasOwn(whole, field) || isPartOf(whole[field])(seen[field])) : seen === null || same(seen, whole);
function doubt({ version, events }, records) {
  if (!events?.length || !records[version - 1]) return null;
  const { actor, time } = records[version - 1];
  const list = records.slice(Math.max(version - LONGEST_LIST, 0), version);
  const held2 = list.filter((each) => each.time === time && same(each.actor, actor)).flatMap((each) => each.events);
  const shows = (event, seen) => PUBLIC.includes(event.type) ? isEvent(seen) && alike(event, seen) : isPartOf(event)(seen);
  const strange = events.filter((seen) => !held2.some((event) => shows(event, seen)));
  const kept = (event) => events.some((seen) => shows(event, seen));
  const hidden = records[version - 1].events.filter((event) => PUBLIC.includes(event.type) && !kept(event));
  if (hidden.length || strange.some(({ type }) => PUBLIC.includes(type))) return "false";
  return strange.some(({ type }) => held2.some((event) => event.type === type)) ? "doubtful" : null;
}
function vouched({ public_key: key }, pinned, keys, evidence) {
  const versions = new Set(evidence.shown.map(({ version }) => version)).size;
  const [receipts, refusals] = [evidence.receipts.length, evidence.refusals.length];
  const agreed = [
    receipts && plural("{n} receipt", "{n} receipts", receipts),
    refusals && plural("{n} signed refusal", "{n} signed refusals", refusals),
    versions && plural("{n} shown version", "{n} shown versions", versions)
  ].filter(Boolean);
  const former = keys.filter((each) => each !== key);
  let signer = pinned === key ? phrase("the pinned key {key}", { key }) : phrase("the key {key}", { key });
  if (former.length)
    signer = phrase("the key {key}, which took over from {keys}", { key, keys: allOf(former) });
  if (agreed.length)
    return phrase("The seal is signed by {signer}, and the log agrees with {agreed}.", {
      signer,
      agreed: allOf(agreed)
    });
  const told = phrase("The seal is signed by {signer}.", { signer });
  return pinned ? told : [told, phrase("A receipt or a pinned key would show whose it is.")].join(" ");
}
async function checkSignatures(log, seats, pieces, pinned) {
  const { header: header2, records, seal: seal2 } = log;
  const [evidence, stranger] = [joined(pieces), pieces.find(({ game }) => game !== header2.game)];
  const promises = promisesOf(evidence);
  const forgeries = await Promise.all(promises.map(forgery));
  const genuine = promises.filter((_, place) => !forgeries[place]);
  const fault = earliest([
    ...forgeries,
    ...genuine.map((promise) => brokenPromise(log, promise, pinned)),
    seats.fault,
    stranger && failed(
      1,
      phrase("Version 1 begins game {game}, but the evidence is for game {other_game}.", {
        game: header2.game,
        other_game: stranger.game
      })
    ),
    swappedKey(log, evidence, seats),
    ...otherTable(log, evidence),
    ...evidence.shown.flatMap((shown2) => [
      otherHistory(log, shown2, "player"),
      doubt(shown2, records) === "false" && failed(
        shown2.version,
        phrase("A player was shown other events than version {n} holds.", { n: shown2.version })
      )
    ])
  ]);
  if (fault?.version) return fault;
  const given = pinned ? [pinned] : [...new Set(genuine.map((promise) => promise.public_key))].sort();
  const known = given.filter((key) => keysOf(seal2).includes(key));
  const keys = known.length ? known : given;
  const last = await sealFault(log, keys, pinned) ?? fault;
  if (last) return last;
  if (!header2.signed) return skipped(phrase("The log is not signed: no server vouches for it."));
  if (!seal2) return skipped(phrase("The check did not come to a seal."));
  const signed = [...seats.people, ...seats.gone].reduce((sum, person) => sum + (person?.signed ?? 0), 0);
  const moves = signed && plural(
    "The players' signatures on {n} command are genuine.",
    "The players' signatures on {n} commands are genuine.",
    signed
  );
  return passed([vouched(seal2, pinned, keys, evidence), moves].filter(Boolean).join(" "));
}

// app/web/static/proof/mismatch.js
var Mismatch = class extends Unreadable {
};
var ENDS = ["game_ended", "game_rewound"];
var isOver = (records) => records.flatMap(({ events }) => events).findLast(({ type }) => ENDS.includes(type))?.type === "game_ended";
async function fitted(records, pieces, pinned) {
  if (!records.length) return { kept: pieces };
  const [{ game }, keys] = [records[0].header, keysOf(records.at(-1).seal)];
  const [other] = pieces.map((each) => each.game).filter((each) => each !== game).sort();
  const own = joined(pieces.filter((each) => each.game === game));
  const last = isOver(records) ? records.length : Infinity;
  const isLater = ({ version }) => version > last;
  const isUnknown = ({ public_key: key }) => Boolean(pinned) && keys.includes(pinned) && !keys.includes(key);
  const suspects = promisesOf(own).filter((each) => isLater(each) || isUnknown(each));
  const forgeries = await Promise.all(suspects.map(forgery));
  const misfits = suspects.filter((_, place) => !forgeries[place]);
  const fits = (promise) => !misfits.some((each) => same(each, promise));
  const later = [...misfits, ...own.shown].filter(isLater).reduce((most, { version }) => Math.max(most, version), 0);
  const causes = [
    other !== void 0 && phrase(
      "The log is of game {game}, but the evidence is for game {other_game}. Give the log and the evidence of the same game.",
      { game, other_game: other }
    ),
    later && phrase(
      "The log ends at version {n}, with the game over, and the evidence goes on to version {n_other}, as after a dispute. Download the log again, and check that. If it ends there too, the server has lost or dropped records.",
      { n: last, n_other: later }
    ),
    misfits.length && phrase(
      "The evidence is signed by the key {key}, which the log does not name, as after a change of the server's key. Download the log again, and check that. If it does not name the key either, the evidence is not from this server.",
      { key: misfits.map((each) => each.public_key).sort()[0] }
    )
  ];
  const kept = pieces.filter((piece) => piece.game === game).map(({ keys: keys2 = [], receipts = [], refusals = [], shown: shown2 = [], ...rest }) => ({
    ...rest,
    // A key may have been replaced after the export.
    keys: later ? [] : keys2,
    receipts: receipts.filter(fits),
    refusals: refusals.filter(fits),
    shown: shown2.filter((each) => !isLater(each)).map((each) => fits(each.receipt) ? each : { ...each, receipt: void 0 })
  }));
  return { kept, cause: causes.find(Boolean) };
}

// app/web/static/proof/seats.js
var BARRIERS = ["taken_back", "game_rewound", "player_joined", "player_left", "player_unseated"];
var SITTING_DOWN = ["create_game", "join"];
var newPerson = (key) => ({
  keys: [key ?? ""],
  signed: 0,
  lastSigned: [0, ""],
  unsigned: [],
  lastRecord: 0
});
var unmatched = (version, cause) => unsaid("Version {n} does not match its player's signature: {cause}.", { n: version, cause });
var Seats = class {
  /**
   * By seat, with null for a bot or an open seat.
   * @type {(Proof.Person | null)[]}
   */
  people = [];
  /**
   * Those who left before the start.
   * @type {Proof.Person[]}
   */
  gone = [];
  /** @type {Api.Verdict | null} */
  fault = null;
  /**
   * The same, as a sentence that can be stored.
   * @type {Proof.Unsaid | null}
   */
  cause = null;
  #barrier = 0;
  #lastMove = 0;
  #read = 0;
  /**
   * @param {Proof.Entry[]} records
   * @param {typeof isSigned} isGenuine
   */
  constructor(records, isGenuine = isSigned) {
    this.records = records;
    this.isGenuine = isGenuine;
    this.header = /** @type {Proof.Header} */
    records[0].header;
    this.created = records[0].events[0] ?? {};
    this.lenient = this.header.format > 2;
  }
  /** Reads the records that have been added since it last did, up to the first fault. */
  async readOn() {
    for (; !this.fault && this.records[this.#read]?.version === this.#read + 1; this.#read++) {
      const record = this.records[this.#read];
      this.cause = await this.#checkSignature(record) ?? this.#count(record);
      if (this.cause) this.fault = failed(record.version, say(this.cause));
      else for (const event of record.events) this.#follow(record, event);
    }
    return this;
  }
  /** @type {(record: Proof.Entry) => Promise<Proof.Unsaid | null>} */
  async #checkSignature(record) {
    const { version, signature: signature2, command } = record;
    if (!signature2 || same(signature2, this.records[version - 2]?.signature)) return null;
    let end = version;
    while (same(this.records[end]?.signature, signature2)) end++;
    const list = this.records.slice(version - 1, end);
    const commands2 = (
      /** @type {Proof.Message[]} */
      [
        ...list.map((each) => each.command),
        ...signature2.unplayed ?? []
      ]
    );
    if (commands2.length > 1 && !commands2.every(isMove))
      return unsaid("Version {n} is of a signed list that holds more than moves.", { n: version });
    return this.lenient && SITTING_DOWN.includes(command.type) ? this.#checkSittingDown(record, signature2) : this.#checkList(list, commands2, signature2);
  }
  /** @type {(record: Proof.Entry, signature: Proof.Signature) => Promise<Proof.Unsaid | null>} */
  async #checkSittingDown({ version, command }, { value, version: signedAt }) {
    const { game, ruleset } = this.header;
    if (command.type === "create_game") {
      const text2 = creationText(game, ruleset, this.created);
      const genuine = signedAt === 0 && await this.isGenuine(text2, this.created.key, value);
      return genuine ? null : unmatched(version, unsaid("these are not the terms that its creator signed"));
    }
    const used = [...this.people, ...this.gone].some((person) => person?.keys.includes(command.key));
    if (used || signedAt < 1 || signedAt >= version) {
      return unsaid("Version {n} was replayed: its command was signed for version {n_other}.", {
        n: version,
        n_other: signedAt
      });
    }
    const text = joinText(game, signedAt, this.records[signedAt - 1].hash, command);
    return await this.isGenuine(text, command.key, value) ? null : unmatched(
      version,
      unsaid("the join was forged or is from another game, or the log before it was rewritten")
    );
  }
  /** @type {(list: Proof.Entry[], commands: object[], signature: Proof.Signature) => Promise<Proof.Unsaid | null>} */
  async #checkList(list, commands2, signature2) {
    const [{ version, actor, command }] = list;
    const [person, revealing] = [this.people[actor.seat ?? -1], command.type === "reveal_share"];
    if (actor.role !== "player" || command.type === "join") {
      return unsaid("Version {n} has a signature, which only a seated player can give.", { n: version });
    }
    const key = person?.keys.at(-1) || this.lenient && command.type === "replace_key" && command.key;
    if (!person || !key)
      return unsaid("Version {n} has a signature, but its seat has no key.", { n: version });
    const atOnce = revealing || this.created.simultaneous;
    const position = this.lenient ? this.#lastMove : version - 1;
    const earliest2 = Math.max(1, this.#barrier, person.lastRecord, atOnce ? 0 : position);
    if (signature2.version < earliest2 || signature2.version >= version) {
      return unsaid("Version {n} was replayed: its command was signed for version {n_other}.", {
        n: version,
        n_other: signature2.version
      });
    }
    const { hash } = this.records[signature2.version - 1];
    const move = moveText(this.header.game, actor.seat, signature2.version, hash, commands2);
    const alike2 = list.every((record) => same(record.actor, actor));
    if (alike2 && await this.isGenuine(move, key, signature2.value)) return null;
    const cause = revealing ? unsaid("a commitment, or something else before it, was changed after this reveal") : unsaid(
      "the command was forged or replayed from another game, seat or version, or the log before it was rewritten"
    );
    return unmatched(version, cause);
  }
  /** @type {(record: Proof.Entry) => Proof.Unsaid | null} */
  #count(record) {
    const { version, actor, signature: signature2, unopened } = record;
    const { type } = record.command;
    if (!unopened && Boolean(actor.signed) !== Boolean(signature2))
      return unsaid("Version {n} must have both a signature and `signed`, or neither.", { n: version });
    const fault = misfit(record, this.created) ?? this.#impostor(record);
    if (fault) return fault;
    if (isMove(record.command) && this.lenient) this.#lastMove = version;
    const person = this.people[actor.seat ?? -1];
    if (!person) return null;
    person.lastRecord = version;
    if (actor.role !== "player" || type === "join") return null;
    const key = person.keys.at(-1) || (actor.signed ? record.command.key : "");
    if (actor.signed && !unopened) [person.signed, person.lastSigned] = [person.signed + 1, [version, key]];
    else if (!actor.signed && this.created.settings?.signed_moves && type !== "replace_key") {
      return unsaid("Version {n} holds an unsigned {command}, in a game of signed moves.", {
        n: version,
        command: { context: "command", message: type }
      });
    } else person.unsigned.push({ version, type, key });
    return null;
  }
  /** @type {(record: Proof.Entry) => Proof.Unsaid | null} */
  #impostor({ version, actor: { role, seat = -1 }, command: { type } }) {
    if (type === "create_game" !== (version === 1))
      return unsaid("Version {n} must create the game if, and only if, it is first.", { n: version });
    const person = this.people[seat];
    if (role === "player" && isMove({ type }) && !person)
      return unsaid("Version {n} has a player's move in no player's seat.", { n: version });
    if (role !== "bot") return null;
    return person === null || person?.standIn ? null : unsaid("Version {n} has a bot's move in a seat that no bot plays.", { n: version });
  }
  /** @type {(record: Proof.Entry, event: Proof.Message) => void} */
  #follow({ version, actor }, { type, seats, seating, chair, seat = chair, key, consent }) {
    const person = this.people[seat];
    const free = type === "taken_back" && consent === "none" && this.created.simultaneous && this.lenient;
    if (BARRIERS.includes(type) && !free) this.#barrier = version;
    if (!PUBLIC.includes(type) && type !== "setup_recorded") this.#lastMove = version;
    if (type === "game_created") {
      this.people = seats.map((kind) => kind === "player" ? newPerson(key) : null);
    } else if (type === "game_started") {
      this.people = seating.map((each) => this.people[each] ?? null);
    } else if (type === "player_joined" && person === null) this.people[seat] = newPerson(key);
    else if (type === "game_rewound") {
      for (const each of this.people) if (each && "standIn" in each) each.standIn = true;
    }
    if (!person?.keys) return;
    if (type === "player_left" || type === "player_unseated") {
      this.gone.push(person);
      this.people[seat] = null;
      if (type === "player_unseated") person.unseatedAt = version;
    } else if (type === "share_revealed") {
      person.shareSigned = Boolean(actor.signed) && !person.replacedAt;
    } else if (type === "key_replaced") {
      person.keys.push(key);
      if (!actor.signed) person.replacedAt ??= version;
    } else if (type === "seat_substituted") {
      person.keys.push(key ?? "");
      person.substitutedAt ??= version;
      person.standIn &&= false;
    } else if (type === "seat_taken_over") person.standIn = true;
    else if (type === "player_returned") person.standIn = false;
  }
};

// app/web/static/proof/names.js
var commands = () => ({
  adjust_score: phraseIn("command", "adjust_score"),
  answer_takeback: phraseIn("command", "answer_takeback"),
  call_off: phraseIn("command", "call_off"),
  cancel: phraseIn("command", "cancel"),
  carry_vacation: phraseIn("command", "carry_vacation"),
  create_game: phraseIn("command", "create_game"),
  credit_downtime: phraseIn("command", "credit_downtime"),
  dismiss_dispute: phraseIn("command", "dismiss_dispute"),
  give_seat_back: phraseIn("command", "give_seat_back"),
  join: phraseIn("command", "join"),
  leave: phraseIn("command", "leave"),
  offer_seat: phraseIn("command", "offer_seat"),
  open_dispute: phraseIn("command", "open_dispute"),
  open_seat: phraseIn("command", "open_seat"),
  pause: phraseIn("command", "pause"),
  remove_player: phraseIn("command", "remove_player"),
  replace_key: phraseIn("command", "replace_key"),
  replace_with_bot: phraseIn("command", "replace_with_bot"),
  resign: phraseIn("command", "resign"),
  resume: phraseIn("command", "resume"),
  return_to_seat: phraseIn("command", "return_to_seat"),
  reveal_share: phraseIn("command", "reveal_share"),
  rewind: phraseIn("command", "rewind"),
  stand_in: phraseIn("command", "stand_in"),
  take_back: phraseIn("command", "take_back"),
  take_vacation: phraseIn("command", "take_vacation"),
  time_out: phraseIn("command", "time_out"),
  unseat: phraseIn("command", "unseat"),
  void_game: phraseIn("command", "void_game"),
  withdraw_dispute: phraseIn("command", "withdraw_dispute")
});
var acts = () => ({
  timeout: phraseIn("act", "timeout"),
  forfeit: phraseIn("act", "forfeit"),
  "deleted account": phraseIn("act", "deleted account"),
  unseating: phraseIn("act", "unseating"),
  downtime: phraseIn("act", "downtime"),
  rewind: phraseIn("act", "rewind"),
  "score adjustment": phraseIn("act", "score adjustment"),
  "removal of a player": phraseIn("act", "removal of a player"),
  "stand-in": phraseIn("act", "stand-in"),
  ending: phraseIn("act", "ending"),
  ruling: phraseIn("act", "ruling")
});
function commandName(type) {
  if (language() === "en") return type;
  return isMove({ type }) ? phraseIn("command", "move") : commands()[type];
}
var botName = (level = "") => (/* @__PURE__ */ new Map([
  ["random", phrase("Random bot")],
  ["greedy", phrase("Greedy bot")],
  ["strong", phrase("Strong bot")],
  ["expert", phrase("Expert bot")]
])).get(level);
var atVersion = (what, n) => phraseIn("verdict", "{what} at version {n}", { what, n });

// app/web/static/proof/trust.js
var MOST_NAMED = 5;
var SERVERS_ACTS = {
  turn_timed_out: "timeout",
  player_forfeited: "forfeit",
  player_removed: "deleted account",
  player_unseated: "unseating",
  downtime_credited: "downtime"
};
var DECIDING = {
  game_rewound: "rewind",
  score_adjusted: "score adjustment",
  player_forfeited: "forfeit",
  player_removed: "removal of a player",
  turn_timed_out: "timeout",
  seat_taken_over: "stand-in",
  game_ended: "ending"
};
var holds = (record, kind) => record.events.some(({ type }) => type === kind);
function some(items, most = MOST_NAMED) {
  const more = items.length - most;
  return allOf([
    ...items.slice(-most),
    ...more > 0 ? [phraseIn("verdict", "{n} earlier", { n: more })] : []
  ]);
}
function namesOf(seal2, seats) {
  const names = seal2?.names ?? [];
  const given = seats.map(({ bot }, seat) => names[seat] ? canonical(names[seat]) : botName(bot) ?? "");
  const shared = (name) => given.indexOf(name) !== given.lastIndexOf(name);
  return given.map(
    (name, seat) => !name ? phrase("Player {n}", { n: seat + 1 }) : shared(name) ? phrase("{name} (player {n})", { name, n: seat + 1 }) : name
  );
}
function movesOf({ name, signed, lastSigned: [last, key], unsigned, replacedAt, substitutedAt }, own) {
  const start = { key: key.slice(0, 16) };
  const whose = own.includes(key) ? phrase("the key that begins {key}, which the evidence holds", start) : phrase("the key that begins {key}", start);
  const values = { name, n_signed: signed, n_all: signed + unsigned.length, n: last, whose };
  const any = unsigned.length ? phrase("{name} signed {n_signed} of {n_all} commands, the last at version {n}, with {whose}.", values) : phrase("{name} signed every command, the last at version {n}, with {whose}.", values);
  const named = unsigned.map(({ type, version }) => atVersion(commandName(type), version));
  const commands2 = some(named, signed ? MOST_NAMED : 1);
  const none = unsigned.length ? phrase("{name} signed nothing.", { name }) : phrase("{name} sent no command.", { name });
  return [
    signed ? any : none,
    unsigned.length && phrase("Only the server vouches for the unsigned {commands}.", { commands: commands2 }),
    replacedAt && phrase("The key was replaced at version {n}: from then on only the server vouches for it.", {
      n: replacedAt
    }),
    substitutedAt && phrase("A substitute took this seat at version {n}: only the server vouches for who.", {
      n: substitutedAt
    })
  ].filter(Boolean).join(" ");
}
function unseatedAt({ people, gone }, { keys = [] }) {
  const isOwn = (person) => keys.some((key) => person?.keys.includes(key));
  return people.some(isOwn) ? void 0 : gone.findLast(isOwn)?.unseatedAt;
}
function resultOf(result, names) {
  if (!result) return phrase("The game is not over.");
  if (result.ending === "cancelled") return phrase("The game was called off.");
  if (result.ending === "voided") return phrase("The game is void.");
  const winners = result.winners.map((seat) => names[seat]);
  const scores = names.slice(0, result.scores.length).map((name, seat) => phraseIn("verdict", "{name}: {n}", { name, n: result.scores[seat] })).join(", ");
  return winners.length ? phrase("{winners} won ({scores}).", { winners: allOf(winners), scores }) : phrase("Nobody won ({scores}).", { scores });
}
function decidingAct(record) {
  if (["player", "bot"].includes(record.actor.role) && record.command.type !== "replace_with_bot")
    return void 0;
  return acts()[DECIDING[Object.keys(DECIDING).find((kind) => holds(record, kind)) ?? ""]];
}
function withheld({ records }, names, { people }, pieces) {
  const events = records.flatMap((record) => record.events);
  const late = events.flatMap(({ type, chairs }) => type === "shares_withheld" ? chairs : []);
  if (!late.length) return [];
  const named = late.map((chair) => names[chair]);
  const told = [phrase("The server says that {names} revealed no share.", { names: allOf(named) })];
  for (const chair of late) {
    const own = pieces.filter(({ keys }) => keys?.some((key) => people[chair]?.keys.includes(key)));
    const sent = own.flatMap(({ reveals = [] }) => reveals.map(({ version }) => version));
    if (sent.length)
      told.push(
        phrase("The evidence shows that {name} sent one at version {n}.", {
          name: names[chair],
          n: Math.max(...sent)
        })
      );
  }
  return told;
}
function dealOf({ header: header2, records }, people, pieces) {
  const { parent, fixed } = records[0].events[0];
  if (!records.some((record) => holds(record, "game_started"))) return [phrase("Nothing was dealt.")];
  if (parent)
    return [
      phrase("This fork took its deal from game {game}, whose log gives it away.", { game: parent.game })
    ];
  const chosen = fixed.findLast((name) => name === "seed" || name === "deal");
  if (chosen === "seed") return [phrase("The game's creator chose the seed, and so could have stacked it.")];
  if (chosen) return [phrase("The game's creator chose the deal, and so could have stacked it.")];
  if (!people.some((person) => "shareSigned" in person)) {
    return header2.signed ? [phrase("The deal was not sealed, so the operator could have stacked it, alone or with a player.")] : [phrase("The deal was not sealed, so whoever made this log could have stacked it.")];
  }
  const reveals = pieces.flatMap((piece) => piece.reveals ?? []);
  const reseated = records.find(
    ({ version, events }) => events.some(
      ({ type, chair, share_commitment: commitment = "" }) => type === "player_joined" && reveals.some((sent) => version > sent.version && sent.commitments[chair] !== commitment)
    )
  );
  if (reseated) {
    return [
      phrase(
        "The seal on the deal was broken: someone sat down at version {n}, after a share had been sent. The operator could have stacked it.",
        { n: reseated.version }
      )
    ];
  }
  const honest = people.filter((person) => person.shareSigned).map(({ name }) => name);
  const told = honest.length ? phrase("The deal was sealed: only the operator together with {names} could have stacked it.", {
    names: allOf(honest)
  }) : phrase("The deal was sealed, but no share is signed, so the operator could have stacked it.");
  const without = people.filter((person) => !("shareSigned" in person)).map(({ name }) => name);
  return without.length ? [[told, phrase("{names} brought no share.", { names: allOf(without) })].join(" ")] : [told, true];
}
function actOf(record) {
  const { role } = record.actor;
  if (role === "player" || role === "bot") return null;
  if (role === "referee") return "ruling";
  const named = Object.keys(SERVERS_ACTS).findLast((kind) => holds(record, kind));
  return SERVERS_ACTS[named ?? ""] ?? (holds(record, "game_ended") ? "ending" : null);
}
function serversWord({ header: header2, records }) {
  if (!header2.signed) return phrase("Nobody vouches for this log: anyone could have written it.");
  const versions = (act) => records.filter((record) => actOf(record) === act).map(({ version }) => version);
  const things = [
    phrase("the times"),
    phrase("the names"),
    ...records.some(({ actor }) => actor.role === "bot") ? [phrase("the bots' moves")] : [],
    ...[...new Set(records.map(actOf))].filter(Boolean).map(
      (act) => phrase("the {act} at version {versions}", { act: acts()[act], versions: some(versions(act)) })
    )
  ];
  return phrase(
    "Only the server vouches for {things}, that it held back no command, and that nobody peeked at hidden pieces.",
    { things: allOf(things) }
  );
}
function trustIn(log, seats, pieces) {
  const { started, result, seats: chairs } = chairsAt(log.records);
  const names = namesOf(log.seal, chairs);
  const people = seats.people.flatMap((person, seat) => person ? [{ ...person, name: names[seat] }] : []);
  const gone = seats.gone.filter(({ unsigned }) => unsigned.length);
  const all2 = [
    ...people,
    ...gone.map((person) => ({ ...person, name: phrase("Someone who left before the start") }))
  ];
  const [deal, sealed = false] = dealOf(log, people, pieces);
  const deciding = log.records.slice(started).filter(decidingAct).map((record) => atVersion(decidingAct(record) ?? "", record.version));
  const own = pieces.flatMap(({ keys = [] }) => keys);
  const custom = log.records[0].events[0].fixed.includes("components");
  return {
    result: [
      resultOf(result, names),
      ...deciding.length ? [phrase("It rests on the server's {acts}.", { acts: some(deciding) })] : []
    ].join(" "),
    moves: all2.map((person) => movesOf(person, own)).join(" ") || phrase("No person played."),
    deal: [
      deal,
      ...withheld(log, names, seats, pieces),
      ...custom ? [phrase("The game's creator brought components of their own.")] : []
    ].join(" "),
    server: serversWord(log),
    signed: !all2.some(({ unsigned, substitutedAt }) => unsigned.length || substitutedAt) && !pieces.some((piece) => unseatedAt(seats, piece)),
    sealed,
    unaided: !deciding.length
  };
}

// app/web/static/proof/warnings.js
var CLOCKS_DIFFER_BY = 12e4;
var BEYOND_THE_RULES = /* @__PURE__ */ new Map([
  ["league_game", ["leave", "call_off", "cancel"]],
  ["bad_key", ["replace_key"]]
]);
function futureTime(records, shown2, now) {
  const ahead = records.filter(({ time }) => time > now + CLOCKS_DIFFER_BY);
  if (ahead.length) {
    const forfeit = ahead.find((record) => ["timeout", "forfeit"].includes(actOf(record)));
    const rests = forfeit && (actOf(forfeit) === "timeout" ? phrase("The timeout at version {n} rests on such a time.", { n: forfeit.version }) : phrase("The forfeit at version {n} rests on such a time.", { n: forfeit.version }));
    return [
      phrase("Version {n} has a time in the future, {time} UTC.", {
        n: ahead[0].version,
        time: moment(ahead[0].time)
      }),
      rests,
      phrase("The server's times are false, or this machine's clock is slow.")
    ].filter(Boolean).join(" ");
  }
  const early = shown2.filter(
    ({ version, seen_at: seen }) => seen && records[version - 1]?.time > seen + CLOCKS_DIFFER_BY
  );
  const last = early.sort((one, other) => one.version - other.version || Number(one.seen_at) - Number(other.seen_at)).at(-1);
  return last && phrase(
    "Version {n} had a time in the future when a player saw it at {time} UTC. The server's times are false, or that player's clock was slow.",
    { n: last.version, time: moment(Number(last.seen_at)) }
  );
}
function refusedBeforeTimeout({ version, seat, time, code, commands: commands2 }, records) {
  if (!records[version]?.events.some((event) => event.type === "turn_timed_out" && event.seat === seat))
    return null;
  let what;
  try {
    const list = JSON.parse(commands2);
    if (list.length === 1 && BEYOND_THE_RULES.get(code)?.includes(list[0].type)) return null;
    what = list.length === 1 ? commandName(list[0].type) : plural("{n} command", "{n} commands", list.length);
  } catch {
    what = phrase("a command");
  }
  const told = phrase(
    "The server signed that it refused {what} from player {n_player} at version {n}, at {time} UTC, with {code}.",
    { what, n_player: seat + 1, n: version, time: moment(time), code }
  );
  return [told, phrase("That seat then ran out of time.")].join(" ");
}
function notSigned(commands2, via) {
  if (!via)
    return phrase(
      "No device of yours signed the {commands} in your seat. Unless you sent that some other way, the server has played in your name.",
      { commands: commands2 }
    );
  const claim = via === "mail" ? phrase("The server says that the {commands} came from you by mail.", { commands: commands2 }) : phrase("The server says that the {commands} came from you with one of your tokens.", { commands: commands2 });
  return [claim, phrase("If so, all is well: confirm that on the game's page or in turnbook play.")].join(
    " "
  );
}
function* inYourName(records, seats, pieces) {
  const { keys, confirmed } = joined(pieces);
  for (const person of [...seats.people, ...seats.gone].filter(Boolean)) {
    const named = /* @__PURE__ */ new Map();
    for (const { version, type, key } of person.unsigned) {
      const { hash, command, actor } = records[version - 1];
      if (!keys.includes(key) || confirmed.some((each) => each.version === version && each.hash === hash))
        continue;
      if (type !== "replace_key")
        named.set(actor.via, [...named.get(actor.via) ?? [], atVersion(commandName(type), version)]);
      else if (!keys.includes(command.key)) {
        yield phrase(
          "Your key was replaced at version {n} by one that the evidence does not hold. Unless that was you on another device, the server has played in your name.",
          { n: version }
        );
      }
    }
    for (const [via, commands2] of named) yield notSigned(some(commands2), via);
  }
  for (const version of pieces.map((piece) => unseatedAt(seats, piece)).filter(Boolean)) {
    yield phrase(
      "Your key was unseated at version {n}, and no seat has it since. Nothing that follows is yours, whatever the names say.",
      { n: version }
    );
  }
}
function warningsOn({ records }, seats, pieces, now) {
  const { shown: shown2, refusals } = joined(pieces);
  const doubtful = shown2.find((each) => doubt(each, records));
  const found = [
    futureTime(records, shown2, now),
    ...inYourName(records, seats, pieces),
    ...refusals.map((refusal) => refusedBeforeTimeout(refusal, records)),
    doubtful && phrase(
      "A player was shown other events than version {n} holds. Only the rules can tell whether that merely hid a piece: run turnbook verify with this evidence.",
      { n: doubtful.version }
    )
  ];
  return [...new Set(found.filter(Boolean))];
}

// app/web/static/proof/check.js
var noEd25519 = () => new Unreadable(
  phrase(
    "This browser cannot check signatures here. Save the verifier and open it from disk, in a current browser."
  )
);
var ofALeague = () => new Mismatch(
  phrase(
    "This file belongs to a league's archive, which turnbook verify checks whole. This page checks its logs."
  )
);
var isOfALeague = (value) => value?.turnbook_league || `${value?.game}`.startsWith("league:") || (value?.[0] ?? value)?.successor;
async function judge(file, pieces, pinned, now) {
  const { records, fault } = recordsOf(file);
  const { header: header2 } = records[0] ?? {};
  const about = { game: header2?.game ?? null, ruleset: header2?.ruleset ?? null, records: file.values.length };
  const rest = skipped(phrase("Nothing can be checked without version 1."));
  const found = {
    ...about,
    chain: fault ?? rest,
    deal: rest,
    rules: skipped(
      phrase("Only turnbook verify decides the commands again, as that takes the game's rules.")
    ),
    signatures: rest,
    trust: null,
    warnings: []
  };
  if (!header2) return { ...found, sound: false, first_bad_version: 1 };
  const log = { header: header2, records, length: file.values.length, seal: fault ? void 0 : records.at(-1).seal };
  const seats = await new Seats(records).readOn();
  found.chain = checkChain(records, fault);
  found.deal = checkDeal(records);
  found.signatures = await checkSignatures(log, seats, pieces, pinned);
  const failure = earliest(
    [found.chain, found.deal, found.signatures].filter(({ status }) => status === "failed")
  );
  if (failure) return { ...found, sound: false, first_bad_version: failure.version ?? null };
  const [trust, warnings] = [trustIn(log, seats, pieces), warningsOn(log, seats, pieces, now)];
  return { ...found, trust, warnings, sound: true, first_bad_version: null };
}
async function blamePasting(file, { first_bad_version: version, chain }) {
  const [{ records }, place] = [recordsOf(file), (version ?? 0) - 1];
  const record = records[place];
  let changed;
  if (chain.version === version && !(record && matchesItsHash(record, records[0].header.format))) {
    changed = record ? { ...record, seal: void 0 } : file.values[place];
  } else if (record?.seal?.signature && !await isSealed(records[0].header.game, record))
    changed = record.seal;
  const mark = markIn(canonical(changed ?? ""));
  if (!mark) return;
  throw new Unreadable(
    phrase(
      "Version {n} is not as it was written, and has {mark} inside a string, which pasting may have put there. Check the file itself.",
      { n: version, mark }
    )
  );
}
async function checkLog(file, pieces = [], { pinned = null, now = Date.now(), fresh = false } = {}) {
  if (!await hasEd25519()) throw noEd25519();
  const format = file.values[0]?.header?.format;
  if (format > Math.max(...FORMATS))
    throw new Unreadable(
      phrase("The log has format version {n}, which is newer than this verifier.", { n: format })
    );
  if (!isLog(file)) throw new Unreadable(phrase("This is JSON, but not a Turnbook log."));
  const { kept, cause } = fresh ? { kept: pieces } : await fitted(recordsOf(file).records, pieces, pinned);
  const found = await judge(file, kept, pinned, now);
  if (cause && found.sound) throw new Mismatch(cause);
  if (!found.sound) await blamePasting(file, found);
  return found;
}
async function checkFiles(files2, options = {}) {
  const [logs, kept, outcomes] = [[], [], []];
  async function attempt(name, work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      outcomes.push({ name, unreadable: error.message, mismatch: error instanceof Mismatch });
    }
  }
  for (const { name, bytes } of files2) {
    await attempt(name, async () => {
      const file = await readFile(bytes);
      if (isLog(file) || file.values[0]?.header) logs.push({ name, file });
      else if (isOfALeague(file.values[0])) throw ofALeague();
      else kept.push({ name, pieces: evidenceIn(file) });
    });
  }
  for (const { name, file } of logs) {
    const own = (pieces2) => pieces2.filter(({ game }) => game === file.values[0]?.header?.game);
    const pieces = kept.flatMap(({ pieces: all2 }) => own(all2).length || logs.length > 1 ? own(all2) : all2);
    await attempt(
      name,
      async () => outcomes.push({ name, verification: await checkLog(file, pieces, options) })
    );
  }
  const games = logs.map(({ file }) => file.values[0]?.header?.game);
  for (const { name, pieces } of logs.length > 1 ? kept : []) {
    const named = [...new Set(pieces.map(({ game }) => game))].sort();
    if (!named.length || named.some((game) => games.includes(game))) continue;
    const unreadable = phrase(
      "There is a receipt but no log for game {games}. Give its log too, or leave that evidence out.",
      { games: allOf(named) }
    );
    outcomes.push({ name, unreadable, mismatch: true });
  }
  if (kept.length && !logs.length) {
    await attempt(phraseIn("check", "Receipts"), async () => {
      if (!await hasEd25519()) throw noEd25519();
      const pieces = kept.flatMap((each) => each.pieces);
      outcomes.push({ receipts: await compare2(pieces, options.pinned) });
    });
  }
  return outcomes;
}

// app/web/static/proof/verdicts.js
var checks = () => ({
  chain: phraseIn("check", "Hash chain"),
  deal: phraseIn("check", "Deal"),
  rules: phraseIn("check", "Rules"),
  signatures: phraseIn("check", "Signatures")
});
var trusted = () => ({
  result: phraseIn("check", "The result"),
  moves: phraseIn("check", "Who signed"),
  deal: phraseIn("check", "Who could have stacked the deal"),
  server: phraseIn("check", "The server's word")
});
function verdict(check, { status, sentence }) {
  const title = {
    passed: phrase("{check}: passed", { check }),
    failed: phrase("{check}: failed", { check }),
    skipped: phrase("{check}: skipped", { check })
  }[status];
  return h(`li.verdict.${status}`, h("b", title), h("span", sentence));
}
function verdicts(verification) {
  const { trust, warnings } = verification;
  const each = Object.entries(checks()).map(([check, title]) => verdict(title, verification[check]));
  const line = ([name, title]) => [h("dt", title), h("dd", trust[name])];
  const flag = (warning) => h("li", rich("<b>Warning: </b>{warning}", { b: (words2) => h("b", words2), warning }));
  return h(
    "div.stack.tight.judgement",
    h("ul.plain", each),
    warnings?.length > 0 && h("ul.plain.flags", warnings.map(flag)),
    trust && h("dl.trust", Object.entries(trusted()).map(line))
  );
}

// app/web/static/proof/verifier.js
var node = (id) => (
  /** @type {HTMLInputElement} */
  document.getElementById(id)
);
var CATALOGUES = { en: {}, ...JSON.parse(node("catalogues").textContent) };
var [files, round] = [[], 0];
function speak(code) {
  Object.assign(globalThis, { catalogue: { code, messages: CATALOGUES[code] } });
  document.documentElement.lang = node("language").value = code;
  document.title = phrase("Turnbook verifier");
  const commands2 = { verify: h("code", "turnbook verify"), verifier: h("code", "turnbook verifier") };
  const words2 = {
    heading: document.title,
    purpose: phrase(
      "It checks a game's hash chain, its deal and all its signatures, here in your browser. Nothing is sent anywhere."
    ),
    drop: phrase("Drop a log on this page, with any evidence or receipts that players kept."),
    clear: phraseIn("verifier", "Start again"),
    more: phrase("Paste a log, or pin the server's key"),
    "pasted-label": phrase("A log or receipts, as text"),
    "key-label": phrase("The key that must have signed"),
    limit: rich("This page knows no game. The rules are checked by {verify}.", {
      verify: h("code", "turnbook verify")
    }),
    caution: rich(
      "A page that the operator served is only as honest as the operator, and that goes for this file too. To trust no operator, install Turnbook yourself and run {verify}, or get this file from someone you trust: {verifier} writes it.",
      commands2
    )
  };
  for (const [id, said2] of Object.entries(words2)) redraw(node(id), said2);
  node("given").setAttribute("aria-label", phraseIn("verifier", "Files"));
  node("language").setAttribute("aria-label", phrase("Language"));
  return judge2();
}
function headline({ sound, first_bad_version: bad, game }) {
  if (sound)
    return h("p.headline.passed", phrase("Sound, as far as this page checks: game {game}.", { game }));
  return h(
    "p.headline.failed",
    bad ? phrase("Not sound, first at version {n}.", { n: bad }) : phrase("Not sound.")
  );
}
function outcome({ name, verification, unreadable, mismatch, receipts }) {
  if (receipts)
    return h(
      "section",
      h("h2", phrase("Receipts alone")),
      h("ul.plain", verdict(phraseIn("check", "Receipts"), receipts))
    );
  const cause = mismatch ? phrase("Not checked. {cause}", { cause: unreadable }) : phrase("Unreadable. {cause}", { cause: unreadable });
  if (unreadable) return h("section", h("h2", name), h("p.headline.unreadable", cause));
  return h("section", h("h2", name), headline(verification), verdicts(verification));
}
async function judge2() {
  const [own, pinned] = [++round, node("key").value.trim().toLowerCase()];
  const [pasted, results] = [node("pasted").value, node("results")];
  const given = pasted.trim() ? [...files, { name: phrase("The pasted text"), bytes: utf8(pasted) }] : files;
  redraw(
    node("given"),
    files.map(({ name }) => h("li", name))
  );
  node("clear").hidden = !given.length;
  if (!/^([0-9a-f]{64})?$/.test(pinned)) {
    return redraw(results, h("p.headline.unreadable", phrase("A public key is 64 hexadecimal digits.")));
  }
  redraw(results, given.length > 0 && h("p", phrase("Checking…")));
  const outcomes = await checkFiles(given, { pinned: pinned || null }).catch((error) => [
    {
      name: phrase("These files"),
      unreadable: phrase("They could not be checked: {detail}", { detail: error.message })
    }
  ]);
  return own === round && redraw(results, outcomes.map(outcome));
}
function keep({ name, bytes }) {
  const alike2 = (other) => other.length === bytes.length && other.every((byte, at) => byte === bytes[at]);
  if (files.some((each) => alike2(each.bytes))) return;
  const namesakes = files.filter((each) => each.chosenAs === name).length;
  files = [...files, { name: namesakes ? `${name} (${namesakes + 1})` : name, chosenAs: name, bytes }];
}
async function add(chosen) {
  const read = async (file) => new Uint8Array(await file.slice(0, 32 * 2 ** 20 + 1).arrayBuffer());
  const added = await Promise.all(
    [...chosen].map(async (file) => ({ name: file.name, bytes: await read(file) }))
  );
  added.forEach(keep);
  node("files").value = "";
  await judge2();
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  add(event.dataTransfer.files);
});
node("files").addEventListener("change", () => add(node("files").files));
node("pasted").addEventListener("input", judge2);
node("key").addEventListener("input", judge2);
node("clear").addEventListener("click", () => {
  [files, node("pasted").value] = [[], ""];
  judge2();
});
var codes = Object.keys(CATALOGUES);
var ownName = (code) => capital(new Intl.DisplayNames(code, { type: "language" }).of(code));
redraw(
  node("language"),
  codes.map((code) => h("option", { value: code, lang: code }, ownName(code)))
);
node("language").addEventListener("change", () => speak(node("language").value));
speak(
  navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]).find((tag) => codes.includes(tag)) ?? "en"
);
