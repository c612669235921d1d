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
function moveText(game, seat, version, hash, commands) {
  return { purpose: "turnbook move", game, seat, version, hash, commands };
}

// app/web/static/proof/messages.js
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
var LATE = "(turn_timed_out (player_forfeited )?(seat_taken_over )?)+";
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
  resign: ["player", "", `player_resigned (seat_taken_over )?${END}`],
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
  remove_player: [
    "server",
    "seat",
    `player_removed (seat_taken_over )?${END}|player_unseated |${CALLED_OFF}`
  ],
  stand_in: ["server", "seat", "seat_taken_over (game_resumed )?"],
  give_seat_back: ["server", "seat", "player_returned "],
  carry_vacation: ["server", "seat days", "vacation_taken "],
  time_out: ["clock", "", `(table_expired )?${CALLED_OFF}|dispute_closed |${LATE}${END}`],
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
function creates({ seats, settings, entropy = "", key = "" }, created) {
  const kinds = seats.map((seat) => seat === "me" ? "player" : seat);
  const logged = [created.seats, created.entropy, created.key ?? ""];
  return same([kinds, entropy, kinds.includes("player") ? key : ""], logged) && alike(settings, created.settings);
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
  const { actor, command, events } = record;
  const [roles, , pattern] = isMove(command) ? MOVE : COMMANDS[command.type];
  if (!roles.split(" ").includes(actor.role)) return `has a ${command.type} that no ${actor.role} can send`;
  const shown = events.filter(({ type }) => PUBLIC.includes(type) && type !== "request_lapsed");
  const stranger = shown.find(({ type }) => !pattern.includes(`${type} `));
  if (stranger) return `has a ${stranger.type} that its command does not give`;
  if (!new RegExp(`^(${pattern})$`).test(shown.map(({ type }) => `${type} `).join(""))) {
    return "has events that its command does not give";
  }
  const dealt = shown.some(({ type }) => type === "game_started");
  const foreign = shown.find((event) => !follows(record, event, Boolean(created.settings?.sealed_deal))) ?? (!isMove(command) && !dealt && events.find(({ type }) => !Object.hasOwn(EVENTS, type)));
  return foreign ? `has a ${foreign.type} that its command does not give` : null;
}

