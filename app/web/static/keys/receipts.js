// This browser's evidence: the keys that it sent, and the receipts, refusals, hashes and events that it was
// given. docs/log-format.md specifies the download, which `turnbook verify --receipt` reads.
//
// It is written to local storage, which all tabs can read at once. When that fills, the bulk moves to the
// archive. What play needs stays: each game's keys, reveals and latest hash.

import { archive, archived, clearArchive } from "../browser/archive.js";
import { recall, remember, remembered, saveUnsaved } from "../browser/storage.js";
import { same } from "../proof/notation.js";
import { download } from "../ui/dom.js";
import { phrase, say, unsaid } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";

// In characters of JSON.
const MOST_BULK = 1_000_000;
const MEASURED_EVERY = 200_000;
/** @type {("receipts" | "refusals" | "shown")[]} */
const BULK = ["receipts", "refusals", "shown"];
/** @type {("confirmed" | "terms" | "pairings")[]} */
const NOTES = ["confirmed", "terms", "pairings"];
const NOTHING = { keys: [], refusals: [], shown: [], reveals: [], confirmed: [], terms: [], pairings: [] };
let [warned, written] = [false, 0];
/** @type {Promise<void> | null} */
let makingRoom = null;

/** @type {(game: string) => Api.Receipt[]} */
const receiptsOf = (game) => recall(`receipts.${game}`) ?? [];

/**
 * The part that is in local storage.
 * @type {(game: string) => Required<Proof.Piece>}
 */
export const evidenceOf = (game) => ({
  game,
  ...NOTHING,
  ...recall(`evidence.${game}`),
  receipts: receiptsOf(game),
});

/**
 * Release 1.1.0 kept English sentences.
 * @type {(game: string) => (Proof.Unsaid | string)[]}
 */
const keptTroubles = (game) => recall(`troubles.${game}`) ?? [];

/**
 * What went wrong during play, in sentences.
 * @type {(game: string) => string[]}
 */
export const troublesOf = (game) => [...new Set(keptTroubles(game).map(say))];

/** @type {(prefix: string) => string[]} */
const gamesIn = (prefix) => remembered(prefix).map((name) => name.slice(prefix.length));
const allGames = () => [...new Set([...gamesIn("receipts."), ...gamesIn("evidence.")])];

export const hasEvidence = () => allGames().length > 0;

/** @type {(items: unknown[]) => string[]} */
const textsOf = (items) => items.map((item) => JSON.stringify(item));

/**
 * All that this browser holds of a game.
 * @type {(game: string) => Promise<Proof.Piece>}
 */
export async function wholeEvidence(game) {
  // Read first, as what another tab moves meanwhile is then in the archive.
  const here = evidenceOf(game);
  const pieces = [...(recall(`evidence.${game}`)?.archived ? await archived(game) : []), here];
  /** @type {(name: keyof Proof.Evidence) => unknown[]} */
  const once = (name) =>
    [...new Set(textsOf(pieces.flatMap((piece) => /** @type {unknown[]} */ (piece[name]))))].map((text) =>
      JSON.parse(text),
    );
  return {
    game,
    keys: here.keys,
    reveals: here.reveals,
    // Evidence from before these lists is downloaded as it was.
    ...Object.fromEntries(NOTES.filter((name) => here[name].length).map((name) => [name, here[name]])),
    ...Object.fromEntries(BULK.map((name) => [name, once(name)])),
  };
}

/**
 * Of one game, or of all.
 * @type {(name: string, game?: string) => Promise<void>}
 */
export async function downloadEvidence(name, game) {
  const evidence = await (game ? wholeEvidence(game) : Promise.all(allGames().map(wholeEvidence)));
  download(name, `${JSON.stringify(evidence)}\n`);
}

export async function dropReceipts() {
  for (const name of ["receipts.", "evidence.", "troubles.", "checked", "drawn.", "settled.", "end."].flatMap(
    remembered,
  ))
    remember(name, null);
  await clearArchive();
}

/**
 * What of a game can move. A bare hash is all that is left of one that has moved.
 * @type {(game: string) => Proof.Piece[]}
 */
function bulkOf(game) {
  const { receipts, refusals, shown } = evidenceOf(game);
  const any = receipts.length || refusals.length || shown.some(({ seen_at }) => seen_at);
  return any ? [{ game, receipts, refusals, shown }] : [];
}

/**
 * Takes a piece that the archive holds out of local storage. More may have come since it was read.
 * @type {(piece: Proof.Piece) => void}
 */
