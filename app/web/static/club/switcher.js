// A row of links, of which one is the page on show.

import { catalogue } from "../api/api.js";
import { h } from "../ui/dom.js";
import { phraseIn } from "../ui/phrases.js";

/** `links` are [path, label, current] triples. */
export const switcher = (label, links) =>
  h(
    "nav.switcher",
    { "aria-label": label },
    links.map(([path, words, current]) =>
      h("a", { href: `#${path}`, "aria-current": current ? "page" : null }, words),
    ),
  );

/**
 * For a screen with a page for each game: the game that is meant, and the links to all. If the address names
 * none, it is the one with the most to show, by `amount(name)`.
 */
export async function gameSwitcher(base, wanted, amount = async (_name) => 0) {
  const { rulesets } = await catalogue();
  const amounts = wanted ? [] : await Promise.all(rulesets.map(({ name }) => amount(name)));
  const name = wanted ?? rulesets[amounts.indexOf(Math.max(...amounts))].name;
  const links = rulesets.map((each) => [`${base}/${each.name}`, each.title, each.name === name]);
  return {
    name,
    ruleset: rulesets.find((each) => each.name === name),
    node: switcher(phraseIn("games' titles", "Games"), links),
  };
}
