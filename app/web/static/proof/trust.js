// Whom a sound log still asks you to trust, and what in it deserves a second look.

import { counted, listed, moment } from "./outcomes.js";
import { doubt } from "./signatures.js";

const CLOCKS_DIFFER_BY = 120_000;
const MOST_NAMED = 5;
/** @type {Record<string, string>} */
const SERVERS_ACTS = {
  turn_timed_out: "timeout",
  player_forfeited: "forfeit",
  player_removed: "deleted account",
  player_unseated: "unseating",
  downtime_credited: "downtime",
};

/** @type {(record: Proof.Record, kind: string) => boolean} */
const holds = (record, kind) => record.events.some(({ type }) => type === kind);

/**
 * The last few, as a resignation or a forfeit comes last.
 * @type {(items: unknown[], most?: number) => string}
 */
function some(items, most = MOST_NAMED) {
  const more = items.length - most;
  return listed([...items.slice(-most), ...(more > 0 ? [`${more} earlier`] : [])]);
}

/** @type {(seal: Proof.Seal | undefined, people: unknown[]) => string[]} */
function namesOf(seal, people) {
  const names = seal?.names ?? [];
  const given = people.map((_, seat) => names[seat]);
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
  const none = unsigned.length ? `${name} signed nothing.` : `${name} sent no command.`;
  return [
    signed ? `${name} signed ${number}, the last at version ${last}, with ${whose}.` : none,
    unsigned.length && `Only the server vouches for the unsigned ${some(unsigned, signed ? MOST_NAMED : 1)}.`,
    replacedAt &&
      `The key was replaced at version ${replacedAt}: from then on only the server vouches for it.`,
    substitutedAt &&
      `A substitute took this seat at version ${substitutedAt}: only the server vouches for who.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(log: Proof.Log, names: string[], people: Proof.Named[], evidence: Proof.Evidence) => [sentence: string, sealed?: boolean]} */
function dealOf({ header, records }, names, people, { reveals }) {
  const { parent, fixed } = records[0].events[0];
  if (!records.some((record) => holds(record, "game_started"))) {
    const withheld = records.flatMap(({ events }) => events).find(({ type }) => type === "shares_withheld");
    const late = [withheld?.chairs ?? []].flat().map((chair) => names[chair]);
    return [
      `Nothing was dealt.${late.length ? ` The server says that ${listed(late)} revealed no share.` : ""}`,
    ];
  }
  if (parent) return [`This fork took its deal from game ${parent.game}, whose log gives it away.`];
  const chosen = fixed.findLast((/** @type {string} */ name) => name === "seed" || name === "deal");
  if (chosen) return [`The game's creator chose the ${chosen}, and so could have stacked it.`];
  if (!people.some((person) => "shareSigned" in person)) {
    const who = header.signed ? "the operator" : "whoever made this log";
    const how = header.signed ? ", alone or with a player" : "";
    return [`The deal was not sealed, so ${who} could have stacked it${how}.`];
  }
  const sent = Math.min(...reveals.map(({ version }) => version));
  const reseated = records.find((record) => record.version > sent && holds(record, "player_joined"));
  if (reseated) {
    const cause = `someone sat down at version ${reseated.version}, after a share had been sent`;
    return [`The seal on the deal was broken: ${cause}. The operator could have stacked it.`];
  }
  const honest = people.filter((person) => person.shareSigned).map(({ name }) => name);
  return honest.length
    ? [`The deal was sealed: only the operator together with ${listed(honest)} could have stacked it.`, true]
    : ["The deal was sealed, but no share is signed, so the operator could have stacked it.", true];
}

/** @type {(record: Proof.Record) => string | null} */
function actOf(record) {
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

/** @type {(log: Proof.Log, seats: Proof.Seats, evidence: Proof.Evidence) => Api.Schemas["Trust"]} */
export function trustIn(log, seats, evidence) {
  const names = namesOf(log.seal, seats.people);
  const people = seats.people.flatMap((person, seat) => (person ? [{ ...person, name: names[seat] }] : []));
  const gone = seats.gone.filter(({ unsigned }) => unsigned.length);
  const all = [
    ...people,
    ...gone.map((person) => ({ ...person, name: "Someone who left before the start" })),
  ];
  const [deal, sealed = false] = dealOf(log, names, people, evidence);
  return {
    moves: all.map((person) => movesOf(person, evidence.keys)).join(" ") || "No person played.",
    deal,
    server: serversWord(log),
    signed: !all.some(({ unsigned, substitutedAt }) => unsigned.length || substitutedAt),
    sealed,
  };
}

/** @type {(records: Proof.Record[], shown: Proof.Shown[], now: number) => string | undefined} */
function futureTime(records, shown, now) {
  const ahead = records.filter(({ time }) => time > now + CLOCKS_DIFFER_BY);
  if (ahead.length) {
    const forfeit = ahead.find((record) => ["timeout", "forfeit"].includes(actOf(record)));
    return (
      `Version ${ahead[0].version} has a time in the future, ${moment(ahead[0].time)} UTC. ` +
      (forfeit ? `The ${actOf(forfeit)} at version ${forfeit.version} rests on such a time. ` : "") +
      "The server's times are false, or this machine's clock is slow."
    );
  }
  const early = shown.filter(
    ({ version, seen_at: seen }) => seen && records[version - 1]?.time > seen + CLOCKS_DIFFER_BY,
  );
  const last = early
    .sort((one, other) => one.version - other.version || Number(one.seen_at) - Number(other.seen_at))
    .at(-1);
  return (
    last &&
    `Version ${last.version} had a time in the future when a player saw it at ${moment(Number(last.seen_at))} UTC. ` +
      "The server's times are false, or that player's clock was slow."
  );
}

/** @type {(refusal: Proof.Refusal, records: Proof.Record[]) => string | null} */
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
  return (
    `The server signed that it refused ${what} from player ${seat + 1} at version ${version}, ` +
    `at ${moment(time)} UTC, with ${code}. That seat then ran out of time.`
  );
}

/**
 * A slow clock on this machine, or a second device, can cause some of these in an honest game.
 * @type {(log: Proof.Log, seats: Proof.Seats, evidence: Proof.Evidence, now: number) => string[]}
 */
export function warningsOn({ records }, seats, { keys, shown, refusals }, now) {
  /** @type {(key?: string) => boolean} */
  const isOwn = (key) => keys.includes(key);
  const robbed = seats.people
    .filter(Boolean)
    .filter((each) => each.replacedAt && each.keys.some(isOwn) && !isOwn(each.keys.at(-1)));
  const doubtful = shown.find((each) => doubt(each, records));
  const found = [
    futureTime(records, shown, now),
    ...robbed.map(
      ({ replacedAt }) =>
        `Your key was replaced at version ${replacedAt} by one that the evidence does not hold. ` +
        "Unless that was you on another device, the server has played in your name.",
    ),
    ...refusals.map((refusal) => refusedBeforeTimeout(refusal, records)),
    doubtful &&
      `A player was shown other events than version ${doubtful.version} holds. ` +
        "Only the rules can tell whether that merely hid a piece: run turnbook verify with this evidence.",
  ];
  return [...new Set(found.filter(Boolean))];
}
