// The offline verifier's page. app/web/verifier.py puts it, all that it imports and its words into one file.

import { h, redraw } from "../ui/dom.js";
import { capital, phrase, phraseIn, rich } from "../ui/phrases.js";
import { checkFiles } from "./check.js";
import { utf8 } from "./notation.js";
import { verdict, verdicts } from "./verdicts.js";

const node = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** By language, the messages of this folder. */
const CATALOGUES = { en: {}, ...JSON.parse(node("catalogues").textContent) };
let [files, round] = [[], 0];

/** No module that this one imports keeps a translated constant, so the files can stay while the words change. */
function speak(code) {
  Object.assign(globalThis, { catalogue: { code, messages: CATALOGUES[code] } });
  document.documentElement.lang = node("language").value = code;
  document.title = phrase("Turnbook verifier");
  const commands = { verify: h("code", "turnbook verify"), verifier: h("code", "turnbook verifier") };
  const words = {
    heading: document.title,
    purpose: phrase(
      "It checks a game's hash chain, its deal and all its signatures, here in your browser. Nothing is sent anywhere.",
    ),
    drop: phrase("Drop a log on this page, with any evidence or receipts that players kept."),
    clear: phraseIn("verifier", "Start again"),
    more: phrase("Paste a log, or pin the server's key"),
    "pasted-label": phrase("A log or receipts, as text"),
    "key-label": phrase("The key that must have signed"),
    limit: rich("This page knows no game. The rules are checked by {verify}.", {
      verify: h("code", "turnbook verify"),
    }),
    caution: rich(
      "A page that the operator served is only as honest as the operator, and that goes for this file too. To trust no operator, install Turnbook yourself and run {verify}, or get this file from someone you trust: {verifier} writes it.",
      commands,
    ),
  };
  for (const [id, said] of Object.entries(words)) redraw(node(id), said);
  node("given").setAttribute("aria-label", phraseIn("verifier", "Files"));
  node("language").setAttribute("aria-label", phrase("Language"));
  return judge();
}

function headline({ sound, first_bad_version: bad, game }) {
  if (sound)
    return h("p.headline.passed", phrase("Sound, as far as this page checks: game {game}.", { game }));
  return h(
    "p.headline.failed",
    bad ? phrase("Not sound, first at version {n}.", { n: bad }) : phrase("Not sound."),
  );
}

/** @param {Proof.Outcome} found */
function outcome({ name, verification, unreadable, mismatch, receipts }) {
  if (receipts)
    return h(
      "section",
      h("h2", phrase("Receipts alone")),
      h("ul.plain", verdict(phraseIn("check", "Receipts"), receipts)),
    );
  const cause = mismatch
    ? phrase("Not checked. {cause}", { cause: unreadable })
    : phrase("Unreadable. {cause}", { cause: unreadable });
  if (unreadable) return h("section", h("h2", name), h("p.headline.unreadable", cause));
  return h("section", h("h2", name), headline(verification), verdicts(verification));
}

async function judge() {
  const [own, pinned] = [++round, node("key").value.trim().toLowerCase()];
  const [pasted, results] = [node("pasted").value, node("results")];
  const given = pasted.trim() ? [...files, { name: phrase("The pasted text"), bytes: utf8(pasted) }] : files;
  redraw(
    node("given"),
    files.map(({ name }) => h("li", name)),
  );
  node("clear").hidden = !given.length;
  if (!/^([0-9a-f]{64})?$/.test(pinned)) {
    return redraw(results, h("p.headline.unreadable", phrase("A public key is 64 hexadecimal digits.")));
  }
  redraw(results, given.length > 0 && h("p", phrase("Checking…")));
  const outcomes = await checkFiles(given, { pinned: pinned || null }).catch((error) => [
    {
      name: phrase("These files"),
      unreadable: phrase("They could not be checked: {detail}", { detail: error.message }),
    },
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

const codes = Object.keys(CATALOGUES);
const ownName = (code) => capital(new Intl.DisplayNames(code, { type: "language" }).of(code));
redraw(
  node("language"),
  codes.map((code) => h("option", { value: code, lang: code }, ownName(code))),
);
node("language").addEventListener("change", () => speak(node("language").value));
speak(
  navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]).find((tag) => codes.includes(tag)) ?? "en",
);
