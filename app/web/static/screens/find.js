// Finding a player by name, to look at their results or to challenge them.

import { me } from "../browser/identity.js";
import { finder } from "../seating/finder.js";
import { h } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";

export const challengeLink = ({ id, suspended }) =>
  id !== me()?.id &&
  !suspended &&
  h("a.button", { href: `#/new?with=${id}` }, phraseIn("a player", "Challenge"));

export const screen = () =>
  h(
    "div.page.narrow",
    h("h1", phrase("Players")),
    h("section.card", finder({ row: challengeLink, suspended: true })),
  );
