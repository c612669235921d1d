// How a game tends to go: the advantage of a seat, scores, lengths and the worth of its components.

import { get } from "../api/api.js";
import { downloads, estimate, figures, serverChart, standingsHead } from "../club/figures.js";
import { gameSwitcher } from "../club/switcher.js";
import { h } from "../ui/dom.js";
import { field, select } from "../ui/forms.js";
import { counted, percent, spaced } from "../ui/words.js";

const COMPANIES = { people: "people only", mixed: "people and bots", bots: "bots only" };
const SEATS = [
  ["Seat", ({ seat }) => seat + 1],
  ["Wins", ({ win_share }) => estimate(win_share, percent)],
  ["Mean score", ({ score }) => estimate(score)],
];
const SPREADS = [
  ["Figure", ([title]) => title],
  ["Lower quartile", ([, spread]) => spread.lower_quartile],
  ["Median", ([, spread]) => spread.median],
  ["Upper quartile", ([, spread]) => spread.upper_quartile],
];
const COMPONENTS = [
  ["Component", ({ component }) => spaced(component.replace(":", ": "))],
  ["Used", ({ used }) => used],
  ["Points ahead", ({ points }) => estimate(points)],
  ["Wins", ({ win_share }) => estimate(win_share, percent)],
];

function shown(path, table) {
  const query = { company: table.company, players: table.players };
  const spreads = Object.entries({
    Score: table.scores,
    "Winning margin": table.margins,
    Moves: table.moves,
  });
  const components = table.components.toSorted((a, b) => (b.points.value ?? -1e9) - (a.points.value ?? -1e9));
  return [
    serverChart(path, query, "Charts of the figures below"),
    table.played_out > 0 &&
      h(
        "details.card",
        h("summary", "All the figures, with 95% intervals"),
        h(
          "div.stack",
          figures("Seats", SEATS, table.seats),
          figures(
            "Spreads",
            SPREADS,
            spreads.filter(([, spread]) => spread),
          ),
          components.length > 0 && figures("Components", COMPONENTS, components),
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
  const page = (...content) => h("div.page.medium", standingsHead("Statistics", name), node, content);
  if (!tables.length) return page(h("p.card.empty", "No game has been finished yet."));
  const place = h("div.stack", shown(path, tables[0]));
  const onchange = ({ target }) => place.replaceChildren(...shown(path, tables[target.value]));
  const kind = ({ company, players, games }, at) => [
    at,
    `${counted(players, "seat")}, ${COMPANIES[company]}: ${counted(games, "game")}`,
  ];
  return page(field("Which games", select({ onchange }, tables.map(kind))), place);
}
