// A picture that marks its parts with `data-pane` is shown a pane at a time, with a tab for each.
//
// The panes lie side by side in a strip that scrolls, so a swipe turns to one too.
// A `data-pinned` pane, such as a hand, stays in sight below them.

import { badge } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";
import { boxOf } from "./shapes.js";

const GAP = 5;

/** The pane as a picture of its own. All keep the whole picture's units, and use the first one's drawings. */
function sheet(whole, pane, { x, y, width, height }) {
  const svg = whole.cloneNode(false);
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  svg.append(pane);
  return svg;
}

/** Lays the pane's pieces out again in two rows, or in one if they fit, to scroll sideways. */
function pinned(whole, pane) {
  const pieces = [...pane.children];
  const { width, height } = boxOf(pieces[0]);
  const across = Math.floor(boxOf(pane).width / (width + GAP));
  const columns = Math.max(across, Math.ceil(pieces.length / 2));
  pieces.forEach((piece, index) => {
    const { x, y } = boxOf(piece);
    const [column, row] = [index % columns, Math.floor(index / columns)];
    const [left, top] = [GAP + column * (width + GAP), GAP + row * (height + GAP)];
    piece.setAttribute("transform", `translate(${left - x} ${top - y})`);
  });
  const rows = Math.ceil(pieces.length / columns);
  const box = { x: 0, y: 0, width: GAP + columns * (width + GAP), height: GAP + rows * (height + GAP) };
  const named = { role: "group", "aria-label": pane.dataset.pane, tabindex: 0 };
  return h("div.board-pinned", named, sheet(whole, pane, box));
}

export function panes({ game, position, legal }, tools, memory) {
  const tabs = h("div.board-tabs", { role: "group", "aria-label": phrase("Parts of the table") });

  function nameOf({ dataset: { pane, seat } }) {
    if (seat === undefined) return pane;
    return Number(seat) === game.seat ? phrase("You") : game.seats[seat].name;
  }

  /** Gives the picture itself if it has no panes. */
  function cut(whole) {
    const parts = [...whole.querySelectorAll("[data-pane]:not([data-pinned])")];
    if (!parts.length) return whole;
    const hand = whole.querySelector("[data-pinned]");
    const sheets = parts.map((pane) => sheet(whole, pane, boxOf(pane)));
    sheets[0].prepend(whole.querySelector("defs"));
    const strip = sheets.map((svg, index) =>
      h("div.board-pane", { role: "group", "aria-label": nameOf(parts[index]), tabindex: 0 }, svg),
    );
    const table = h("div.board-table", h("div.board-panes", strip), hand && pinned(whole, hand));
    table.style.background = whole.querySelector(":scope > rect").getAttribute("fill");
    return table;
  }

  /** A player who can move starts at the first pane. One who only looks is turned to the last move. */
  function opening(strip) {
    const moment = `${position.version}/${position.seat}`;
    if (moment === memory.moment) return memory.pane;
    memory.moment = moment;
    if (legal.length) return 0;
    const moved = [...strip.children].findLastIndex((pane) => pane.querySelector(".highlight"));
    return moved < 0 ? (memory.pane ?? 0) : moved;
  }

  /** Once a cut picture is in the page: gives it its tabs, and scrolls it to where the last one was. */
  function settle(table) {
    const strip = table.querySelector(".board-panes");
    if (!strip) return;
    const turnTo = (index) => strip.scrollTo(index * strip.clientWidth, 0);
    function mark() {
      if (!strip.clientWidth) return;
      memory.pane = Math.round(strip.scrollLeft / strip.clientWidth);
      [...tabs.children].forEach((tab, index) =>
        tab.setAttribute("aria-pressed", String(index === memory.pane)),
      );
    }
    function tab(pane, index) {
      const { seat } = pane.querySelector("[data-pane]").dataset;
      const moved = pane.querySelector(".highlight") ? ".moved" : "";
      const named = { "aria-label": pane.ariaLabel, onclick: () => turnTo(index) };
      return h(`button${moved}`, named, seat && badge(Number(seat)), h("bdi", pane.ariaLabel));
    }
    tabs.replaceChildren(...[...strip.children].map(tab));
    tools.prepend(tabs);
    turnTo(opening(strip));
    mark();
    strip.addEventListener("scroll", mark);
    const hand = table.querySelector(".board-pinned");
    hand?.scrollTo(memory.hand ?? 0, 0);
    hand?.addEventListener("scroll", () => (memory.hand = hand.scrollLeft));
  }

  return { cut, settle };
}
