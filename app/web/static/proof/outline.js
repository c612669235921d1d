// A running game as its public parts give it, and whether what the server says beside them agrees.

import { say, unsaid } from "../ui/phrases.js";
import { isLink } from "./chain.js";
import { Chairs, chairsAt } from "./chairs.js";
import { forgery } from "./evidence.js";
import { hasEd25519, isSigned, same } from "./notation.js";
import { digestOf, isMove } from "./public.js";
import { Seats } from "./seats.js";

/** The server said something that cannot be so. The message says what. */
export class Untrue extends Error {
  code = "untrue";

  /** @param {Proof.Unsaid | string} sentence If unsaid, it can be stored. */
  constructor(sentence) {
    super(say(sentence));
    this.sentence = sentence;
  }
}
/** A reply does not build on the chain that was checked so far. */
export class Diverged extends Untrue {}

/** @type {Record<string, Proof.Unsaid>} */
const NOT_AS_CHAINED = {
  rules: unsaid("What the server shows of this game's rules is not what its chain holds."),
  settings: unsaid("What the server shows of this game's settings is not what its chain holds."),
  rating: unsaid("What the server shows of this game's rating is not what its chain holds."),
  "set-up": unsaid("What the server shows of this game's set-up is not what its chain holds."),
  seats: unsaid("What the server shows of this game's seats is not what its chain holds."),
  shares: unsaid("What the server shows of this game's shares is not what its chain holds."),
  result: unsaid("What the server shows of this game's result is not what its chain holds."),
};

const DEFAULTS = {
  visibility: "unlisted",
  random_seating: false,
  rated: true,
  hints: false,
  clock: null,
  signed_moves: false,
  sealed_deal: false,
  variant: null,
};

/**
 * As a record spells them: without the options that have their default.
 * @type {(settings: object) => Record<string, Untyped>}
 */
export const lean = (settings) =>
  Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => !same(value, Reflect.get(DEFAULTS, name))),
  );

/** @type {(link: Proof.Link, hash: string) => Proof.Entry} */
function entryOf({ public: part, opening }, hash) {
  const { command = opening?.command, signature = opening?.signature, version, events } = part;
  if (opening && digestOf(opening) !== part.command_hash) {
    throw new Untrue(unsaid("The command of step {n} is not the one in the chain.", { n: version }));
  }
  if (version > 1 && command && isMove(command) === Boolean(part.command)) {
    throw new Untrue(unsaid("Step {n} hides a command that is public, or shows a move.", { n: version }));
  }
  if (command) return { ...part, hash, command, signature };
  const [entropy, key] = [events[0]?.entropy, events[0]?.key];
  const creating = { type: "create_game", entropy, key: key ?? "" };
  return { ...part, hash, command: version === 1 ? creating : { type: "move" }, unopened: version > 1 };
}

/**
 * A false receipt stays among the evidence, so reading the chain again does not mend it.
 * @type {(game: Api.Game) => Promise<void>}
 */
export async function checkReceipt({ id, version, hash, receipt }) {
  if (!receipt) return;
  if (!same([receipt.game, receipt.version, receipt.hash], [id, version, hash])) {
    throw new Untrue(unsaid("The receipt is for another game or step."));
  }
  if ((await hasEd25519()) && (await forgery(receipt)))
    throw new Untrue(unsaid("The receipt is not genuine."));
}

export class Outline {
  /** @type {Proof.Entry[]} */
  records = [];
  /**
   * The public part of the last record that ended the game.
   * @type {Proof.Public | undefined}
   */
  end;
  /** @type {Chairs | undefined} */
  #table;
  /** @type {Seats | undefined} */
  seats;

  /**
   * Takes in a reply's links. After it has thrown, the outline is of no more use.
   * @type {(game: Api.Game) => Promise<void>}
   */
  async extend({ id, links = [], version, hash }) {
    if (!Array.isArray(links) || !links.every(isLink))
      throw new Untrue(unsaid("The chain is not well-formed."));
    for (const link of /** @type {Untyped[]} */ (links)) this.#add(link, id);
    if (this.records[version - 1]?.hash !== hash)
      throw new Diverged(unsaid("The game's hash is not that of its chain."));
    // A browser without Ed25519 signs nothing, and checks all but the signatures.
    this.seats ??= new Seats(this.records, (await hasEd25519()) ? isSigned : async () => true);
    const { cause } = await this.seats.readOn();
    if (cause) throw new Untrue(cause);
  }

  /** @type {(link: Proof.Link, id: string) => void} */
  #add(link, id) {
    const [{ version, prev, time, header, events }, hash] = [link.public, digestOf(link.public)];
    const before = this.records.at(-1);
    if (this.records[version - 1]?.hash === hash) return;
    if (version !== this.records.length + 1 || prev !== (before?.hash ?? "0".repeat(64))) {
      throw new Diverged(unsaid("Step {n} does not build on the one before.", { n: version }));
    }
    const opens = header?.game === id && header.format === 3 && events[0]?.table_version === 3;
    if (before ? header || time < before.time : !opens)
      throw new Untrue(unsaid("Step {n} is not of this game.", { n: version }));
    this.#table ??= new Chairs(events[0]);
    for (const event of events) {
      const fault = this.#table.follow(event, version);
      if (fault) throw new Untrue({ ...fault, values: { step: unsaid("Step {n}", { n: version }) } });
      if (event.type === "game_ended") this.end = link.public;
    }
    this.records.push(entryOf(link, hash));
  }

  /**
   * Throws unless the reply says what the chain does. Gives the table at the reply's version.
   * @type {(game: Api.Game) => Chairs}
   */
  compare(game) {
    const [{ header, events }, table] = [this.records[0], chairsAt(this.records, game.version)];
    const [[created], { result, started, seats }] = [events, table];
    const { rated, hints } = { ...DEFAULTS, ...created.settings };
    const mayCount = rated && !hints && !created.fixed.length && !game.imported;
    // Only the rules know whether its ending has cost the game its rating.
    /** @type {Record<string, [shown: unknown, logged: unknown]>} */
    const facts = {
      rules: [
        [game.ruleset, game.rules_version, game.table_version, game.simultaneous],
        [header?.ruleset, header?.rules_version, 3, Boolean(created.simultaneous)],
      ],
      settings: [lean(game.settings), lean(created.settings)],
      rating: [game.rated, mayCount && (game.rated || !result)],
      "set-up": [
        [game.fixed, game.parent, game.components_hash, game.commitment],
        [created.fixed, created.parent ?? null, created.components_hash ?? null, created.commitment],
      ],
      seats: [
        game.seats.map(({ seat, kind, key, commitment }) => [seat, kind, key, commitment]),
        seats.map(({ kind, key, commitment }, seat) => [seat, kind, key || null, commitment || null]),
      ],
      shares: [
        [game.awaiting_shares, game.seats.map(({ revealed }) => revealed)],
        [table.owing, seats.map((seat) => "share" in seat)],
      ],
      result: [
        [game.status, game.ending, game.result],
        result
          ? ["finished", result.ending, { scores: result.scores, winners: result.winners }]
          : [started ? "playing" : "waiting", null, null],
      ],
    };
    const other = Object.keys(facts).find((name) => !same(...facts[name]));
    if (other) throw new Untrue(NOT_AS_CHAINED[other]);
    return table;
  }
}