// app/web/static/proof/outcomes.js
var passed = (sentence) => ({ status: "passed", sentence, version: null });
var skipped = (sentence) => ({ status: "skipped", sentence, version: null });
var failed = (version, sentence) => ({ status: "failed", sentence, version });
function earliest(faults) {
  const rank = ({ version }) => version ?? Number.MAX_SAFE_INTEGER;
  return faults.filter(Boolean).sort((one, other) => rank(one) - rank(other))[0];
}
var counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
var listed = (items) => items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : `${items[0]}`;
function moment(time) {
  const date = new Date(time);
  return date.getUTCFullYear() < 1e4 ? date.toISOString().slice(0, 19).replace("T", " ") : `${time} ms`;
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
    if (flaws.has(value)) return flaws.get(value);
    if (!isRecord(value)) return "is not a well-formed record";
    return place === 0 && !value.header ? "is missing: the file's first record has no header" : null;
  };
  const bad = values.findIndex(flawOf);
  if (bad < 0) return { records: (
    /** @type {Proof.Records} */
    values
  ) };
  const fault = failed(bad + 1, `Version ${bad + 1} ${flawOf(values[bad], bad)}.`);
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
  const fault = (what, at = version) => failed(at, `Version ${at} ${what}.`);
  if (record.version !== version) {
    return fault(`is not in its place: the record there is version ${record.version}`);
  }
  if (!matchesItsHash(record, records[0].header.format)) {
    return fault("was changed: its hash does not match its content");
  }
  if (record.prev !== (before?.hash ?? "0".repeat(64))) {
    return before && records[version]?.prev === record.hash ? fault(`was replaced: version ${version} builds on another`, place) : fault(`does not build on the hash of version ${place}`);
  }
  if (before?.seal) return fault(`has a seal, but version ${version} follows it`, place);
  if (!before && (record.events[0]?.table_version ?? 1) !== records[0].header.format) {
    return fault("names another version of the table than its format");
  }
  if (before && record.header) return fault("has a header, which only version 1 may have");
  return before && record.time < before.time ? fault("has an earlier time than the record before it") : null;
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
    return failed(last + 1, `Version ${last + 1} is missing: the log stops before the bots' game is over.`);
  }
  return records.at(-1).seal ? passed(`Each of the ${counted(last, "record")} matches its hash and builds on the one before.`) : failed(last + 1, `Version ${last + 1} is missing: the log stops at version ${last} with no seal.`);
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
      (kind) => kind === "player" ? own : { kind: kind.split(":")[0] }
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
   * What is wrong with the event, if anything.
   * @type {(event: Proof.Message, version: number) => string | null}
   */
  follow(event, version) {
    const { type, chair, seat = chair, key, share } = event;
    if (PUBLIC.includes(type) && !this.seats[seat ?? 0]) return "names a seat that the table lacks";
    if (type === "share_revealed") {
      if (!this.sealed || !this.full) return "reveals a share before all are committed";
      if (H("share", share) !== this.chairs[chair].commitment) {
        return "reveals a share that does not match its commitment";
      }
      this.chairs[chair].share = share;
    } else if (["player_joined", "player_left", "player_unseated"].includes(type)) {
      if (this.started) return "changes a seat after the deal";
      if (this.chairs.some((each) => "share" in each))
        return "changes a seat and its commitment after a reveal";
      const joins = type === "player_joined";
      if (this.chairs[chair].kind !== (joins ? "open" : "player")) return "changes a seat that is another's";
      const { entropy, share_commitment: commitment } = event;
      this.chairs[chair] = joins ? { kind: "player", key, entropy, commitment } : { kind: "open" };
    } else if (type === "game_started") return this.#start(event.seating, version);
    else if (["key_replaced", "seat_substituted"].includes(type)) this.seats[seat].key = key;
    else if (type === "game_ended") this.result = event;
    else if (type === "game_rewound") this.result = null;
    return null;
  }
  /** @type {(seating: number[], version: number) => string | null} */
  #start(seating, version) {
    if (this.started) return "deals a second time";
    if (this.sealed && (!this.full || this.owing.length)) return "deals with a share missing";
    if (!this.full || this.result) return "deals at a table that is not ready";
    const sorted = [...seating].sort((one, other) => one - other);
    if (!same(sorted, [...this.chairs.keys()]))
      return "is not the deal that the seed gives: its seating differs";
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
  if (!(Number.isInteger(bound) && bound >= 1 && bound <= 2 ** 32)) throw new RangeError("No such bound.");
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
      return "has a salt that the seed does not give";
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
        return "fixes a deal that is to be sealed";
      return announced ? null : "has a set-up that the players were not told of";
    }
    const fault = this.table.follow(event, version);
    if (fault) return fault;
    if (type === "taken_back" || type === "game_rewound") {
      this.counts[version] = this.counts[event.to];
    } else if (type === "game_started") return this.#start(event);
    return type === "shuffled" || type === "rolled" ? this.#chance(event, version) : null;
  }
  /** @type {(event: Proof.Message) => string | null} */
  #start({ seating }) {
    const [{ seed, created, setup }, { chairs, sealed }] = [this, this.table];
    if (setup.fork) this.key = setup.fork.deal_key;
    else if (setup.seed != null) this.key = H("fixed", setup.seed);
    else if (sealed)
      this.key = H("sealed", seed, ...chairs.map(({ entropy = "", share = entropy }) => H(share)));
    else this.key = H("deal", seed, H(created.entropy), ...chairs.map(({ entropy = "" }) => H(entropy)));
    const order = [...chairs.keys()];
    const due = created.settings.random_seating ? shuffle(order, `${this.key}:seating`) : order;
    return same(seating, due) ? null : "is not the deal that the seed gives: its seating differs";
  }
  /** @type {(event: Proof.Message, version: number) => string | null} */
  #chance(event, version) {
    const { type, number = 0, pile, name = pile } = event;
    const [counts, used, dealing] = [this.counts[version], `${type}:${name}`, version === this.table.started];
    const inTurn = number === (counts[used] ?? 0) || dealing && type === "shuffled" && number === 0;
    this.counts[version] = { ...counts, [used]: number + 1 };
    const due = this.table.started && inTurn && same(event.order ?? event.values, this.#due(event, number));
    return due ? null : `is not the ${dealing ? "deal" : "chance"} that the seed gives: '${name}' differs`;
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
    return skipped("Without the seed in the log's seal, the deal cannot be done again.");
  let deal;
  let version = 1;
  try {
    if (created.commitment !== H("commit", seed)) {
      return H("salt", seed, 1).startsWith(records[0].salt) ? failed(1, "Version 1 commits to another seed than the one that the game used.") : failed(
        records.length,
        `The seal of version ${records.length} has a seed that version 1 did not commit to.`
      );
    }
    deal = new Deal(seed, created);
    for (; records[version - 1]?.version === version; version++) {
      const fault = deal.follow(records[version - 1]);
      if (fault) return failed(version, `Version ${version} ${fault}.`);
    }
  } catch {
    return failed(version, `Version ${version} has an event without the fields that the format gives it.`);
  }
  if (!deal.table.started)
    return skipped("The seed matches its commitment, but the check did not come to a deal.");
  if (created.parent)
    return passed(`The deal is the one that this fork says it took from game ${created.parent.game}.`);
  const chosen = created.fixed.findLast((name) => name === "seed" || name === "deal");
  return chosen ? passed(`The game's creator fixed the ${chosen}, as every player could see. The deal matches it.`) : passed("The seed matches the commitment in version 1, and dealing again gives the same order.");
}

