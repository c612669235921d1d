// A player's private notes, saved as they are typed.

/** @import { Table } from "./table.js" */

import { keepNotes, saveNotes, unsavedNotes } from "../api/drafts.js";
import { h } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";

const SAVED = phrase("Saved.");
const BOTH_KEPT = phrase("Another device had changed these notes, so both versions are here.");
const WAITING = phrase("Not saved yet. This browser keeps them until they are.");

export function notes(/** @type {Table} */ table) {
  const { id } = table.game;
  const about = { rows: 8, maxlength: 10_000, "aria-label": phrase("Your notes") };
  const area = h("textarea#notes", { ...about, oninput, onblur: save });
  const state = h(
    "small#notes-state",
    { role: "status" },
    phrase("Nobody else can read these, not even a referee."),
  );
  let [saved, timer, lasting, edits] = ["", null, true, 0];

  function oninput() {
    edits++;
    lasting = keepNotes(id, area.value, saved);
    state.textContent = lasting ? WAITING : phrase("Not saved yet. Keep this tab open.");
    clearTimeout(timer);
    timer = setTimeout(save, 800);
  }

  function save() {
    saveNotes(id).catch(report);
  }

  function show() {
    const draft = unsavedNotes(id);
    const text = draft?.text ?? saved;
    if (area.value !== text) area.value = text;
    if (draft && lasting)
      state.textContent = draft.why ? phrase("Not saved. {why}", { why: draft.why }) : WAITING;
  }

  /** Each time, as another device may have written since. Typing does not wait for it. */
  async function load() {
    if (unsavedNotes(id)) {
      show();
      return save();
    }
    const before = edits;
    const { text } = await table.get("/notes");
    if (edits !== before) return;
    saved = text;
    show();
  }

  function changed({ detail }) {
    if (detail.game !== id) return;
    if (detail.saved !== undefined || detail.elsewhere) {
      state.textContent = detail.met ? `${SAVED} ${BOTH_KEPT}` : SAVED;
    }
    // Another tab has saved what is on show here.
    saved = detail.elsewhere ? area.value : (detail.saved ?? saved);
    show();
  }

  const warn = (event) => !lasting && unsavedNotes(id) && event.preventDefault();
  addEventListener("beforeunload", warn, { signal: table.signal });
  addEventListener("notesdraft", changed, { signal: table.signal });
  table.signal.addEventListener("abort", save);
  const node = h("div.stack.tight", area, state);
  return {
    id: "notes",
    name: phrase("Notes"),
    node,
    opened: () => load().catch(report),
    wanted: () => table.game.seat !== null,
  };
}
