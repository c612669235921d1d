// The checks that a player's page makes by itself: of the server's history during play, and of the log at the end.

/** @import { Table } from "./table.js" */

import { get } from "../api/api.js";
import { changeGame } from "../api/games.js";
import { findingsForAPlayer } from "../api/wording.js";
import { pass } from "../browser/pass.js";
import {
  evidenceOf,
  historyChanged,
  keepPairing,
  keepTrouble,
  shareIsSpent,
  troublesOf,
  wholeEvidence,
} from "../keys/receipts.js";
import { checker, shareFor } from "../keys/signing.js";
import { checkLog } from "../proof/check.js";
import { readFile, Unreadable } from "../proof/files.js";
import { utf8 } from "../proof/notation.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, unsaid } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { alarms } from "./alarms.js";

/** Gives `judged()`: this browser's verdicts on the finished game's log, or `{ unreadable }`. */
export function watch(/** @type {Table} */ table) {
  const { id } = table.game;
  const { receipts, shown } = evidenceOf(id);
  const earlier = [...receipts, ...shown].map(({ version }) => version);
  let known = Math.max(0, ...earlier.filter((version) => version !== table.game.version));
  let [judging, unsound, told, settling] = [null, null, "", false];

  /** A game from before format 3 shows a changed history only when its last known version is asked for again. */
  async function lookBack() {
    const before = known;
    known = table.game.version;
    if (!before || before === known || table.game.table_version > 2) return;
    const { version } = await table.get("/events", { after: before - 1, limit: 1000 });
    if (version >= before) return;
    keepTrouble(
      id,
      unsaid("The server's history has changed: it had version {n_before}, and ends at {n}.", {
        n_before: before,
        n: version,
      }),
    );
  }

  async function judge() {
    try {
      const evidence = await wholeEvidence(id);
      const file = await readFile(utf8(await table.get("/export")));
      // An import is someone's saved file, which may be older than this browser's evidence.
      const found = await checkLog(file, [evidence], { fresh: !table.game.imported });
      const failure = [found.chain, found.deal, found.signatures].find(({ status }) => status === "failed");
      unsound = failure && phrase("This game's log is not sound. {why}", { why: failure.sentence });
      warn();
      return found;
    } catch (error) {
      if (error instanceof Unreadable) return { unreadable: error.message };
      judging = null;
      throw error;
    }
  }

  function judged() {
    const { version } = table.game;
    if (!judging || judging.version !== version) judging = { version, outcome: judge() };
    return judging.outcome;
  }

  async function revealAnyway() {
    await table.send({ type: "reveal_share", share: shareFor(table.game, true) }, { game: table.game });
  }

  /** A league may seat a player who is not there to bring a key, and says which player has which seat. */
  async function settleInLeague() {
    const { league, seat, seats, status, table_version: format, version } = table.game;
    if (!league || status !== "playing" || pass || settling) return;
    settling = true;
    if (format > 2 && table.signs && !seats[seat].key && !seats[seat].resigned) {
      const body = { expected_version: version, ...(await checker().newKey(table.game)) };
      try {
        await table.accept(await changeGame(id, "commands", body, { once: true }));
      } catch (error) {
        if (error.code !== "stale_version") throw error;
        settling = false;
      }
    }
    if (evidenceOf(id).pairings.length) return;
    const { rounds } = await get(`/v1/leagues/${league}`, {}, table.signal);
    const paired = rounds.flatMap(({ tables }) => tables).find(({ game }) => game === id);
    keepPairing(id, { league, players: paired?.players ?? [] });
  }

  function warn() {
    const { game } = table;
    for (const [name, words] of Object.entries(alarms(table))) table.alert(name, words);
    const spent = game.awaiting_shares.includes(game.seat) && shareIsSpent(game);
    const sentences = [...troublesOf(id).slice(-2), findingsForAPlayer(unsound)].filter(Boolean);
    if (historyChanged(id))
      sentences.push(phrase("A restore from a backup does this, and so does tampering. Ask the operator."));
    if (sentences.length) sentences.push(phrase("Download your evidence under Proof."));
    if (spent)
      sentences.push(phrase("The seats changed after your share was sent, so the deal could be stacked."));
    if (sentences.join(" ") === told) return;
    told = sentences.join(" ");
    table.alert(
      "history",
      told && h("span", told, " ", spent && button(phrase("Reveal anyway"), revealAnyway)),
    );
  }

  async function look() {
    warn();
    if (table.game.seat === null) return;
    await lookBack();
    await settleInLeague();
    if (table.over) await judged();
  }

  addEventListener("evidencekept", warn, { signal: table.signal });
  table.on("checked", warn);
  table.on("drawn", () => look().catch(report));
  return judged;
}
