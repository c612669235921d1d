// Where the player's notices go, and what became of each.

import { player } from "../account/naming.js";
import { timeZone } from "../account/time-zone.js";
import { call, get, pause, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { addPush, canPush, ownChannel, stopPush } from "../device/push.js";
import { go, h, redraw } from "../ui/dom.js";
import { ask, button, copyable, field, form, select, submit, tick } from "../ui/forms.js";
import { report } from "../ui/toasts.js";
import { listed, moment, spaced } from "../ui/words.js";

const RENEWAL = 4000;
const KINDS = {
  email: [
    "E-mail",
    "Your address",
    "A first message asks you to confirm it. You can then sign in with it too.",
  ],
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
  timed_out: "I ran out of time",
  challenge: "A seat is kept for me",
  rematch_asked: "Rematch asked",
  share_needed: "A deal waits for me",
  game_started: "Game started",
  game_over: "Game over",
  chat_message: "Chat message",
  takeback_asked: "Takeback asked",
  pause_asked: "Pause asked",
  call_off_asked: "Calling off asked",
  seat_offered: "Substitute proposed",
  dispute_opened: "Dispute opened",
  dispute_ruled: "A referee's ruling",
  key_replaced: "A key is replaced",
  vacation_ending: "Vacation ending",
  turn_overdue: "A turn is overdue",
  request_lapsed: "A request lapsed",
};
const DISABLED =
  "Switched off, as the receiver said that it is gone. A test that gets through switches it on.";

function stateInWords({ status, confirmation }) {
  if (status !== "unconfirmed") return status === "disabled" && DISABLED;
  if (!confirmation || confirmation.status === "delivered")
    return "Waiting for you to follow the link in the first message.";
  const error = confirmation.tries.at(-1)?.error;
  if (!error) return "The message with the link to confirm it is being sent.";
  const next =
    confirmation.status === "pending"
      ? `The next try is ${moment(confirmation.next_try_at)}.`
      : "Check the address, then remove it and add it again.";
  return `The message with the link to confirm it was not sent. ${error} ${next}`;
}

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

const hourInWords = (hour) => new Date(2000, 0, 1, hour).toLocaleTimeString([], { timeStyle: "short" });

const replyField = (on) =>
  tick(
    "Let me move by answering a turn's mail",
    "replies",
    on,
    "Such a move is not signed, and the game's log says that it came by mail.",
  );

function choiceFields({ notices = Object.keys(NOTICES), digest = false, digest_hour = 7 }, zone) {
  const ticks = Object.entries(NOTICES).map(([name, label]) => tick(label, name, notices.includes(name)));
  const daily = Array.from({ length: 24 }, (_, hour) => [hour, `One digest a day, at ${hourInWords(hour)}`]);
  const when = select({ name: "digest" }, [["", "Each at once"], ...daily], digest ? digest_hour : "");
  return [
    field(
      "When",
      when,
      `Hours are those of ${zone}. With a digest, reminders of a deadline or a vacation's end still come at once.`,
    ),
    h("fieldset.columns", { "aria-label": "Which notices" }, ticks),
  ];
}

const choicesFrom = (values) => ({
  notices: Object.keys(NOTICES).filter((name) => name in values),
  ...(values.digest ? { digest: true, digest_hour: Number(values.digest) } : { digest: false }),
  replies: "replies" in values,
});

function choicesInWords({ notices, digest, digest_hour }) {
  if (!notices.length) return "No notices: only links to sign in.";
  const all = notices.length === Object.keys(NOTICES).length;
  const which = all ? "Every notice" : listed(notices.map((notice) => NOTICES[notice] ?? spaced(notice)));
  return digest ? `${which}, in one digest a day at ${hourInWords(digest_hour)}.` : `${which}.`;
}

/** Gives the card's node, and `update` for the channel as the server has it later. */
function channelCard(first, { zone, replies }, renew, signal) {
  const { id, kind, address, secret } = first;
  const path = /** @type {const} */ (`/v1/me/channels/${id}`);
  const log = h("ul.plain.scrolling", { "aria-live": "polite" });
  const ontoggle = () => details.open && showLog().catch(report);
  const details = h("details", { ontoggle }, h("summary", "Delivery log"), log);
  const [state, buttons] = [h("div.stack.tight", { "aria-live": "polite" }), h("div.row")];
  const pushed = id === ownChannel() ? "This device" : "Another device";
  const where = () => kind !== "push" && h("code", address);
  let channel;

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
    await renew();
  }

  const save = async (values) => update(await call("PATCH", path, { body: choicesFrom(values) }));
  const change = () =>
    ask({
      title: "Which notices?",
      body: [choiceFields(channel, zone), replies && kind === "email" && replyField(channel.replies)],
      action: "Save",
      send: save,
    });
  const send = async () => {
    await call("DELETE", path);
    if (id === ownChannel()) await stopPush();
    go("/me/notices");
  };
  const lost = kind === "email" && h("p", "You can no longer sign in with this address.");
  const remove = () =>
    ask({
      title: "Stop these notices?",
      body: [where(), lost],
      action: "Remove",
      danger: true,
      send,
    });
  const tester = button("Send a test", test);
  buttons.append(tester, button("Change", change), button("Remove", remove));

  function update(latest) {
    channel = latest;
    tester.hidden = latest.status === "unconfirmed";
    const words = stateInWords(latest);
    redraw(
      state,
      h("p.muted", choicesInWords(latest)),
      latest.replies && h("p.muted", "You can move by answering a turn's mail."),
      words && h("p.matter", words),
    );
    if (details.open) showLog().catch(() => {});
  }

  update(first);
  const node = h(
    "section.card.stack.channel",
    { tabindex: -1 },
    h("div", h("h2", kind === "push" ? pushed : (KINDS[kind]?.[0] ?? kind)), where()),
    state,
    secret &&
      h(
        "div.matter.stack.tight",
        h("p", "The key of its signatures is shown only this once."),
        copyable("Signing key", secret),
      ),
    buttons,
    details,
  );
  return { node, update };
}

