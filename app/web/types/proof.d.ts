// A log and the evidence on it, as docs/log-format.md specifies them.

declare namespace Proof {
  /** Only `type` is checked when a record is read. The other fields are whatever the file holds. */
  type Message = { type: string; [field: string]: Untyped };
  type Header = { format: number; game: string; ruleset: string; rules_version: number; signed: boolean };
  type Signature = { value: string; version: number; unplayed?: object[] };

  interface Seal {
    seed: string;
    names?: (string | null)[];
    public_key?: string;
    signature?: string;
    handovers?: { public_key: string; successor: string; signature: string }[];
  }

  interface Record {
    version: number;
    time: number;
    actor: { role: string; seat?: number; bot?: string; signed?: true; via?: "mail" | "token" };
    command: Message;
    events: Message[];
    salt: string;
    prev: string;
    hash: string;
    header?: Header;
    signature?: Signature;
    seal?: Seal;
  }

  type Public = Pick<Record, "version" | "time" | "actor" | "prev" | "header" | "events" | "signature"> & {
    command?: Message;
    command_hash?: string;
    record_hash: string;
  };
  type Link = { public: Public; opening?: Pick<Record, "command" | "signature" | "salt"> };
  /** A record, or what a link shows of one. `unopened` marks a move that it does not show. */
  type Entry = Omit<Record, "salt"> & { unopened?: boolean };
  type Chair = {
    kind: string;
    bot?: string;
    key?: string;
    entropy?: string;
    commitment?: string;
    share?: string;
  };

  /** Records whose first has its header. */
  type Records = { 0: Record & { header: Header }; at(last: -1): Record } & Record[];
  type Unsaid = import("../static/ui/phrases.js").Unsaid;
  type File = { values: Untyped[]; flaws: Map<unknown, string> };
  type Log = { header: Header; records: Records; length: number; seal?: Seal };

  type Refusal = Api.Schemas["SignedRefusal"];
  /** The server's signed word on a version's hash. */
  type Signed = Api.Receipt | Refusal;
  type Shown = { version: number; hash: string; events?: Message[]; receipt?: Api.Receipt; seen_at?: number };

  type Place = { version: number; hash: string };

  interface Terms {
    ruleset?: string;
    format?: number;
    seats?: number;
    sealed_deal?: boolean;
    signed_moves?: boolean;
    fixed?: string[];
  }

  interface Evidence {
    keys: string[];
    receipts: Api.Receipt[];
    refusals: Refusal[];
    shown: Shown[];
    reveals: { version: number; commitments: string[] }[];
    confirmed: Place[];
    terms: Terms[];
    pairings: { league: string; players: number[] }[];
  }
  type Piece = Partial<Evidence> & { game: string };

  interface Person {
    keys: string[];
    signed: number;
    lastSigned: [version: number, key: string];
    /** With the key that the seat had. */
    unsigned: { version: number; type: string; key: string }[];
    lastRecord: number;
    shareSigned?: boolean;
    replacedAt?: number;
    substitutedAt?: number;
    unseatedAt?: number;
    /** Whether a bot may be playing the seat. Absent if none ever did. */
    standIn?: boolean;
  }
  type Named = Person & { name: string };
  type Seats = { people: (Person | null)[]; gone: Person[]; fault: Api.Verdict | null };

  type Options = { pinned?: string | null; now?: number; fresh?: boolean };
  type Given = { name: string; bytes: Uint8Array<ArrayBuffer> };

  interface Outcome {
    name?: string;
    verification?: Api.Verification;
    receipts?: Api.Verdict;
    unreadable?: string;
    mismatch?: boolean;
  }

  /** A seat's private key, and its share. */
  type Source = { seed: string; share: string };
  type Pair = { key: string; sign(text: object): Promise<string> };
  type Ask = (links: number) => Promise<Api.Game>;
  type Wish = { seats: string[]; options?: { [name: string]: Untyped } };
  type Brought = {
    entropy: string;
    key?: string;
    commitment?: string;
    signature?: string;
    expected_version?: number;
  };

  /** What a creator expects of `game_created`, and of the set-up. */
  interface Asked {
    id?: string;
    ruleset: string;
    seats: string[];
    settings: { [name: string]: Untyped };
    fixed: string[];
    components_hash?: string;
    parent?: object;
    setup?: { seed?: unknown; deal?: unknown };
  }

  /** What a device remembers of a game. */
  interface Kept {
    format?: number;
    /** The hashes that it was given. */
    claims: Place[];
    keys: string[];
    /** The entropy that it drew for its seat. */
    drawn: string[];
    /** Unsigned records that the player says are theirs. */
    confirmed: Place[];
    /** Records and lost hashes that the player has been told of. */
    settled: Place[];
  }

  interface Device {
    /** The one for new seats comes first. */
    secrets(): string[];
    kept(game: string): Kept;
    drew(game: string, entropy: string): void;
  }

  interface Finding {
    /** Why nothing may be signed on this reply. */
    fault?: Unsaid | string;
    diverged?: boolean;
    records: Entry[];
    end?: Public;
    /** Hashes that the device was given, and that the chain lacks. */
    lost: Place[];
    /** Records in the player's name that no key of theirs signed. */
    unsigned: Entry[];
    /** The record that took the player's seat away. */
    unseated?: Entry;
    pair?: Pair;
    share?: string;
  }
}
