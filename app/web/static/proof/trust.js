// Whom a sound log still asks you to trust.

import { allOf, phrase, phraseIn } from "../ui/phrases.js";
import { chairsAt } from "./chairs.js";
import { acts, atVersion, botName, commandName } from "./names.js";
import { canonical } from "./notation.js";

const MOST_NAMED = 5;
/** @type {Record<string, string>} */
const SERVERS_ACTS = {
  turn_timed_out: "timeout",
  player_forfeited: "forfeit",
  player_removed: "deleted account",
  player_unseated: "unseating",
  downtime_credited: "downtime",
};

/**
 * The events by which the server has a part in a result. A record goes by the first that it holds.
 * @type {Record<string, string>}
 */
const DECIDING = {
  game_rewound: "rewind",
  score_adjusted: "score adjustment",
  player_forfeited: "forfeit",
  player_removed: "removal of a player",
  turn_timed_out: "timeout",
  seat_taken_over: "stand-in",
  game_ended: "ending",
};

/** @type {(record: Proof.Entry, kind: string) => boolean} */
const holds = (record, kind) => record.events.some(({ type }) => type === kind);

/**
 * The last few, as a resignation or a forfeit comes last.
 * @type {(items: unknown[], most?: number) => string}
 */
export function some(items, most = MOST_NAMED) {
  const more = items.length - most;
  return allOf([
    ...items.slice(-most),
    ...(more > 0 ? [phraseIn("verdict", "{n} earlier", { n: more })] : []),
  ]);
}

/** @type {(seal: Proof.Seal | undefined, seats: Proof.Chair[]) => string[]} */
function namesOf(seal, seats) {
  const names = seal?.names ?? [];
  // Quoted and escaped, so that no name can pass for a part of the verdict.
  const given = seats.map(({ bot }, seat) => (names[seat] ? canonical(names[seat]) : (botName(bot) ?? "")));
  /** @type {(name: string) => boolean} */
  const shared = (name) => given.indexOf(name) !== given.lastIndexOf(name);
  return given.map((name, seat) =>
    !name
      ? phrase("Player {n}", { n: seat + 1 })
      : shared(name)
        ? phrase("{name} (player {n})", { name, n: seat + 1 })
        : name,
  );
}

/** @type {(person: Proof.Named, own: string[]) => string} */
function movesOf({ name, signed, lastSigned: [last, key], unsigned, replacedAt, substitutedAt }, own) {
  const start = { key: key.slice(0, 16) };
  const whose = own.includes(key)
    ? phrase("the key that begins {key}, which the evidence holds", start)
    : phrase("the key that begins {key}", start);
  const values = { name, n_signed: signed, n_all: signed + unsigned.length, n: last, whose };
  const any = unsigned.length
    ? phrase("{name} signed {n_signed} of {n_all} commands, the last at version {n}, with {whose}.", values)
    : phrase("{name} signed every command, the last at version {n}, with {whose}.", values);
  const named = unsigned.map(({ type, version }) => atVersion(commandName(type), version));
  const commands = some(named, signed ? MOST_NAMED : 1);
  const none = unsigned.length
    ? phrase("{name} signed nothing.", { name })
    : phrase("{name} sent no command.", { name });
  return [
    signed ? any : none,
    unsigned.length && phrase("Only the server vouches for the unsigned {commands}.", { commands }),
    replacedAt &&
      phrase("The key was replaced at version {n}: from then on only the server vouches for it.", {
        n: replacedAt,
      }),
    substitutedAt &&
      phrase("A substitute took this seat at version {n}: only the server vouches for who.", {
        n: substitutedAt,
      }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * The version at which this player was sent away, unless they sat down again.
 * @type {(seats: Proof.Seats, piece: Proof.Piece) => number | undefined}
 */
export function unseatedAt({ people, gone }, { keys = [] }) {
  /** @type {(person: Proof.Person | null) => boolean} */
  const isOwn = (person) => keys.some((key) => person?.keys.includes(key));
  return people.some(isOwn) ? undefined : gone.findLast(isOwn)?.unseatedAt;
}

/** @type {(result: Proof.Message | null, names: string[]) => string} */
function resultOf(result, names) {
  if (!result) return phrase("The game is not over.");
  if (result.ending === "cancelled") return phrase("The game was called off.");
  if (result.ending === "voided") return phrase("The game is void.");
  const winners = result.winners.map((/** @type {number} */ seat) => names[seat]);
  const scores = names
    .slice(0, result.scores.length)
    .map((name, seat) => phraseIn("verdict", "{name}: {n}", { name, n: result.scores[seat] }))
    .join(", ");
  return winners.length
    ? phrase("{winners} won ({scores}).", { winners: allOf(winners), scores })
    : phrase("Nobody won ({scores}).", { scores });
}

/**
 * The part that the server had in a result by this record, if any.
 * @type {(record: Proof.Entry) => string | undefined}
 */
export function decidingAct(record) {
  // A player can call in a bot only once the server's clock says that the turn is overdue.
  if (["player", "bot"].includes(record.actor.role) && record.command.type !== "replace_with_bot")
    return undefined;
  return acts()[DECIDING[Object.keys(DECIDING).find((kind) => holds(record, kind)) ?? ""]];
}

/** @type {(log: Proof.Log, names: string[], seats: Proof.Seats, pieces: Proof.Piece[]) => string[]} */
function withheld({ records }, names, { people }, pieces) {
  const events = records.flatMap((record) => record.events);
  /** @type {number[]} */
  const late = events.flatMap(({ type, chairs }) => (type === "shares_withheld" ? chairs : []));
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
          n: Math.max(...sent),
        }),
      );
  }
  return told;
}

