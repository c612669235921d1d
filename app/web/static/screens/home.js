// The first screen: the games that wait for the player, and a card for each game that can be played.

import { address, catalogue } from "../api/api.js";
import { me } from "../browser/identity.js";
import { waitingLists } from "../seating/game-list.js";
import { startGame } from "../seating/starting.js";
import { followChat } from "../seating/unread.js";
import { go, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { language, phrase, phraseIn, plural } from "../ui/phrases.js";

async function playBot({ name, min_players, max_players }) {
  // The middling bot begins, so that a newcomer sees a move before making one.
  const others = Math.min(Math.max(min_players, 2), max_players) - 1;
  const seats = [...Array(others).fill("bot:greedy"), "me"];
  const game = await startGame({ ruleset: name, seats });
  if (game) go(`/games/${game.id}`);
}

function offer(ruleset) {
  const { name, title, summary, min_players: least, max_players: most } = ruleset;
  return h(
    "article.card.offer",
    { "data-ruleset": name, "aria-label": title },
    h("img", { src: address(`/samples/${name}.svg`, { language: language() }), alt: "" }),
    h(
      "div.row.apart",
      h("h2", title),
      h("a.button.quiet", { href: `#/rules/${name}` }, phrase("How to play")),
    ),
    h(
      "small",
      least === most
        ? plural("{n} player", "{n} players", most)
        : plural("{n_least} to {n} player", "{n_least} to {n} players", most, { n_least: least }),
    ),
    h("p", summary),
    h(
      "div.row",
      button(
        most > 1 ? phrase("Play a bot") : phraseIn("a game alone", "Play"),
        () => playBot(ruleset),
        ".primary",
      ),
      h(
        "a.button",
        { href: `#/new?ruleset=${name}` },
        most > 1 ? phrase("Play with friends") : phrase("Choose the settings"),
      ),
    ),
  );
}

const PROMISES = [
  [
    phrase("Live, or by post"),
    phrase("Finish in one sitting, or take days over a turn and be told when it is yours."),
  ],
  [
    phrase("A record you can check"),
    phrase("Your browser signs your moves, and the finished log lets anyone deal the cards again."),
  ],
  [
    phrase("Every game, kept"),
    phrase("Step through it from any seat, find the move that lost it, and play on from there."),
  ],
];

export async function screen({ signal }) {
  const [{ rulesets }] = await Promise.all([catalogue(), me() && followChat(signal)]);
  const inbox = me() && (await waitingLists(signal));
  return h(
    "div.page.home",
    h(
      "header.hero",
      h("h1.motto", phrase("Pull up a chair.")),
      h("p", phrase("Board games with friends or bots, and a record of every turn.")),
    ),
    inbox,
    h("div.offers", rulesets.map(offer)),
    h(
      "div.promises",
      PROMISES.map(([title, words]) => h("section", h("h2", title), h("p", words))),
    ),
  );
}
