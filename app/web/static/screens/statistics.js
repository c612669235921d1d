// How a game tends to go: the advantage of a seat, scores, lengths and the worth of its components.

import { get } from "../api/api.js";
import { downloads, estimate, figure, figures, serverChart, standingsHead } from "../club/figures.js";
import { gameSwitcher } from "../club/switcher.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { percent } from "../ui/words.js";

const COMPANIES = {
  people: phrase("people only"),
  mixed: phrase("people and bots"),
  bots: phrase("bots only"),
};
const SEATS = [
  [phrase("Seat"), ({ seat }) => seat + 1],
  [phrase("Wins"), ({ win_share }) => estimate(win_share, percent)],
  [phrase("Mean score"), ({ score }) => estimate(score)],
];
const SPREADS = [
  [phraseIn("statistics", "Figure"), ([title]) => title],
  [phrase("Lower quartile"), ([, spread]) => figure(spread.lower_quartile)],
  [phrase("Median"), ([, spread]) => figure(spread.median)],
  [phrase("Upper quartile"), ([, spread]) => figure(spread.upper_quartile)],
];
const COMPONENTS = [
  [phrase("Component"), ({ label }) => label],
  [phraseIn("statistics", "Used"), ({ used }) => used],
  [phrase("Points ahead"), ({ points }) => estimate(points)],
  [phrase("Wins"), ({ win_share }) => estimate(win_share, percent)],
];

function shown(path, table) {
  const query = { company: table.company, players: table.players };
  const spreads = [
    [phrase("Score"), table.scores],
    [phrase("Winning margin"), table.margins],
    [phraseIn("statistics", "Moves"), table.moves],
  ];
  const components = table.components.toSorted((a, b) => (b.points.value ?? -1e9) - (a.points.value ?? -1e9));
  return [
    serverChart(path, query, phrase("Charts of the figures below")),
    table.played_out > 0 &&
      h(
        "details.card",
        h("summary", phrase("All the figures, with 95% intervals")),
        h(
          "div.stack",
          figures(phrase("Seats"), SEATS, table.seats),
          figures(
            phraseIn("statistics", "Spreads"),
            SPREADS,
            spreads.filter(([, spread]) => spread),
          ),
          components.length > 0 && figures(phrase("Components"), COMPONENTS, components),
        ),
      ),
    downloads(path, query),
  ].filter(Boolean);
}

export async function screen({ parts: [wanted], signal }) {
  async function played(name) {
    const { tables } = await get(`/v1/rulesets/${name}/statistics`, {}, signal);
    return tables.reduce((sum, { games }) => sum + games, 0);
  }
  const { name, node } = await gameSwitcher("/statistics", wanted, played);
  const path = `/v1/rulesets/${name}/statistics`;
  const tables = (await get(path, {}, signal)).tables.toSorted(
    (one, other) => other.played_out - one.played_out,
  );
  const page = (...content) => h("div.page.medium", standingsHead("statistics", name), node, content);
  if (!tables.length) return page(h("p.card.empty", phrase("No game has been finished yet.")));
  const place = h("div.stack", shown(path, tables[0]));
  const onchange = ({ target }) => place.replaceChildren(...shown(path, tables[target.value]));
  function kind(table, at) {
    const seats = plural("{n} seat", "{n} seats", table.players);
    const games = plural("{n} game", "{n} games", table.games);
    return [at, phrase("{seats}, {company}: {games}", { seats, company: COMPANIES[table.company], games })];
  }
  return page(field(phrase("Which games"), select({ onchange }, tables.map(kind))), place);
}
