// A game's guide for players, and with ?manual=1 its page of the manual. The server renders both.

import { get } from "../api/api.js";
import { gameSwitcher } from "../club/switcher.js";
import { guide } from "../games/coach.js";
import { startGame } from "../seating/starting.js";
import { go, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { language, phrase } from "../ui/phrases.js";

function reach(heading) {
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

function articleOf({ name, html }) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  // A page's pictures lie beside it, among the game's looks.
  for (const image of body.querySelectorAll("img")) {
    image.setAttribute("src", `static/games/${name}/${image.getAttribute("src")}`);
  }
  const article = h("article.prose", [...body.childNodes]);
  for (const table of article.querySelectorAll("table")) {
    const holder = h("div.wide", { tabindex: 0 });
    table.replaceWith(holder);
    holder.append(table);
  }
  // What scrolls must be in reach of the keyboard.
  for (const listing of article.querySelectorAll("pre")) listing.tabIndex = 0;
  return article;
}

async function playGuided({ name, min_players }) {
  const seats = ["me", ...Array(min_players - 1).fill("bot:random")];
  const game = await startGame({ ruleset: name, seats, options: { hints: true } }, phrase("Start learning"));
  if (!game) return;
  guide(game);
  go(`/games/${game.id}`);
}

async function guideFor(ruleset, signal) {
  const article = articleOf(await get(`/v1/rulesets/${ruleset.name}/guide`, {}, signal));
  const start = () => button(phrase("Play a guided game"), () => playGuided(ruleset), ".primary");
  const manual = h("a.button", { href: `#/rules/${ruleset.name}?manual=1` }, phrase("Every rule and ruling"));
  article.querySelector("p")?.after(h("p", start()));
  article.append(h("p.row", start(), manual));
  return h("div.guide", article);
}

async function manualFor(name, hasGuide, signal) {
  const article = articleOf(await get(`/v1/rulesets/${name}/rules`, {}, signal));
  const entry = (heading) =>
    h(
      `button.quiet.under-${heading.localName}`,
      { onclick: () => reach(heading), lang: "en" },
      heading.textContent,
    );
  const contents = h(
    "nav.contents",
    { "aria-label": phrase("Contents") },
    [...article.querySelectorAll("h2, h3")].map(entry),
  );
  // The manual is not translated, but what the page puts before it is.
  article.lang = "en";
  const before = (content) => article.prepend(h("p", { lang: language() }, content));
  if (language() !== "en") before(h("small", phrase("The full rules are in English only.")));
  if (hasGuide) before(h("a.button", { href: `#/rules/${name}` }, phrase("The short guide")));
  return h("div.manual", contents, article);
}

export async function screen({ parts: [wanted], query, signal }) {
  const { name, ruleset, node } = await gameSwitcher("/rules", wanted);
  const short = ruleset?.has_guide && !query.has("manual");
  return h(
    "div.page",
    node,
    await (short ? guideFor(ruleset, signal) : manualFor(name, ruleset?.has_guide, signal)),
  );
}
