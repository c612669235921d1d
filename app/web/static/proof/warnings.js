// What is unusual in a sound log. A warning proves nothing, as an honest game can earn one.

import { joined } from "./evidence.js";
import { counted, moment } from "./outcomes.js";
import { doubt } from "./signatures.js";
import { actOf, some, unseatedAt } from "./trust.js";

const CLOCKS_DIFFER_BY = 120_000;
const WAYS = { mail: "by mail", token: "with one of your tokens" };
/**
 * By code, the commands that a server rightly refuses though the table's rules allow them.
 * @type {Map<string, string[]>}
 */
const BEYOND_THE_RULES = new Map([
  ["league_game", ["leave", "call_off", "cancel"]],
  ["bad_key", ["replace_key"]],
]);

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
  if (BEYOND_THE_RULES.get(code)?.includes(what)) return null;
  return (
    `The server signed that it refused ${what} from player ${seat + 1} at version ${version}, ` +
    `at ${moment(time)} UTC, with ${code}. That seat then ran out of time.`
  );
}

/** @type {(records: Proof.Record[], seats: Proof.Seats, pieces: Proof.Piece[]) => Generator<string>} */
function* inYourName(records, seats, pieces) {
  const { keys, confirmed } = joined(pieces);
  for (const person of [...seats.people, ...seats.gone].filter(Boolean)) {
    /** @type {Map<keyof typeof WAYS | undefined, string[]>} */
    const named = new Map();
    for (const { version, type, key } of person.unsigned) {
      const { hash, command, actor } = records[version - 1];
      if (!keys.includes(key) || confirmed.some((each) => each.version === version && each.hash === hash))
        continue;
      if (type !== "replace_key")
        named.set(actor.via, [...(named.get(actor.via) ?? []), `${type} at version ${version}`]);
      else if (!keys.includes(command.key)) {
        yield `Your key was replaced at version ${version} by one that the evidence does not hold. ` +
          "Unless that was you on another device, the server has played in your name.";
      }
    }
    for (const [via, commands] of named) {
      yield via
        ? `The server says that the ${some(commands)} came from you ${WAYS[via]}. ` +
          "If so, all is well: confirm that on the game's page or in turnbook play."
        : `No device of yours signed the ${some(commands)} in your seat. ` +
          "Unless you sent that some other way, the server has played in your name.";
    }
  }
  for (const version of pieces.map((piece) => unseatedAt(seats, piece)).filter(Boolean)) {
    yield `Your key was unseated at version ${version}, and no seat has it since. ` +
      "Nothing that follows is yours, whatever the names say.";
  }
}

/** @type {(log: Proof.Log, seats: Proof.Seats, pieces: Proof.Piece[], now: number) => string[]} */
export function warningsOn({ records }, seats, pieces, now) {
  const { shown, refusals } = joined(pieces);
  const doubtful = shown.find((each) => doubt(each, records));
  const found = [
    futureTime(records, shown, now),
    ...inYourName(records, seats, pieces),
    ...refusals.map((refusal) => refusedBeforeTimeout(refusal, records)),
    doubtful &&
      `A player was shown other events than version ${doubtful.version} holds. ` +
        "Only the rules can tell whether that merely hid a piece: run turnbook verify with this evidence.",
  ];
  return [...new Set(found.filter(Boolean))];
}
