// One player's, or one bot's, ratings and results.

import { catalogue, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { downloads, figures, playerLink, serverChart, tenths } from "../lib/figures.js";
import { titleOf } from "../lib/games.js";
import { counted, percent, span } from "../lib/words.js";

const MEETINGS = [
  ["Against", playerLink],
  ["Won", ({ won }) => won],
  ["Tied", ({ tied }) => tied],
  ["Lost", ({ lost }) => lost],
];

function results({ ruleset, games, rating, win_share, score, seconds_a_move: pace, head_to_head }, offer) {
  const facts = [
    ["Rating", rating && tenths(rating.rating)],
    ["Place", rating?.rank],
    ["Games", games],
    ["Wins", win_share.value != null && percent(win_share.value)],
    ["Mean score", score.value != null && tenths(score.value)],
    ["A move takes", pace != null && (pace < 60 ? `${tenths(pace)} s` : span(pace, 1))],
  ];
  const fact = ([label, value]) => value && h("div", h("dt.label", label), h("dd", value));
  return h(
    "section.card.stack",
    h("h2", titleOf(offer, ruleset)),
    h("dl.facts", facts.map(fact)),
    head_to_head.length > 0 && figures("Head to head", MEETINGS, head_to_head),
  );
}

export async function screen({ parts: [id], signal }) {
  const path = `/v1/players/${id}`;
  const [offer, career] = await Promise.all([catalogue(), get(`${path}/statistics`, {}, signal)]);
  const { name, games, won, tied, lost, rulesets } = career;
  const record = games
    ? `${counted(games, "game")}: ${won} won, ${tied} tied, ${lost} lost.`
    : "No finished game yet.";
  return h(
    "div.page.medium",
    h("header", h("h1", h("bdi", name)), h("p.muted", record)),
    rulesets.map((each) => results(each, offer)),
    rulesets.some(({ rating }) => rating) && serverChart(`${path}/ratings`, {}, "The rating after each game"),
    games > 0 && downloads(`${path}/statistics`),
  );
}
