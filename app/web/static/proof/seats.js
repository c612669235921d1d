// Who holds each seat's key as a log goes on, and whether its commands are signed by that key.
// It reads a finished log's records, and during play their public parts.

import { say, unsaid } from "../ui/phrases.js";
import { misfit } from "./messages.js";
import { isSigned, same } from "./notation.js";
import { failed } from "./outcomes.js";
import { creationText, isMove, joinText, moveText, PUBLIC } from "./public.js";

const BARRIERS = ["taken_back", "game_rewound", "player_joined", "player_left", "player_unseated"];
const SITTING_DOWN = ["create_game", "join"];

/** @type {(key?: string) => Proof.Person} */
const newPerson = (key) => ({
  keys: [key ?? ""],
  signed: 0,
  lastSigned: [0, ""],
  unsigned: [],
  lastRecord: 0,
});

/** @type {(version: number, cause: Proof.Unsaid) => Proof.Unsaid} */
const unmatched = (version, cause) =>
  unsaid("Version {n} does not match its player's signature: {cause}.", { n: version, cause });

export class Seats {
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
    this.header = /** @type {Proof.Header} */ (records[0].header);
    /** @type {Partial<Proof.Message>} */
    this.created = records[0].events[0] ?? {};
    this.lenient = this.header.format > 2;
  }

  /** Reads the records that have been added since it last did, up to the first fault. */
  async readOn() {
    for (; !this.fault && this.records[this.#read]?.version === this.#read + 1; this.#read++) {
      const record = this.records[this.#read];
      this.cause = (await this.#checkSignature(record)) ?? this.#count(record);
      if (this.cause) this.fault = failed(record.version, say(this.cause));
      else for (const event of record.events) this.#follow(record, event);
    }
    return this;
  }

  /** @type {(record: Proof.Entry) => Promise<Proof.Unsaid | null>} */
  async #checkSignature(record) {
    const { version, signature, command } = record;
    if (!signature || same(signature, this.records[version - 2]?.signature)) return null;
    let end = version;
    while (same(this.records[end]?.signature, signature)) end++;
    const list = this.records.slice(version - 1, end);
    const commands = /** @type {Proof.Message[]} */ ([
      ...list.map((each) => each.command),
      ...(signature.unplayed ?? []),
    ]);
    if (commands.length > 1 && !commands.every(isMove))
      return unsaid("Version {n} is of a signed list that holds more than moves.", { n: version });
    return this.lenient && SITTING_DOWN.includes(command.type)
      ? this.#checkSittingDown(record, signature)
      : this.#checkList(list, commands, signature);
  }

  /** @type {(record: Proof.Entry, signature: Proof.Signature) => Promise<Proof.Unsaid | null>} */
  async #checkSittingDown({ version, command }, { value, version: signedAt }) {
    const { game, ruleset } = this.header;
    if (command.type === "create_game") {
      const text = creationText(game, ruleset, this.created);
      const genuine = signedAt === 0 && (await this.isGenuine(text, this.created.key, value));
      return genuine ? null : unmatched(version, unsaid("these are not the terms that its creator signed"));
    }
    const used = [...this.people, ...this.gone].some((person) => person?.keys.includes(command.key));
    if (used || signedAt < 1 || signedAt >= version) {
      return unsaid("Version {n} was replayed: its command was signed for version {n_other}.", {
        n: version,
        n_other: signedAt,
      });
    }
    const text = joinText(game, signedAt, this.records[signedAt - 1].hash, command);
    return (await this.isGenuine(text, command.key, value))
      ? null
      : unmatched(
          version,
          unsaid("the join was forged or is from another game, or the log before it was rewritten"),
        );
  }

  /** @type {(list: Proof.Entry[], commands: object[], signature: Proof.Signature) => Promise<Proof.Unsaid | null>} */
  async #checkList(list, commands, signature) {
    const [{ version, actor, command }] = list;
    const [person, revealing] = [this.people[actor.seat ?? -1], command.type === "reveal_share"];
    if (actor.role !== "player" || command.type === "join") {
      return unsaid("Version {n} has a signature, which only a seated player can give.", { n: version });
    }
    // The first key of a seat that had none signs for itself.
    const key = person?.keys.at(-1) || (this.lenient && command.type === "replace_key" && command.key);
    if (!person || !key)
      return unsaid("Version {n} has a signature, but its seat has no key.", { n: version });
    const atOnce = revealing || this.created.simultaneous;
    const position = this.lenient ? this.#lastMove : version - 1;
    const earliest = Math.max(1, this.#barrier, person.lastRecord, atOnce ? 0 : position);
    if (signature.version < earliest || signature.version >= version) {
      return unsaid("Version {n} was replayed: its command was signed for version {n_other}.", {
        n: version,
        n_other: signature.version,
      });
    }
    const { hash } = this.records[signature.version - 1];
    const move = moveText(this.header.game, actor.seat, signature.version, hash, commands);
    const alike = list.every((record) => same(record.actor, actor));
    if (alike && (await this.isGenuine(move, key, signature.value))) return null;
    const cause = revealing
      ? unsaid("a commitment, or something else before it, was changed after this reveal")
      : unsaid(
          "the command was forged or replayed from another game, seat or version, or the log before it was rewritten",
        );
    return unmatched(version, cause);
  }

  /** @type {(record: Proof.Entry) => Proof.Unsaid | null} */
  #count(record) {
    const { version, actor, signature, unopened } = record;
    const { type } = record.command;
    if (!unopened && Boolean(actor.signed) !== Boolean(signature))
      return unsaid("Version {n} must have both a signature and `signed`, or neither.", { n: version });
    const fault = misfit(record, this.created) ?? this.#impostor(record);
    if (fault) return fault;
    // The public part of a move does not show its events.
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
        command: { context: "command", message: type },
      });
    } else person.unsigned.push({ version, type, key });
    return null;
  }

  /** @type {(record: Proof.Entry) => Proof.Unsaid | null} */
  #impostor({ version, actor: { role, seat = -1 }, command: { type } }) {
    if ((type === "create_game") !== (version === 1))
      return unsaid("Version {n} must create the game if, and only if, it is first.", { n: version });
    const person = this.people[seat];
    if (role === "player" && isMove({ type }) && !person)
      return unsaid("Version {n} has a player's move in no player's seat.", { n: version });
    if (role !== "bot") return null;
    return person === null || person?.standIn
      ? null
      : unsaid("Version {n} has a bot's move in a seat that no bot plays.", { n: version });
  }

  /** @type {(record: Proof.Entry, event: Proof.Message) => void} */
  #follow({ version, actor }, { type, seats, seating, chair, seat = chair, key, consent }) {
    const person = this.people[seat];
    const free = type === "taken_back" && consent === "none" && this.created.simultaneous && this.lenient;
    if (BARRIERS.includes(type) && !free) this.#barrier = version;
    if (!PUBLIC.includes(type) && type !== "setup_recorded") this.#lastMove = version;
    if (type === "game_created") {
      this.people = seats.map((/** @type {string} */ kind) => (kind === "player" ? newPerson(key) : null));
    } else if (type === "game_started") {
      this.people = seating.map((/** @type {number} */ each) => this.people[each] ?? null);
    } else if (type === "player_joined" && person === null) this.people[seat] = newPerson(key);
    else if (type === "game_rewound") {
      // A rewind can bring back a bot that once stood in.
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
}
