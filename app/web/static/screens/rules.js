// A game's rules, as the server renders them.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { gameSwitcher } from "../lib/switcher.js";

function reach(heading) {
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

export async function screen({ parts: [wanted], signal }) {
  const { name, node } = await gameSwitcher("/rules", wanted);
  const { html } = await get(`/v1/rulesets/${name}/rules`, {}, signal);
  const article = h("article.prose", [...new DOMParser().parseFromString(html, "text/html").body.childNodes]);
  for (const table of article.querySelectorAll("table")) {
    const holder = h("div.wide", { tabindex: 0 });
    table.replaceWith(holder);
    holder.append(table);
  }
  const entry = (heading) =>
    h(`button.quiet.under-${heading.localName}`, { onclick: () => reach(heading) }, heading.textContent);
  const contents = h(
    "nav.contents",
    { "aria-label": "Contents" },
    [...article.querySelectorAll("h2, h3")].map(entry),
  );
  return h("div.page", node, h("div.manual", contents, article));
}
