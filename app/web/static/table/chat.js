// The table's chat.

/** @import { Table } from "./table.js" */

import { get } from "../api/api.js";
import { dropMessage, keepLine, say, typedLine, unsentChat } from "../api/drafts.js";
import { me } from "../browser/identity.js";
import { recall, remember } from "../browser/storage.js";
import { reportPlayer, setLevel } from "../club/blocking.js";
import { actButton } from "../club/moderating.js";
import { badge } from "../seating/games.js";
import { h, redraw } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { phrase, phraseIn, plural, rich } from "../ui/phrases.js";
import { tapEnded } from "../ui/taps.js";
import { report } from "../ui/toasts.js";
import { moment } from "../ui/words.js";

/** A button that unfolds what can be done about someone else's message. */
function menu({ player: id, name, number }, game, reread) {
  const [who, about] = [
    { id, name: name ?? phrase("Someone") },
    { game, message: number },
  ];
  const choices = h("div.row", { hidden: true });
  async function toggle() {
    const { operator } = await get("/v1/me");
    redraw(
      choices,
      button(phrase("Mute"), () => setLevel(who, "mute").then(reread)),
      button(phrase("Block"), () => setLevel(who, "block").then(reread)),
      button(phraseIn("chat", "Report"), () => reportPlayer(who, about)),
      operator && actButton("hide_message", name, about, reread),
    );
    opener.ariaExpanded = `${choices.hidden}`;
    choices.hidden = !choices.hidden;
  }
  const opener = button("⋯", toggle, ".quiet.message-menu");
  Object.assign(opener, {
    ariaLabel: phrase("Mute, block or report {name}", { name: who.name }),
    ariaExpanded: false,
  });
  return [opener, choices];
}

function message(said, game, reread) {
  const { seat, name, time, text, referee, player } = said;
  const role = referee ? phrase("(referee)") : seat === null && phrase("(has left)");
  const [opener, choices] = player === me()?.id ? [] : menu(said, game, reread);
  return h(
    "div",
    opener,
    seat !== null && badge(seat),
    " ",
    h("b", h("bdi", name ?? phrase("Someone")), role && [" ", role]),
    h("small", moment(time)),
    h("p", { dir: "auto" }, text),
    choices,
  );
}

/** A muted speaker's messages are gone, and their menus with them. */
function mutedRow({ player: id, name }, game) {
  const complain = button(phraseIn("chat", "Report"), () => reportPlayer({ id, name }, { game }));
  return h("div.row", h("small", rich("{name} is muted.", { name: h("bdi", name) })), complain);
}

export function chat(/** @type {Table} */ table) {
  const [unheard, unheardRows] = [new Map(), h("div.stack.tight#muted")];
  const { id } = table.game;
  const list = h("div.chat#chat", { role: "log", tabindex: 0, "aria-label": phrase("Messages") });
  const silence = h("p.muted", phrase("Nothing has been said. Only the players and referees read this."));
  const input = h("input#say", {
    required: true,
    maxlength: 1000,
    autocomplete: "off",
    "aria-label": phrase("Message"),
    value: typedLine(id),
    oninput: () => keepLine(id, input.value),
  });
  const unsent = h("div.chat#unsent-chat", { role: "status" });
  const writing = form("", send, h("div.copyable", input, submit(phraseIn("chat", "Send"), "")));
  const node = h("div.stack", silence, list, unheardRows, unsent, writing);
  const mark = h("span");
  const readUpTo = `chat.${id}`;
  let [shown, inSight] = [[], false];

  function showUnread() {
    if (inSight && !document.hidden && shown.length) remember(readUpTo, shown.at(-1).number);
    const isNews = ({ number, player }) => number > (recall(readUpTo) ?? 0) && player !== me()?.id;
    const unread = shown.filter(isNews).length;
    redraw(
      mark,
      unread > 0 && h("span.count", unread, h("span.unseen", " ", plural("unread", "unread", unread))),
    );
    table.tell("unread", unread);
    [silence.hidden, list.hidden] = [shown.length + unheard.size > 0, shown.length === 0];
  }

  /** All of it `afresh` when what was shown may have changed: a speaker muted, or gone from the table. */
  async function read(afresh = false) {
    const latest = () => (afresh ? 0 : (shown.at(-1)?.number ?? 0));
    const { messages, muted = [] } = await table.get("/chat", { after: latest() });
    await tapEnded();
    if (afresh) unheard.clear();
    for (const each of muted)
      if (!unheard.has(each.player)) unheard.set(each.player, mutedRow(each, table.game.id));
    if (afresh || unheard.size > unheardRows.childElementCount)
      unheardRows.replaceChildren(...unheard.values());
    const fresh = messages.filter(({ number }) => number > latest());
    if (afresh) list.replaceChildren();
    list.append(...fresh.map((said) => message(said, id, () => read(true))));
    shown = afresh ? fresh : [...shown, ...fresh];
    showUnread();
    list.scrollTop = list.scrollHeight;
  }

  function type(text) {
    input.value = text;
    keepLine(id, text);
  }

  function send() {
    say(id, input.value);
    type("");
  }

  function showUnsent() {
    function edit({ key, text }) {
      type(`${text} ${input.value}`.trim());
      dropMessage(id, key);
      input.focus();
    }
    const row = (each) =>
      h(
        "div",
        h("p.muted", { dir: "auto" }, each.text),
        h("small", each.why ? phrase("Not sent. {why}", { why: each.why }) : phrase("Not sent yet.")),
        each.why && button(phrase("Edit"), () => edit(each), ".quiet"),
      );
    redraw(unsent, unsentChat(id).map(row));
    unsent.hidden = !unsent.firstChild;
  }

  function drafted({ detail }) {
    if (detail.game !== id) return;
    showUnsent();
    if (detail.sent) read().catch(report);
  }

  showUnsent();
  addEventListener("chatdraft", drafted, { signal: table.signal });

  // An open tab that lies below the fold of a phone has not been read.
  const watcher = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    showUnread();
  });
  watcher.observe(node);
  table.signal.addEventListener("abort", () => watcher.disconnect());
  document.addEventListener("visibilitychange", showUnread, { signal: table.signal });

  const seating = () => table.game.seats.map(({ player }) => player).join();
  let seated = seating();
  table.on("drawn", () => {
    if (seated !== seating() && shown.length && table.present) read(true).catch(report);
    seated = seating();
  });
  table.on("said", () => read().catch(report));
  return {
    id: "chat",
    name: phrase("Chat"),
    node,
    mark,
    opened: () => (list.scrollTop = list.scrollHeight),
    wanted: () => table.present && !table.game.imported,
  };
}
