// The end of a game: who won and why, where the points came from, the ratings, and what to do next.

/** @import { Table } from "./table.js" */

import { badge, namesOf, standing } from "../seating/games.js";
import { h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { language, phrase, phraseIn, plural } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { inWords, ordinal, signed, tenths } from "../ui/words.js";

const FEW_ROWS = 8;

function why({ game, story }) {
  const { scores, winners } = game.result;
  if (!game.places) return [game.ending_reason, phrase("The game counts for nothing.")].join(" ");
  if (game.ending_reason) return game.ending_reason;
  const last = story.findLast(({ sentences }) => sentences.some(({ event }) => event === "game_ended"));
  const others = scores.filter((_, seat) => !winners.includes(seat));
  if (game.seats.length === 1)
    return plural("The game ended on {n} point.", "The game ended on {n} points.", scores[0]);
  if (!winners.length) return phrase("The game was lost by everyone.");
  const lead = Math.min(...winners.map((seat) => scores[seat])) - Math.max(...others);
  if (!others.length)
    return game.teams ? phrase("The game was won together.") : phrase("Nothing parts them.");
  if (!game.teams && lead > 0)
    return plural("{names} finished {n} point ahead.", "{names} finished {n} points ahead.", lead, {
      names: namesOf(game, winners),
    });
  return inWords(last.sentences);
}

function newRating({ before, after }, substituted) {
  const values = { rating: tenths(after), change: signed((after - before).toFixed(1)) };
  return substituted
    ? phrase("first player's rating {rating} ({change})", values)
    : phrase("rating {rating} ({change})", values);
}

function ranking(/** @type {Api.Game} */ game, ratings) {
  const row = ({ seat, name, resigned, substituted, bot_account }) => {
    const rating = ratings?.[seat];
    const remarks = [
      bot_account && phrase("bot"),
      game.teams && phrase("team {n}", { n: game.teams[seat] + 1 }),
      resigned && phrase("out of the game"),
      // Holds the line, or the buttons below would move under a finger when the ratings arrive.
      !ratings && game.rated && phrase("being rated…"),
      rating && newRating(rating, substituted),
    ];
    return h(
      `li${game.result.winners.includes(seat) ? ".won" : ""}`,
      game.seats.length > 1 && game.result.winners.length > 0 && h("span.place", ordinal(game.places[seat])),
      badge(seat),
      h("span.who", h("bdi", name), h("small", remarks.filter(Boolean).join(" · "))),
      h("b.points", game.result.scores[seat]),
    );
  };
  return h(
    "ol.ranking",
    game.seats.toSorted((one, other) => game.places[one.seat] - game.places[other.seat]).map(row),
  );
}

function breakdown(/** @type {Api.Game} */ game, { seats, sources: headings }) {
  const total = (lines, source) =>
    lines.filter((line) => line.source === source).reduce((sum, { points }) => sum + points, 0);
  const best = (points) => Math.max(...points.filter(Boolean));
  const sources = Object.entries(headings)
    .map(([source, name]) => ({ name, points: seats.map(({ lines }) => total(lines, source)) }))
    .filter(({ points }) => points.some(Boolean))
    .sort(
      (one, other) => best(other.points) - best(one.points) || one.name.localeCompare(other.name, language()),
    );
  const head = game.seats.map(({ seat, name }) =>
    h("th", { scope: "col", title: name }, badge(seat), h("span.unseen", name)),
  );
  const row = ({ name, points }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      points.map((each) => h("td", each || "–")),
    );
  return (
    sources.length > 0 &&
    h(
      "details",
      { open: sources.length <= FEW_ROWS },
      h("summary", phrase("Where the points came from")),
      h("table.breakdown", h("thead", h("tr", h("td"), head)), h("tbody", sources.map(row))),
    )
  );
}

/** It stays up until the player turns to the replay. `open(id)` brings a panel into view. */
export function ending(/** @type {Table} */ table, rematchButtons, open) {
  const [head, ranks, points] = [h("header"), h("div"), h("div")];
  const next = h(
    "div.row",
    rematchButtons,
    button(phraseIn("tab", "Review"), () => open("review")),
    button(phrase("Proof"), () => open("proof")),
  );
  const node = h(
    "section.card.stack#ending",
    { hidden: true, "aria-label": phrase("The result") },
    head,
    ranks,
    next,
    points,
  );
  let [wanted, madeFor] = [table.at === null, null];

  async function fill(game, key) {
    const unrated = h(
      "small",
      game.imported ? phrase("An imported game changes no rating.") : phrase("This game changes no rating."),
    );
    const counts = ["played", "resigned"].includes(game.ending);
    redraw(head, h("h2", standing(game)), h("p", why(table)));
    redraw(ranks, counts && [ranking(game), !game.rated && unrated]);
    const score = counts && (await table.get("/score", { at: game.version }));
    if (madeFor === key) redraw(points, score && breakdown(game, score));
    if (!counts || !game.rated) return;
    const summary = await table.whenReady("/summary", (reply) => !reply.ratings_pending, 30_000);
    if (!summary || madeFor !== key) return;
    const ratings = summary.seats.map(({ rating }) => rating);
    redraw(ranks, ranking(game, ratings), !ratings.some(Boolean) && unrated);
  }

  function show() {
    const { game } = table.position;
    const key = game.result && table.dealtAt && !game.dispute ? game.version : null;
    const arriving = node.hidden;
    node.hidden = !key || !wanted;
    if (arriving && !node.hidden) scrollTo(0, 0);
    if (node.hidden || madeFor === key) return;
    madeFor = key;
    fill(game, key).catch(report);
  }

  table.on("looking", () => (wanted = !table.game.result));
  table.on("drawn", show);
  return {
    node,
    reopen() {
      table.look({ at: null });
      wanted = true;
      show();
      node.scrollIntoView({ block: "nearest" });
    },
  };
}
