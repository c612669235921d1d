// Getting in on a browser that does not know the player: by mail, by recovery code, or as a newcomer.

import { othersHere } from "../account/aside.js";
import { arrive, keepNext, redeem } from "../account/devices.js";
import { nameFields, register } from "../account/naming.js";
import { get, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { go, h, redraw } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { phrase, plural } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";
import { isolated } from "../ui/words.js";

const card = (title, send, ...content) => form(".card.stack", send, h("h2", title), ...content);

function byMail() {
  const input = h("input#email", { name: "email", type: "email", required: true, autocomplete: "email" });
  const sent = h("p#link-asked", { role: "status" });
  async function send({ email }) {
    const { minutes } = await post("/v1/sign-in/mail", { email }, { token: null });
    redraw(
      sent,
      plural(
        "If a player has confirmed {email}, a link is on its way. It works for {n} minute.",
        "If a player has confirmed {email}, a link is on its way. It works for {n} minutes.",
        minutes,
        { email },
      ),
    );
  }
  const hint = phrase("One that you confirmed for notices.");
  return card(
    phrase("By e-mail"),
    send,
    field(phrase("Your address"), input, hint),
    sent,
    h("div", submit(phrase("Mail me a link"))),
  );
}

function byCode() {
  const input = h("input#code", { name: "code", required: true, autocomplete: "off", spellcheck: "false" });
  async function send({ code }) {
    // A whole link may be pasted, and its secrets must not go to the server.
    const query = new URLSearchParams(code.trim().split("?")[1]);
    arrive(await redeem(query.get("code") ?? code.split("?")[0], query));
    toast(phrase("You are signed in, and that code is used up. Make another in Settings."));
  }
  return card(
    phrase("With your recovery code"),
    send,
    field(phrase("Recovery code"), input),
    h("div", submit(phrase("Sign in"))),
  );
}

function asNewcomer(ways, invite, next) {
  const send = (values) => register(values).then(() => go(next ?? "/"));
  return card(
    phrase("New here?"),
    send,
    nameFields(ways, invite ?? ""),
    h("div", submit(phrase("Start playing"))),
  );
}

export async function screen({ query, signal }) {
  const ways = await get("/v1/sign-in", {}, signal);
  const [invite, next] = [query.get("invite"), query.get("next")];
  keepNext(next);
  const newcomer = !me() && asNewcomer(ways, invite, next);
  const otherwise = phrase(
    "Still signed in on another device? Its Settings has a link for this one. With no other way in, ask the server's operator for a new key.",
  );
  return h(
    "div.page.narrow",
    h("h1", invite && newcomer ? phrase("You are invited") : phrase("Sign in")),
    me() &&
      h(
        "p",
        phrase("This browser is {name}. If someone else signs in, Settings can switch back.", {
          name: isolated(me().name),
        }),
      ),
    othersHere(),
    invite && newcomer,
    ways.mail && byMail(),
    byCode(),
    h("p.muted", otherwise),
    !invite && newcomer,
  );
}
