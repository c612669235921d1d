// The player's games, with the inbox first.

import { h } from "../lib/dom.js";
import { gameList } from "../lib/game-list.js";
import { myTurn } from "../lib/games.js";
import { me } from "../lib/identity.js";

const inInbox = (game) => myTurn(game) || game.takeback?.waiting_for.includes(game.seat);

export async function screen({ signal }) {
  const head = h(
    "header.row.apart",
    h("h1", "My games"),
    h("a.button.primary", { href: "#/new" }, "New game"),
  );
  if (!me()) {
    const elsewhere = "If you play on another device, Settings there has a link that brings your games here.";
    return h(
      "div.page.medium",
      head,
      h("p.card.empty", "You have no games in this browser yet. ", elsewhere),
    );
  }
  const having = (status) => ({ path: "/v1/me/games", query: () => ({ status }), signal });
  const lists = await Promise.all([
    gameList({
      title: "Waiting for you",
      path: "/v1/me/inbox",
      empty: "No game is waiting for you.",
      signal,
    }),
    gameList({ title: "Not yet started", ...having("waiting") }),
    gameList({ title: "Waiting for others", ...having("playing"), keep: (game) => !inInbox(game) }),
    gameList({ title: "Finished", ...having("finished") }),
  ]);
  const notices = h(
    "p.muted",
    h("a", { href: "#/me/notices" }, "Set up notices"),
    " to be told when it is your turn.",
  );
  return h("div.page.medium", head, lists, notices);
}
