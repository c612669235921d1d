// Settings: the player's name, ways in, blocks, evidence and data, and the look of the page.

import { othersHere } from "../account/aside.js";
import { deviceLink, leave, replaceKey } from "../account/devices.js";
import { player } from "../account/naming.js";
import { hasWayBack, makeRecoveryCode } from "../account/recovery.js";
import { limitsOf, makeToken } from "../account/scoped.js";
import { timeZone, timeZoneField } from "../account/time-zone.js";
import { call, get, post } from "../api/api.js";
import { become, me } from "../browser/identity.js";
import { recall, remember, remembered } from "../browser/storage.js";
import { setLevel } from "../club/blocking.js";
import { languageSwitch } from "../device/language.js";
import { downloadEvidence, dropReceipts, hasEvidence } from "../keys/receipts.js";
import { dropSecrets, othersPlayedHere } from "../keys/secrets.js";
import { download, go, h } from "../ui/dom.js";
import { ask, button, copyable, field, form, select, submit, tick } from "../ui/forms.js";
import { phrase, phraseIn, rich } from "../ui/phrases.js";
import { report, toast } from "../ui/toasts.js";
import { isolated, moment } from "../ui/words.js";

const SCHEMES = [
  ["", phrase("As the device has it")],
  ["light", phraseIn("colours", "Light")],
  ["dark", phraseIn("colours", "Dark")],
];

const card = (title, words, ...more) =>
  h("section.card.stack", h("h2", title), words && h("p.muted", words), more);

const languageField = (hint) => field(phrase("Language"), languageSwitch({ automatic: true }), hint);

function profile({ name, bot }, zone) {
  async function send(values) {
    const body = { name: values.name, bot: Boolean(values.bot), time_zone: values.time_zone };
    const changed = await call("PATCH", "/v1/me", { body, repeatable: true });
    become({ ...me(), name: changed.name });
    toast(phrase("Saved."));
  }
  const input = h("input#my-name", { name: "name", value: name, required: true, maxlength: 60 });
  const marking = tick(
    phrase("This is a bot account"),
    "bot",
    bot,
    phrase("A program makes its moves, and everyone is shown so."),
  );
  const fields = [
    field(phrase("Name"), input, phrase("It changes in your old games too.")),
    languageField(phrase("For this page and your notices. A change is saved at once.")),
    timeZoneField(zone),
    marking,
  ];
  return card(
    phraseIn("settings", "You"),
    null,
    form(".stack", send, fields, h("div", submit(phrase("Save"), ""))),
  );
}

function waysBack({ recovery_code_made_at: made }, { mail }) {
  const state = h("p#recovery-state");
  const show = (time) =>
    (state.textContent = time
      ? phrase("You made a recovery code on {time}.", { time: moment(time) })
      : phrase("You have no recovery code."));
  const make = () => makeRecoveryCode().then((kept) => kept && show(Date.now()));
  show(made);
  return card(
    phrase("If you lose this browser"),
    mail
      ? phrase("Sign in with a link mailed to an address that you have confirmed, or with a recovery code.")
      : phrase("Sign in with a recovery code. A new code replaces the one before."),
    state,
    h(
      "div.row",
      button(phrase("Make a recovery code"), make),
      mail && h("a.button", { href: "#/me/notices" }, phrase("Confirm an address")),
    ),
  );
}

function devices(known) {
  const list = h("ul.people#devices");
  const reload = async () => show(await get("/v1/me/devices"));
  function row(device) {
    const { id, name, created_at, current } = device;
    const revoke = () =>
      ask({
        title: phrase("Revoke {device}?", { device: isolated(name) }),
        body: h(
          "p",
          phrase("It is signed out at once, and its link or token stops working. This cannot be undone."),
        ),
        action: phrase("Revoke"),
        danger: true,
        send: () => call("DELETE", `/v1/me/devices/${id}`).then(reload),
      });
    const about = h(
      "div",
      h("p", h("bdi", name)),
      h("small", phrase("Since {time}", { time: moment(created_at) }), limitsOf(device)),
    );
    return h("li", about, current ? h("small", phrase("This browser")) : button(phrase("Revoke"), revoke));
  }
  const show = ({ devices }) => list.replaceChildren(...devices.map(row));
  const place = h("div");
  async function add({ name }) {
    const { token } = await post("/v1/me/devices", name.trim() ? { name } : {}, { once: true });
    place.replaceChildren(copyable(phrase("The link for that device"), deviceLink(token), "device-link"));
    place.querySelector("input").focus();
    await reload();
  }
  const name = h("input#device-name", { name: "name", maxlength: 60, placeholder: phrase("My phone") });
  const hint = phrase("Open the link there. Whoever has it can play as you, until you revoke that device.");
  show(known);
  return card(
    phrase("Devices"),
    null,
    list,
    form(
      ".stack",
      add,
      field(phrase("Add a device"), name, hint),
      h("div", submit(phrase("Show my link"), "")),
    ),
    place,
    h(
      "div",
      button(phrase("Make a token for a program…"), () => makeToken(reload)),
    ),
  );
}

function blocked({ blocks }) {
  function row({ player: id, name, level }) {
    const lift = () => setLevel({ id, name }, null).then(() => node.remove());
    const node = h(
      "li",
      h("div.row", h("a", { href: `#/players/${id}` }, h("bdi", name))),
      button(level === "mute" ? phrase("Unmute") : phrase("Unblock"), lift),
    );
    return node;
  }
  return blocks.length > 0 && card(phrase("Muted and blocked"), null, h("ul.people#blocks", blocks.map(row)));
}