function pushOffer(key) {
  const turnOn = async () => {
    await addPush(key);
    go("/me/notices");
  };
  const unable =
    "This browser cannot show notices from here. On an iPhone or iPad, add Turnbook to the Home Screen and open it there.";
  return h(
    "section.card.stack#push",
    h("h2", "On this device"),
    h("p", canPush() ? "A notice appears even when the page is closed, and one tap opens the game." : unable),
    canPush() && h("div", button("Notify me on this device", turnOn, ".primary")),
  );
}

function adding(kinds, { zone, replies }, added) {
  const choices = Object.keys(KINDS).filter((kind) => kinds.includes(kind));
  const kind = select(
    { name: "kind", onchange: fit },
    choices.map((each) => [each, KINDS[each][0]]),
  );
  const place = h("div.stack");

  function fit() {
    const [, label, hint] = KINDS[kind.value];
    const type = kind.value === "email" ? "email" : "url";
    place.replaceChildren(field(label, h("input", { name: "address", type, required: true }), hint));
    if (replies && kind.value === "email") place.append(replyField(false));
  }

  async function add(values) {
    added(
      await post("/v1/me/channels", { kind: values.kind, address: values.address, ...choicesFrom(values) }),
    );
    fit();
  }

  fit();
  return form(
    ".card.stack",
    add,
    h("h2", "Add a channel"),
    field("Send by", kind, !kinds.includes("email") && "This server's operator has set up no e-mail."),
    place,
    choiceFields({}, zone),
    h("div.row.end", submit("Add")),
  );
}

export async function screen({ signal }) {
  const head = h("header", h("h1", "Notices"), h("p.muted", "Each has a link that opens the right game."));
  if (!me()) {
    const name = button("Give a name first", async () => (await player()) && go("/me/notices"), ".primary");
    return h("div.page.narrow", head, h("div", name));
  }
  const zone = await timeZone(await get("/v1/me", {}, signal));
  const { push_key, channels, kinds, replies } = await get("/v1/me/channels", {}, signal);
  const [cards, list] = [new Map(), h("div.stack")];
  let additions = 0;

  function show(channel) {
    if (cards.has(channel.id)) return cards.get(channel.id).update(channel);
    cards.set(channel.id, channelCard(channel, { zone, replies }, renew, signal));
    list.append(cards.get(channel.id).node);
  }

  /** An address is confirmed in another tab, and a receiver that is gone disables its channel. */
  async function renew() {
    const before = additions;
    const latest = (await get("/v1/me/channels", {}, signal)).channels;
    if (before !== additions) return;
    latest.forEach(show);
    for (const [id, { node }] of cards) {
      if (!latest.some((each) => each.id === id)) {
        node.remove();
        cards.delete(id);
      }
    }
  }

  async function follow() {
    while (!signal.aborted) {
      await pause(RENEWAL, signal);
      if (!document.hidden) await renew();
    }
  }

  const adder = adding(kinds, { zone, replies }, (channel) => {
    additions += 1;
    // A renewal may have shown it first, without its key.
    cards.get(channel.id)?.node.remove();
    cards.delete(channel.id);
    show(channel);
    cards.get(channel.id).node.focus();
  });
  channels.forEach(show);
  follow().catch(() => {});
  const offer = !channels.some(({ id }) => id === ownChannel()) && pushOffer(push_key);
  return h("div.page.narrow", head, offer, list, adder);
}
