// Tables of figures, and the charts that the server draws of them.

import { address } from "../api/api.js";
import { h } from "../ui/dom.js";
import { switcher } from "./switcher.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

export const tenths = (value) =>
  value == null
    ? "–"
    : value
        .toFixed(1)
        .replace(/^-(0\.0)$/, "$1")
        .replace("-", "−");

/** A value with its 95% interval, if it has one. */
export const estimate = ({ value, low, high }, written = tenths) => [
  value == null ? "–" : written(value),
  low != null && h("small", ` ${written(low)} to ${written(high)}`),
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
  return h("img.plot", { src: address(`${path}.svg`, { ...query, theme, narrow: innerWidth <= 640 }), alt });
}

export function downloads(path, query) {
  const link = (suffix, label) => h("a", { href: address(path + suffix, query) }, label);
  return h(
    "p.muted",
    "These figures as ",
    link(".csv", "CSV"),
    ", ",
    link("", "JSON"),
    " or ",
    link(".svg", "SVG"),
    ".",
  );
}

export function standingsHead(title, /** @type {Api.Game} */ game) {
  const pages = ["Leaderboards", "Statistics"].map((each) => [
    `/${each.toLowerCase()}/${game}`,
    each,
    each === title,
  ]);
  return h(
    "header.row.apart",
    h("h1", "Standings"),
    switcher("Standings", [...pages, ["/leagues", "Leagues"]]),
  );
}
