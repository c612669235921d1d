// A list of games from the API, a page at a time. It renews itself when one of the player's games changes.

import { catalogue, get } from "./api.js";
import { h, redraw } from "./dom.js";
import { button } from "./forms.js";
import { badge, myTurn, standing, tags, titleOf } from "./games.js";
import { report } from "./toasts.js";
import { ago, counted, timeLeft } from "./words.js";

const PAGE = 20;

function state(game) {
  if (game.waiting_for === "takeback_answer") return "Answer a takeback";
  const open = game.seats.filter(({ kind }) => kind === "open").length;
  return game.status === "waiting" ? counted(open, "open seat") : standing(game);
}

function row(game, offer) {
  const seat = ({ seat, kind, name }) =>
    kind !== "open" &&
    h(
      "span",
      badge(seat),
      " ",
      h("bdi", name),
      game.result?.scores[seat] != null && h("b", ` ${game.result.scores[seat]}`),
    );
  const href = `#/games/${game.id}${game.dispute ? `?at=${game.dispute.version}` : ""}`;
  return h(
    "li",
    h(
      `a.listed${myTurn(game) || game.waiting_for ? ".mine" : ""}`,
      { href, "data-key": game.id },
      h("div.what", h("h3", titleOf(offer, game.ruleset)), tags(game)),
      h("b.state", state(game)),
      h("p.players", game.seats.map(seat)),
      h("small.when", game.deadline ? timeLeft(game.deadline) : ago(game.updated_at)),
      game.since?.length > 0 && h("p.since", game.since.slice(-3).join(" ")),
      game.dispute && h("p.since", h("q", { dir: "auto" }, game.dispute.reason)),
    ),
  );
}

/** With no games it shows `empty`, or nothing at all. `query()` is asked at each renewal. */
export async function gameList({ title, path, query = () => ({}), empty, signal, keep = () => true }) {
  const offer = await catalogue();
  const node = h("section.stack.tight.games", { "aria-label": title });
  let [pages, latest] = [1, 0];

  async function renew() {
    const [turn, games] = [++latest, []];
    let cursor = null;
    for (let page = 0; page < pages && (cursor || !page); page++) {
      const reply = await get(path, { ...query(), limit: PAGE, cursor }, signal);
      games.push(...reply.games.filter(keep));
      cursor = reply.next;
    }
    if (turn !== latest) return;
    node.hidden = !games.length && !cursor && !empty;
    redraw(
      node,
      title && h("h2.label", title),
      games.length
        ? h(
            "ul.plain",
            games.map((game) => row(game, offer)),
          )
        : !cursor && h("p.card.empty", empty),
      cursor && button("Show more", () => (pages++, renew()), ".quiet"),
    );
  }

  node.addEventListener("renew", () => renew().catch(report));
  addEventListener("gamesnews", () => renew().catch(report), { signal });
  await renew();
  return node;
}
