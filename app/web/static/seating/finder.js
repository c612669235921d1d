// A search box for players, whose results follow the typing.

import { get } from "../api/api.js";
import { h, redraw } from "../ui/dom.js";
import { field } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { tapEnded } from "../ui/taps.js";
import { report } from "../ui/toasts.js";

const MARKS = {
  bot: phrase("Bot account"),
  referee: phrase("Referee"),
  operator: phrase("Operator"),
  suspended: phraseIn("player's tag", "Suspended"),
};

export function playerTags(player) {
  const marks = Object.entries(MARKS).filter(([mark]) => player[mark]);
  return (
    marks.length > 0 &&
    h(
      "ul.tags",
      marks.map(([, label]) => h("li", label)),
    )
  );
}

/** `row(player)` gives what stands beside each result, such as a button. `suspended` finds those players too. */
export function finder({
  label = phrase("Find a player by name"),
  row = (_player) => null,
  suspended = false,
} = {}) {
  const input = h("input", { type: "search", maxlength: 60, autocomplete: "off", oninput, onkeydown });
  const [results, count] = [h("ul.people"), h("small", { role: "status" })];
  let [timer, asking] = [null, null];

  function result(player, _, all) {
    const shared = all.some((other) => other !== player && other.name === player.name);
    const name = h("a", { href: `#/players/${player.id}` }, h("bdi", player.name));
    const who = h(
      "div.row",
      name,
      shared && h("small", phrase("id {id}", { id: player.id.slice(0, 6) })),
      playerTags(player),
    );
    return h("li", who, h("div.row", row(player)));
  }

  async function search() {
    asking?.abort();
    asking = new AbortController();
    const name = input.value.trim();
    const { players } = name ? await get("/v1/players", { name, suspended }, asking.signal) : { players: [] };
    await tapEnded();
    // Not redrawn in place: two results can look alike and still be different players.
    results.replaceChildren(...players.map(result));
    const words = players.length === 20 ? phrase("These are the first 20. Type more of the name.") : "";
    redraw(count, name && !players.length ? phrase("Nobody has such a name.") : words);
  }

  function oninput() {
    clearTimeout(timer);
    timer = setTimeout(() => search().catch(report), 200);
  }

  /** It may stand in a form, which Enter must not send. */
  function onkeydown(event) {
    if (event.key === "Enter") event.preventDefault();
  }

  return h("div.stack.tight.finder", field(label, input), count, results);
}
