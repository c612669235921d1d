// Settings: the player's identity, receipts and data, and the look of the page.

import { call, get, post } from "../lib/api.js";
import { download, go, h, linkTo } from "../lib/dom.js";
import { ask, button, copyable, field, select } from "../lib/forms.js";
import { become, me } from "../lib/identity.js";
import { player } from "../lib/naming.js";
import { allReceipts, downloadReceipts, dropReceipts } from "../lib/receipts.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toasts.js";
import { counted } from "../lib/words.js";

const SCHEMES = [
  ["", "As the device has it"],
  ["light", "Light"],
  ["dark", "Dark"],
];

const card = (title, words, ...more) =>
  h("section.card.stack", h("h2", title), words && h("p.muted", words), more);

/** The token is in the fragment, which a browser never sends to a server. */
export const deviceLink = () => linkTo(`/me/arrive?token=${me().token}`);

function anotherDevice() {
  const place = h("div", h("button", { onclick: reveal }, "Show my link"));
  function reveal() {
    place.replaceChildren(copyable("Your link", deviceLink(), "device-link"));
    place.querySelector("input").focus();
  }
  const words =
    "Open your link on another device to play there too. It is also your only way back in if this browser's " +
    "data is cleared, so keep it somewhere safe. Whoever has it can play as you.";
  return card("Another device", words, place);
}

function replaceKey() {
  const body = h("p", "Your link stops working, and every other device and program is signed out.");
  async function send() {
    become(await post("/v1/me/token"));
    toast("Your key is replaced, and you have a new link.");
  }
  return ask({ title: "Replace your key?", body, action: "Replace it", danger: true, send });
}

function signOut() {
  const body = [h("p", "This link is the only way back to your games."), copyable("Your link", deviceLink())];
  return ask({
    title: "Sign out of this browser?",
    body,
    action: "Sign out",
    danger: true,
    send: () => become(null),
  });
}

function forget() {
  const words =
    "You leave or resign your open games. Your name, messages, notes and addresses are deleted, and so are " +
    "the receipts in this browser. This cannot be undone.";
  async function send() {
    await call("DELETE", "/v1/me");
    dropReceipts();
    become(null);
    toast("You have been forgotten.");
  }
  return ask({
    title: "Delete your player?",
    body: h("p", words),
    action: "Delete for good",
    danger: true,
    send,
  });
}

function receipts() {
  const kept = allReceipts();
  const words = `This browser holds ${counted(kept.length, "signed receipt")} of your moves. With them, you can prove that a log was rewritten.`;
  const save = button("Download all receipts", () =>
    downloadReceipts("turnbook.receipts.json", allReceipts()),
  );
  return kept.length > 0 && card("Receipts", words, h("div", save));
}

function appearance() {
  function onchange({ target: { value } }) {
    document.documentElement.dataset.scheme = value;
    remember("scheme", value || null);
  }
  return card("Appearance", null, field("Colours", select({ onchange }, SCHEMES, recall("scheme"))));
}

export function screen() {
  if (!me()) {
    const words =
      "Give a name to play. If you play on another device already, open the link from its Settings here.";
    const name = button("Give a name", async () => (await player()) && go("/me"), ".primary");
    return h(
      "div.page.narrow",
      h("h1", "Settings"),
      card("Nobody yet", words, h("div", name)),
      receipts(),
      appearance(),
    );
  }
  const saveData = async () =>
    download("turnbook.data.json", JSON.stringify(await get("/v1/me/data"), null, 1));
  return h(
    "div.page.narrow",
    h(
      "header",
      h("h1", h("bdi", me().name)),
      h(
        "p.muted",
        "Player ",
        h("code", me().id),
        " · ",
        h("a", { href: `#/players/${me().id}` }, "Ratings and results"),
      ),
    ),
    card(
      "Notices",
      "Be told when it is your turn, when time is short and when a game ends.",
      h("div", h("a.button", { href: "#/me/notices" }, "Set up notices")),
    ),
    anotherDevice(),
    receipts(),
    appearance(),
    card(
      "Your key and your data",
      null,
      h(
        "div.row",
        button("Download my data", saveData),
        button("Replace my key", replaceKey),
        button("Sign out", signOut),
        button("Delete my player", forget),
      ),
    ),
  );
}
