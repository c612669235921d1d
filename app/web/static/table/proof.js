// What can be proved of a game: the verdicts, the log, the receipts, refused commands and referees' looks.

import { download, h, redraw } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { nameOf } from "../lib/games.js";
import { downloadReceipts, receiptsOf } from "../lib/receipts.js";
import { report } from "../lib/toasts.js";
import { counted, isolated, moment } from "../lib/words.js";
import { verdicts } from "../lib/verdicts.js";

const part = (title, ...content) => h("div.stack.tight", h("h3.label", title), content);

export function proof(table) {
  const { id } = table.game;
  const [judged, kept, looked, refused] = [h("div"), h("div"), h("div"), h("div")];
  const node = h("div.stack#proof", judged, kept, looked, refused);
  let judgedAt = null;

  async function saveLog() {
    download(`${id}.jsonl`, await table.get("/export"), "application/x-ndjson");
  }

  async function judge() {
    const { version, commitment } = table.game;
    if (!table.over) {
      const promise = "Before anyone joined, the server committed itself to a secret seed with this hash.";
      const later = "When the game is over, the log reveals the seed and anyone can deal again.";
      redraw(judged, part("A fair deal", h("p", promise, " ", later), h("code", commitment)));
    } else if (judgedAt !== version) {
      const verification = await table.get("/verification");
      const own = [
        "These are the server's own verdicts. To trust no server, run ",
        h("code", "turnbook verify"),
      ];
      const save = h("div.row", button("Download the log", saveLog));
      redraw(judged, part("Verdicts", verdicts(verification), h("small", own, " on the log."), save));
      judgedAt = version;
    }
  }

  function showReceipts() {
    const { length } = receiptsOf(id);
    const save = button("Download the receipts", () =>
      downloadReceipts(`${id}.receipts.json`, receiptsOf(id)),
    );
    const held = `This browser holds ${counted(length, "signed receipt")}. They show up a log that was rewritten:`;
    const command = h("code", `turnbook verify ${id}.jsonl --receipt ${id}.receipts.json`);
    kept.hidden = !length;
    redraw(kept, part("Your receipts", h("p", held), command, h("div.row", save)));
  }

  async function showLooks() {
    const { looks } = await table.get("/looks");
    const look = ({ name, what, time }) =>
      h("li", `${isolated(name ?? "A referee")} saw ${what}. `, h("small", moment(time)));
    const list = h("ul.plain.scrolling", { tabindex: 0 }, looks.map(look).reverse());
    redraw(
      looked,
      part("Referees' looks", looks.length ? list : h("p", "No referee has seen anything hidden.")),
    );
  }

  async function showRefusals() {
    const { refusals } = await table.get("/refusals");
    const refusal = ({ seat, version, detail, rule, command }) =>
      h(
        "li",
        `${seat === null ? "A referee" : nameOf(table.game, seat)}, at version ${version}: ${detail} `,
        rule && h("small", rule),
        h("pre", JSON.stringify(command)),
      );
    const list = h("ul.plain.scrolling", { tabindex: 0 }, refusals.map(refusal).reverse());
    redraw(refused, part("Refused commands", refusals.length ? list : h("p", "None.")));
  }

  async function load(everything) {
    showReceipts();
    looked.hidden = refused.hidden = !table.present;
    await judge();
    if (!table.present || !everything) return;
    await showLooks();
    // For a referee this is a look that the players are told of, so it waits to be asked for.
    if (table.referee) redraw(refused, button("Show refused commands", showRefusals));
    else await showRefusals();
  }

  // A move can be drawn before its reply, and so its receipt, has come.
  addEventListener("evidencekept", showReceipts, { signal: table.signal });
  table.on("drawn", () => node.offsetParent && load(false).catch(report));
  return { name: "Proof", node, opened: () => load(true).catch(report) };
}
