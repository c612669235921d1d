// The deal, and every later shuffle and roll, done again from the seed.

import { phrase, phraseIn, say } from "../ui/phrases.js";
import { Chairs } from "./chairs.js";
import { H, same } from "./notation.js";
import { failed, passed, skipped } from "./outcomes.js";

/** @type {(key: string) => Generator<number, never>} */
function* words(key) {
  for (let block = 0; ; block++)
    yield* (H(key, block).match(/.{8}/g) ?? []).map((word) => parseInt(word, 16));
}

/** @type {(stream: Generator<number, never>, bound: number) => number} */
function draw(stream, bound) {
  if (!(Number.isInteger(bound) && bound >= 1 && bound <= 2 ** 32)) throw new RangeError("bound");
  for (;;) {
    const word = stream.next().value;
    if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
  }
}

/**
 * JavaScript's own order of strings is that of UTF-16, which differs past U+FFFF.
 * @type {(one: Untyped, other: Untyped) => number}
 */
function compare(one, other) {
  if (typeof one === "number") return one - other;
  const [a, b] = [one, other].map((text) => Array.from(text, (letter) => letter.codePointAt(0)));
  const place = a.findIndex((point, at) => point !== b[at]);
  return place < 0 || place >= b.length ? a.length - b.length : a[place] - b[place];
}

/** @type {<T>(items: T[], key: string) => T[]} */
export function shuffle(items, key) {
  const [order, stream] = [[...items].sort(compare), words(key)];
  for (let last = order.length - 1; last > 0; last--) {
    const other = draw(stream, last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

class Deal {
  /** @type {Record<string, Untyped>} */
  setup = {};
  /** @type {string | null} */
  key = null;
  /**
   * By version: how often each pile and die has been used in the line of play that leads there.
   * @type {Record<string, number>[]}
   */
  counts = [{}];

  constructor(/** @type {string} */ seed, /** @type {Proof.Message} */ created) {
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
      return announced
        ? null
        : phrase("Version {n} has a set-up that the players were not told of.", { n: version });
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
      difference,
    });
  }

  /** @type {(event: Proof.Message, version: number) => string | null} */
  #chance(event, version) {
    const { type, number = 0, pile, name = pile } = event;
    const [counts, used, dealing] = [this.counts[version], `${type}:${name}`, version === this.table.started];
    const inTurn = number === (counts[used] ?? 0) || (dealing && type === "shuffled" && number === 0);
    this.counts[version] = { ...counts, [used]: number + 1 };
    const due = this.table.started && inTurn && same(event.order ?? event.values, this.#due(event, number));
    if (due) return null;
    const difference = phrase("'{name}' differs", { name });
    return dealing
      ? phrase("Version {n} is not the deal that the seed gives: {difference}.", { n: version, difference })
      : phrase("Version {n} is not the chance that the seed gives: {difference}.", {
          n: version,
          difference,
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
}

/** @type {(records: Proof.Records) => Api.Verdict} */
export function checkDeal(records) {
  const [seed, created] = [records.at(-1).seal?.seed, records[0].events[0]];
  if (seed === undefined)
    return skipped(phrase("Without the seed in the log's seal, the deal cannot be done again."));
  let deal;
  let version = 1;
  try {
    if (created.commitment !== H("commit", seed)) {
      return H("salt", seed, 1).startsWith(records[0].salt)
        ? failed(1, phrase("Version 1 commits to another seed than the one that the game used."))
        : failed(
            records.length,
            phrase("The seal of version {n} has a seed that version 1 did not commit to.", {
              n: records.length,
            }),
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
      phrase("Version {n} has an event without the fields that the format gives it.", { n: version }),
    );
  }
  if (!deal.table.started)
    return skipped(phrase("The seed matches its commitment, but the check did not come to a deal."));
  if (created.parent)
    return passed(
      phrase("The deal is the one that this fork says it took from game {game}.", {
        game: created.parent.game,
      }),
    );
  const chosen = created.fixed.findLast((/** @type {string} */ name) => name === "seed" || name === "deal");
  if (chosen === "seed")
    return passed(
      phrase("The game's creator fixed the seed, as every player could see. The deal matches it."),
    );
  return chosen
    ? passed(phrase("The game's creator fixed the deal, as every player could see. The deal matches it."))
    : passed(phrase("The seed matches the commitment in version 1, and dealing again gives the same order."));
}
