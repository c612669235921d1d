// Becoming a player, at the first moment that it is needed.

import { get, post } from "../api/api.js";
import { become, me } from "../browser/identity.js";
import { h } from "../ui/dom.js";
import { ask, field } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";

export async function register({ name, invite }) {
  if (!become(await post("/v1/players", { name: name.trim(), invite }, { once: true }), "named")) {
    toast(
      phrase(
        "This browser stores nothing, so it forgets you with this tab. Make a recovery code in Settings.",
      ),
    );
  }
  return me();
}

/** `ways` is the reply of GET /v1/sign-in. */
export function nameFields(ways, invite = "", autofocus = false) {
  const name = h("input#name", { name: "name", required: true, autocomplete: "nickname", autofocus });
  const code = h("input#invite-code", { name: "invite", required: true, value: invite, autocomplete: "off" });
  return [
    field(
      phrase("Your name"),
      name,
      phrase("Other players see it. There is no password: this browser remembers you."),
    ),
    ways.registration === "closed" &&
      field(phrase("Invite code"), code, phrase("This server's operator hands these out.")),
  ];
}

/** Signing in leads back to where the player is now. */
export const signInLink = (words) =>
  h(
    "a.tappable",
    { href: `#/sign-in?${new URLSearchParams({ next: location.hash.slice(1) || "/" })}` },
    words,
  );

/** The player, or undefined if they would rather not give a name. */
export async function player(action = phrase("Continue")) {
  if (me()) return me();
  const body = [
    nameFields(await get("/v1/sign-in"), "", true),
    h("p", signInLink(phrase("I already play here"))),
  ];
  return ask({ title: phrase("What shall we call you?"), body, action, send: register });
}