// app/web/static/proof/files.js
var LARGEST = 32 * 2 ** 20;
var DEEPEST = 64;
var MOST_VALUES = 1e6;
var NOT_TEXT = "The file is cut off, or is not text in UTF-8 or in UTF-16 with a byte-order mark. turnbook verify also reads UTF-32 and a league's zip archive.";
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
  ["a no-break, zero-width or other odd space", /(?! )[\p{Z}\p{Cf}]/u],
  ["a curly quotation mark", /[\p{Pi}\p{Pf}]/u],
  ["a combining accent", /\p{Mn}/u]
];
var Unreadable = class extends Error {
};
function markIn(text) {
  for (const [kind, pattern] of MARKS) {
    const code = text.match(pattern)?.[0].codePointAt(0);
    if (code) return `${kind} (U+${code.toString(16).toUpperCase().padStart(4, "0")})`;
  }
  return null;
}
var tooLarge = () => new Unreadable(`The file is larger than the limit of ${LARGEST / 2 ** 20} MiB.`);
async function unpacked(bytes) {
  if (bytes.length > LARGEST) throw tooLarge();
  if (bytes[0] !== 31 || bytes[1] !== 139) return bytes;
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= LARGEST; size += chunks[chunks.length - 1].length) {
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
  const encoding = (
    /** @type {Record<number, string>} */
    { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8"
  );
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable(NOT_TEXT);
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
    if (this.text.includes("\0")) return new Unreadable(NOT_TEXT);
    const line = this.text.slice(0, this.place).trimEnd().split("\n").length;
    if (this.next() === void 0) return new Unreadable(`The file is cut off in line ${line}.`);
    const mark = markIn(this.text.slice(Math.max(this.place - 80, 0), this.place + 80));
    const near = mark ? ` Near it stands ${mark}, which pasting may have put there: use the file itself.` : "";
    return new Unreadable(`Line ${line} is not JSON.${cause || near}`);
  }
  /** @type {(depth: number) => unknown} */
  value(depth) {
    if (depth >= DEEPEST && "[{".includes(this.next())) {
      throw new Unreadable(`The file nests deeper than the limit of ${DEEPEST} levels.`);
    }
    if (++this.count > MOST_VALUES) throw new Unreadable("The file holds more than 1,000,000 values.");
    if (this.take("[")) return this.members("]", () => this.item(depth + 1));
    if (this.take("{")) return this.object(depth + 1);
    if (this.isQuote()) return this.string();
    const [word, fraction2, exponent] = this.match(WORD) ?? [];
    if (!word) throw this.refuse();
    this.place += word.length;
    const value = JSON.parse(word);
    if (fraction2 || exponent || typeof value === "number" && !Number.isSafeInteger(value)) {
      this.flaw ??= `has ${word.slice(0, 40)} where only whole numbers below 2^53 can stand`;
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
        " A line ends inside a string, as when a mail program wraps it: send the file itself."
      );
    }
    const mend = (pair) => CURLY.includes(pair[1]) ? '\\"' : pair;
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
  if (!found.length) throw new Unreadable("The file is empty.");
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
    throw new Unreadable(`A receipt holds ${mark}, which pasting may have put there: use the file itself.`);
  if (LISTS.every((name) => (piece[name] ?? []).every?.(SHAPES[name]))) return piece;
  throw new Unreadable("This is no log, receipt, reply with one or file of evidence.");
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
var promisesOf = ({ receipts, refusals, shown }) => [
  ...receipts,
  ...refusals,
  ...shown.map(({ receipt }) => receipt).filter(Boolean)
];
var kindOf = (promise) => "code" in promise ? "refusal" : "receipt";
async function forgery(promise) {
  const { public_key: key, signature: signature2, ...facts } = promise;
  const signed = kindOf(promise) === "refusal" ? { ...facts, purpose: "turnbook refusal" } : facts;
  if (promise.version >= 1 && await isSigned(signed, key, signature2)) return null;
  return failed(
    null,
    `The ${kindOf(promise)} for version ${promise.version} is not genuine, so it proves nothing.`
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
    if (pinned && key !== pinned) {
      return failed(null, `The ${kindOf(promise)} for version ${version} is not signed by the pinned key.`);
    }
    if (other.hash === hash) continue;
    const keys = [.../* @__PURE__ */ new Set([other.public_key, key])].sort().join(" and ");
    const sentence = `version ${version} of game ${game} has two different hashes, signed by ${keys}`;
    return failed(version, `The receipts contradict each other: ${sentence}.`);
  }
  for (const { game, shown = [] } of pieces) {
    const { version } = shown.find((each) => earlier(game, each).hash !== each.hash) ?? {};
    const sentence = `version ${version} of game ${game} was shown with two different hashes`;
    if (version)
      return failed(version, `The files contradict each other: ${sentence}. The server has not signed both.`);
  }
  if (!promises.length) return skipped("There is no receipt to compare.");
  return passed(
    `No two of these ${counted(promises.length, "genuine receipt")} give one version different hashes. Only the log can show that different versions belong to one history.`
  );
}

// app/web/static/proof/signatures.js
var LONGEST_LIST = 50;
var keysOf = (seal2) => seal2 ? [...seal2.handovers ?? [], seal2].map((each) => each.public_key) : [];
function isSealed(game, { version, hash, seal: seal2 }) {
  const { seed, names = [], handovers, public_key: key, signature: signature2 } = seal2 ?? {};
  return isSigned({ game, version, hash, seed, names, handovers }, key, signature2);
}
async function sealFault({ header: header2, records, seal: seal2 }, keys, pinned) {
  const fault = (what) => failed(records.length, `The seal of version ${records.length} ${what}.`);
  if (keys.length && !header2.signed) {
    return failed(1, `Version 1 says that the log is not signed, though the key ${keys[0]} is to sign it.`);
  }
  if (!seal2) return null;
  const { handovers, public_key: key, signature: signature2 } = seal2;
  if (!header2.signed) {
    return key ?? signature2 ?? handovers ? fault("has a signature, but version 1 says that the log has none") : null;
  }
  if (!await isSealed(header2.game, records.at(-1))) {
    const causes = `it was changed, or the log was rewritten, or cut short before version ${records.length + 1}`;
    return fault(`does not match its signature: ${causes}`);
  }
  for (const [place, { signature: given, ...facts }] of (handovers ?? []).entries()) {
    const genuine = await isSigned({ ...facts, purpose: "turnbook key" }, facts.public_key, given);
    if (!genuine || facts.successor !== keysOf(seal2)[place + 1]) {
      return fault(`has a false handover from the key ${facts.public_key}`);
    }
  }
  const stranger = keys.find((each) => !keysOf(seal2).includes(each));
  const wanted = `the ${pinned ? "pinned" : "receipt's"} key ${stranger}`;
  const advice = "If the server's key has changed since the download, download it again";
  return stranger ? fault(`is signed by the key ${key}, not by ${wanted}. ${advice}`) : null;
}
function otherHistory({ records, length }, { version, hash }, shows, has) {
  if (version > length) {
    return failed(
      length + 1,
      `The log is cut short before version ${length + 1}: ${shows} version ${version}. If it was exported during play, download it again.`
    );
  }
  if ((records[version - 1]?.hash ?? hash) === hash) return null;
  return failed(version, `The log was rewritten at or before version ${version}: ${has} another hash.`);
}
function brokenPromise(log, promise, pinned) {
  const [{ game, version, public_key: key }, kind] = [promise, kindOf(promise)];
  if (pinned && key !== pinned && ![pinned, key].every((each) => keysOf(log.seal).includes(each))) {
    return failed(null, `The ${kind} for version ${version} is not signed by the pinned key.`);
  }
  if (game !== log.header.game) {
    return failed(1, `Version 1 begins game ${log.header.game}, but the ${kind} is for game ${game}.`);
  }
  return otherHistory(log, promise, `a ${kind} shows`, `its ${kind} has`);
}
function swappedKey(log, { keys, receipts, shown }, seats) {
  const held2 = [...seats.people, ...seats.gone].flatMap((person) => person?.keys ?? []);
  const lost = keys.find((key) => !held2.includes(key));
  if (!lost || seats.fault || log.records.length < log.length) return null;
  const first = [...receipts, ...shown].reduce((least, { version: version2 }) => Math.min(least, version2), Infinity);
  const version = first === Infinity ? 1 : Math.min(Math.max(first, 1), log.length);
  return failed(version, `A key was swapped: the log does not hold the key ${lost}, which its player sent.`);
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
      yield failed(1, `Version 1 has other terms than a player sat down to: \`${name}\` differs.`);
    }
  }
  for (const { version, commitments } of reveals.filter((each) => records[each.version - 1])) {
    const logged = chairsAt(records, version).chairs.map(({ commitment = "" }) => commitment);
    if (same(logged.sort(), [...commitments].sort())) continue;
    const sentence = "has other commitments than a player was shown before sending their share";
    yield failed(version, `Version ${version} ${sentence}.`);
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
  const counts = [
    [evidence.receipts.length, "receipt"],
    [evidence.refusals.length, "signed refusal"],
    [versions, "shown version"]
  ];
  const agreed = counts.flatMap(([number, noun]) => number ? [counted(number, noun)] : []);
  const former = keys.filter((each) => each !== key);
  let sentence = `The seal is signed by the ${pinned === key ? "pinned " : ""}key ${key}`;
  if (former.length) sentence += `, which took over from ${listed(former)}`;
  if (agreed.length) return `${sentence}, and the log agrees with ${listed(agreed)}.`;
  return pinned ? `${sentence}.` : `${sentence}. A receipt or a pinned key would show whose it is.`;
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
    stranger && failed(1, `Version 1 begins game ${header2.game}, but the evidence is for game ${stranger.game}.`),
    swappedKey(log, evidence, seats),
    ...otherTable(log, evidence),
    ...evidence.shown.flatMap((shown) => [
      otherHistory(log, shown, "a player was shown", "a player was shown"),
      doubt(shown, records) === "false" && failed(shown.version, `A player was shown other events than version ${shown.version} holds.`)
    ])
  ]);
  if (fault?.version) return fault;
  const given = pinned ? [pinned] : [...new Set(genuine.map((promise) => promise.public_key))].sort();
  const known = given.filter((key) => keysOf(seal2).includes(key));
  const keys = known.length ? known : given;
  const last = await sealFault(log, keys, pinned) ?? fault;
  if (last) return last;
  if (!header2.signed) return skipped("The log is not signed: no server vouches for it.");
  if (!seal2) return skipped("The check did not come to a seal.");
  const signed = [...seats.people, ...seats.gone].reduce((sum, person) => sum + (person?.signed ?? 0), 0);
  const moves = signed ? ` The players' signatures on ${counted(signed, "command")} are genuine.` : "";
  return passed(vouched(seal2, pinned, keys, evidence) + moves);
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
    other !== void 0 && `The log is of game ${game}, but the evidence is for game ${other}. Give the log and the evidence of the same game.`,
    later && `The log ends at version ${last}, with the game over, and the evidence goes on to version ${later}, as after a dispute. Download the log again, and check that. If it ends there too, the server has lost or dropped records.`,
    misfits.length && `The evidence is signed by the key ${misfits.map((each) => each.public_key).sort()[0]}, which the log does not name, as after a change of the server's key. Download the log again, and check that. If it does not name the key either, the evidence is not from this server.`
  ];
  const kept = pieces.filter((piece) => piece.game === game).map(({ keys: keys2 = [], receipts = [], refusals = [], shown = [], ...rest }) => ({
    ...rest,
    // A key may have been replaced after the export.
    keys: later ? [] : keys2,
    receipts: receipts.filter(fits),
    refusals: refusals.filter(fits),
    shown: shown.filter((each) => !isLater(each)).map((each) => fits(each.receipt) ? each : { ...each, receipt: void 0 })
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
      const fault = await this.#checkSignature(record) ?? this.#count(record);
      if (fault) this.fault = failed(record.version, `Version ${record.version} ${fault}.`);
      else for (const event of record.events) this.#follow(record, event);
    }
    return this;
  }
  /** @type {(record: Proof.Entry) => Promise<string | null>} */
  async #checkSignature(record) {
    const { version, signature: signature2, command } = record;
    if (!signature2 || same(signature2, this.records[version - 2]?.signature)) return null;
    let end = version;
    while (same(this.records[end]?.signature, signature2)) end++;
    const list = this.records.slice(version - 1, end);
    const commands = (
      /** @type {Proof.Message[]} */
      [
        ...list.map((each) => each.command),
        ...signature2.unplayed ?? []
      ]
    );
    if (commands.length > 1 && !commands.every(isMove))
      return "is of a signed list that holds more than moves";
    return this.lenient && SITTING_DOWN.includes(command.type) ? this.#checkSittingDown(record, signature2) : this.#checkList(list, commands, signature2);
  }
  /** @type {(record: Proof.Entry, signature: Proof.Signature) => Promise<string | null>} */
  async #checkSittingDown({ version, command }, { value, version: signedAt }) {
    const { game, ruleset } = this.header;
    if (command.type === "create_game") {
      const text2 = creationText(game, ruleset, this.created);
      const genuine = signedAt === 0 && await this.isGenuine(text2, this.created.key, value);
      return genuine ? null : "does not match its player's signature: these are not the terms that its creator signed";
    }
    const used = [...this.people, ...this.gone].some((person) => person?.keys.includes(command.key));
    if (used || signedAt < 1 || signedAt >= version) {
      return `was replayed: its command was signed for version ${signedAt}`;
    }
    const text = joinText(game, signedAt, this.records[signedAt - 1].hash, command);
    return await this.isGenuine(text, command.key, value) ? null : "does not match its player's signature: the join was forged or is from another game, or the log before it was rewritten";
  }
  /** @type {(list: Proof.Entry[], commands: object[], signature: Proof.Signature) => Promise<string | null>} */
  async #checkList(list, commands, signature2) {
    const [{ version, actor, command }] = list;
    const [person, revealing] = [this.people[actor.seat ?? -1], command.type === "reveal_share"];
    if (actor.role !== "player" || command.type === "join") {
      return "has a signature, which only a seated player can give";
    }
    const key = person?.keys.at(-1) || this.lenient && command.type === "replace_key" && command.key;
    if (!person || !key) return "has a signature, but its seat has no key";
    const atOnce = revealing || this.created.simultaneous;
    const position = this.lenient ? this.#lastMove : version - 1;
    const earliest2 = Math.max(1, this.#barrier, person.lastRecord, atOnce ? 0 : position);
    if (signature2.version < earliest2 || signature2.version >= version) {
      return `was replayed: its command was signed for version ${signature2.version}`;
    }
    const { hash } = this.records[signature2.version - 1];
    const move = moveText(this.header.game, actor.seat, signature2.version, hash, commands);
    const alike2 = list.every((record) => same(record.actor, actor));
    if (alike2 && await this.isGenuine(move, key, signature2.value)) return null;
    const cause = revealing ? "a commitment, or something else before it, was changed after this reveal" : "the command was forged or replayed from another game, seat or version, or the log before it was rewritten";
    return `does not match its player's signature: ${cause}`;
  }
  /** @type {(record: Proof.Entry) => string | null} */
  #count(record) {
    const { version, actor, signature: signature2, unopened } = record;
    const { type } = record.command;
    if (!unopened && Boolean(actor.signed) !== Boolean(signature2))
      return "must have both a signature and `signed`, or neither";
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
      return `holds an unsigned ${type}, in a game of signed moves`;
    } else person.unsigned.push({ version, type, key });
    return null;
  }
  /** @type {(record: Proof.Entry) => string | null} */
  #impostor({ version, actor: { role, seat = -1 }, command: { type } }) {
    if (type === "create_game" !== (version === 1))
      return "must create the game if, and only if, it is first";
    const person = this.people[seat];
    if (role === "player" && isMove({ type }) && !person) return "has a player's move in no player's seat";
    if (role !== "bot") return null;
    return person === null || person?.standIn ? null : "has a bot's move in a seat that no bot plays";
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
  return listed([...items.slice(-most), ...more > 0 ? [`${more} earlier`] : []]);
}
function namesOf(seal2, people) {
  const names = seal2?.names ?? [];
  const given = people.map((_, seat) => names[seat] && canonical(names[seat]));
  const shared = (name) => given.indexOf(name) !== given.lastIndexOf(name);
  return given.map(
    (name, seat) => !name ? `Player ${seat + 1}` : shared(name) ? `${name} (player ${seat + 1})` : name
  );
}
function movesOf({ name, signed, lastSigned: [last, key], unsigned, replacedAt, substitutedAt }, own) {
  const whose = `the key that begins ${key.slice(0, 16)}${own.includes(key) ? ", which the evidence holds" : ""}`;
  const number = unsigned.length ? `${signed} of ${signed + unsigned.length} commands` : "every command";
  const named = unsigned.map(({ type, version }) => `${type} at version ${version}`);
  const none = unsigned.length ? `${name} signed nothing.` : `${name} sent no command.`;
  return [
    signed ? `${name} signed ${number}, the last at version ${last}, with ${whose}.` : none,
    unsigned.length && `Only the server vouches for the unsigned ${some(named, signed ? MOST_NAMED : 1)}.`,
    replacedAt && `The key was replaced at version ${replacedAt}: from then on only the server vouches for it.`,
    substitutedAt && `A substitute took this seat at version ${substitutedAt}: only the server vouches for who.`
  ].filter(Boolean).join(" ");
}
function unseatedAt({ people, gone }, { keys = [] }) {
  const isOwn = (person) => keys.some((key) => person?.keys.includes(key));
  return people.some(isOwn) ? void 0 : gone.findLast(isOwn)?.unseatedAt;
}
function resultOf(result, names) {
  if (!result) return "The game is not over.";
  if (result.ending === "cancelled") return "The game was called off.";
  if (result.ending === "voided") return "The game is void.";
  const winners = result.winners.map((seat) => names[seat]);
  const scores = names.slice(0, result.scores.length).map((name, seat) => `${name}: ${result.scores[seat]}`);
  return `${winners.length ? listed(winners) : "Nobody"} won (${scores.join(", ")}).`;
}
function decidingAct(record) {
  if (["player", "bot"].includes(record.actor.role) && record.command.type !== "replace_with_bot")
    return void 0;
  return DECIDING[Object.keys(DECIDING).find((kind) => holds(record, kind)) ?? ""];
}
function withheld({ records }, names, { people }, pieces) {
  const events = records.flatMap((record) => record.events);
  const late = events.flatMap(({ type, chairs }) => type === "shares_withheld" ? chairs : []);
  if (!late.length) return "";
  let told = ` The server says that ${listed(late.map((chair) => names[chair]))} revealed no share.`;
  for (const chair of late) {
    const own = pieces.filter(({ keys }) => keys?.some((key) => people[chair]?.keys.includes(key)));
    const sent = own.flatMap(({ reveals = [] }) => reveals.map(({ version }) => version));
    if (sent.length)
      told += ` The evidence shows that ${names[chair]} sent one at version ${Math.max(...sent)}.`;
  }
  return told;
}
function dealOf({ header: header2, records }, people, pieces) {
  const { parent, fixed } = records[0].events[0];
  if (!records.some((record) => holds(record, "game_started"))) return ["Nothing was dealt."];
  if (parent) return [`This fork took its deal from game ${parent.game}, whose log gives it away.`];
  const chosen = fixed.findLast((name) => name === "seed" || name === "deal");
  if (chosen) return [`The game's creator chose the ${chosen}, and so could have stacked it.`];
  if (!people.some((person) => "shareSigned" in person)) {
    const who = header2.signed ? "the operator" : "whoever made this log";
    const how = header2.signed ? ", alone or with a player" : "";
    return [`The deal was not sealed, so ${who} could have stacked it${how}.`];
  }
  const reveals = pieces.flatMap((piece) => piece.reveals ?? []);
  const reseated = records.find(
    ({ version, events }) => events.some(
      ({ type, chair, share_commitment: commitment = "" }) => type === "player_joined" && reveals.some((sent) => version > sent.version && sent.commitments[chair] !== commitment)
    )
  );
  if (reseated) {
    const cause = `someone sat down at version ${reseated.version}, after a share had been sent`;
    return [`The seal on the deal was broken: ${cause}. The operator could have stacked it.`];
  }
  const honest = people.filter((person) => person.shareSigned).map(({ name }) => name);
  const told = honest.length ? `The deal was sealed: only the operator together with ${listed(honest)} could have stacked it.` : "The deal was sealed, but no share is signed, so the operator could have stacked it.";
  const without = people.filter((person) => !("shareSigned" in person)).map(({ name }) => name);
  return without.length ? [`${told} ${listed(without)} brought no share.`] : [told, true];
}
function actOf(record) {
  const { role } = record.actor;
  if (role === "player" || role === "bot") return null;
  if (role === "referee") return "ruling";
  const named = Object.keys(SERVERS_ACTS).findLast((kind) => holds(record, kind));
  return SERVERS_ACTS[named ?? ""] ?? (holds(record, "game_ended") ? "ending" : null);
}
function serversWord({ header: header2, records }) {
  if (!header2.signed) return "Nobody vouches for this log: anyone could have written it.";
  const versions = (act) => records.filter((record) => actOf(record) === act).map(({ version }) => version);
  const things = [
    "the times",
    "the names",
    ...records.some(({ actor }) => actor.role === "bot") ? ["the bots' moves"] : [],
    ...[...new Set(records.map(actOf))].filter(Boolean).map((act) => `the ${act} at version ${some(versions(act))}`)
  ];
  return `Only the server vouches for ${listed(things)}, that it held back no command, and that nobody peeked at hidden pieces.`;
}
function trustIn(log, seats, pieces) {
  const names = namesOf(log.seal, seats.people);
  const people = seats.people.flatMap((person, seat) => person ? [{ ...person, name: names[seat] }] : []);
  const gone = seats.gone.filter(({ unsigned }) => unsigned.length);
  const all2 = [
    ...people,
    ...gone.map((person) => ({ ...person, name: "Someone who left before the start" }))
  ];
  const [deal, sealed = false] = dealOf(log, people, pieces);
  const { started, result } = chairsAt(log.records);
  const acts = log.records.slice(started).filter(decidingAct).map((record) => `${decidingAct(record)} at version ${record.version}`);
  const own = pieces.flatMap(({ keys = [] }) => keys);
  const custom = log.records[0].events[0].fixed.includes("components");
  return {
    result: resultOf(result, names) + (acts.length ? ` It rests on the server's ${some(acts)}.` : ""),
    moves: all2.map((person) => movesOf(person, own)).join(" ") || "No person played.",
    deal: deal + withheld(log, names, seats, pieces) + (custom ? " The game's creator brought components of their own." : ""),
    server: serversWord(log),
    signed: !all2.some(({ unsigned, substitutedAt }) => unsigned.length || substitutedAt) && !pieces.some((piece) => unseatedAt(seats, piece)),
    sealed,
    unaided: !acts.length
  };
}

