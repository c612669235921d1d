// A list of games from the API, a page at a time. It renews itself when one of the player's games changes.

import { catalogue, get } from "../api/api.js";
import { outgoing } from "../api/outbox.js";
import { every, h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { report } from "../ui/toasts.js";
import { ago, counted, timeLeft } from "../ui/words.js";
import { badge, challenged, deadlineOf, standing, tags, titleOf, waitsForMe } from "./games.js";

const PAGE = 20;

/** @typedef {Api.Game & Partial<Api.Schemas["InboxGame"]>} Listed */

function state(/** @type {Listed} */ game) {
  if (game.waiting_for === "takeback_answer") return "Answer a takeback";
  const open = game.seats.filter(({ kind }) => kind === "open").length;
  return game.status === "waiting" && open && !challenged(game) ? counted(open, "open seat") : standing(game);
}

/** What the player would not expect from the game's state alone. */
function flags(/** @type {Api.Game} */ game) {
  const mine = game.seats[game.seat];
  if (!mine) return [];
  const unanswered = (askers) => !game.result && askers.length > 0 && !askers.includes(game.seat);
  const words = [
    outgoing(game.id) && "Your last command has not been sent.",
    !game.result && mine.bot && !mine.resigned && "A bot has taken your seat.",
    !game.paused && unanswered(game.pause_asked_by) && "You are asked for a pause.",
    unanswered(game.call_off_asked_by) && "You are asked to call the game off.",
    game.rulings.length > 0 && `A referee has ruled: ${game.rulings.at(-1).reason}`,
  ];
  return words.filter(Boolean).map((text) => h("p.since.flag", text));
}

const when = (/** @type {Api.Game} */ game) =>
  deadlineOf(game) ? timeLeft(deadlineOf(game)) : ago(game.updated_at);

function row(/** @type {Listed} */ game, offer) {
  const seat = ({ seat, kind, name, bot_account }) =>
    kind !== "open" &&
    h(
      "span",
      badge(seat),
      " ",
      h("bdi", name),
      bot_account && h("small", " bot"),
      game.result?.scores[seat] != null && h("b", ` ${game.result.scores[seat]}`),
    );
  const name = titleOf(offer, game.ruleset);
  const href = `#/games/${game.id}${game.dispute ? `?at=${game.dispute.version}` : ""}`;
  return h(
    "li",
    h(
      `a.listed${waitsForMe(game) ? ".mine" : ""}`,
      { href, "data-key": game.id },
      h("div.what", h("h3", { dir: "auto" }, game.title || name), game.title && h("small", name), tags(game)),
      h("b.state", state(game)),
      h("p.players", game.seats.map(seat)),
      h("small.when", when(game)),
      flags(game),
      game.ending_reason && h("p.since", { dir: "auto" }, game.ending_reason),
      game.since?.length > 0 && h("p.since", game.since.slice(-3).join(" ")),
      game.dispute && h("p.since", h("q", { dir: "auto" }, game.dispute.reason)),
    ),
  );
}

/**
 * With no games it shows `empty`, or nothing at all. `query()` is asked at each renewal. A list of other
 * people's games gets no news, and renews itself every `renewEvery` milliseconds.
 * @type {(list: { path: string, signal: AbortSignal, [option: string]: Untyped }) => Promise<Untyped>}
 */
export async function gameList({
  title,
  path,
  query = () => ({}),
  empty,
  signal,
  keep = () => true,
  renewEvery,
}) {
  const offer = await catalogue();
  const node = h("section.stack.tight.games", { "aria-label": title });
  let [pages, latest, shown] = [1, 0, []];

  async function renew() {
    const [turn, games] = [++latest, []];
    let cursor = null;
    for (let page = 0; page < pages && (cursor || !page); page++) {
      const reply = await get(path, { ...query(), limit: PAGE, cursor }, signal);
      games.push(...reply.games.filter(keep));
      cursor = reply.next;
    }
    if (turn !== latest) return;
    shown = games;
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
      cursor &&
        button(
          "Show more",
          () => {
            pages++;
            return renew();
          },
          ".quiet",
        ),
    );
  }

  node.addEventListener("renew", () => renew().catch(report));
  addEventListener("gamesnews", () => renew().catch(report), { signal });
  if (renewEvery) every(renewEvery, () => navigator.onLine && renew().catch(report), signal);
  every(
    1000,
    () => node.querySelectorAll(".when").forEach((time, at) => redraw(time, when(shown[at]))),
    signal,
  );
  await renew();
  return node;
}

/** What waits for the player. The API's inbox has no offers of a rematch, so invitations are listed apart. */
export const waitingLists = (signal, empty) =>
  Promise.all([
    gameList({
      title: "Invitations",
      path: "/v1/me/games",
      query: () => ({ status: "waiting" }),
      keep: challenged,
      signal,
    }),
    gameList({
      title: "Waiting for you",
      path: "/v1/me/inbox",
      keep: (game) => !challenged(game),
      empty,
      signal,
    }),
  ]);
