// The players and their running scores. A score opens into its lines, and a line lights up its pieces.

import { h, redraw, svg } from "../lib/dom.js";
import { badge } from "../lib/games.js";

function ring(piece) {
  const { x, y, width, height } = piece.getBBox();
  return svg("rect.spot", { x: x - 2, y: y - 2, width: width + 4, height: height + 4, rx: 7 });
}

function light(board, ids) {
  for (const spot of board.querySelectorAll(".spot")) spot.remove();
  const lit = [];
  for (const piece of board.querySelectorAll("[data-piece]")) {
    if (piece.classList.toggle("lit", ids.includes(piece.dataset.piece))) lit.push(piece);
  }
  for (const [piece, spot] of lit.map((piece) => [piece, ring(piece)])) piece.append(spot);
  board.classList.toggle("spotlight", lit.length > 0);
  return lit;
}

function remark({ game, version }, { seat, resigned, kind, bot }) {
  if (version < game.version) return seat === game.seat && "you";
  const words = [
    seat === game.seat && "you",
    game.result?.winners.includes(seat) && "winner",
    resigned ? "resigned" : kind === "player" && bot && "a bot stands in",
  ];
  return words.filter(Boolean).join(" · ");
}

export function scores(table, board) {
  const node = h("section.card.scores#scores", { "aria-label": "Scores" });
  let [opened, chosen] = [null, null];

  const linesOf = (seat) => table.position.score.seats[seat]?.lines ?? [];

  function choose(index) {
    chosen = chosen === index ? null : index;
    const ids = linesOf(opened)[chosen]?.pieces.map(({ id }) => id) ?? [];
    light(board, ids)[0]?.scrollIntoView({ block: "nearest" });
    show();
  }

  function open(seat) {
    opened = opened === seat ? null : seat;
    choose(chosen);
  }

  function line({ points, text, rule }, index) {
    const parts = [h("span", text, chosen === index && h("small", rule)), h("b", points)];
    const state = { "aria-pressed": chosen === index, "data-key": `line${index}` };
    return h("li", h("button.line", { ...state, onclick: () => choose(index) }, parts));
  }

  function row(player) {
    const { position } = table;
    const { seat, name } = player;
    const acting = position.live && position.game.to_act.includes(seat);
    const state = { "aria-expanded": opened === seat, "data-key": `seat${seat}`, "aria-current": acting };
    const about = [h("bdi", name), h("small", remark(position, player))];
    const total = h("b.total", position.score.totals[seat] ?? 0);
    const lines = linesOf(seat).length ? linesOf(seat).map(line) : h("li.muted", "No points yet.");
    return [
      h("button.player", { ...state, onclick: () => open(seat) }, badge(seat), h("span", about), total),
      opened === seat && h("ul.lines", lines),
    ];
  }

  function show() {
    const { game, score } = table.position;
    node.hidden = !table.dealtAt;
    redraw(node, h("h2.label", score.final ? "Final scores" : "If the game ended here"), game.seats.map(row));
  }

  table.on("pictured", () => {
    chosen = null;
    board.classList.remove("spotlight");
    show();
  });
  return node;
}
