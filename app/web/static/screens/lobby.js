// Public games that have an open seat.

import { catalogue } from "../api/api.js";
import { gameList } from "../seating/game-list.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";

export async function screen({ signal }) {
  const { rulesets } = await catalogue();
  const most = Math.max(...rulesets.map((each) => each.max_players));
  const sizes = Array.from({ length: most - 1 }, (_, at) => [at + 2, at + 2]);
  const filter = (label, name, ...choices) =>
    field(label, select({ name }, [["", phraseIn("filter", "Any")], ...choices]));
  const renew = () => list.dispatchEvent(new Event("renew"));
  const filters = h(
    "form.columns",
    { onchange: renew, "aria-label": phrase("Filters") },
    filter(phraseIn("game's title", "Game"), "ruleset", ...rulesets.map(({ name, title }) => [name, title])),
    filter(phrase("Players"), "players", ...sizes),
    filter(phrase("Clock"), "clock", [true, phrase("With a clock")], [false, phraseIn("filter", "Without")]),
    filter(
      phrase("Rating"),
      "rated",
      [true, phraseIn("filter", "Rated")],
      [false, phraseIn("filter", "Unrated")],
    ),
  );
  const query = () => Object.fromEntries(new FormData(filters));
  const empty = phrase("No such game has an open seat just now. Open a table, and others will find it here.");
  const list = await gameList({ path: "/v1/lobby", query, empty, renewEvery: 10_000, signal });
  const open = h("a.button.primary", { href: "#/new?visibility=public" }, phrase("Open a table"));
  return h("div.page.medium", h("header.row.apart", h("h1", phrase("Lobby")), open), filters, list);
}
