// The players, their running scores and whose turn it is. A score opens into its lines, and a line gives
// its rule and rings its pieces. On a phone this is the bar that stays at the top.

/** @import { Table } from "./table.js" */

import { badge } from "../seating/games.js";
import { h, redraw, svg } from "../ui/dom.js";
import { counted } from "../ui/words.js";

// The manual's numbers for its rulings, as in "(R17, R18)", mean nothing to a player.
const RULINGS = /\s*\([RS]\d+(, [RS]\d+)*\)/g;

function rings(piece) {
  const { x, y, width, height } = piece.getBBox();
  const box = { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 7 };
  return [svg("rect.spot.under", box), svg("rect.spot", box)];
}

function light(board, ids) {
  for (const spot of board.querySelectorAll(".spot")) spot.remove();
  const lit = [];
  for (const piece of board.querySelectorAll("[data-piece]")) {
    if (piece.classList.toggle("lit", ids.includes(piece.dataset.piece))) lit.push(piece);
  }
  for (const [piece, spots] of lit.map((piece) => [piece, rings(piece)])) piece.append(...spots);
}

function remarks({ game, version }, { seat, resigned, kind, bot, key, key_replaced, unsigned, substituted }) {
  const always = [
    seat === game.seat && "you",
    game.seats[seat].bot_account && "bot",
    game.teams && `team ${game.teams[seat] + 1}`,
  ];
  const latest = [
    game.result?.winners.includes(seat) && "winner",
    resigned ? "out of the game" : kind === "player" && bot && "a bot stands in",
    substituted && "substitute",
    key_replaced && "key replaced",
    key ? unsigned > 0 && counted(unsigned, "unsigned command") : kind === "player" && "plays unsigned",
  ];
  return [...always, ...(version < game.version ? [] : latest)].filter(Boolean).join(" · ");
}

export function scores(/** @type {Table} */ table, board) {
  const [status, players, sheet] = [h("p#glance"), h("div.totals"), h("div.sheet")];
  const node = h("section.card.scores#scores", { "aria-label": "Scores" }, status, players, sheet);
  let [opened, chosen] = [null, null];

  const linesOf = (seat) => table.position.score.seats[seat]?.lines ?? [];

  function choose(index) {
    chosen = chosen === index ? null : index;
    light(board, linesOf(opened)[chosen]?.pieces.map(({ id }) => id) ?? []);
    show();
  }

  function open(seat) {
    opened = opened === seat ? null : seat;
    choose(chosen);
  }

  function line({ points, text, rule }, index) {
    const parts = [
      h("span", text, chosen === index && h("small", rule.replace(RULINGS, ""))),
      h("b", points),
    ];
    const state = { "aria-pressed": chosen === index, "data-key": `line${index}` };
    return h("li", h("button.line", { ...state, onclick: () => choose(index) }, parts));
  }

  function row(player) {
    const { position } = table;
    const { seat, name } = player;
    const acting = position.live && position.game.to_act.includes(seat);
    const state = { "aria-expanded": opened === seat, "data-key": `seat${seat}`, "aria-current": acting };
    const about = [h("bdi", name), h("small", remarks(position, player))];
    const total = h("b.total", position.score.totals[seat] ?? 0);
    return h("button.player", { ...state, onclick: () => open(seat) }, badge(seat), h("span", about), total);
  }

  function showSheet() {
    const { position } = table;
    const player = position.game.seats[opened];
    const scrolled = sheet.querySelector(".lines")?.scrollTop;
    sheet.hidden = !player;
    if (!player) return redraw(sheet);
    const lines = linesOf(opened).length ? linesOf(opened).map(line) : h("li.muted", "No points yet.");
    redraw(
      sheet,
      h("p", h("b", h("bdi", player.name)), " ", h("small", remarks(position, player))),
      h("ul.lines", lines),
    );
    sheet.querySelector(".lines").scrollTop = scrolled ?? 0;
  }

  function show() {
    const { game, score } = table.position;
    const stage = board.querySelector("svg[data-status]")?.dataset.status;
    node.hidden = !table.dealtAt;
    redraw(
      status,
      h("span", score.final ? "Final scores" : "Scores if the game ended here"),
      stage && h("b", stage),
    );
    redraw(players, game.seats.map(row));
    showSheet();
  }

  // On a phone the lines lie over the board, so a tap anywhere else puts them away.
  function putAway(event) {
    const covering = opened !== null && getComputedStyle(sheet).position === "absolute";
    if (covering && !event.composedPath().includes(node)) open(opened);
  }

  addEventListener("click", putAway, { signal: table.signal });
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || opened === null) return;
    event.preventDefault();
    open(opened);
  });
  table.on("pictured", () => (chosen = null));
  return { node, show };
}
