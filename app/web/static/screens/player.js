// One player's, or one bot's, ratings and results.

import { catalogue, get } from "../api/api.js";
import { me } from "../browser/identity.js";
import { reportPlayer, setLevel } from "../club/blocking.js";
import { downloads, figures, playerLink, serverChart, tenths } from "../club/figures.js";
import { actButton } from "../club/moderating.js";
import { playerTags } from "../seating/finder.js";
import { titleOf } from "../seating/games.js";
import { go, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { percent, span } from "../ui/words.js";
import { challengeLink } from "./find.js";

const MEETINGS = [
  [phraseIn("head to head", "Against"), playerLink],
  [phraseIn("head to head", "Won"), ({ won }) => won],
  [phraseIn("head to head", "Tied"), ({ tied }) => tied],
  [phraseIn("head to head", "Lost"), ({ lost }) => lost],
];

const PRIVATE = {
  own: phrase("Only you see your private games in the head to head. The files below leave them out of it."),
  other: phrase("Private games count in the totals, and are left out of the head to head."),
};

function results({ ruleset, games, rating, win_share, score, seconds_a_move: pace, head_to_head }, offer) {
  const facts = [
    [phrase("Rating"), rating && tenths(rating.rating)],
    [phraseIn("rank", "Place"), rating?.rank],
    [phraseIn("games played", "Games"), games],
    [phrase("Wins"), win_share.value != null && percent(win_share.value)],
    [phrase("Mean score"), score.value != null && tenths(score.value)],
    [
      phrase("A move takes"),
      pace != null && (pace < 60 ? phrase("{n} s", { n: tenths(pace) }) : span(pace, 1)),
    ],
  ];
  const fact = (/** @type {unknown[]} */ [label, value]) =>
    value && h("div", h("dt.label", label), h("dd", value));
  return h(
    "section.card.stack",
    h("h2", titleOf(offer, ruleset)),
    h("dl.facts", facts.map(fact)),
    head_to_head.length > 0 && figures(phrase("Head to head"), MEETINGS, head_to_head),
  );
}

/** Challenging, muting, blocking and reporting, and for an operator the rest. */
async function dealings(who, signal) {
  if (!me()) return h("div.row", challengeLink(who));
  const [{ operator }, { blocks }] = await Promise.all([
    get("/v1/me", {}, signal),
    get("/v1/me/blocks", {}, signal),
  ]);
  const level = blocks.find(({ player }) => player === who.id)?.level;
  const again = (action) => go(action === "delete" ? "/operator" : `/players/${who.id}`);
  const choice = (label, to) => button(label, () => setLevel(who, to).then(again));
  return [
    who.id !== me().id &&
      h(
        "div.row",
        level !== "block" && challengeLink(who),
        level !== "block" && (level ? choice(phrase("Unmute"), null) : choice(phrase("Mute"), "mute")),
        level === "block" ? choice(phrase("Unblock"), null) : choice(phrase("Block"), "block"),
        button(phraseIn("a player", "Report"), () => reportPlayer(who)),
      ),
    operator && (await powers(who, again, signal)),
  ];
}

/** An operator's tools stay in English. */
async function powers({ id, name, operator }, again, signal) {
  const { suspended, unrated } = (await get("/v1/moderation", { player: id, limit: 1 }, signal)).standing;
  const actions = [
    suspended ? "reinstate" : !operator && "suspend",
    "rename",
    unrated ? "rate" : "unrate",
    !operator && "delete",
  ];
  return h(
    "section.card.stack#powers",
    { lang: "en" },
    h("h2", "As an operator"),
    suspended && h("p", "Suspended: ", h("bdi", suspended)),
    unrated && h("p", "Their games are out of the ratings."),
    h(
      "div.row",
      actions.map((action) => action && actButton(action, name, { player: id }, again)),
    ),
  );
}

export async function screen({ parts: [id], signal }) {
  const path = /** @type {const} */ (`/v1/players/${id}`);
  const [offer, career, who] = await Promise.all([
    catalogue(),
    get(`${path}/statistics`, {}, signal),
    !id.startsWith("bot:") && get(path, {}, signal),
  ]);
  const { name, games, won, tied, lost, rulesets } = career;
  const record = games
    ? plural(
        "{n} game: {n_won} won, {n_tied} tied, {n_lost} lost.",
        "{n} games: {n_won} won, {n_tied} tied, {n_lost} lost.",
        games,
        { n_won: won, n_tied: tied, n_lost: lost },
      )
    : phrase("No finished game yet.");
  return h(
    "div.page.medium",
    h("header", h("h1", h("bdi", name)), who && playerTags(who), h("p.muted", record)),
    who && (await dealings(who, signal)),
    rulesets.map((each) => results(each, offer)),
    games > 0 && h("p.muted", id === me()?.id ? PRIVATE.own : PRIVATE.other),
    rulesets.some(({ rating }) => rating) &&
      serverChart(`${path}/ratings`, {}, phrase("The rating after each game")),
    games > 0 && downloads(`${path}/statistics`),
  );
}
