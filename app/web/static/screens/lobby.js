// Public games that have an open seat.

import { catalogue } from "../api/api.js";
import { gameList } from "../seating/game-list.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";

export async function screen({ signal }) {
  const { rulesets } = await catalogue();
  const most = Math.max(...rulesets.map((each) => each.max_players));
  const sizes = Array.from({ length: most - 1 }, (_, at) => [at + 2, at + 2]);
  const filter = (label, name, ...choices) => field(label, select({ name }, [["", "Any"], ...choices]));
  const renew = () => list.dispatchEvent(new Event("renew"));
  const filters = h(
    "form.columns",
    { onchange: renew, "aria-label": "Filters" },
    filter("Game", "ruleset", ...rulesets.map(({ name, title }) => [name, title])),
    filter("Players", "players", ...sizes),
    filter("Clock", "clock", [true, "With a clock"], [false, "Without"]),
    filter("Rating", "rated", [true, "Rated"], [false, "Unrated"]),
  );
  const query = () => Object.fromEntries(new FormData(filters));
  const empty = "No such game has an open seat just now. Open a table, and others will find it here.";
  const list = await gameList({ path: "/v1/lobby", query, empty, renewEvery: 10_000, signal });
  const open = h("a.button.primary", { href: "#/new?visibility=public" }, "Open a table");
  return h("div.page.medium", h("header.row.apart", h("h1", "Lobby"), open), filters, list);
}
