// The table's chat.

import { post } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { form, submit } from "../lib/forms.js";
import { badge } from "../lib/games.js";
import { recall, remember } from "../lib/storage.js";
import { report } from "../lib/toasts.js";
import { moment } from "../lib/words.js";

function message({ seat, name, time, text }) {
  const who = h("b", h("bdi", name ?? "Someone"), seat === null && " (referee)");
  return h(
    "div",
    seat !== null && badge(seat),
    " ",
    who,
    h("small", moment(time)),
    h("p", { dir: "auto" }, text),
  );
}

export function chat(table) {
  const list = h("div.chat#chat", { role: "log", tabindex: 0, "aria-label": "Messages" });
  const silence = h("p.muted", "Nothing has been said. Only the players and referees read this.");
  const input = h("input#say", {
    required: true,
    maxlength: 1000,
    autocomplete: "off",
    "aria-label": "Message",
  });
  const node = h("div.stack", silence, list, form("", say, h("div.copyable", input, submit("Send", ""))));
  const mark = h("span");
  const readUpTo = `chat.${table.game.id}`;
  let latest = 0;

  function showUnread() {
    if (node.offsetParent && latest) remember(readUpTo, latest);
    const unread = latest - (recall(readUpTo) ?? 0);
    redraw(mark, unread > 0 && h("span.count", unread, h("span.unseen", " unread")));
    [silence.hidden, list.hidden] = [latest > 0, latest === 0];
    list.scrollTop = list.scrollHeight;
  }

  async function read() {
    const { messages } = await table.get("/chat", { after: latest });
    const fresh = messages.filter(({ number }) => number > latest);
    list.append(...fresh.map(message));
    latest = fresh.at(-1)?.number ?? latest;
    showUnread();
  }

  async function say() {
    const text = input.value;
    await post(`${table.path}/chat`, { text });
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    await read();
  }

  table.on("said", () => read().catch(report));
  return {
    name: "Chat",
    node,
    mark,
    opened: showUnread,
    wanted: () => table.present && !table.game.imported,
  };
}
