// For an operator: open reports, invite codes, and the record of what was done. It stays in English.

import { countReports } from "../account/masthead.js";
import { call, get, post } from "../api/api.js";
import { now } from "../browser/clock.js";
import { ACTIONS, actButton } from "../club/moderating.js";
import { finder } from "../seating/finder.js";
import { h } from "../ui/dom.js";
import { button, copy, field, form, submit } from "../ui/forms.js";
import { moment } from "../ui/words.js";

const [PAGE, MOST] = [100, 999];
const card = (title, ...content) => h("section.card.stack", h("h2", title), content);
const listOr = (rows, words) => (rows.length ? h("ul.people", rows) : h("p.muted", words));
const person = (id, name) =>
  name ? h("a.tappable", { href: `#/players/${id}` }, h("bdi", name)) : "a forgotten player";
const gameLink = (/** @type {Api.Game} */ game) =>
  game && [" · ", h("a.tappable", { href: `#/games/${game}` }, "The game")];

function reportRow({ id, time, by, by_name, player, name, reason, game, message, text }, reload) {
  const actions = [message && text && "hide_message", "suspend", "rename", "dismiss_report"].filter(Boolean);
  return h(
    "li",
    h(
      "div.stack.tight",
      h("p", person(by, by_name), " reports ", person(player, name), ": ", h("bdi", reason)),
      text && h("blockquote", { dir: "auto" }, text),
      h("small", moment(time), gameLink(game)),
    ),
    h(
      "div.row",
      actions.map((action) => actButton(action, name, { report: id }, reload)),
    ),
  );
}

function actRow({ time, by, by_name, action, player, name, reason, game, message, text, hidden }, reload) {
  const who = by ? person(by, by_name) : "The command line";
  const told = h("p", who, ` ${ACTIONS[action][1]} `, person(player, name), ": ", h("bdi", reason));
  const quoted = text && h("blockquote", { dir: "auto" }, text);
  const change = text && actButton(hidden ? "show_message" : "hide_message", name, { game, message }, reload);
  return h("li", h("div", told, quoted, h("small", moment(time), gameLink(game))), change);
}

function inviteRow({ code, url, uses, used_by, expires_at, note }, reload) {
  const until = `${expires_at > now() ? "until" : "expired"} ${moment(expires_at)}`;
  const withdraw = () => call("DELETE", `/v1/invites/${code}`).then(reload);
  return h(
    "li",
    h(
      "div",
      h("p", h("code", code), " ", h("bdi", note)),
      h("small", `${used_by.length} of ${uses} ${uses === 1 ? "use" : "uses"}, ${until}`),
    ),
    h(
      "div.row",
      button("Copy its link", () => copy(url)),
      button("Withdraw", withdraw),
    ),
  );
}

function newInvite(reload) {
  const number = (name, value, max) =>
    h("input", { name, type: "number", min: 1, max, value, required: true });
  const send = ({ note, uses, days }) =>
    post("/v1/invites", { note, uses: Number(uses), days: Number(days) }, { once: true }).then(reload);
  const fields = h(
    "div.columns",
    field("For whom", h("input", { name: "note", maxlength: 200 })),
    field("Uses", number("uses", 1, 10_000)),
    field("Days", number("days", 30, 3650)),
  );
  return form(".stack", send, fields, h("div", submit("Make an invite code")));
}

export async function screen({ signal }) {
  const [reportList, inviteList, actList] = [h("div#reports"), h("div#invites"), h("div#acts")];

  let most = PAGE;

  function showMore() {
    most = Math.min(most + PAGE, MOST);
    return reload();
  }

  const more = () =>
    most < MOST ? button("Show more", showMore, ".quiet") : h("p.muted", `Only ${MOST} are shown.`);

  async function reload() {
    const [{ reports, acts }, { invites }] = await Promise.all([
      get("/v1/moderation", { limit: most + 1 }, signal),
      get("/v1/invites", {}, signal),
    ]);
    function fill(node, items, row, words, shown = most) {
      const rows = items.slice(0, shown).map((item) => row(item, reload));
      node.replaceChildren(listOr(rows, words), items.length > shown ? more() : "");
    }
    countReports(reports.length);
    fill(reportList, reports, reportRow, "No report is open.");
    fill(inviteList, invites, inviteRow, "There is no code.", Infinity);
    fill(actList, acts, actRow, "Nothing has been done.");
  }

  const [{ registration }] = await Promise.all([get("/v1/sign-in", {}, signal), reload()]);
  const door =
    registration === "closed"
      ? "Registration is closed: a newcomer needs one of these."
      : "Registration is open, so nobody needs a code. TURNBOOK_REGISTRATION=closed closes it.";
  return h(
    "div.page.medium",
    { lang: "en" },
    h("h1", "Operator"),
    card("Reports", reportList),
    card(
      "Players",
      h("p.muted", "Suspend, reinstate, rename or delete a player from their page."),
      finder({ suspended: true }),
    ),
    card("Invite codes", h("p.muted", door), inviteList, newInvite(reload)),
    card("The record", actList),
  );
}
