// A player's private notes, saved as they are typed.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/toasts.js";

const BOTH_KEPT = "Another device had changed these notes, so both versions are here.";

/** If one side only added to the end, or changed nothing, that needs no second copy of the rest. */
function merged(base, ours, theirs) {
  if (theirs === base || ours.includes(theirs)) return ours;
  if (ours.startsWith(base)) return `${theirs}\n${ours.slice(base.length).replace(/^\n/, "")}`;
  return `${ours}\n\n(From another device:)\n${theirs}`;
}

export function notes(table) {
  const about = { rows: 8, maxlength: 10_000, readonly: true, "aria-label": "Your notes" };
  const area = h("textarea#notes", { ...about, oninput, onblur: save });
  const state = h("small#notes-state", { role: "status" }, "Nobody else can read these, not even a referee.");
  let [saved, tag, timer, saving] = [null, null, null, false];

  function oninput() {
    state.textContent = "Not saved yet.";
    clearTimeout(timer);
    timer = setTimeout(save, 800);
  }

  /** Notes what the server has now, and its ETag. */
  async function exchange(method, options) {
    let answered = null;
    const heard = (headers) => (answered = headers.get("ETag"));
    const { text } = await call(method, `${table.path}/notes`, { ...options, heard, repeatable: true });
    [saved, tag] = [text, answered];
  }

  /** Gives whether another device had written in between. */
  async function send() {
    try {
      await exchange("PUT", { body: { text: area.value }, headers: tag ? { "If-Match": tag } : {} });
      return false;
    } catch (error) {
      if (error.code !== "notes_changed") throw error;
      const base = saved;
      await exchange("GET");
      area.value = merged(base, area.value, saved);
      return true;
    }
  }

  async function save() {
    if (saving || saved === null || area.value === saved) return;
    saving = true;
    try {
      let met = false;
      while (area.value !== saved) met = (await send()) || met;
      state.textContent = met ? `Saved. ${BOTH_KEPT}` : "Saved.";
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
    await exchange("GET", { signal: table.signal });
    area.value = saved;
    area.readOnly = false;
  }

  const warn = (event) => saved !== null && area.value !== saved && event.preventDefault();
  addEventListener("beforeunload", warn, { signal: table.signal });
  table.signal.addEventListener("abort", save);
  const node = h("div.stack.tight", area, state);
  return { name: "Notes", node, opened: () => load().catch(report), wanted: () => table.game.seat !== null };
}
