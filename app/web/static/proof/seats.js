// Who holds each seat's key as a log goes on, and whether its commands are signed by that key.

import { isSigned, same } from "./notation.js";
import { failed } from "./outcomes.js";
import { PUBLIC } from "./signatures.js";

const BARRIERS = ["taken_back", "game_rewound", "player_joined", "player_left", "player_unseated"];

/** @type {(key?: string) => Proof.Person} */
const newPerson = (key) => ({
  keys: [key ?? ""],
  signed: 0,
  lastSigned: [0, ""],
  unsigned: [],
  lastRecord: 0,
});

// Whom to trust hangs on these events, so even without the rules each must be what its seat asked for.
const OWN_ACTS = new Map([
  ["key_replaced", "replace_key"],
  ["share_revealed", "reveal_share"],
  ["player_resigned", "resign"],
]);

/** @type {(record: Proof.Record, event: Proof.Message) => boolean} */
function isOwnAct({ actor, command }, { type, chair, seat = chair, key, share }) {
  if (!OWN_ACTS.has(type)) return true;
  const asked = command.type === OWN_ACTS.get(type) && command.key === key && command.share === share;
  return asked && actor.role === "player" && actor.seat === seat;
}

class Seats {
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
  barrier = 0;
  lastMove = 0;

  /** @param {Proof.Records} records */
  constructor(records) {
    this.records = records;
    this.game = records[0].header.game;
    /** @type {Partial<Proof.Message>} */
    this.created = records[0].events[0] ?? {};
    this.lenient = records[0].header.format > 2;
  }

  async walk() {
    for (const [place, record] of this.records.entries()) {
      if (record.version !== place + 1) return null;
      const { signature } = record;
      const begins = signature && !same(signature, this.records[place - 1]?.signature);
      const fault = (begins && (await this.#checkList(place, signature))) || this.#count(record);
      if (fault) return failed(record.version, `Version ${record.version} ${fault}.`);
      for (const event of record.events) this.#follow(record, event);
    }
    return null;
  }

  /** @type {(place: number, signature: Proof.Signature) => Promise<string | null>} */
  async #checkList(place, signature) {
    const { version, actor, command } = this.records[place];
    const [person, revealing] = [this.people[actor.seat ?? -1], command.type === "reveal_share"];
    if (actor.role !== "player" || command.type === "join") {
      return "has a signature, which only a seated player can give";
    }
    if (!person?.keys.at(-1)) return "has a signature, but its seat has no key";
    const atOnce = revealing || this.created.simultaneous;
    const position = this.lenient ? this.lastMove : version - 1;
    const earliest = Math.max(1, this.barrier, person.lastRecord, atOnce ? 0 : position);
    if (signature.version < earliest || signature.version >= version) {
      return `was replayed: its command was signed for version ${signature.version}`;
    }
    let end = place + 1;
    while (same(this.records[end]?.signature, signature)) end++;
    const list = this.records.slice(place, end);
    const move = {
      purpose: "turnbook move",
      game: this.game,
      seat: actor.seat,
      version: signature.version,
      hash: this.records[signature.version - 1].hash,
      commands: [...list.map((record) => record.command), ...(signature.unplayed ?? [])],
    };
    const alike = list.every((record) => same(record.actor, actor));
    if (alike && (await isSigned(move, person.keys.at(-1), signature.value))) return null;
    const cause = revealing
      ? "a commitment, or something else before it, was changed after this reveal"
      : "the command was forged or replayed from another game, seat or version, or the log before it was rewritten";
    return `does not match its player's signature: ${cause}`;
  }

  /** @type {(record: Proof.Record) => string | null} */
  #count(record) {
    const { version, actor, signature } = record;
    const { type } = record.command;
    const foreign = record.events.find((event) => !isOwnAct(record, event));
    if (foreign) return `has a ${foreign.type} that its player's command does not give`;
    if (Boolean(actor.signed) !== Boolean(signature))
      return "must have both a signature and `signed`, or neither";
    const person = this.people[actor.seat ?? -1];
    if (!person) return null;
    person.lastRecord = version;
    if (actor.signed)
      [person.signed, person.lastSigned] = [person.signed + 1, [version, person.keys.at(-1) ?? ""]];
    else if (actor.role === "player" && type !== "join") {
      if (this.created.settings?.signed_moves && type !== "replace_key") {
        return `holds an unsigned ${type}, in a game of signed moves`;
      }
      person.unsigned.push(`${type} at version ${version}`);
    }
    return null;
  }

  /** @type {(record: Proof.Record, event: Proof.Message) => void} */
  #follow({ version, actor }, { type, seats, seating, chair, seat = chair, key, consent }) {
    const person = this.people[seat];
    const free = type === "taken_back" && consent === "none" && this.created.simultaneous && this.lenient;
    if (BARRIERS.includes(type) && !free) this.barrier = version;
    if (!PUBLIC.includes(type)) this.lastMove = version;
    if (type === "game_created" && version === 1 && Array.isArray(seats)) {
      this.people = seats.map((kind) => (kind === "player" ? newPerson(key) : null));
    } else if (type === "game_started" && Array.isArray(seating)) {
      this.people = seating.map((each) => this.people[each] ?? null);
    } else if (type === "player_joined" && person === null) this.people[seat] = newPerson(key);
    if (!person?.keys) return;
    if (type === "player_left" || type === "player_unseated") {
      this.gone.push(person);
      this.people[seat] = null;
    } else if (type === "share_revealed") {
      person.shareSigned = Boolean(actor.signed) && !person.replacedAt;
    } else if (type === "key_replaced") {
      person.keys.push(key);
      if (!actor.signed) person.replacedAt ??= version;
    } else if (type === "seat_substituted") {
      person.keys.push(key ?? "");
      person.substitutedAt ??= version;
    }
  }
}

/** @type {(records: Proof.Records) => Promise<Proof.Seats>} */
export async function readSeats(records) {
  const seats = new Seats(records);
  seats.fault = await seats.walk();
  return seats;
}
