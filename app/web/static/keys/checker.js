// Check, then sign: nothing is signed or revealed except on a reply that has passed through here.
// It follows "What a client checks" in docs/log-format.md, and needs neither a page nor a network.

import { H, same } from "../proof/notation.js";
import { checkReceipt, Diverged, Outline, Untrue } from "../proof/outline.js";
import { creationText, joinText, moveText } from "../proof/public.js";
import { unsaid } from "../ui/phrases.js";
import { drawn, freshSeat, labelled, pairOf } from "./seat.js";

/** @type {(earlier: Proof.Entry) => (later: Proof.Entry) => boolean} */
const takesOver = (earlier) => (later) =>
  later.command.type === "join" && later.actor.seat === earlier.actor.seat;

/**
 * A reply that fails its check is still drawn, under an alarm. One without these fields cannot be.
 * @type {(id: string, game: Api.Game) => void}
 */
function mustShow(id, game) {
  if (game?.id !== id) throw new Untrue(unsaid("The server answered about another game."));
  if (!Array.isArray(game.seats) || !Array.isArray(game.awaiting_shares) || !game.settings) {
    throw new Untrue(unsaid("The server's reply is not well-formed."));
  }
}

/** One player's checks of all their games. */
export class Checker {
  /** @type {Map<string, Outline>} */
  #outlines = new Map();
  /** @type {WeakMap<object, Proof.Finding>} */
  #findings = new WeakMap();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Proof.Device} device */
  constructor(device) {
    this.device = device;
  }

  /**
   * Gives the reply about a game, once it is checked. `ask` sends the request with that `links`, and `read`
   * reads the game as it is now. Without `ask`, that is the request.
   * @type {(id: string, read: Proof.Ask, ask?: Proof.Ask) => Promise<Api.Game>}
   */
  async fetch(id, read, ask) {
    // Read first: another request may bring later versions while this one is under way.
    const [links, { claims }] = [this.#outlines.get(id)?.records.length ?? 0, this.device.kept(id)];
    const game = await (ask ?? read)(links);
    mustShow(id, game);
    const finding = await this.#inTurn(() => this.#check(game, claims, !ask));
    const behind = !ask && game.version < links;
    if (!links || !(finding.diverged || behind)) return game;
    // The history is another than this tab knew, as after a restore. It is checked again from its start.
    this.#outlines.delete(id);
    const again = await read(0);
    mustShow(id, again);
    await this.#inTurn(() => this.#check(again, claims, true));
    return again;
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @type {(game: Api.Game, claims: Proof.Place[], newest: boolean) => Promise<Proof.Finding>} */
  async #check(game, claims, newest) {
    /** @type {Proof.Finding} */
    const finding = { records: [], lost: [], unsigned: [] };
    const { id, version } = game;
    try {
      // Nobody sits at an import, so that word cannot excuse a player's game from the checks.
      if (game.imported && game.seat !== null)
        throw new Untrue(unsaid("The seat that is said to be yours is not."));
      if (game.table_version > 2 || this.#outlines.has(id) || this.device.kept(id).format === 3) {
        await checkReceipt(game);
        const outline = this.#outlines.get(id) ?? new Outline();
        // An outline that has failed is not kept.
        const kept = this.#outlines.delete(id);
        await outline.extend(game).catch((error) => {
          throw kept && error instanceof Untrue ? new Diverged(error.sentence) : error;
        });
        this.#outlines.set(id, outline);
        const { records, end } = outline;
        Object.assign(finding, { records: records.slice(0, version), end });
        finding.lost = claims.filter((claim) =>
          claim.version > version ? newest : records[claim.version - 1]?.hash !== claim.hash,
        );
        await this.#ownSeat(game, outline, finding);
      } else await this.#olderSeat(game, finding);
    } catch (error) {
      // A reply that lacks a field fails here as a TypeError.
      finding.fault =
        error instanceof Untrue ? error.sentence : unsaid("The server's reply is not well-formed.");
      finding.diverged = error instanceof Diverged;
    }
    this.#findings.set(game, finding);
    return finding;
  }

  /** @type {(game: Api.Game, outline: Outline, finding: Proof.Finding) => Promise<void>} */
  async #ownSeat(game, outline, finding) {
    const [{ seats }, kept] = [outline.compare(game), this.device.kept(game.id)];
    const seat = game.seat === null ? undefined : seats[game.seat];
    if (game.seat !== null && seat?.kind !== "player")
      throw new Untrue(unsaid("The seat that is said to be yours is not."));
    /** @type {Map<string, Proof.Pair>} */
    const own = new Map();
    const involved = seat || kept.keys.length || kept.drawn.length;
    for (const { actor, command, events } of involved ? finding.records : []) {
      if (!["create_game", "join", "replace_key"].includes(command.type)) continue;
      const { key, entropy = "", share_commitment: commitment } = { ...command, ...events[0] };
      for (const secret of this.device.secrets()) {
        const fresh = drawn(secret, entropy);
        for (const source of key ? [fresh, labelled(secret, entropy), labelled(secret, game.id)] : []) {
          const pair = await pairOf(source);
          if (pair && pair.key === key) own.set(key, pair);
        }
        // Our clients always sign for a seat, so the server has left that out, and could have changed the rest.
        if (
          !actor.signed &&
          command.type !== "replace_key" &&
          seat?.key === key &&
          key &&
          (await pairOf(fresh))?.key === key
        ) {
          throw new Untrue(unsaid("Your key has a seat in this game, but did not sign for it."));
        }
        // A server can copy an old game's entropy, whose share it knows. It cannot sign that for this game.
        const vouched =
          kept.drawn.includes(entropy) || (actor.signed && (await pairOf(fresh))?.key === key && key);
        if (vouched && commitment === seat?.commitment && H("share", fresh.share) === commitment) {
          finding.share = fresh.share;
        }
      }
    }
    finding.pair = own.get(seat?.key ?? "");
    const { people = [], gone = [] } = outline.seats ?? {};
    const everyone = [...people, ...gone].filter(Boolean);
    if (kept.keys.some((key) => !everyone.some(({ keys }) => keys.includes(key))) && !finding.lost.length) {
      throw new Untrue(unsaid("The chain does not hold the key that this browser sent for your seat."));
    }
    if (seat && !finding.pair && seats.some(({ key = "" }) => own.has(key))) {
      throw new Untrue(unsaid("The seat that is said to be yours is not the one with your key."));
    }
    const inMyName = everyone.flatMap(({ unsigned }) => unsigned).filter(({ key }) => own.has(key));
    for (const record of inMyName.map(({ version }) => finding.records[version - 1]).filter(Boolean)) {
      // Whoever has lost their seat is no longer shown their moves.
      if (record.actor.signed && finding.records.slice(record.version).some(takesOver(record))) continue;
      if (record.actor.signed)
        throw new Untrue(
          unsaid("Step {n} claims your signature, and does not show it.", { n: record.version }),
        );
      if (!own.has(record.command.key)) finding.unsigned.push(record);
    }
    if (finding.pair || !own.size) return;
    const left = gone.findLast(({ keys }) => keys.some((key) => own.has(key)));
    const replaced = people.find((person) => person?.keys.some((key) => own.has(key)));
    finding.unseated =
      finding.records[(replaced ? (replaced.substitutedAt ?? 0) : (left?.unseatedAt ?? 0)) - 1];
  }

