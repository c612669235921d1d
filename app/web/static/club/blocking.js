// Muting, blocking and reporting a player. `who` is { id, name }.

import { call, get, post } from "../api/api.js";
import { h } from "../ui/dom.js";
import { ask, field, select, shortened } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";
import { isolated } from "../ui/words.js";

/** `level` is "mute", "block", or null to lift either. */
export async function setLevel(who, level) {
  const path = `/v1/me/blocks/${who.id}`;
  await call(level ? "PUT" : "DELETE", path, { body: level ? { level } : undefined, repeatable: true });
  const name = isolated(who.name);
  const words = {
    mute: phrase("You no longer see what {name} writes. Settings can undo it.", { name }),
    block: phrase(
      "{name} is muted, and cannot challenge you or join your tables. Open challenges between you have ended. Settings can undo it.",
      { name },
    ),
  };
  toast(words[level] ?? phrase("{name} is no longer muted or blocked.", { name }));
}

/** A choice among the player's messages in a game, which the chat no longer shows once they are muted. */
async function messageField(who, game) {
  const { messages } = await get(`/v1/games/${game}/chat`, { player: who.id });
  const choices = messages.reverse().map(({ number, text }) => [number, shortened(text, 80)]);
  return field(
    phrase("Which message?"),
    select({ name: "message" }, [...choices, ["", phrase("None in particular")]]),
  );
}

/** `about` may name the `game` and the `message`. */
export async function reportPlayer(who, about = {}) {
  const which = about.game && !about.message && (await messageField(who, about.game));
  const reason = h("input", { name: "reason", required: true, maxlength: 500, autofocus: true });
  async function send({ reason, message }) {
    const chosen = message ? { message: Number(message) } : {};
    await post("/v1/reports", { player: who.id, reason, ...about, ...chosen }, { repeatable: true });
    toast(phrase("The operator has your report."));
  }
  return ask({
    title: phrase("Report {name}?", { name: isolated(who.name) }),
    body: [which, field(phrase("What is wrong?"), reason, phrase("Only this server's operators read it."))],
    action: phrase("Send the report"),
    send,
  });
}