// app/web/static/proof/warnings.js
var CLOCKS_DIFFER_BY = 12e4;
var WAYS = { mail: "by mail", token: "with one of your tokens" };
var BEYOND_THE_RULES = /* @__PURE__ */ new Map([
  ["league_game", ["leave", "call_off", "cancel"]],
  ["bad_key", ["replace_key"]]
]);
function futureTime(records, shown, now) {
  const ahead = records.filter(({ time }) => time > now + CLOCKS_DIFFER_BY);
  if (ahead.length) {
    const forfeit = ahead.find((record) => ["timeout", "forfeit"].includes(actOf(record)));
    return `Version ${ahead[0].version} has a time in the future, ${moment(ahead[0].time)} UTC. ` + (forfeit ? `The ${actOf(forfeit)} at version ${forfeit.version} rests on such a time. ` : "") + "The server's times are false, or this machine's clock is slow.";
  }
  const early = shown.filter(
    ({ version, seen_at: seen }) => seen && records[version - 1]?.time > seen + CLOCKS_DIFFER_BY
  );
  const last = early.sort((one, other) => one.version - other.version || Number(one.seen_at) - Number(other.seen_at)).at(-1);
  return last && `Version ${last.version} had a time in the future when a player saw it at ${moment(Number(last.seen_at))} UTC. The server's times are false, or that player's clock was slow.`;
}
function refusedBeforeTimeout({ version, seat, time, code, commands }, records) {
  if (!records[version]?.events.some((event) => event.type === "turn_timed_out" && event.seat === seat))
    return null;
  let what;
  try {
    const list = JSON.parse(commands);
    what = list.length === 1 ? list[0].type : counted(list.length, "command");
  } catch {
    what = "a command";
  }
  if (BEYOND_THE_RULES.get(code)?.includes(what)) return null;
  return `The server signed that it refused ${what} from player ${seat + 1} at version ${version}, at ${moment(time)} UTC, with ${code}. That seat then ran out of time.`;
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
        named.set(actor.via, [...named.get(actor.via) ?? [], `${type} at version ${version}`]);
      else if (!keys.includes(command.key)) {
        yield `Your key was replaced at version ${version} by one that the evidence does not hold. Unless that was you on another device, the server has played in your name.`;
      }
    }
    for (const [via, commands] of named) {
      yield via ? `The server says that the ${some(commands)} came from you ${WAYS[via]}. If so, all is well: confirm that on the game's page or in turnbook play.` : `No device of yours signed the ${some(commands)} in your seat. Unless you sent that some other way, the server has played in your name.`;
    }
  }
  for (const version of pieces.map((piece) => unseatedAt(seats, piece)).filter(Boolean)) {
    yield `Your key was unseated at version ${version}, and no seat has it since. Nothing that follows is yours, whatever the names say.`;
  }
}
function warningsOn({ records }, seats, pieces, now) {
  const { shown, refusals } = joined(pieces);
  const doubtful = shown.find((each) => doubt(each, records));
  const found = [
    futureTime(records, shown, now),
    ...inYourName(records, seats, pieces),
    ...refusals.map((refusal) => refusedBeforeTimeout(refusal, records)),
    doubtful && `A player was shown other events than version ${doubtful.version} holds. Only the rules can tell whether that merely hid a piece: run turnbook verify with this evidence.`
  ];
  return [...new Set(found.filter(Boolean))];
}

