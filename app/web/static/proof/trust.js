// Whom a sound log still asks you to trust.

import { chairsAt } from "./chairs.js";
import { canonical } from "./notation.js";
import { listed } from "./outcomes.js";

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
  return listed([...items.slice(-most), ...(more > 0 ? [`${more} earlier`] : [])]);
}

/** @type {(seal: Proof.Seal | undefined, people: unknown[]) => string[]} */
function namesOf(seal, people) {
  const names = seal?.names ?? [];
  // Quoted and escaped, so that no name can pass for a part of the verdict.
  const given = people.map((_, seat) => names[seat] && canonical(names[seat]));
  /** @type {(name: string) => boolean} */
  const shared = (name) => given.indexOf(name) !== given.lastIndexOf(name);
  return given.map((name, seat) =>
    !name ? `Player ${seat + 1}` : shared(name) ? `${name} (player ${seat + 1})` : name,
  );
}

/** @type {(person: Proof.Named, own: string[]) => string} */
function movesOf({ name, signed, lastSigned: [last, key], unsigned, replacedAt, substitutedAt }, own) {
  const whose = `the key that begins ${key.slice(0, 16)}${own.includes(key) ? ", which the evidence holds" : ""}`;
  const number = unsigned.length ? `${signed} of ${signed + unsigned.length} commands` : "every command";
  const named = unsigned.map(({ type, version }) => `${type} at version ${version}`);
  const none = unsigned.length ? `${name} signed nothing.` : `${name} sent no command.`;
  return [
    signed ? `${name} signed ${number}, the last at version ${last}, with ${whose}.` : none,
    unsigned.length && `Only the server vouches for the unsigned ${some(named, signed ? MOST_NAMED : 1)}.`,
    replacedAt &&
      `The key was replaced at version ${replacedAt}: from then on only the server vouches for it.`,
    substitutedAt &&
      `A substitute took this seat at version ${substitutedAt}: only the server vouches for who.`,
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
  if (!result) return "The game is not over.";
  if (result.ending === "cancelled") return "The game was called off.";
  if (result.ending === "voided") return "The game is void.";
  const winners = result.winners.map((/** @type {number} */ seat) => names[seat]);
  const scores = names.slice(0, result.scores.length).map((name, seat) => `${name}: ${result.scores[seat]}`);
  return `${winners.length ? listed(winners) : "Nobody"} won (${scores.join(", ")}).`;
}

/**
 * The part that the server had in a result by this record, if any.
 * @type {(record: Proof.Entry) => string | undefined}
 */
export function decidingAct(record) {
  // A player can call in a bot only once the server's clock says that the turn is overdue.
  if (["player", "bot"].includes(record.actor.role) && record.command.type !== "replace_with_bot")
    return undefined;
  return DECIDING[Object.keys(DECIDING).find((kind) => holds(record, kind)) ?? ""];
}

/** @type {(log: Proof.Log, names: string[], seats: Proof.Seats, pieces: Proof.Piece[]) => string} */
function withheld({ records }, names, { people }, pieces) {
  const events = records.flatMap((record) => record.events);
  /** @type {number[]} */
  const late = events.flatMap(({ type, chairs }) => (type === "shares_withheld" ? chairs : []));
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

/** @type {(log: Proof.Log, people: Proof.Named[], pieces: Proof.Piece[]) => [sentence: string, sealed?: boolean]} */
function dealOf({ header, records }, people, pieces) {
  const { parent, fixed } = records[0].events[0];
  if (!records.some((record) => holds(record, "game_started"))) return ["Nothing was dealt."];
  if (parent) return [`This fork took its deal from game ${parent.game}, whose log gives it away.`];
  const chosen = fixed.findLast((/** @type {string} */ name) => name === "seed" || name === "deal");
  if (chosen) return [`The game's creator chose the ${chosen}, and so could have stacked it.`];
  if (!people.some((person) => "shareSigned" in person)) {
    const who = header.signed ? "the operator" : "whoever made this log";
    const how = header.signed ? ", alone or with a player" : "";
    return [`The deal was not sealed, so ${who} could have stacked it${how}.`];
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
    const cause = `someone sat down at version ${reseated.version}, after a share had been sent`;
    return [`The seal on the deal was broken: ${cause}. The operator could have stacked it.`];
  }
  const honest = people.filter((person) => person.shareSigned).map(({ name }) => name);
  const told = honest.length
    ? `The deal was sealed: only the operator together with ${listed(honest)} could have stacked it.`
    : "The deal was sealed, but no share is signed, so the operator could have stacked it.";
  const without = people.filter((person) => !("shareSigned" in person)).map(({ name }) => name);
  return without.length ? [`${told} ${listed(without)} brought no share.`] : [told, true];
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
  if (!header.signed) return "Nobody vouches for this log: anyone could have written it.";
  /** @type {(act: string | null) => number[]} */
  const versions = (act) => records.filter((record) => actOf(record) === act).map(({ version }) => version);
  const things = [
    "the times",
    "the names",
    ...(records.some(({ actor }) => actor.role === "bot") ? ["the bots' moves"] : []),
    ...[...new Set(records.map(actOf))]
      .filter(Boolean)
      .map((act) => `the ${act} at version ${some(versions(act))}`),
  ];
  return `Only the server vouches for ${listed(things)}, that it held back no command, and that nobody peeked at hidden pieces.`;
}

/**
 * Each of the `pieces` is one player's evidence.
 * @type {(log: Proof.Log, seats: Proof.Seats, pieces: Proof.Piece[]) => Api.Schemas["Trust"]}
 */
export function trustIn(log, seats, pieces) {
  const names = namesOf(log.seal, seats.people);
  const people = seats.people.flatMap((person, seat) => (person ? [{ ...person, name: names[seat] }] : []));
  const gone = seats.gone.filter(({ unsigned }) => unsigned.length);
  const all = [
    ...people,
    ...gone.map((person) => ({ ...person, name: "Someone who left before the start" })),
  ];
  const [deal, sealed = false] = dealOf(log, people, pieces);
  const { started, result } = chairsAt(log.records);
  const acts = log.records
    .slice(started)
    .filter(decidingAct)
    .map((record) => `${decidingAct(record)} at version ${record.version}`);
  const own = pieces.flatMap(({ keys = [] }) => keys);
  const custom = log.records[0].events[0].fixed.includes("components");
  return {
    result: resultOf(result, names) + (acts.length ? ` It rests on the server's ${some(acts)}.` : ""),
    moves: all.map((person) => movesOf(person, own)).join(" ") || "No person played.",
    deal:
      deal +
      withheld(log, names, seats, pieces) +
      (custom ? " The game's creator brought components of their own." : ""),
    server: serversWord(log),
    signed:
      !all.some(({ unsigned, substitutedAt }) => unsigned.length || substitutedAt) &&
      !pieces.some((piece) => unseatedAt(seats, piece)),
    sealed,
    unaided: !acts.length,
  };
}
