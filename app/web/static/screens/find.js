// Finding a player by name, to look at their results or to challenge them.

import { me } from "../browser/identity.js";
import { finder } from "../seating/finder.js";
import { h } from "../ui/dom.js";

export const challengeLink = ({ id, suspended }) =>
  id !== me()?.id && !suspended && h("a.button", { href: `#/new?with=${id}` }, "Challenge");

export const screen = () =>
  h(
    "div.page.narrow",
    h("h1", "Players"),
    h("section.card", finder({ row: challengeLink, suspended: true })),
  );