// app/web/static/proof/check.js
var RULES = skipped("Only turnbook verify decides the commands again, as that takes the game's rules.");
var NO_ED25519 = "This browser cannot check signatures here. Save the verifier and open it from disk, in a current browser.";
var OF_A_LEAGUE = "This file belongs to a league's archive, which turnbook verify checks whole. This page checks its logs.";
var isOfALeague = (value) => value?.turnbook_league || `${value?.game}`.startsWith("league:") || (value?.[0] ?? value)?.successor;
async function judge(file, pieces, pinned, now) {
  const { records, fault } = recordsOf(file);
  const { header: header2 } = records[0] ?? {};
  const about = { game: header2?.game ?? null, ruleset: header2?.ruleset ?? null, records: file.values.length };
  const rest = skipped("Nothing can be checked without version 1.");
  const found = {
    ...about,
    chain: fault ?? rest,
    deal: rest,
    rules: RULES,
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
    `Version ${version} is not as it was written, and has ${mark} inside a string, which pasting may have put there. Check the file itself.`
  );
}
async function checkLog(file, pieces = [], { pinned = null, now = Date.now(), fresh = false } = {}) {
  if (!await hasEd25519()) throw new Unreadable(NO_ED25519);
  const format = file.values[0]?.header?.format;
  if (format > Math.max(...FORMATS))
    throw new Unreadable(`The log has format version ${format}, which is newer than this verifier.`);
  if (!isLog(file)) throw new Unreadable("This is JSON, but not a Turnbook log.");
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
      else if (isOfALeague(file.values[0])) throw new Mismatch(OF_A_LEAGUE);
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
    const advice = "Give its log too, or leave that evidence out.";
    const unreadable = `There is a receipt but no log for game ${listed(named)}. ${advice}`;
    outcomes.push({ name, unreadable, mismatch: true });
  }
  if (kept.length && !logs.length) {
    await attempt("Receipts", async () => {
      if (!await hasEd25519()) throw new Unreadable(NO_ED25519);
      const pieces = kept.flatMap((each) => each.pieces);
      outcomes.push({ receipts: await compare2(pieces, options.pinned) });
    });
  }
  return outcomes;
}

