// Becoming a player, at the first moment that it is needed.

import { post } from "./api.js";
import { h } from "./dom.js";
import { ask, field } from "./forms.js";
import { become, me } from "./identity.js";
import { toast } from "./toasts.js";

async function register({ name }) {
  if (!become(await post("/v1/players", { name: name.trim() }), "named")) {
    toast("This browser stores nothing, so it forgets you with this tab. Settings has a link to keep.");
  }
  return me();
}

/** The player, or undefined if they would rather not give a name. */
export async function player(action = "Continue") {
  if (me()) return me();
  const name = h("input#name", { name: "name", required: true, autocomplete: "nickname", autofocus: true });
  const hint = "Other players see it. There is no password: this browser remembers you.";
  return ask({
    title: "What shall we call you?",
    body: field("Your name", name, hint),
    action,
    send: register,
  });
}
