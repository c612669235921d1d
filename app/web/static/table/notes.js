// A player's private notes, saved as they are typed.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/toasts.js";

export function notes(table) {
  const about = { rows: 8, maxlength: 10_000, readonly: true, "aria-label": "Your notes" };
  const area = h("textarea#notes", { ...about, oninput, onblur: save });
  const state = h("small#notes-state", { role: "status" }, "Nobody else can read these, not even a referee.");
  let [saved, timer, saving] = [null, null, false];

  function oninput() {
    state.textContent = "Not saved yet.";
    clearTimeout(timer);
    timer = setTimeout(save, 800);
  }

  async function save() {
    if (saving || saved === null) return;
    saving = true;
    try {
      while (area.value !== saved) {
        const text = area.value;
        await call("PUT", `${table.path}/notes`, { body: { text }, repeatable: true });
        saved = text;
      }
      state.textContent = "Saved.";
    } catch (error) {
      state.textContent = `Not saved. ${error.message}`;
    } finally {
      saving = false;
    }
  }

  /** Each time, as another device may have written since. */
  async function load() {
    if (saved !== null && area.value !== saved) return;
    area.readOnly = true;
    area.value = saved = (await table.get("/notes")).text;
    area.readOnly = false;
  }

  const warn = (event) => saved !== null && area.value !== saved && event.preventDefault();
  addEventListener("beforeunload", warn, { signal: table.signal });
  table.signal.addEventListener("abort", save);
  const node = h("div.stack.tight", area, state);
  return { name: "Notes", node, opened: () => load().catch(report), wanted: () => table.game.seat !== null };
}
