// The leagues that the player organises or plays in.

import { catalogue, get } from "../api/api.js";
import { me } from "../browser/identity.js";
import { titleOf } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { ago } from "../ui/words.js";

export const progress = ({ status, round, round_count }) =>
  status === "finished"
    ? phraseIn("league", "Finished")
    : phrase("Round {n} of {n_all}", { n: round, n_all: round_count });

function row(league, offer) {
  const facts = [titleOf(offer, league.ruleset), plural("{n} player", "{n} players", league.player_count)];
  if (league.organiser === me().id) facts.push(phrase("you organise it"));
  return h(
    "li",
    h(
      "a.listed",
      { href: `#/leagues/${league.id}` },
      h("div.what", h("h2.name", h("bdi", league.title))),
      h("b.state", progress(league)),
      h("p.players", facts.join(" · ")),
      h("small.when", phrase("Began {ago}", { ago: ago(league.created_at) })),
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
  const more = button(phrase("Show more"), async () => {
    const page = await get("/v1/me/leagues", { cursor }, signal);
    list.append(...page.leagues.map((league) => row(league, offer)));
    cursor = page.next;
    if (!cursor) more.remove();
  });
  const none = phrase(
    "You are in no league. Organise one: Turnbook makes the tables and keeps the standings.",
  );
  return h(
    "div.page.medium",
    h(
      "header.row.apart",
      h("h1", phrase("Leagues")),
      h("a.button.primary", { href: "#/leagues/new" }, phrase("New league")),
    ),
    leagues.length ? h("section.stack.tight.games", list, cursor && more) : h("p.card.empty", none),
  );
}