/** @type {(log: Proof.Log, people: Proof.Named[], pieces: Proof.Piece[]) => [sentence: string, sealed?: boolean]} */
function dealOf({ header, records }, people, pieces) {
  const { parent, fixed } = records[0].events[0];
  if (!records.some((record) => holds(record, "game_started"))) return [phrase("Nothing was dealt.")];
  if (parent)
    return [
      phrase("This fork took its deal from game {game}, whose log gives it away.", { game: parent.game }),
    ];
  const chosen = fixed.findLast((/** @type {string} */ name) => name === "seed" || name === "deal");
  if (chosen === "seed") return [phrase("The game's creator chose the seed, and so could have stacked it.")];
  if (chosen) return [phrase("The game's creator chose the deal, and so could have stacked it.")];
  if (!people.some((person) => "shareSigned" in person)) {
    return header.signed
      ? [phrase("The deal was not sealed, so the operator could have stacked it, alone or with a player.")]
      : [phrase("The deal was not sealed, so whoever made this log could have stacked it.")];
  }
  const reveals = pieces.flatMap((piece) => piece.reveals ?? []);
  const reseated = records.find(({ version, events }) =>
    events.some(
      ({ type, chair, share_commitment: commitment = "" }) =>
        type === "player_joined" &&
        reveals.some((sent) => version > sent.version && sent.commitments[chair] !== commitment),
    ),
  );
  if (reseated) {
    return [
      phrase(
        "The seal on the deal was broken: someone sat down at version {n}, after a share had been sent. The operator could have stacked it.",
        { n: reseated.version },
      ),
    ];
  }
  const honest = people.filter((person) => person.shareSigned).map(({ name }) => name);
  const told = honest.length
    ? phrase("The deal was sealed: only the operator together with {names} could have stacked it.", {
        names: allOf(honest),
      })
    : phrase("The deal was sealed, but no share is signed, so the operator could have stacked it.");
  const without = people.filter((person) => !("shareSigned" in person)).map(({ name }) => name);
  return without.length
    ? [[told, phrase("{names} brought no share.", { names: allOf(without) })].join(" ")]
    : [told, true];
}

/** @type {(record: Proof.Record) => string | null} */
export function actOf(record) {
  const { role } = record.actor;
  if (role === "player" || role === "bot") return null;
  if (role === "referee") return "ruling";
  const named = Object.keys(SERVERS_ACTS).findLast((kind) => holds(record, kind));
  return SERVERS_ACTS[named ?? ""] ?? (holds(record, "game_ended") ? "ending" : null);
}

/** @type {(log: Proof.Log) => string} */
function serversWord({ header, records }) {
  if (!header.signed) return phrase("Nobody vouches for this log: anyone could have written it.");
  /** @type {(act: string | null) => number[]} */
  const versions = (act) => records.filter((record) => actOf(record) === act).map(({ version }) => version);
  const things = [
    phrase("the times"),
    phrase("the names"),
    ...(records.some(({ actor }) => actor.role === "bot") ? [phrase("the bots' moves")] : []),
    ...[...new Set(records.map(actOf))]
      .filter(Boolean)
      .map((act) =>
        phrase("the {act} at version {versions}", { act: acts()[act], versions: some(versions(act)) }),
      ),
  ];
  return phrase(
    "Only the server vouches for {things}, that it held back no command, and that nobody peeked at hidden pieces.",
    { things: allOf(things) },
  );
}

/**
 * Each of the `pieces` is one player's evidence.
 * @type {(log: Proof.Log, seats: Proof.Seats, pieces: Proof.Piece[]) => Api.Schemas["Trust"]}
 */
export function trustIn(log, seats, pieces) {
  const { started, result, seats: chairs } = chairsAt(log.records);
  const names = namesOf(log.seal, chairs);
  const people = seats.people.flatMap((person, seat) => (person ? [{ ...person, name: names[seat] }] : []));
  const gone = seats.gone.filter(({ unsigned }) => unsigned.length);
  const all = [
    ...people,
    ...gone.map((person) => ({ ...person, name: phrase("Someone who left before the start") })),
  ];
  const [deal, sealed = false] = dealOf(log, people, pieces);
  const deciding = log.records
    .slice(started)
    .filter(decidingAct)
    .map((record) => atVersion(decidingAct(record) ?? "", record.version));
  const own = pieces.flatMap(({ keys = [] }) => keys);
  const custom = log.records[0].events[0].fixed.includes("components");
  return {
    result: [
      resultOf(result, names),
      ...(deciding.length ? [phrase("It rests on the server's {acts}.", { acts: some(deciding) })] : []),
    ].join(" "),
    moves: all.map((person) => movesOf(person, own)).join(" ") || phrase("No person played."),
    deal: [
      deal,
      ...withheld(log, names, seats, pieces),
      ...(custom ? [phrase("The game's creator brought components of their own.")] : []),
    ].join(" "),
    server: serversWord(log),
    signed:
      !all.some(({ unsigned, substitutedAt }) => unsigned.length || substitutedAt) &&
      !pieces.some((piece) => unseatedAt(seats, piece)),
    sealed,
    unaided: !deciding.length,
  };
}
