// A game's players, by their rating.

import { get } from "../api/api.js";
import { me } from "../browser/identity.js";
import { downloads, figures, playerLink, standingsHead, tenths } from "../club/figures.js";
import { gameSwitcher } from "../club/switcher.js";
import { h } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";

const PAGE = 50;
const PROVISIONAL = phrase(
  "Players with fewer than five different opponents are provisional, and come last.",
);
const marks = ({ bot, provisional }) =>
  [bot && phrase("bot"), provisional && phrase("provisional")].filter(Boolean);
const COLUMNS = [
  [phraseIn("rank", "Place"), ({ rank }) => rank],
  [phrase("Player"), (each) => [playerLink(each), marks(each).map((mark) => h("small", ` ${mark}`))]],
  [phrase("Rating"), ({ rating }) => h("b", tenths(rating))],
  [phrase("Skill"), ({ mu, sigma }) => [tenths(mu), h("small", ` ±\u00a0${tenths(sigma)}`)]],
  [phraseIn("games played", "Games"), ({ games }) => games],
];

export async function screen({ parts: [wanted], query, signal }) {
  const rated = async (name) => (await get(`/v1/rulesets/${name}/leaderboard`, { limit: 1 }, signal)).total;
  const { name, node } = await gameSwitcher("/leaderboards", wanted, rated);
  const path = `/v1/rulesets/${name}/leaderboard`;
  const asked = { offset: Math.max(0, parseInt(query.get("offset"), 10) || 0), limit: PAGE };
  const { players, total, updating } = await get(path, asked, signal);
  const page = (label, offset) => h("a.button", { href: `#/leaderboards/${name}?offset=${offset}` }, label);
  const about = phrase(
    "A rating is a skill that the player very likely has at least. It rises as the doubt shrinks.",
  );
  return h(
    "div.page.medium",
    standingsHead("leaderboards", name),
    node,
    players.length
      ? h(
          "section.card.stack",
          figures(phrase("Leaderboard"), COLUMNS, players, ({ player }) => player === me()?.id),
          h(
            "small",
            about,
            players.some(({ provisional }) => provisional) && [" ", PROVISIONAL],
            updating && [" ", phrase("The latest results are still being counted.")],
          ),
        )
      : h(
          "p.card.empty",
          total
            ? phrase("Nobody is this far down.")
            : phrase("No rated game has been finished yet. Be the first."),
        ),
    (total > PAGE || asked.offset > 0) &&
      h(
        "div.row",
        asked.offset > 0 && page(phrase("Higher places"), Math.max(0, asked.offset - PAGE)),
        asked.offset + PAGE < total && page(phrase("Lower places"), asked.offset + PAGE),
      ),
    players.length > 0 && downloads(path, asked),
  );
}
