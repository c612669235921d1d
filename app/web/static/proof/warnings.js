// What is unusual in a sound log. A warning proves nothing, as an honest game can earn one.

import { phrase, plural } from "../ui/phrases.js";
import { joined } from "./evidence.js";
import { atVersion, commandName } from "./names.js";
import { moment } from "./outcomes.js";
import { doubt } from "./signatures.js";
import { actOf, some, unseatedAt } from "./trust.js";

const CLOCKS_DIFFER_BY = 120_000;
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
    const rests =
      forfeit &&
      (actOf(forfeit) === "timeout"
        ? phrase("The timeout at version {n} rests on such a time.", { n: forfeit.version })
        : phrase("The forfeit at version {n} rests on such a time.", { n: forfeit.version }));
    return [
      phrase("Version {n} has a time in the future, {time} UTC.", {
        n: ahead[0].version,
        time: moment(ahead[0].time),
      }),
      rests,
      phrase("The server's times are false, or this machine's clock is slow."),
    ]
      .filter(Boolean)
      .join(" ");
  }
  const early = shown.filter(
    ({ version, seen_at: seen }) => seen && records[version - 1]?.time > seen + CLOCKS_DIFFER_BY,
  );
  const last = early
    .sort((one, other) => one.version - other.version || Number(one.seen_at) - Number(other.seen_at))
    .at(-1);
  return (
    last &&
    phrase(
      "Version {n} had a time in the future when a player saw it at {time} UTC. The server's times are false, or that player's clock was slow.",
      { n: last.version, time: moment(Number(last.seen_at)) },
    )
  );
}

/** @type {(refusal: Proof.Refusal, records: Proof.Record[]) => string | null} */
function refusedBeforeTimeout({ version, seat, time, code, commands }, records) {
  if (!records[version]?.events.some((event) => event.type === "turn_timed_out" && event.seat === seat))
    return null;
  let what;
  try {
    const list = JSON.parse(commands);
    if (list.length === 1 && BEYOND_THE_RULES.get(code)?.includes(list[0].type)) return null;
    what = list.length === 1 ? commandName(list[0].type) : plural("{n} command", "{n} commands", list.length);
  } catch {
    what = phrase("a command");
  }
  const told = phrase(
    "The server signed that it refused {what} from player {n_player} at version {n}, at {time} UTC, with {code}.",
    { what, n_player: seat + 1, n: version, time: moment(time), code },
  );
  return [told, phrase("That seat then ran out of time.")].join(" ");
}

/** @type {(commands: string, via?: string) => string} */
function notSigned(commands, via) {
  if (!via)
    return phrase(
      "No device of yours signed the {commands} in your seat. Unless you sent that some other way, the server has played in your name.",
      { commands },
    );
  const claim =
    via === "mail"
      ? phrase("The server says that the {commands} came from you by mail.", { commands })
      : phrase("The server says that the {commands} came from you with one of your tokens.", { commands });
  return [claim, phrase("If so, all is well: confirm that on the game's page or in turnbook play.")].join(
    " ",
  );
}

/** @type {(records: Proof.Record[], seats: Proof.Seats, pieces: Proof.Piece[]) => Generator<string>} */
function* inYourName(records, seats, pieces) {
  const { keys, confirmed } = joined(pieces);
  for (const person of [...seats.people, ...seats.gone].filter(Boolean)) {
    /** @type {Map<string | undefined, string[]>} */
    const named = new Map();
    for (const { version, type, key } of person.unsigned) {
      const { hash, command, actor } = records[version - 1];
      if (!keys.includes(key) || confirmed.some((each) => each.version === version && each.hash === hash))
        continue;
      if (type !== "replace_key")
        named.set(actor.via, [...(named.get(actor.via) ?? []), atVersion(commandName(type), version)]);
      else if (!keys.includes(command.key)) {
        yield phrase(
          "Your key was replaced at version {n} by one that the evidence does not hold. Unless that was you on another device, the server has played in your name.",
          { n: version },
        );
      }
    }
    for (const [via, commands] of named) yield notSigned(some(commands), via);
  }
  for (const version of pieces.map((piece) => unseatedAt(seats, piece)).filter(Boolean)) {
    yield phrase(
      "Your key was unseated at version {n}, and no seat has it since. Nothing that follows is yours, whatever the names say.",
      { n: version },
    );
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
      phrase(
        "A player was shown other events than version {n} holds. Only the rules can tell whether that merely hid a piece: run turnbook verify with this evidence.",
        { n: doubtful.version },
      ),
  ];
  return [...new Set(found.filter(Boolean))];
}
