// Tables of figures, and the charts that the server draws of them.

import { address } from "../api/api.js";
import { h } from "../ui/dom.js";
import { language, phrase, rich } from "../ui/phrases.js";
import { tenths as withTenths } from "../ui/words.js";
import { switcher } from "./switcher.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** Rounded first, so that a nought has no sign. */
export const tenths = (value) => (value == null ? "–" : withTenths(Number(value.toFixed(1))));

/** With two decimals at most. Adding nought takes the sign off a negative one. */
export const figure = (value) =>
  (Math.round(value * 100) / 100 + 0).toLocaleString(language(), { useGrouping: false }).replace("-", "−");

/** For items that may have commas of their own. */
export const semicolons = (items) =>
  items.length ? items.reduce((first, second) => phrase("{first}; {second}", { first, second })) : "";

/** A value with its 95% interval, if it has one. */
export const estimate = ({ value, low, high }, written = tenths) => [
  value == null ? "–" : written(value),
  low != null &&
    h("small", " ", phrase("{n_low} to {n_high}", { n_low: written(low), n_high: written(high) })),
];

export const playerLink = ({ player, name }) =>
  player ? h("a.person", { href: `#/players/${player}` }, h("bdi", name)) : name;

/** `columns` are [heading, cell(row)] pairs. */
export function figures(label, columns, rows, marked = (_row) => false) {
  const head = h(
    "thead",
    h(
      "tr",
      columns.map(([heading]) => h("th", { scope: "col" }, heading)),
    ),
  );
  const line = (row) =>
    h(
      marked(row) ? "tr.own" : "tr",
      columns.map(([, cell]) => h("td", cell(row))),
    );
  return h(
    "div.wide",
    { tabindex: 0, role: "region", "aria-label": label },
    h("table", head, h("tbody", rows.map(line))),
  );
}

export function serverChart(path, query, alt) {
  const theme = document.documentElement.dataset.scheme || (DARK.matches ? "dark" : "light");
  return h("img.plot", {
    src: address(`${path}.svg`, { ...query, theme, language: language(), narrow: innerWidth <= 640 }),
    alt,
  });
}

export function downloads(path, query) {
  const link = (suffix, label, more) =>
    h("a", { href: address(path + suffix, { ...query, ...more }) }, label);
  const links = {
    csv: link(".csv", "CSV"),
    json: link("", "JSON"),
    svg: link(".svg", "SVG", { language: language() }),
  };
  return h("p.muted", rich("These figures as {csv}, {json} or {svg}.", links));
}

/** `shown` is "leaderboards" or "statistics". */
export function standingsHead(shown, /** @type {string} */ game) {
  const titles = { leaderboards: phrase("Leaderboards"), statistics: phrase("Statistics") };
  const pages = Object.entries(titles).map(([page, title]) => [`/${page}/${game}`, title, page === shown]);
  return h(
    "header.row.apart",
    h("h1", phrase("Standings")),
    switcher(phrase("Standings"), [...pages, ["/leagues", phrase("Leagues")]]),
  );
}
