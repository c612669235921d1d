// A log and the evidence on it, as docs/log-format.md and docs/trust.md specify them.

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
    actor: { role: string; seat?: number; bot?: string; signed?: true };
    command: Message;
    events: Message[];
    salt: string;
    prev: string;
    hash: string;
    header?: Header;
    signature?: Signature;
    seal?: Seal;
  }

  /** Records whose first has its header. */
  type Records = { 0: Record & { header: Header }; at(last: -1): Record } & Record[];
  type File = { values: Untyped[]; flaws: Map<unknown, string> };
  type Log = { header: Header; records: Records; length: number; seal?: Seal };

  type Refusal = Api.Schemas["SignedRefusal"];
  /** The server's signed word on a version's hash. */
  type Signed = Api.Receipt | Refusal;
  type Shown = { version: number; hash: string; events?: Message[]; receipt?: Api.Receipt; seen_at?: number };

  interface Evidence {
    keys: string[];
    receipts: Api.Receipt[];
    refusals: Refusal[];
    shown: Shown[];
    reveals: { version: number; commitments?: string[] }[];
  }
  type Piece = Partial<Evidence> & { game: string };

  interface Person {
    keys: string[];
    signed: number;
    lastSigned: [version: number, key: string];
    unsigned: string[];
    lastRecord: number;
    shareSigned?: boolean;
    replacedAt?: number;
    substitutedAt?: number;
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

  /** What a seat's key and share follow from. */
  type Source = { secret: string; label: string };
}