function clearAway(piece) {
  const { game } = piece;
  const here = evidenceOf(game);
  /** @type {(name: keyof Proof.Evidence) => unknown[]} */
  function rest(name) {
    const moved = new Set(textsOf(piece[name] ?? []));
    /** @type {unknown[]} */
    const items = here[name];
    return items.filter((item) => !moved.has(JSON.stringify(item)));
  }
  const [receipts, refusals, shown] = BULK.map(rest);
  const last = latestKept(game);
  const latest = [...here.receipts, ...here.shown].find(({ version }) => version === last);
  if (latest) shown.unshift({ version: last, hash: latest.hash });
  // The receipts first, as in full storage that frees the room for the rest.
  remember(`receipts.${game}`, receipts.length ? receipts : null);
  remember(`evidence.${game}`, { ...recall(`evidence.${game}`), refusals, shown, archived: true });
}

async function moveBulk() {
  const pieces = allGames().flatMap(bulkOf);
  if (pieces.length && (!saveUnsaved() || JSON.stringify(pieces).length > MOST_BULK)) {
    // If the archive refuses them they stay where they are, and the player is told once they no longer fit.
    await archive(pieces).then(
      () => pieces.forEach(clearAway),
      () => {},
    );
  }
  if (saveUnsaved() || warned || !pieces.length) return;
  warned = true;
  toast(
    phrase("This browser cannot store more receipts. Download them under Settings before you close the tab."),
  );
}

function makeRoom() {
  written = 0;
  return (makingRoom ??= moveBulk().finally(() => (makingRoom = null)));
}

/** @type {(name: string, value: unknown) => void} */
function store(name, value) {
  const before = JSON.stringify(recall(name)).length;
  const lasting = remember(name, value);
  written += JSON.stringify(value).length - before;
  dispatchEvent(new Event("evidencekept"));
  if (!lasting || written > MEASURED_EVERY) makeRoom();
}

/** @type {(game: string, changes: Partial<Proof.Evidence>) => void} */
function change(game, changes) {
  store(`evidence.${game}`, { ...recall(`evidence.${game}`), ...changes });
}

/** @type {<F extends keyof Proof.Evidence>(game: string, field: F, item: Proof.Evidence[F][number]) => void} */
function add(game, field, item) {
  const kept = evidenceOf(game)[field];
  if (!kept.some((each) => same(each, item))) change(game, { [field]: [...kept, item] });
}

/** @type {(game: string, sentence: Proof.Unsaid | string) => void} */
export function keepTrouble(game, sentence) {
  const kept = keptTroubles(game);
  if (!kept.some((each) => same(each, sentence))) store(`troubles.${game}`, [...kept, sentence]);
}

/** @type {(game: string, n: number) => void} */
export const keepChanged = (game, n) =>
  keepTrouble(
    game,
    unsaid("The server's history has changed: version {n} is not the one that it showed before.", { n }),
  );

/** @type {(game: string) => boolean} */
export const historyChanged = (game) =>
  keptTroubles(game).some((each) => JSON.stringify(each).includes("The server's history has changed"));

/** @type {(game: string, key: string) => void} */
export const keepKey = (game, key) => add(game, "keys", key);

/** @type {(game: string, terms: Proof.Terms) => void} */
export const keepTerms = (game, terms) => add(game, "terms", terms);

/** @type {(game: string, pairing: Proof.Evidence["pairings"][0]) => void} */
export const keepPairing = (game, pairing) => add(game, "pairings", pairing);

/** @type {(game: string, entropy: string) => void} */
export const keepDrawn = (game, entropy) => store(`drawn.${game}`, [...keptOf(game).drawn, entropy]);

/** @type {(places: Proof.Place[]) => Proof.Place[]} */
const bare = (places) => places.map(({ version, hash }) => ({ version, hash }));

/** @type {(game: string, records: Proof.Place[]) => void} */
export const keepConfirmed = (game, records) =>
  change(game, { confirmed: [...evidenceOf(game).confirmed, ...bare(records)] });

/** @type {(game: string, places: Proof.Place[]) => void} */
export const keepSettled = (game, places) =>
  store(`settled.${game}`, [...keptOf(game).settled, ...bare(places)]);

/** @type {(game: string) => Proof.Kept} */
export function keptOf(game) {
  const { receipts, shown, keys, confirmed, terms } = evidenceOf(game);
  const [drawn, settled] = ["drawn", "settled"].map((name) => recall(`${name}.${game}`) ?? []);
  return { format: terms[0]?.format, claims: bare([...receipts, ...shown]), keys, confirmed, drawn, settled };
}