  /**
   * A game of format 1 or 2 has no public parts, so the server's word is all there is.
   * @type {(game: Api.Game, finding: Proof.Finding) => Promise<void>}
   */
  async #olderSeat({ id, seat, seats }, finding) {
    if (seat === null) return;
    const [{ key, commitment, key_entropy: told }, kept] = [seats[seat], this.device.kept(id)];
    for (const secret of this.device.secrets()) {
      const own = [labelled(secret, id), ...kept.drawn.map((entropy) => drawn(secret, entropy))];
      for (const source of [...own, ...(told ? [drawn(secret, told), labelled(secret, told)] : [])]) {
        const pair = await pairOf(source);
        // A server could name the label of an old game, whose share it knows. A key that we sent outranks it.
        if (!own.includes(source) && pair && kept.keys.length && !kept.keys.includes(pair.key)) continue;
        if (pair?.key === key) finding.pair = pair;
        if (H("share", source.share) === commitment) finding.share = source.share;
      }
    }
  }

  /**
   * What the check of a reply found. A game from anywhere else, such as a list, counts as a fault.
   * @type {(game: Api.Game) => Proof.Finding}
   */
  findingOn(game) {
    const { settled, confirmed } = this.device.kept(game.id);
    /** @type {(places: Proof.Place[]) => (place: Proof.Place) => boolean} */
    const notIn = (places) => (place) => !places.some(({ hash }) => hash === place.hash);
    const found = this.#findings.get(game) ?? {
      records: [],
      lost: [],
      unsigned: [],
      fault: unsaid("It was not checked."),
    };
    return {
      ...found,
      lost: found.lost.filter(notIn(settled)),
      unsigned: found.unsigned.filter(notIn([...settled, ...confirmed])),
      unseated: found.unseated && notIn(settled)(found.unseated) ? found.unseated : undefined,
    };
  }

  /** @type {(game: Api.Game) => Proof.Finding} */
  #sound(game) {
    const finding = this.findingOn(game);
    if (finding.fault)
      throw new Untrue(
        unsaid("Nothing was sent, as this game fails its check. {fault}", { fault: finding.fault }),
      );
    if (finding.lost.length)
      throw new Untrue(unsaid("Nothing was sent, as this game's history has changed."));
    return finding;
  }

  /**
   * The signature for these commands at the game's version, if this device holds the seat's key.
   * @type {(game: Api.Game, commands: Api.Command[]) => Promise<string | undefined>}
   */
  async sign(game, commands) {
    return this.#sound(game).pair?.sign(moveText(game.id, game.seat, game.version, game.hash, commands));
  }

  /**
   * This seat's share, if the chain shows that it is due and that nothing is amiss.
   * @type {(game: Api.Game) => string | undefined}
   */
  dueShare(game) {
    const { fault, lost, unsigned, share } = this.findingOn(game);
    const due = game.seat !== null && game.awaiting_shares.includes(game.seat);
    return due && !fault && !lost.length && !unsigned.length ? share : undefined;
  }

  /**
   * The fields to join with.
   * @type {(game: Api.Game) => Promise<Proof.Brought>}
   */
  async joining(game) {
    this.#sound(game);
    const { entropy, commitment, pair } = await freshSeat(this.device.secrets()[0]);
    const fields = { entropy, commitment, key: pair?.key };
    this.device.drew(game.id, entropy);
    if (!pair || game.table_version < 3) return fields;
    const signature = await pair.sign(joinText(game.id, game.version, game.hash, fields));
    return { ...fields, expected_version: game.version, signature };
  }

  /**
   * The body that gives the seat a new key. It is signed only for a seat that had none, by that key itself.
   * @type {(game: Api.Game) => Promise<{ command: Api.Command, signature?: string }>}
   */
  async newKey(game) {
    this.#sound(game);
    const [secret] = this.device.secrets();
    if (game.table_version < 3) {
      return { command: { type: "replace_key", key: (await pairOf(labelled(secret, game.id)))?.key } };
    }
    const { entropy, pair } = await freshSeat(secret);
    const command = { type: "replace_key", key: pair?.key, entropy };
    if (game.seats[game.seat ?? 0].key) return { command };
    return {
      command,
      signature: await pair?.sign(moveText(game.id, game.seat, game.version, game.hash, [command])),
    };
  }

  /**
   * Creates a game on these terms, or throws. `send` posts the request with these fields and `links=0`.
   * @type {(asked: Proof.Asked, send: (fields: Proof.Brought) => Promise<Api.Game>) => Promise<Api.Game>}
   */
  async create(asked, send) {
    const { entropy, commitment, pair: drawnPair } = await freshSeat(this.device.secrets()[0]);
    const seated = asked.seats.includes("player");
    const pair = seated ? drawnPair : undefined;
    const sealing = seated && asked.settings.sealed_deal ? commitment : undefined;
    const terms = { ...asked, entropy, key: pair?.key, share_commitment: sealing };
    const id = asked.id ?? (pair && H("game", pair.key).slice(0, 16));
    const signature = id && (await pair?.sign(creationText(id, asked.ruleset, terms)));
    const game = await send({ entropy, key: pair?.key, commitment: sealing, signature });
    if (game.id !== (id ?? game.id)) throw new Untrue(unsaid("The server answered about another game."));
    this.device.drew(game.id, entropy);
    const { fault, records } = await this.#inTurn(() => this.#check(game, [], false));
    if (fault) throw new Untrue(fault);
    const [first] = records;
    const made = first && creationText(game.id, first.header?.ruleset ?? "", first.events[0]);
    const { seed, deal } = first?.command.setup ?? {};
    // A game's only pile need not be named.
    const dealt = Array.isArray(asked.setup?.deal) ? Object.values(deal ?? {})[0] : deal;
    const agreed =
      same(made, creationText(game.id, asked.ruleset, terms)) &&
      Boolean(first.signature) === Boolean(signature) &&
      (!asked.setup || same({ seed, deal: dealt }, asked.setup));
    if (agreed) return game;
    this.#findings.delete(game);
    throw new Untrue(unsaid("The server made another game than you asked for."));
  }
}
