// The leagues that the player organises or plays in.

import { catalogue, get } from "../api/api.js";
import { me } from "../browser/identity.js";
import { titleOf } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { ago, counted } from "../ui/words.js";

export const progress = ({ status, round, round_count }) =>
  status === "finished" ? "Finished" : `Round ${round} of ${round_count}`;

function row(league, offer) {
  const facts = [titleOf(offer, league.ruleset), counted(league.player_count, "player")];
  if (league.organiser === me().id) facts.push("you organise it");
  return h(
    "li",
    h(
      "a.listed",
      { href: `#/leagues/${league.id}` },
      h("div.what", h("h2.name", h("bdi", league.title))),
      h("b.state", progress(league)),
      h("p.players", facts.join(" · ")),
      h("small.when", `Began ${ago(league.created_at)}`),
    ),
  );
}

export async function screen({ signal }) {
  const [offer, { leagues, next }] = await Promise.all([
    catalogue(),
    me() ? get("/v1/me/leagues", {}, signal) : { leagues: [], next: null },
  ]);
  const list = h(
    "ul.plain",
    leagues.map((league) => row(league, offer)),
  );
  let cursor = next;
  const more = button("Show more", async () => {
    const page = await get("/v1/me/leagues", { cursor }, signal);
    list.append(...page.leagues.map((league) => row(league, offer)));
    cursor = page.next;
    if (!cursor) more.remove();
  });
  const none = "You are in no league. Organise one: Turnbook makes the tables and keeps the standings.";
  return h(
    "div.page.medium",
    h("header.row.apart", h("h1", "Leagues"), h("a.button.primary", { href: "#/leagues/new" }, "New league")),
    leagues.length ? h("section.stack.tight.games", list, cursor && more) : h("p.card.empty", none),
  );
}
