// The players, their running scores and whose turn it is. A score opens into its lines, and a line gives
// its rule and working, and rings its pieces. On a phone this is the bar that stays at the top.

/** @import { Table } from "./table.js" */

import { badge } from "../seating/games.js";
import { h, redraw, svg } from "../ui/dom.js";
import { phrase, plural } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { withoutRulings } from "../ui/words.js";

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
    seat === game.seat && phrase("you"),
    game.seats[seat].bot_account && phrase("bot"),
    game.teams && phrase("team {n}", { n: game.teams[seat] + 1 }),
  ];
  const latest = [
    game.result?.winners.includes(seat) && phrase("winner"),
    resigned ? phrase("out of the game") : kind === "player" && bot && phrase("a bot stands in"),
    substituted && phrase("substitute"),
    key_replaced && phrase("key replaced"),
    key
      ? unsigned > 0 && plural("{n} unsigned command", "{n} unsigned commands", unsigned)
      : kind === "player" && phrase("plays unsigned"),
  ];
  return [...always, ...(version < game.version ? [] : latest)].filter(Boolean).join(" · ");
}

const sameLine = (one) => (other) =>
  one.text === other.text && one.pieces.every(({ id }, at) => id === other.pieces[at]?.id);

function term({ points, factors, text, ...named }) {
  const [scoring, counting] = [named.pieces, named.counted].map(names);
  return h(
    "li",
    h("b", factors.length > 1 ? `${factors.join(" × ")} = ${points}` : points),
    ` ${withoutRulings(text)}`,
    scoring && h("small", phrase("Scoring: {pieces}", { pieces: scoring })),
    counting && h("small", phrase("Counted: {pieces}", { pieces: counting })),
    named.missed.map(({ text, pieces }) =>
      h(
        "small",
        phrase("Not counted: {pieces}. {why}", { pieces: names(pieces), why: withoutRulings(text) }),
      ),
    ),
  );
}

const names = (pieces) => pieces.map(({ name }) => name).join(", ");

export function scores(/** @type {Table} */ table, board) {
  const [status, players, sheet] = [h("p#glance"), h("div.totals"), h("div.sheet")];
  const node = h("section.card.scores#scores", { "aria-label": phrase("Scores") }, status, players, sheet);
  let [opened, chosen] = [null, null];

  let worked = { key: null, seats: [] };

  /** The lines keep their order when the working arrives, and those for near misses come last. */
  function linesOf(seat) {
    const { key, score } = table.position;
    const lines = score.seats[seat]?.lines ?? [];
    const full = (worked.key === key && worked.seats[seat]?.lines) || [];
    const missed = full.filter((each) => !lines.some(sameLine(each)));
    return [...lines.map((each) => full.find(sameLine(each)) ?? each), ...missed];
  }

  async function work() {
    const { key, version, seat } = table.position;
    if (worked.key === key) return;
    worked = { key, seats: [] };
    const { seats } = await table.get("/score", { at: version, seat, worked: true });
    if (worked.key !== key) return;
    worked = { key, seats };
    showSheet();
  }

  function choose(index) {
    chosen = chosen === index ? null : index;
    light(board, linesOf(opened)[chosen]?.pieces.map(({ id }) => id) ?? []);
    show();
  }

  function open(seat) {
    opened = opened === seat ? null : seat;
    choose(chosen);
  }

  function line({ points, text, rule, terms }, index) {
    const parts = [h("span", text, chosen === index && h("small", withoutRulings(rule))), h("b", points)];
    const state = { "aria-pressed": chosen === index, "data-key": `line${index}` };
    const working = chosen === index && terms?.length > 0 && h("ul.plain.working", terms.map(term));
    return h("li", h("button.line", { ...state, onclick: () => choose(index) }, parts), working);
  }

  function row(player) {
    const { position } = table;
    const { seat, name } = player;
    const acting = position.live && position.game.to_act.includes(seat);
    const state = { "aria-expanded": opened === seat, "data-key": `seat${seat}`, "aria-current": acting };
    const about = [h("bdi", name), h("small", remarks(position, player))];
    const total = h("b.total", (position.score.track ?? position.score.totals)[seat] ?? 0);
    return h("button.player", { ...state, onclick: () => open(seat) }, badge(seat), h("span", about), total);
  }

  function showSheet() {
    const { position } = table;
    const player = position.game.seats[opened];
    const scrolled = sheet.querySelector(".lines")?.scrollTop;
    sheet.hidden = !player;
    if (!player) return redraw(sheet);
    work().catch(report);
    const lines = linesOf(opened).length
      ? linesOf(opened).map(line)
      : h("li.muted", phrase("No points yet."));
    redraw(
      sheet,
      h("p", h("b", h("bdi", player.name)), " ", h("small", remarks(position, player))),
      position.score.track &&
        h(
          "p#projection",
          plural(
            "{n} point so far. If the game ended here: {n_total}.",
            "{n} points so far. If the game ended here: {n_total}.",
            position.score.track[opened],
            { n_total: position.score.totals[opened] },
          ),
        ),
      h("ul.lines", lines),
    );
    sheet.querySelector(".lines")?.scrollTo(0, scrolled ?? 0);
  }

  function show() {
    const { game, score } = table.position;
    const stage = board.querySelector("svg[data-status]")?.dataset.status;
    node.hidden = !table.dealtAt;
    redraw(
      status,
      h(
        "span",
        score.final
          ? phrase("Final scores")
          : score.track
            ? phrase("Points so far · tap for more")
            : phrase("Scores if the game ended here"),
      ),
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
