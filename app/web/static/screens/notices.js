// Where the player's notices go, and what became of each.

import { player } from "../account/naming.js";
import { timeZone } from "../account/time-zone.js";
import { call, get, pause, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { semicolons } from "../club/figures.js";
import { addPush, canPush, ownChannel, stopPush } from "../device/push.js";
import { go, h, redraw } from "../ui/dom.js";
import { ask, button, copyable, field, form, select, submit, tick } from "../ui/forms.js";
import { allOf, language, phrase, phraseIn, rich } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { moment } from "../ui/words.js";

const RENEWAL = 4000;
const KINDS = {
  email: [
    phrase("E-mail"),
    phrase("Your address"),
    phrase("A first message asks you to confirm it. You can then sign in with it too."),
  ],
  discord: [
    "Discord",
    phrase("The channel's webhook URL"),
    phrase("In Discord: the channel's settings, Integrations, Webhooks."),
  ],
  slack: [
    "Slack",
    phrase("The incoming webhook's URL"),
    phrase("In Slack: add an incoming webhook to a channel."),
  ],
  webhook: [
    phrase("Webhook"),
    phrase("The URL to post to"),
    phrase("It is sent signed JSON, for a program of your own."),
  ],
};
const NOTICES = {
  your_turn: phrase("My turn"),
  deadline_near: phrase("Time is short"),
  timed_out: phrase("I ran out of time"),
  challenge: phrase("A seat is kept for me"),
  rematch_asked: phrase("Rematch asked"),
  share_needed: phrase("A deal waits for me"),
  game_started: phrase("Game started"),
  game_over: phrase("Game over"),
  chat_message: phrase("Chat message"),
  takeback_asked: phrase("Takeback asked"),
  pause_asked: phrase("Pause asked"),
  call_off_asked: phrase("Calling off asked"),
  seat_offered: phrase("Substitute proposed"),
  dispute_opened: phrase("Dispute opened"),
  dispute_ruled: phrase("A referee's ruling"),
  key_replaced: phrase("A key is replaced"),
  vacation_ending: phrase("Vacation ending"),
  turn_overdue: phrase("A turn is overdue"),
  request_lapsed: phrase("A request lapsed"),
};
const OTHER_MESSAGES = {
  test: phraseIn("delivery", "Test"),
  confirmation: phraseIn("delivery", "Confirmation"),
  sign_in: phraseIn("delivery", "Sign in"),
  digest: phraseIn("delivery", "Digest"),
  answer: phraseIn("delivery", "Answer"),
};
const STATUSES = {
  pending: phraseIn("delivery", "pending"),
  delivered: phraseIn("delivery", "delivered"),
  failed: phraseIn("delivery", "failed"),
  dropped: phraseIn("delivery", "dropped"),
};
const DISABLED = phrase(
  "Switched off, as the receiver said that it is gone. A test that gets through switches it on.",
);

function stateInWords({ status, confirmation }) {
  if (status !== "unconfirmed") return status === "disabled" && DISABLED;
  if (!confirmation || confirmation.status === "delivered")
    return phrase("Waiting for you to follow the link in the first message.");
  const error = confirmation.tries.at(-1)?.error;
  if (!error) return phrase("The message with the link to confirm it is being sent.");
  const next =
    confirmation.status === "pending"
      ? phrase("The next try is {time}.", { time: moment(confirmation.next_try_at) })
      : phrase("Check the address, then remove it and add it again.");
  return [phrase("The message with the link to confirm it was not sent."), error, next].join(" ");
}

function delivery({ notice, game, created_at, status, tries, next_try_at }) {
  const what = NOTICES[notice] ?? OTHER_MESSAGES[notice];
  const link = game ? h("a", { href: `#/games/${game}` }, what) : what;
  const answers = tries.map(({ code, error }) => error ?? code).filter(Boolean);
  const more = [
    semicolons(answers),
    next_try_at && status === "pending" && phrase("next try {time}", { time: moment(next_try_at) }),
  ];
  return h(
    "li",
    h("b", rich("{notice}: {status}", { notice: link, status: STATUSES[status] })),
    h("small", ` ${[moment(created_at), ...more].filter(Boolean).join(" · ")}`),
  );
}

const hourInWords = (hour) =>
  new Date(2000, 0, 1, hour).toLocaleTimeString(language() === "en" ? [] : language(), {
    timeStyle: "short",
  });

const replyField = (on) =>
  tick(
    phrase("Let me move by answering a turn's mail"),
    "replies",
    on,
    phrase("Such a move is not signed, and the game's log says that it came by mail."),
  );

function choiceFields({ notices = Object.keys(NOTICES), digest = false, digest_hour = 7 }, zone) {
  const ticks = Object.entries(NOTICES).map(([name, label]) => tick(label, name, notices.includes(name)));
  const daily = Array.from({ length: 24 }, (_, hour) => [
    hour,
    phrase("One digest a day, at {hour}", { hour: hourInWords(hour) }),
  ]);
  const when = select(
    { name: "digest" },
    [["", phrase("Each at once")], ...daily],
    digest ? digest_hour : "",
  );
  return [
    field(
      phraseIn("notices", "When"),
      when,
      phrase(
        "Hours are those of {zone}. With a digest, reminders of a deadline or a vacation's end still come at once.",
        { zone },
      ),
    ),
    h("fieldset.columns", { "aria-label": phrase("Which notices") }, ticks),
  ];
}

const choicesFrom = (values) => ({
  notices: Object.keys(NOTICES).filter((name) => name in values),
  ...(values.digest ? { digest: true, digest_hour: Number(values.digest) } : { digest: false }),
  replies: "replies" in values,
});

function choicesInWords({ notices, digest, digest_hour }) {
  if (!notices.length) return phrase("No notices: only links to sign in.");
  const all = notices.length === Object.keys(NOTICES).length;
  const which = all ? phrase("Every notice") : allOf(notices.map((notice) => NOTICES[notice]));
  return digest
    ? phrase("{notices}, in one digest a day at {hour}.", { notices: which, hour: hourInWords(digest_hour) })
    : `${which}.`;
}

/** Gives the card's node, and `update` for the channel as the server has it later. */
function channelCard(first, { zone, replies }, renew, signal) {
  const { id, kind, address, secret } = first;
  const path = /** @type {const} */ (`/v1/me/channels/${id}`);
  const log = h("ul.plain.scrolling", { "aria-live": "polite" });
  const ontoggle = () => details.open && showLog().catch(report);
  const details = h("details", { ontoggle }, h("summary", phrase("Delivery log")), log);
  const [state, buttons] = [h("div.stack.tight", { "aria-live": "polite" }), h("div.row")];
  const pushed = id === ownChannel() ? phrase("This device") : phrase("Another device");
  const where = () => kind !== "push" && h("code", address);
  let channel;

  async function showLog() {
    const { deliveries } = await get(`${path}/deliveries`, {}, signal);
    redraw(
      log,
      deliveries.length ? deliveries.map(delivery) : h("li.muted", phrase("Nothing has been sent yet.")),
    );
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
      title: phrase("Which notices?"),
      body: [choiceFields(channel, zone), replies && kind === "email" && replyField(channel.replies)],
      action: phrase("Save"),
      send: save,
    });
  const send = async () => {
    await call("DELETE", path);
    if (id === ownChannel()) await stopPush();
    go("/me/notices");
  };
  const lost = kind === "email" && h("p", phrase("You can no longer sign in with this address."));
  const remove = () =>
    ask({
      title: phrase("Stop these notices?"),
      body: [where(), lost],
      action: phrase("Remove"),
      danger: true,
      send,
    });
  const tester = button(phrase("Send a test"), test);
  buttons.append(tester, button(phraseIn("a channel", "Change"), change), button(phrase("Remove"), remove));

  function update(latest) {
    channel = latest;
    tester.hidden = latest.status === "unconfirmed";
    const words = stateInWords(latest);
    redraw(
      state,
      h("p.muted", choicesInWords(latest)),
      latest.replies && h("p.muted", phrase("You can move by answering a turn's mail.")),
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
        h("p", phrase("The key of its signatures is shown only this once.")),
        copyable(phrase("Signing key"), secret),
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
  const unable = phrase(
    "This browser cannot show notices from here. On an iPhone or iPad, add Turnbook to the Home Screen and open it there.",
  );
  return h(
    "section.card.stack#push",
    h("h2", phrase("On this device")),
    h(
      "p",
      canPush()
        ? phrase("A notice appears even when the page is closed, and one tap opens the game.")
        : unable,
    ),
    canPush() && h("div", button(phrase("Notify me on this device"), turnOn, ".primary")),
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
    h("h2", phrase("Add a channel")),
    field(
      phrase("Send by"),
      kind,
      !kinds.includes("email") && phrase("This server's operator has set up no e-mail."),
    ),
    place,
    choiceFields({}, zone),
    h("div.row.end", submit(phrase("Add"))),
  );
}

export async function screen({ signal }) {
  const head = h(
    "header",
    h("h1", phrase("Notices")),
    h("p.muted", phrase("Each has a link that opens the right game.")),
  );
  if (!me()) {
    const name = button(
      phrase("Give a name first"),
      async () => (await player()) && go("/me/notices"),
      ".primary",
    );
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
