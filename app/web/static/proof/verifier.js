// The offline verifier's page. app/web/verifier.py puts this folder and ui/dom.js into one file.

import { h, redraw } from "../ui/dom.js";
import { checkFiles } from "./check.js";
import { utf8 } from "./notation.js";
import { verdict, verdicts } from "./verdicts.js";

const node = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
let [files, round] = [[], 0];

function headline({ sound, first_bad_version: bad, game }) {
  if (sound) return h("p.headline.passed", `Sound, as far as this page checks: game ${game}.`);
  return h("p.headline.failed", bad ? `Not sound, first at version ${bad}.` : "Not sound.");
}

/** @param {Proof.Outcome} found */
function outcome({ name, verification, unreadable, mismatch, receipts }) {
  if (receipts) return h("section", h("h2", "Receipts alone"), h("ul.plain", verdict("Receipts", receipts)));
  const cause = `${mismatch ? "Not checked" : "Unreadable"}. ${unreadable}`;
  if (unreadable) return h("section", h("h2", name), h("p.headline.unreadable", cause));
  return h("section", h("h2", name), headline(verification), verdicts(verification));
}

async function judge() {
  const [own, pinned] = [++round, node("key").value.trim().toLowerCase()];
  const [pasted, results] = [node("pasted").value, node("results")];
  const given = pasted.trim() ? [...files, { name: "The pasted text", bytes: utf8(pasted) }] : files;
  redraw(
    node("given"),
    files.map(({ name }) => h("li", name)),
  );
  node("clear").hidden = !given.length;
  if (!/^([0-9a-f]{64})?$/.test(pinned)) {
    return redraw(results, h("p.headline.unreadable", "A public key is 64 hexadecimal digits."));
  }
  redraw(results, given.length > 0 && h("p", "Checking…"));
  const outcomes = await checkFiles(given, { pinned: pinned || null }).catch((error) => [
    { name: "These files", unreadable: `They could not be checked: ${error.message}` },
  ]);
  return own === round && redraw(results, outcomes.map(outcome));
}

/** Two players' evidence of one game has the same name, so only its content tells that a file is there already. */
function keep({ name, bytes }) {
  const alike = (other) => other.length === bytes.length && other.every((byte, at) => byte === bytes[at]);
  if (files.some((each) => alike(each.bytes))) return;
  const namesakes = files.filter((each) => each.chosenAs === name).length;
  files = [...files, { name: namesakes ? `${name} (${namesakes + 1})` : name, chosenAs: name, bytes }];
}

async function add(chosen) {
  // One byte past the limit is enough to refuse a file that is too large.
  const read = async (file) => new Uint8Array(await file.slice(0, 32 * 2 ** 20 + 1).arrayBuffer());
  const added = await Promise.all(
    [...chosen].map(async (file) => ({ name: file.name, bytes: await read(file) })),
  );
  added.forEach(keep);
  node("files").value = "";
  await judge();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  add(event.dataTransfer.files);
});
node("files").addEventListener("change", () => add(node("files").files));
node("pasted").addEventListener("input", judge);
node("key").addEventListener("input", judge);
node("clear").addEventListener("click", () => {
  [files, node("pasted").value] = [[], ""];
  judge();
});
