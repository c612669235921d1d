// One league: its standings and its rounds, and what its players and its organiser can do.

import { catalogue, get, Problem, pause, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { figure, figures, playerLink, semicolons } from "../club/figures.js";
import { finder } from "../seating/finder.js";
import { timeATurn, titleOf } from "../seating/games.js";
import { download, h, redraw } from "../ui/dom.js";
import { ask, button, field, select } from "../ui/forms.js";
import { allOf, phrase, phraseIn, plural, rich } from "../ui/phrases.js";
import { isolated } from "../ui/words.js";
import { progress } from "./leagues.js";

const RENEWAL = 15_000;
const STATES = {
  planned: phraseIn("league's game", "Planned"),
  waiting: phrase("Waiting for its players"),
  playing: phraseIn("league's game", "In play"),
  played: phraseIn("league's game", "Finished"),
  walkover: phrase("Walkover"),
  void: phrase("Void: no points"),
  called_off: phrase("Called off: no points"),
};

const COLUMNS = [
  [phraseIn("rank", "Place"), ({ rank }) => rank],
  [phrase("Player"), (each) => [playerLink(each), each.withdrawn && h("small", " ", phrase("withdrew"))]],
  [phrase("Points"), ({ points }) => h("b", figure(points))],
  [
    phraseIn("games played", "Games"),
    ({ games, byes, forfeits }) => [
      games,
      byes > 0 && h("small", " + ", plural("{n} bye", "{n} byes", byes)),
      forfeits > 0 && h("small", " (", plural("{n} forfeit", "{n} forfeits", forfeits), ")"),
    ],
  ],
  [phrase("Wins"), ({ wins }) => wins],
  [phrase("Head to head"), ({ head_to_head }) => figure(head_to_head)],
  [phrase("Opponents"), ({ opponents }) => figure(opponents)],
  [phrase("Score"), ({ score }) => figure(score)],
];

function terms({ settings, table_size, ruleset }, offer) {
  const words = [
    titleOf(offer, ruleset),
    phrase("tables of {n}", { n: table_size }),
    settings.clock ? timeATurn(settings.clock) : phraseIn("tag", "no clock"),
    settings.rated === false || settings.hints ? phraseIn("tag", "unrated") : phraseIn("tag", "rated"),
    settings.signed_moves && phraseIn("tag", "signed moves"),
    settings.sealed_deal && phraseIn("tag", "sealed deals"),
    settings.visibility === "private" && phraseIn("tag", "private"),
  ];
  return h(
    "ul.tags",
    words.filter(Boolean).map((word) => h("li", word)),
  );
}

function stateOf({ status, awaited }, people) {
  const mine = awaited.some((number) => people[number].player === me()?.id);
  if (mine) return status === "waiting" ? phrase("Open it to take your seat") : phrase("Waiting for you");
  const names = allOf(awaited.map((number) => isolated(people[number].name)));
  return names ? phrase("Waiting for {names}", { names }) : STATES[status];
}

function pairing(table, at, people, league) {
  const own = table.players.some((number) => people[number].player === me()?.id);
  const seat = (number, index) =>
    h(
      "li",
      h("bdi", people[number].name),
      table.scores.length > 0 && h("small", phrase("scored {n}", { n: figure(table.scores[index]) })),
      table.points.length > 0 && h("b", `+${figure(table.points[index])}`),
    );
  const open = table.game && (own || league.settings.visibility !== "private");
  const title = phrase("Table {n}", { n: at + 1 });
  return h(
    `section.pairing${own ? ".own" : ""}`,
    h(
      "div.row.apart",
      open ? h("a.button", { href: `#/games/${table.game}`, "data-key": table.game }, title) : h("b", title),
      h("small", stateOf(table, people)),
    ),
    h("ol.plain", table.players.map(seat)),
  );
}

function roundInWords(n, current, left) {
  if (n > current) return phrase("Round {n}: planned", { n });
  if (!left) return phrase("Round {n}: finished", { n });
  return plural("Round {n_round}: {n} game to finish", "Round {n_round}: {n} games to finish", left, {
    n_round: n,
  });
}

function rounds(league, opened) {
  const people = Object.fromEntries(league.standings.map((each) => [each.number, each]));
  const names = (numbers) => h("bdi", allOf(numbers.map((each) => people[each].name)));
  return league.rounds.map(({ number, tables, byes, left_out }) => {
    const left = tables.filter(({ status }) => ["waiting", "playing"].includes(status)).length;
    const title = roundInWords(number, league.round, left);
    // Only a person's choice is kept, so that a round that begins later opens by itself.
    const onclick = ({ currentTarget }) => opened.set(number, !currentTarget.parentNode.open);
    return h(
      "details.card",
      { open: opened.get(number) ?? (left > 0 || number === league.round) },
      h("summary", { onclick, "data-key": `round ${number}` }, title),
      h(
        "div.pairings",
        tables.map((table, at) => pairing(table, at, people, league)),
      ),
      byes.length > 0 && h("p.muted", rich("Bye: {names}", { names: names(byes) })),
      left_out.length > 0 &&
        h("p.muted", rich("Left out while suspended: {names}", { names: names(left_out) })),
    );
  });
}

const GOES_ON = phrase(
  "Games that have started go on, and count. A seat in one can be resigned or offered to a substitute.",
);

function withdrawSomeone(league, send) {
  const present = league.standings.filter(({ withdrawn }) => !withdrawn);
  const chosen = h("p", { role: "status" }, phrase("No substitute: the later rounds are planned again."));
  let substitute;
  const choose = ({ id, name }) => {
    substitute = id;
    redraw(
      chosen,
      rich("{name} takes their place in the games that have not started.", { name: h("bdi", name) }),
    );
  };
  const isNew = ({ id }) => !league.standings.some(({ player }) => player === id);
  const row = (found) => isNew(found) && button(phrase("Choose"), () => choose(found));
  const choices = present.map(({ player, name }) => [player, name]);
  return ask({
    title: phrase("Withdraw a player"),
    body: [
      field(phrase("Who withdraws"), select({ name: "player" }, choices), GOES_ON),
      finder({ label: phrase("Find a substitute, if there is one"), row }),
      chosen,
    ],
    action: phraseIn("from a league", "Withdraw"),
    danger: true,
    send: ({ player }) => send("withdraw", { player, substitute }),
  });
}

function actions(league, referee, send) {
  if (league.status === "finished" || !me()) return null;
  const own = league.standings.find(({ player }) => player === me().id);
  const inCharge = league.organiser === me().id || (referee && !own);
  const leave = () =>
    ask({
      title: phrase("Withdraw from this league?"),
      body: h("p", phrase("You get no more games, and cannot come back."), " ", GOES_ON),
      action: phraseIn("from a league", "Withdraw"),
      danger: true,
      send: () => send("withdraw", {}),
    });
  const number = league.round + 1;
  const hurry = () =>
    ask({
      title: phrase("Begin round {n} now?", { n: number }),
      body: h(
        "p",
        phrase("It would begin by itself once this round is over. Games in play go on beside it."),
      ),
      action: phraseIn("a round", "Begin"),
      send: () => send("rounds", { number }),
    });
  return h(
    "div.row",
    inCharge && number <= league.round_count && button(phrase("Begin round {n}", { n: number }), hurry),
    inCharge && button(phrase("Withdraw a player"), () => withdrawSomeone(league, send)),
    own && !own.withdrawn && button(phrase("Withdraw myself"), leave),
  );
}

/** A plain link would not carry the token that a private league needs. */
async function save(path, name) {
  const headers = me() ? { Authorization: `Bearer ${me().token}` } : {};
  const reply = await fetch(`.${path}`, { headers });
  if (!reply.ok) throw new Problem(await reply.json());
  download(name, await reply.blob(), reply.headers.get("Content-Type"));
}

export async function screen({ parts: [id], signal }) {
  const [path, opened, node] = [`/v1/leagues/${id}`, new Map(), h("div.page.medium.league")];
  const [offer, first, caller] = await Promise.all([
    catalogue(),
    get(path, {}, signal),
    me() && get("/v1/me", {}, signal),
  ]);
  let latest;
  const send = async (route, body) => show(await post(`${path}/${route}`, body, { repeatable: true }));

  function show(league) {
    latest = league;
    const rules = semicolons(league.tiebreaks);
    const breaks = phrase("Ties are broken by, in turn: {rules}.", { rules });
    const organiser = rich("Organised by {name}.", { name: h("bdi", league.organiser_name) });
    const command = h("code", `turnbook verify league-${id}.zip`);
    redraw(
      node,
      h(
        "header.stack.tight",
        h("h1", h("bdi", league.title)),
        h("p.muted", progress(league), ". ", organiser),
        terms(league, offer),
      ),
      h(
        "section.card.stack",
        figures(phrase("Standings"), COLUMNS, league.standings, ({ player }) => player === me()?.id),
        h("small", `${league.scoring} ${breaks}`),
      ),
      actions(league, caller?.referee, send),
      rounds(league, opened),
      h(
        "div.row",
        button(phrase("Standings as CSV"), () => save(`${path}/standings.csv`, `league-${id}.csv`)),
        button(phrase("Download all logs"), () => save(`${path}/archive`, `league-${id}.zip`)),
      ),
      h("small", rich("{command} works the standings out again offline.", { command })),
    );
  }

  async function follow() {
    // A ruling can change even a finished league.
    while (!signal.aborted) {
      await pause(latest.status === "finished" ? 4 * RENEWAL : RENEWAL, signal);
      if (!document.hidden) show(await get(path, {}, signal));
    }
  }

  show(first);
  follow().catch(() => {});
  return node;
}
