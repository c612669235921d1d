// A finished game in review: the charts of scores and chances, the turning point and the costly moves.

/** @import { Table } from "./table.js" */

import { markMove } from "../games/marks.js";
import { badge, nameOf } from "../seating/games.js";
import { h, redraw } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { percent, tenths } from "../ui/words.js";
import { chart, ticksFor } from "./chart.js";

function costlyMoves({ seats }) {
  return seats
    .flatMap(({ seat, costliest_decisions }) => costliest_decisions.map((each) => ({ ...each, seat })))
    .sort((one, other) => one.version - other.version)
    .map((each, at) => ({
      ...each,
      number: at + 1,
      title: phrase("{move} ({n_tenths} points)", { move: each.played.text, n_tenths: tenths(each.cost) }),
    }));
}

export function review(/** @type {Table} */ table, board) {
  const node = h("div.stack#review");
  const jump = (at) => table.look({ at });
  const showMove = (at) => {
    jump(at);
    scrollTo(0, 0);
  };
  let [charts, madeFor] = [[], null];

  function markBoard() {
    const made = table.costly.find(({ version }) => version === table.position.version);
    if (made)
      markMove(
        board,
        phrase("Costly: about {n_tenths} points. Better: {move}", {
          n_tenths: tenths(made.cost),
          move: made.better.text,
        }),
      );
  }

  function show(analysis) {
    const { turns, turning_point: turning, note } = analysis;
    const { game } = table;
    const marks = (table.costly = costlyMoves(analysis));
    const chances = { values: (turn) => turn.estimated_chances, ticks: [0, 0.5, 1], label: percent, marks };
    const scores = { values: (turn) => turn.scores, ticks: ticksFor(turns.flatMap((turn) => turn.scores)) };
    charts = [
      chart({ title: phrase("Estimated chances of winning"), turns, jump, ...chances }),
      chart({ title: phrase("Scores if the game ended there"), turns, jump, ...scores }),
    ];
    const moment = (version, ...parts) =>
      h("li", h("button.moment", { onclick: () => showMove(version) }, parts));
    const costly = ({ number, seat, version, cost, played, better }) =>
      moment(
        version,
        h(
          "b",
          `${number}. `,
          badge(seat),
          " ",
          phrase("{name}, about {n_tenths} points", { name: nameOf(game, seat), n_tenths: tenths(cost) }),
        ),
        h("span", phrase("Played: {move}", { move: played.text })),
        h("span", phrase("Better: {move}", { move: better.text })),
      );
    const turned = ({ seat, version, chance_before: before, chance_after: after }) =>
      moment(
        version,
        h(
          "b",
          badge(seat),
          " ",
          phrase("{name}'s turn, at step {n}", { name: nameOf(game, seat), n: version }),
        ),
        h(
          "span",
          phrase("The winner's chance went from {n_before} to {n_after}.", {
            n_before: percent(before),
            n_after: percent(after),
          }),
        ),
      );
    const part = (title, content) => h("div.stack.tight", h("h3.label", title), content);
    redraw(
      node,
      charts.map(({ node }) => part(node.ariaLabel, node)),
      turning && part(phrase("Turning point"), h("ul.plain", turned(turning))),
      part(
        phrase("Costly moves"),
        marks.length ? h("ol.plain", marks.map(costly)) : h("p", phrase("The bots found none.")),
      ),
      h("small", note),
    );
    for (const each of charts) each.point(table.position.version);
    markBoard();
    table.tell("reviewed");
  }

  async function load() {
    const result = JSON.stringify([table.game.result]);
    if (madeFor === result || !table.over) return;
    madeFor = result;
    redraw(node, h("p.muted", { role: "status" }, phrase("The bots are going through the game…")));
    const analysis = await table.whenReady("/analysis", (reply) => "turns" in reply, 1000);
    if (analysis && madeFor === result) show(analysis);
  }

  const opened = () =>
    load().catch((error) => {
      madeFor = null;
      report(error);
    });
  table.on("pictured", markBoard);
  table.on("drawn", ({ version }) => {
    // A rewind can set a finished game going again.
    if (!table.over) [table.costly, madeFor] = [[], null];
    for (const each of charts) each.point(version);
    if (node.offsetParent || version < table.game.version) opened();
  });
  return {
    id: "review",
    name: phraseIn("tab", "Review"),
    node,
    opened,
    wanted: () => Boolean(table.over && table.dealtAt),
  };
}
