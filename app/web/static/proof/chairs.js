// Who sits where, their keys and shares, and the result, as the public events give them.

import { unsaid } from "../ui/phrases.js";
import { H, same } from "./notation.js";
import { PUBLIC } from "./public.js";

export class Chairs {
  /** The version of the deal, or 0. */
  started = 0;
  /** @type {Proof.Message | null} */
  result = null;

  /** @param {Proof.Message} created */
  constructor(created) {
    this.sealed = Boolean(created.settings.sealed_deal);
    // From format 3 on, a person may bring no share.
    this.allShare = (created.table_version ?? 1) < 3;
    const own = { kind: "player", key: created.key, commitment: created.share_commitment };
    /**
     * In the order that the game was created with.
     * @type {Proof.Chair[]}
     */
    this.chairs = created.seats.map((/** @type {string} */ kind) =>
      kind === "player" ? own : { kind: kind.split(":")[0], bot: kind.split(":")[1] },
    );
    /** The same, in the order of play. */
    this.seats = this.chairs;
  }

  get full() {
    /** @type {(chair: Proof.Chair) => boolean} */
    const bare = ({ kind, commitment }) => kind === "player" && this.sealed && this.allShare && !commitment;
    return !this.chairs.some((chair) => chair.kind === "open" || bare(chair));
  }

  /** The chairs whose share is due now. */
  get owing() {
    if (!this.sealed || !this.full || this.started || this.result) return [];
    return this.chairs.flatMap(({ commitment, share }, at) => (commitment && share === undefined ? at : []));
  }

  /**
   * What is wrong with the event, if anything. The caller says what to call its `step`.
   * @type {(event: Proof.Message, version: number) => Proof.Unsaid | null}
   */
  follow(event, version) {
    const { type, chair, seat = chair, key, share } = event;
    if (PUBLIC.includes(type) && !this.seats[seat ?? 0])
      return unsaid("{step} names a seat that the table lacks.");
    if (type === "share_revealed") {
      if (!this.sealed || !this.full) return unsaid("{step} reveals a share before all are committed.");
      if (H("share", share) !== this.chairs[chair].commitment) {
        return unsaid("{step} reveals a share that does not match its commitment.");
      }
      this.chairs[chair].share = share;
    } else if (["player_joined", "player_left", "player_unseated"].includes(type)) {
      if (this.started) return unsaid("{step} changes a seat after the deal.");
      if (this.chairs.some((each) => "share" in each))
        return unsaid("{step} changes a seat and its commitment after a reveal.");
      const joins = type === "player_joined";
      if (this.chairs[chair].kind !== (joins ? "open" : "player"))
        return unsaid("{step} changes a seat that is another's.");
      const { entropy, share_commitment: commitment } = event;
      this.chairs[chair] = joins ? { kind: "player", key, entropy, commitment } : { kind: "open" };
    } else if (type === "game_started") return this.#start(event.seating, version);
    else if (["key_replaced", "seat_substituted"].includes(type)) this.seats[seat].key = key;
    else if (type === "game_ended") this.result = event;
    else if (type === "game_rewound") this.result = null;
    return null;
  }

  /** @type {(seating: number[], version: number) => Proof.Unsaid | null} */
  #start(seating, version) {
    if (this.started) return unsaid("{step} deals a second time.");
    if (this.sealed && (!this.full || this.owing.length)) return unsaid("{step} deals with a share missing.");
    if (!this.full || this.result) return unsaid("{step} deals at a table that is not ready.");
    const sorted = [...seating].sort((one, other) => one - other);
    if (!same(sorted, [...this.chairs.keys()]))
      return unsaid("{step} is not the deal that the seed gives: its seating differs.");
    [this.started, this.seats] = [version, seating.map((chair) => this.chairs[chair])];
    return null;
  }
}

/**
 * The table after this version, of records that have been checked.
 * @type {(records: Proof.Entry[], version?: number) => Chairs}
 */
export function chairsAt(records, version = records.length) {
  const table = new Chairs(records[0].events[0]);
  for (const record of records.slice(0, version)) {
    for (const event of record.events) table.follow(event, record.version);
  }
  return table;
}
