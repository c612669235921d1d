// A referee's list of the games that wait for a ruling.

import { me } from "../browser/identity.js";
import { gameList } from "../seating/game-list.js";
import { h } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";

export async function screen({ signal }) {
  const about = phrase(
    "As a referee you can see everything in a game. Its players are shown each look that you take.",
  );
  const empty = phrase("No dispute waits for your ruling.");
  const list = me()
    ? await gameList({ path: "/v1/disputes", empty, renewEvery: 10_000, signal })
    : h("p.card.empty", phrase("Only a referee can see the disputes."));
  return h("div.page.medium", h("header", h("h1", phrase("Disputes")), h("p.muted", about)), list);
}
