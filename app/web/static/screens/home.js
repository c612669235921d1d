// The first screen: the games that wait for the player, and a card for each game that can be played.

import { address, catalogue } from "../api/api.js";
import { me } from "../browser/identity.js";
import { waitingLists } from "../seating/game-list.js";
import { startGame } from "../seating/starting.js";
import { followChat } from "../seating/unread.js";
import { go, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { counted } from "../ui/words.js";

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
    h("img", { src: address(`/samples/${name}.svg`), alt: "" }),
    h("div.row.apart", h("h2", title), h("a.button.quiet", { href: `#/rules/${name}` }, "How to play")),
    h("small", least === most ? counted(most, "player") : `${least} to ${most} players`),
    h("p", summary),
    h(
      "div.row",
      button(most > 1 ? "Play a bot" : "Play", () => playBot(ruleset), ".primary"),
      h(
        "a.button",
        { href: `#/new?ruleset=${name}` },
        most > 1 ? "Play with friends" : "Choose the settings",
      ),
    ),
  );
}

const PROMISES = [
  ["Live, or by post", "Finish in one sitting, or take days over a turn and be told when it is yours."],
  [
    "A record you can check",
    "Your browser signs your moves, and the finished log lets anyone deal the cards again.",
  ],
  ["Every game, kept", "Step through it from any seat, find the move that lost it, and play on from there."],
];

export async function screen({ signal }) {
  const [{ rulesets }] = await Promise.all([catalogue(), me() && followChat(signal)]);
  const inbox = me() && (await waitingLists(signal));
  return h(
    "div.page.home",
    h(
      "header.hero",
      h("h1.motto", "Pull up a chair."),
      h("p", "Board games with friends or bots, and a record of every turn."),
    ),
    inbox,
    h("div.offers", rulesets.map(offer)),
    h(
      "div.promises",
      PROMISES.map(([title, words]) => h("section", h("h2", title), h("p", words))),
    ),
  );
}
