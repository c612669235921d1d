// Muting, blocking and reporting a player. `who` is { id, name }.

import { call, post } from "./api.js";
import { h } from "./dom.js";
import { ask, field } from "./forms.js";
import { toast } from "./toasts.js";
import { isolated } from "./words.js";

/** `level` is "mute", "block", or null to lift either. */
export async function setLevel(who, level) {
  const path = `/v1/me/blocks/${who.id}`;
  await call(level ? "PUT" : "DELETE", path, { body: level ? { level } : undefined, repeatable: true });
  const name = isolated(who.name);
  const words = {
    mute: `You no longer see what ${name} writes. Settings can undo it.`,
    block: `${name} cannot challenge you or join your tables, and is muted. Settings can undo it.`,
  };
  toast(words[level] ?? `${name} is no longer muted or blocked.`);
}

/** `about` may name the `game` and the `message`. */
export function reportPlayer(who, about = {}) {
  const reason = h("input", { name: "reason", required: true, maxlength: 500, autofocus: true });
  async function send({ reason }) {
    await post("/v1/reports", { player: who.id, reason, ...about }, { repeatable: true });
    toast("The operator has your report.");
  }
  return ask({
    title: `Report ${isolated(who.name)}?`,
    body: field("What is wrong?", reason, "Only this server's operators read it."),
    action: "Send the report",
    send,
  });
}
