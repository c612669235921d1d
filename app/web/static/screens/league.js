// One league: its standings and its rounds, and what its players and its organiser can do.

import { catalogue, get, Problem, pause, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { figures, playerLink } from "../club/figures.js";
import { finder } from "../seating/finder.js";
import { titleOf } from "../seating/games.js";
import { download, h, redraw } from "../ui/dom.js";
import { ask, button, field, select } from "../ui/forms.js";
import { counted, isolated, listed, span } from "../ui/words.js";
import { progress } from "./leagues.js";

const RENEWAL = 15_000;
const STATES = {
  planned: "Planned",
  waiting: "Waiting for its players",
  playing: "In play",
  played: "Finished",
  walkover: "Walkover",
  void: "Void: no points",
  called_off: "Called off: no points",
};
const figure = (value) => `${Math.round(value * 100) / 100}`.replace("-", "−");
const COLUMNS = [
  ["Place", ({ rank }) => rank],
  ["Player", (each) => [playerLink(each), each.withdrawn && h("small", " withdrew")]],
  ["Points", ({ points }) => h("b", figure(points))],
  [
    "Games",
    ({ games, byes, forfeits }) => [
      games,
      byes > 0 && h("small", ` + ${counted(byes, "bye")}`),
      forfeits > 0 && h("small", ` (${counted(forfeits, "forfeit")})`),
    ],
  ],
  ["Wins", ({ wins }) => wins],
  ["Head to head", ({ head_to_head }) => figure(head_to_head)],
  ["Opponents", ({ opponents }) => figure(opponents)],
  ["Score", ({ score }) => figure(score)],
];

function terms({ settings, table_size, ruleset }, offer) {
  const words = [
    titleOf(offer, ruleset),
    `tables of ${table_size}`,
    settings.clock ? `${span(settings.clock.turn_seconds)} a turn` : "no clock",
    settings.rated === false || settings.hints ? "unrated" : "rated",
    settings.signed_moves && "signed moves",
    settings.sealed_deal && "sealed deals",
    settings.visibility === "private" && "private",
  ];
  return h(
    "ul.tags",
    words.filter(Boolean).map((word) => h("li", word)),
  );
}

function stateOf({ status, awaited }, people) {
  const mine = awaited.some((number) => people[number].player === me()?.id);
  if (mine) return status === "waiting" ? "Open it to take your seat" : "Waiting for you";
  const names = listed(awaited.map((number) => isolated(people[number].name)));
  return names ? `Waiting for ${names}` : STATES[status];
}

function pairing(table, at, people, league) {
  const own = table.players.some((number) => people[number].player === me()?.id);
  const seat = (number, index) =>
    h(
      "li",
      h("bdi", people[number].name),
      table.scores.length > 0 && h("small", `scored ${figure(table.scores[index])}`),
      table.points.length > 0 && h("b", `+${figure(table.points[index])}`),
    );
  const open = table.game && (own || league.settings.visibility !== "private");
  const title = `Table ${at + 1}`;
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

function rounds(league, opened) {
  const people = Object.fromEntries(league.standings.map((each) => [each.number, each]));
  const named = (words, numbers) =>
    numbers.length > 0 && h("p.muted", words, h("bdi", listed(numbers.map((each) => people[each].name))));
  return league.rounds.map(({ number, tables, byes, left_out }) => {
    const left = tables.filter(({ status }) => ["waiting", "playing"].includes(status)).length;
    const state =
      number > league.round ? "planned" : left ? `${counted(left, "game")} to finish` : "finished";
    // Only a person's choice is kept, so that a round that begins later opens by itself.
    const onclick = ({ currentTarget }) => opened.set(number, !currentTarget.parentNode.open);
    return h(
      "details.card",
      { open: opened.get(number) ?? (left > 0 || number === league.round) },
      h("summary", { onclick, "data-key": `round ${number}` }, `Round ${number}: ${state}`),
      h(
        "div.pairings",
        tables.map((table, at) => pairing(table, at, people, league)),
      ),
      named("Bye: ", byes),
      named("Left out while suspended: ", left_out),
    );
  });
}

const GOES_ON =
  "Games that have started go on, and count. A seat in one can be resigned or offered to a substitute.";

function withdrawSomeone(league, send) {
  const present = league.standings.filter(({ withdrawn }) => !withdrawn);
  const chosen = h("p", { role: "status" }, "No substitute: the later rounds are planned again.");
  let substitute;
  const choose = ({ id, name }) => {
    substitute = id;
    redraw(chosen, h("bdi", name), " takes their place in the games that have not started.");
  };
  const isNew = ({ id }) => !league.standings.some(({ player }) => player === id);
  const row = (found) => isNew(found) && button("Choose", () => choose(found));
  const choices = present.map(({ player, name }) => [player, name]);
  return ask({
    title: "Withdraw a player",
    body: [
      field("Who withdraws", select({ name: "player" }, choices), GOES_ON),
      finder({ label: "Find a substitute, if there is one", row }),
      chosen,
    ],
    action: "Withdraw",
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
      title: "Withdraw from this league?",
      body: h("p", `You get no more games, and cannot come back. ${GOES_ON}`),
      action: "Withdraw",
      danger: true,
      send: () => send("withdraw", {}),
    });
  const number = league.round + 1;
  const hurry = () =>
    ask({
      title: `Begin round ${number} now?`,
      body: h("p", "It would begin by itself once this round is over. Games in play go on beside it."),
      action: "Begin",
      send: () => send("rounds", { number }),
    });
  return h(
    "div.row",
    inCharge && number <= league.round_count && button(`Begin round ${number}`, hurry),
    inCharge && button("Withdraw a player", () => withdrawSomeone(league, send)),
    own && !own.withdrawn && button("Withdraw myself", leave),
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
    const breaks = `Ties are broken by, in turn: ${league.tiebreaks.join("; ")}.`;
    redraw(
      node,
      h(
        "header.stack.tight",
        h("h1", h("bdi", league.title)),
        h("p.muted", `${progress(league)}. Organised by `, h("bdi", league.organiser_name), "."),
        terms(league, offer),
      ),
      h(
        "section.card.stack",
        figures("Standings", COLUMNS, league.standings, ({ player }) => player === me()?.id),
        h("small", `${league.scoring} ${breaks}`),
      ),
      actions(league, caller?.referee, send),
      rounds(league, opened),
      h(
        "div.row",
        button("Standings as CSV", () => save(`${path}/standings.csv`, `league-${id}.csv`)),
        button("Download all logs", () => save(`${path}/archive`, `league-${id}.zip`)),
      ),
      h("small", h("code", `turnbook verify league-${id}.zip`), " works the standings out again offline."),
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