function askToReplaceKey() {
  const words = phrase("Your links stop working, and every other device and program is signed out.");
  const body = [
    h("p", words),
    h("p", phrase("Your recovery code and confirmed addresses stay, so check that they are yours.")),
  ];
  async function send() {
    await replaceKey();
    toast(phrase("Your key is replaced, and only this browser has it."));
  }
  return ask({ title: phrase("Replace your key?"), body, action: phrase("Replace it"), danger: true, send });
}

/** The token always ends, so a player with no other way back in keeps a recovery code first. */
async function signOut() {
  const title = phrase("Sign out of this browser?");
  const body = h("p", phrase("To come back, sign in by e-mail or with your recovery code."));
  const why = phrase("You have no recovery code and no address to sign in with, so keep this code first.");
  const agreed = (await hasWayBack())
    ? await ask({ title, body, action: phrase("Sign out"), danger: true })
    : await makeRecoveryCode({ title, why, action: phrase("I have kept it. Sign out") });
  if (!agreed) return;
  const here = (await get("/v1/me/devices")).devices.find(({ current }) => current);
  await leave(`/v1/me/devices/${here.id}`);
  go("/me");
}

function forget() {
  const { id } = me();
  // Evidence is kept by game, and does not say whose it is.
  const shared = othersPlayedHere(id);
  const words = shared
    ? phrase(
        "You are taken out of your open games. Your name, messages, notes and addresses are deleted. The evidence in this browser stays, as another player has played here. This cannot be undone.",
      )
    : phrase(
        "You are taken out of your open games. Your name, messages, notes and addresses are deleted, and so is the evidence in this browser. This cannot be undone.",
      );
  async function erase() {
    await leave("/v1/me");
    dropSecrets(id);
    for (const name of remembered("draft.")) if (name.includes(`.${id}.`)) remember(name, null);
    if (!shared) await dropReceipts();
    go("/me");
    toast(phrase("You have been forgotten."));
  }
  // Leaving closes the dialog, so a failure has to be told outside it.
  const send = () => erase().catch(report);
  return ask({
    title: phrase("Delete your player?"),
    body: h("p", words),
    action: phrase("Delete for good"),
    danger: true,
    send,
  });
}

function evidence() {
  const words = phrase(
    "This browser holds signed receipts of your moves, and what it was shown of your games. With them, you can prove that a log was rewritten.",
  );
  const save = button(phrase("Download all my evidence"), () => downloadEvidence("turnbook.evidence.json"));
  return hasEvidence() && card(phraseIn("in a browser", "Evidence"), words, h("div", save));
}

function appearance(...more) {
  function onchange({ target: { value } }) {
    document.documentElement.dataset.scheme = value;
    remember("scheme", value || null);
  }
  return card(
    phrase("Appearance"),
    null,
    field(phrase("Colours"), select({ onchange }, SCHEMES, recall("scheme"))),
    more,
  );
}

function stranger() {
  const name = button(phrase("Give a name"), async () => (await player()) && go("/me"), ".primary");
  const choices = h("div.row", name, h("a.button", { href: "#/sign-in" }, phrase("Sign in")));
  const nobody = card(
    phrase("Nobody yet"),
    phrase("Give a name to play, or sign in if you play here already."),
    choices,
  );
  return h(
    "div.page.narrow",
    h("h1", phrase("Settings")),
    nobody,
    othersHere(),
    evidence(),
    appearance(languageField()),
  );
}

function suspension({ suspended_for: reason }) {
  const words = rich("You can look, but not play or chat. The operator's reason: {reason}", {
    reason: h("bdi", reason),
  });
  return reason && h("section.card.stack.suspension", h("h2", phrase("You are suspended")), h("p", words));
}

export async function screen({ signal }) {
  if (!me()) return stranger();
  const paths = ["/v1/me", "/v1/me/devices", "/v1/me/blocks", "/v1/sign-in"];
  const [self, known, blocks, ways] = await Promise.all(paths.map((path) => get(path, {}, signal)));
  if (me() && self.name !== me().name) become({ ...me(), name: self.name }, "named");
  const saveData = async () =>
    download("turnbook.data.json", JSON.stringify(await get("/v1/me/data"), null, 1));
  const results = h("a.tappable", { href: `#/players/${self.id}` }, phrase("Ratings and results"));
  return h(
    "div.page.narrow",
    h(
      "header",
      h("h1", h("bdi", self.name)),
      h("p.muted", rich("Player {id}", { id: h("code", self.id) }), " · ", results),
    ),
    suspension(self),
    waysBack(known, ways),
    card(
      phrase("Notices"),
      phrase("Be told when it is your turn, when time is short and when a game ends."),
      h("div", h("a.button", { href: "#/me/notices" }, phrase("Set up notices"))),
    ),
    devices(known),
    othersHere(),
    profile(self, await timeZone(self)),
    blocked(blocks),
    evidence(),
    appearance(),
    card(
      phrase("Your key and your data"),
      null,
      h(
        "div.row",
        button(phrase("Download my data"), saveData),
        button(phrase("Replace my key"), askToReplaceKey),
        button(phrase("Sign out"), signOut),
        button(phrase("Delete my player"), forget),
      ),
    ),
  );
}