// app/web/static/proof/verdicts.js
var CHECKS = { chain: "Hash chain", deal: "Deal", rules: "Rules", signatures: "Signatures" };
var TRUST = {
  result: "The result",
  moves: "Who signed",
  deal: "Who could have stacked the deal",
  server: "The server's word"
};
var verdict = (title, { status, sentence }) => h(`li.verdict.${status}`, h("b", `${title}: ${status}`), h("span", sentence));
function verdicts(verification) {
  const { trust, warnings } = verification;
  const checks = Object.entries(CHECKS).map(([check, title]) => verdict(title, verification[check]));
  const line = ([name, title]) => [h("dt", title), h("dd", trust[name])];
  const flag = (warning) => h("li", h("b", "Warning: "), warning);
  return h(
    "div.stack.tight.judgement",
    h("ul.plain", checks),
    warnings?.length > 0 && h("ul.plain.flags", warnings.map(flag)),
    trust && h("dl.trust", Object.entries(TRUST).map(line))
  );
}

// app/web/static/proof/verifier.js
var node = (id) => (
  /** @type {HTMLInputElement} */
  document.getElementById(id)
);
var [files, round] = [[], 0];
function headline({ sound, first_bad_version: bad, game }) {
  if (sound) return h("p.headline.passed", `Sound, as far as this page checks: game ${game}.`);
  return h("p.headline.failed", bad ? `Not sound, first at version ${bad}.` : "Not sound.");
}
function outcome({ name, verification, unreadable, mismatch, receipts }) {
  if (receipts) return h("section", h("h2", "Receipts alone"), h("ul.plain", verdict("Receipts", receipts)));
  const cause = `${mismatch ? "Not checked" : "Unreadable"}. ${unreadable}`;
  if (unreadable) return h("section", h("h2", name), h("p.headline.unreadable", cause));
  return h("section", h("h2", name), headline(verification), verdicts(verification));
}
async function judge2() {
  const [own, pinned] = [++round, node("key").value.trim().toLowerCase()];
  const [pasted, results] = [node("pasted").value, node("results")];
  const given = pasted.trim() ? [...files, { name: "The pasted text", bytes: utf8(pasted) }] : files;
  redraw(
    node("given"),
    files.map(({ name }) => h("li", name))
  );
  node("clear").hidden = !given.length;
  if (!/^([0-9a-f]{64})?$/.test(pinned)) {
    return redraw(results, h("p.headline.unreadable", "A public key is 64 hexadecimal digits."));
  }
  redraw(results, given.length > 0 && h("p", "Checking…"));
  const outcomes = await checkFiles(given, { pinned: pinned || null }).catch((error) => [
    { name: "These files", unreadable: `They could not be checked: ${error.message}` }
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
