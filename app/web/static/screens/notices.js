// Where the player's notices go, and what became of each.

import { call, get, pause, post } from "../lib/api.js";
import { go, h, redraw } from "../lib/dom.js";
import { ask, button, copyable, field, form, select, submit, tick } from "../lib/forms.js";
import { me } from "../lib/identity.js";
import { player } from "../lib/naming.js";
import { report } from "../lib/toasts.js";
import { listed, moment, spaced } from "../lib/words.js";

const KINDS = {
  email: ["E-mail", "Your address", "A first message asks you to confirm it."],
  discord: [
    "Discord",
    "The channel's webhook URL",
    "In Discord: the channel's settings, Integrations, Webhooks.",
  ],
  slack: ["Slack", "The incoming webhook's URL", "In Slack: add an incoming webhook to a channel."],
  webhook: ["Webhook", "The URL to post to", "It is sent signed JSON, for a program of your own."],
};
const NOTICES = {
  your_turn: "My turn",
  deadline_near: "Time is short",
  game_over: "Game over",
  takeback_asked: "Takeback asked",
  dispute_opened: "Dispute opened",
  dispute_ruled: "Dispute ruled on",
};
const STATES = {
  unconfirmed: "Waiting for you to follow the link in the first message.",
  disabled: "Switched off, as the receiver said that it is gone. A test that gets through switches it on.",
};

function delivery({ notice, game, created_at, status, tries, next_try_at }) {
  const what = NOTICES[notice] ?? spaced(notice);
  const answers = tries.map(({ code, error }) => error ?? code).filter(Boolean);
  const more = [answers.join("; "), next_try_at && status === "pending" && `next try ${moment(next_try_at)}`];
  return h(
    "li",
    h("b", game ? h("a", { href: `#/games/${game}` }, what) : what, `: ${status}`),
    h("small", ` ${[moment(created_at), ...more].filter(Boolean).join(" · ")}`),
  );
}

function channelCard({ id, kind, address, notices, status, secret }, signal) {
  const path = `/v1/me/channels/${id}`;
  const log = h("ul.plain.scrolling", { "aria-live": "polite" });
  const ontoggle = () => details.open && showLog().catch(report);
  const details = h("details", { ontoggle }, h("summary", "Delivery log"), log);

  async function showLog() {
    const { deliveries } = await get(`${path}/deliveries`, {}, signal);
    redraw(log, deliveries.length ? deliveries.map(delivery) : h("li.muted", "Nothing has been sent yet."));
    return deliveries;
  }

  async function test() {
    const sent = await post(`${path}/test`);
    details.open = true;
    const pending = (each) => each.id === sent.id && each.status === "pending";
    while ((await showLog()).some(pending)) await pause(700, signal);
  }

  const send = async () => (await call("DELETE", path), go("/me/notices"));
  const remove = () =>
    ask({ title: "Stop these notices?", body: h("code", address), action: "Remove", danger: true, send });
  return h(
    "section.card.stack.channel",
    { tabindex: -1 },
    h("div", h("h2", KINDS[kind]?.[0] ?? kind), h("code", address)),
    h("p.muted", listed(notices.map((notice) => NOTICES[notice] ?? spaced(notice)))),
    STATES[status] && h("p.matter", STATES[status]),
    secret &&
      h(
        "div.matter.stack.tight",
        h("p", "The key of its signatures is shown only this once."),
        copyable("Signing key", secret),
      ),
    h("div.row", status !== "unconfirmed" && button("Send a test", test), button("Remove", remove)),
    details,
  );
}

function adding(kinds, added) {
  const choices = Object.keys(KINDS).filter((kind) => kinds.includes(kind));
  const kind = select(
    { name: "kind", onchange: fit },
    choices.map((each) => [each, KINDS[each][0]]),
  );
  const place = h("div");

  function fit() {
    const [, label, hint] = KINDS[kind.value];
    const type = kind.value === "email" ? "email" : "url";
    place.replaceChildren(field(label, h("input", { name: "address", type, required: true }), hint));
  }

  async function add({ kind, address, ...ticked }) {
    added(await post("/v1/me/channels", { kind, address, notices: Object.keys(ticked) }));
    fit();
  }

  fit();
  const ticks = Object.entries(NOTICES).map(([name, label]) => tick(label, name, true));
  return form(
    ".card.stack",
    add,
    h("h2", "Add a channel"),
    field("Send by", kind, !kinds.includes("email") && "This server's operator has set up no e-mail."),
    place,
    h("fieldset.columns", { "aria-label": "Which notices" }, ticks),
    h("div.row.end", submit("Add")),
  );
}

export async function screen({ signal }) {
  const head = h("header", h("h1", "Notices"), h("p.muted", "Each has a link that opens the right game."));
  if (!me()) {
    const name = button("Give a name first", async () => (await player()) && go("/me/notices"), ".primary");
    return h("div.page.narrow", head, h("div", name));
  }
  const { channels, kinds } = await get("/v1/me/channels", {}, signal);
  const adder = adding(kinds, (channel) => {
    adder.before(channelCard(channel, signal));
    adder.previousSibling.focus();
  });
  return h(
    "div.page.narrow",
    head,
    channels.map((channel) => channelCard(channel, signal)),
    adder,
  );
}
