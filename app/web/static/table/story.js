// The game in sentences, in numbered passages under their turns. Each number is a link to that version.

/** @import { Table } from "./table.js" */

import { badge } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { inWords, joined, moment } from "../ui/words.js";
import { lacksSignature } from "./announcements.js";

// Who acted, where it was no player.
const ACTS = { referee: phrase("referee"), clock: phrase("the server"), server: phrase("the server") };

/** The moves that a fork took over from its original, which its log holds in one record. */
function history(sentences) {
  const steps = new Map();
  for (const each of sentences) steps.set(each.step, [...(steps.get(each.step) ?? []), each]);
  const moves = [...steps.values()].map((told) => h("li", inWords(told)));
  return h(
    "details.inherited",
    h("summary", plural("{n} move from the original game", "{n} moves from the original game", moves.length)),
    h("ol", moves),
  );
}

export function story(/** @type {Table} */ table) {
  const list = h("ol.story#story", { tabindex: 0, "aria-label": phrase("The story so far") });
  const spoken = h("p.unseen", { "aria-live": "polite" });
  let [told, heard, following, placed] = [[], table.game.version, true, 0];

  /** Whether a passage is its turn's first, or the first after another turn has come between. */
  const beginsTurn = ({ from, turn }) =>
    turn != null && table.story.findLast((each) => each.version < from && each.turn != null)?.turn !== turn;

  function passage(told) {
    const { version, time, actor, undone, sentences, turn } = told;
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      table.look({ at: version });
    };
    // Hundreds of tab stops would bury what follows. The arrow keys go through the versions instead.
    const link = { href: `#${table.link(version)}`, title: moment(time), tabindex: -1, onclick };
    const standIn = actor.role === "bot" && table.game.seats[actor.seat].kind === "player";
    // The server records a table's end for whoever declined it, and the sentence says who that was.
    const forAPlayer =
      actor.role === "server" && table.game.ending === "cancelled" && version === table.game.version;
    const act = !forAPlayer && ACTS[actor.role];
    const unsigned =
      actor.via === "mail"
        ? phrase("by mail")
        : lacksSignature(table, told) && phraseIn("command", "unsigned");
    const mark = standIn ? phrase("stand-in") : unsigned || act;
    const [own, inherited] = [sentences.filter(({ step }) => !step), sentences.filter(({ step }) => step)];
    const text = h(undone ? "del" : "span", inWords(own), mark && [" ", h("small.mark", mark)]);
    return h(
      "li",
      { "data-at": version, "data-from": told.from },
      beginsTurn(told) && h("p.turn-number", phrase("Turn {n}", { n: turn })),
      h(
        "a",
        link,
        h("span.number", version),
        h("i", actor.seat != null && !ACTS[actor.role] && badge(actor.seat)),
        text,
      ),
      inherited.length > 0 && history(inherited),
    );
  }

  function reveal() {
    const current = /** @type {HTMLElement} */ (list.querySelector("[aria-current]"));
    const middle = current && current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    list.scrollTop = middle ?? list.scrollHeight;
    placed = list.scrollTop;
  }

  // The list gives up room when the dock grows, and its last lines must not slip out of view.
  new ResizeObserver(() => following && reveal()).observe(list);
  list.addEventListener("scroll", () => {
    following = list.scrollTop >= Math.min(placed, list.scrollHeight - list.clientHeight) - 40;
  });
  table.on("drawn", ({ version, live, since, game }) => {
    const moved = !live || list.querySelector("[aria-current]");
    if (told[0] !== table.story[0]) {
      told = [];
      list.replaceChildren();
    }
    const fresh = joined(table.story).filter((each) => each.version > told.length);
    // A move that carries on the last ones is told in their place.
    while (Number(list.lastElementChild?.getAttribute("data-at")) >= fresh[0]?.from) list.lastChild.remove();
    list.append(...fresh.map(passage));
    told = table.story;
    for (const item of /** @type {HTMLCollectionOf<HTMLElement>} */ (list.children)) {
      const [from, at] = [Number(item.dataset.from), Number(item.dataset.at)];
      item.className = from > version ? "ahead" : live && !game.result && at > since ? "fresh" : "";
      item.ariaCurrent = !live && from <= version && version <= at ? "step" : null;
    }
    if (following || moved) reveal();
    const news = told.filter((each) => (live ? each.version > heard : each.version === version));
    if (news.length) spoken.textContent = inWords(joined(news).flatMap((each) => each.sentences));
    heard = game.version;
  });
  return { id: "story", name: phrase("Story"), node: list, spoken, opened: reveal };
}