/** @type {(receipt: Api.Receipt) => void} */
export function keepReceipt(receipt) {
  const kept = receiptsOf(receipt.game);
  if (kept.some(({ version, hash }) => version === receipt.version && hash === receipt.hash)) return;
  store(`receipts.${receipt.game}`, [...kept, receipt]);
}

/** @type {(game: Api.Game) => string[]} */
const commitmentsOf = (game) => game.seats.map((seat) => seat.commitment ?? "");

/**
 * Whether the share was sent before, when other people were committed than now.
 * @type {(game: Api.Game) => boolean}
 */
export function shareIsSpent(game) {
  return evidenceOf(game.id).reveals.some(({ commitments }) => !same(commitments, commitmentsOf(game)));
}

/**
 * Notes that the share goes out now. Gives whether that is safe.
 * @type {(game: Api.Game) => boolean}
 */
export function keepReveal(game) {
  if (!evidenceOf(game.id).reveals.length) {
    add(game.id, "reveals", { version: game.version, commitments: commitmentsOf(game) });
  }
  return !shareIsSpent(game);
}

/**
 * The latest version that this browser knows a hash of.
 * @type {(game: string) => number}
 */
function latestKept(game) {
  const { receipts, shown } = evidenceOf(game);
  return Math.max(0, ...[...receipts, ...shown].map(({ version }) => version));
}

/** @type {(game: string, entries: Proof.Shown[]) => void} */
function keepShown(game, entries) {
  const { shown, receipts } = evidenceOf(game);
  const kept = [...shown];
  const troubled = [];
  for (const entry of entries) {
    /** @type {(Proof.Shown & { signature?: string })[]} */
    const known = [...kept, ...receipts].filter(({ version }) => version === entry.version);
    if (known.some(({ hash }) => hash !== entry.hash)) troubled.push(entry.version);
    const alike = known.filter(({ hash }) => hash === entry.hash);
    const newEvents = entry.events && !alike.some(({ events }) => same(events, entry.events));
    const newReceipt = entry.receipt && !alike.some((each) => each.signature || each.receipt);
    if (!alike.length || newEvents || newReceipt) kept.push({ ...entry, seen_at: Date.now() });
  }
  if (kept.length > shown.length) change(game, { shown: kept });
  if (troubled.length) keepChanged(game, troubled[0]);
}

/** @type {(game: Api.Game & { seat: number }, sent: Untyped) => void} */
function witnessGame(game, sent) {
  const { id, version, hash, events } = game;
  keepShown(id, [{ version, hash, ...(events?.length && { events }) }]);
  if (game.table_version === 1) return;
  const seat = game.seats[game.seat];
  const key = sent?.key ?? (sent?.command?.type === "replace_key" && sent.command.key);
  // Joining a second time changes nothing, so that key was not taken.
  if (key && (events?.length || seat.key === key)) keepKey(id, key);
  // From format 3 on, the checker finds a swapped key in the chain.
  if (game.table_version > 2) return;
  const { keys } = evidenceOf(id);
  const now = version >= latestKept(id) && !seat.key_replaced;
  if (now && keys.length && !game.seats.some((each) => keys.includes(each.key))) {
    keepTrouble(id, unsaid("The server does not show the key that this browser sent for your seat."));
  }
}

/** @type {(game: string, news: { records: Proof.Shown[], receipt?: Api.Receipt }) => void} */
function witnessRecords(game, { records = [], receipt }) {
  /** @type {Proof.Shown[]} */
  const entries = records.map(({ version, hash, events }) => ({ version, hash, events }));
  if (receipt) {
    const last = entries.find(({ version, hash }) => version === receipt.version && hash === receipt.hash);
    if (last) last.receipt = receipt;
    else entries.push({ version: receipt.version, hash: receipt.hash, receipt });
  }
  keepShown(game, entries);
}

addEventListener("apireply", ({ detail: { path, body, data } }) => {
  const followed = /^\/v1\/games\/([^/]+)\/events$/.exec(path)?.[1];
  if (followed) {
    if (recall(`evidence.${followed}`)) witnessRecords(followed, data);
    return;
  }
  if (data?.hash && data.seats?.[data.seat]) witnessGame(data, body);
  const replies = (path === "/v1/me/vacation" && data?.games) || [data];
  for (const reply of replies) if (reply?.receipt) keepReceipt(reply.receipt);
});

addEventListener("apiproblem", ({ detail: { refusal } }) => {
  if (refusal) add(refusal.game, "refusals", refusal);
});

makeRoom();
