// Opening an exported log. The server folds it, so the player is first told who will be able to see it.

import { player } from "../account/naming.js";
import { post } from "../api/api.js";
import { verdicts } from "../proof/verdicts.js";
import { go, h } from "../ui/dom.js";
import { ask, field, form, submit } from "../ui/forms.js";
import { phrase, rich } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";

const PRIVATE = phrase("The game is private, and stays so: only you and this server's referees can see it.");
const OPEN = phrase(
  "The game is not private. Anyone who has its id can then see all of it here, with its players' names.",
);
const EITHER = phrase("A private game stays private. Any other can be seen whole by anyone who has its id.");

async function firstRecord(file) {
  const [a, b] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const bytes =
    a === 0x1f && b === 0x8b ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let done = false; !done && !text.includes("\n") && text.length < 2 ** 21; ) {
    const chunk = await reader.read();
    [text, done] = [text + (chunk.value ?? ""), chunk.done];
  }
  await reader.cancel();
  return JSON.parse(text.split("\n")[0]);
}

async function whoWillSee(file) {
  try {
    return (await firstRecord(file)).events[0].settings.visibility === "private" ? PRIVATE : OPEN;
  } catch {
    // The server reads more encodings than this does, and says what is wrong with the rest.
    return EITHER;
  }
}

export async function openLog(file) {
  const found = h("div");
  async function send() {
    if (!(await player(phrase("Open the log")))) return;
    try {
      go(`/games/${(await post("/v1/imports", file, { patience: 120_000 })).id}`);
    } catch (error) {
      found.replaceChildren(error.verification ? verdicts(error.verification) : "");
      throw error;
    }
  }
  const kept = rich(
    "{file} is sent to this server, which verifies it and keeps it among your games until you delete it. If it has an earlier part of the same log, this one takes its place.",
    { file: h("bdi", file.name) },
  );
  const body = [h("p", kept), h("p.matter", await whoWillSee(file)), found];
  await ask({ title: phrase("Open this log?"), body, action: phrase("Send and open"), send });
}

export function screen() {
  const onchange = ({ target }) =>
    target.files.length &&
    openLog(target.files[0])
      .catch(report)
      .finally(() => (target.value = ""));
  return h(
    "div.page.narrow",
    h(
      "header",
      h("h1", phrase("Open a log")),
      h("p.muted", phrase("Look through a game that was exported from any Turnbook server.")),
    ),
    h(
      "div.drop.empty",
      h("p", rich("Drop a {suffix} file here, or on any other page.", { suffix: h("code", ".jsonl") })),
      h("input", { type: "file", onchange, "aria-label": phrase("The log") }),
    ),
    form(
      ".stack.tight",
      ({ text }) => openLog(new File([text], phrase("What you pasted"))),
      field(
        phrase("Or paste it, as it came in a mail or a forum"),
        h("textarea", { name: "text", rows: 3, required: true }),
      ),
      h("div.row.end", submit(phrase("Open what I pasted"), "")),
    ),
    h(
      "p.muted",
      rich("To send it nowhere, run {command} on your own machine.", {
        command: h("code", "turnbook report"),
      }),
    ),
  );
}
