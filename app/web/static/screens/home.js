// The first screen: the games that wait for the player, and a card for each game that can be played.

import { address, catalogue, get, post, randomHex } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { gameList } from "../lib/game-list.js";
import { me } from "../lib/identity.js";
import { player } from "../lib/naming.js";

async function playBot({ name, min_players }, bots) {
  if (!(await player("Start the game"))) return;
  // The middling bot begins, so that a newcomer sees a move before making one.
  const seats = [...Array(min_players - 1).fill(`bot:${bots[Math.floor(bots.length / 2)]}`), "me"];
  const { id } = await post("/v1/games", { ruleset: name, seats, entropy: randomHex() }, { once: true });
  go(`/games/${id}`);
}

async function offer(ruleset, bots, signal) {
  const { name, title, min_players, max_players } = ruleset;
  const { summary } = await get(`/v1/rulesets/${name}/rules`, {}, signal);
  return h(
    "article.card.offer",
    { "data-ruleset": name, "aria-label": title },
    h("img", { src: address(`/samples/${name}.svg`), alt: "" }),
    h("h2", title),
    h(
      "small",
      `${min_players} to ${max_players} players · `,
      h("a", { href: `#/rules/${name}` }, "How to play"),
    ),
    h("p", summary),
    h(
      "div.row",
      button("Play a bot", () => playBot(ruleset, bots), ".primary"),
      h("a.button", { href: `#/new?ruleset=${name}` }, "Play with friends"),
    ),
  );
}

const PROMISES = [
  ["Live, or by post", "Finish in one sitting, or take days over a turn and be told when it is yours."],
  [
    "A deal you can check",
    "The shuffle is sealed before anyone joins, and each of your moves earns a signed receipt.",
  ],
  ["Every game, kept", "Step through it from any seat, find the move that lost it, and play on from there."],
];

export async function screen({ signal }) {
  const { rulesets, bots } = await catalogue();
  const [inbox, ...offers] = await Promise.all([
    me() && gameList({ title: "Waiting for you", path: "/v1/me/inbox", signal }),
    ...rulesets.map((ruleset) => offer(ruleset, bots, signal)),
  ]);
  return h(
    "div.page.home",
    h(
      "header.hero",
      h("h1.motto", "Pull up a chair."),
      h("p", "Board games with friends or bots, and a record of every turn."),
    ),
    inbox,
    h("div.offers", offers),
    h(
      "div.promises",
      PROMISES.map(([title, words]) => h("section", h("h2", title), h("p", words))),
    ),
  );
}
