// A list of games from the API, a page at a time. It renews itself when one of the player's games changes.

import { catalogue, get } from "../api/api.js";
import { outgoing } from "../api/outbox.js";
import { every, h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { ago, timeLeft } from "../ui/words.js";
import {
  badge,
  challenged,
  deadlineOf,
  isInvited,
  nameOf,
  standing,
  tags,
  titleOf,
  waitsForMe,
} from "./games.js";
import { gamesWithUnread, hasUnread } from "./unread.js";

const [PAGE, LONGEST_PAGE] = [20, 100];
const MOST_TOLD = 3;

/** @typedef {Api.Game & Partial<Api.Schemas["InboxGame"]>} Listed */

function state(/** @type {Listed} */ game) {
  if (game.waiting_for === "takeback_answer") return phrase("Answer a takeback");
  const open = game.seats.filter(({ kind }) => kind === "open").length;
  const forAnyone = game.status === "waiting" && open && !game.seats.some(isInvited);
  return forAnyone ? plural("{n} open seat", "{n} open seats", open) : standing(game);
}

/** What a game asks of the player, other than a turn. */
function requests(/** @type {Api.Game} */ game) {
  const mine = game.seats[game.seat];
  if (!mine) return [];
  const playing = !game.result && !mine.resigned;
  const unanswered = (askers) => playing && askers.length > 0 && !askers.includes(game.seat);
  const substitute = ({ seat, offered, offered_by: backers }) =>
    !offered &&
    unanswered(backers) &&
    (seat === game.seat
      ? phrase("You are asked to give your seat to a substitute.")
      : phrase("You are asked to agree to a substitute for {name}.", { name: nameOf(game, seat) }));
  return [
    outgoing(game.id) && phrase("Your last command has not been sent."),
    playing && mine.bot && phrase("A bot has taken your seat."),
    playing && mine.offered && phrase("Your seat is open to a substitute."),
    !game.paused && unanswered(game.pause_asked_by) && phrase("You are asked for a pause."),
    unanswered(game.call_off_asked_by) && phrase("You are asked to call the game off."),
    ...game.seats.map(substitute),
    hasUnread(game.id) && phrase("There is new chat."),
  ].filter(Boolean);
}

export const needsALook = (/** @type {Api.Game} */ game) =>
  game.status === "playing" ? requests(game).length > 0 : hasUnread(game.id);

/** What the player would not expect from the game's state alone. */
function flags(/** @type {Api.Game} */ game) {
  const ruling = game.seat !== null && game.rulings.at(-1);
  return [
    requests(game).map((text) => h("p.since.flag", text)),
    ruling && h("p.since.flag", phrase("A referee has ruled: {reason}", { reason: ruling.reason })),
  ];
}

/** The latest of what has happened since the player's last move. */
function lately(/** @type {string[]} */ sentences) {
  const told = sentences.slice(-MOST_TOLD).join(" ");
  return h("p.since", sentences.length > MOST_TOLD ? `… ${told}` : told);
}

const when = (/** @type {Api.Game} */ game) =>
  deadlineOf(game) ? timeLeft(deadlineOf(game)) : ago(game.updated_at);

function row(/** @type {Listed} */ game, offer, heading) {
  const seat = ({ seat, kind, name, bot_account, kept_for, resigned }) =>
    (kind !== "open" || kept_for) &&
    h(
      "span",
      badge(seat),
      " ",
      h("bdi", name),
      bot_account && h("small", " ", phrase("bot")),
      kind === "open" && h("small", " ", phraseIn("beside a name", "invited")),
      resigned && h("small", " ", phraseIn("beside a name", "out")),
      game.result?.scores[seat] != null && h("b", ` ${game.result.scores[seat]}`),
    );
  const name = titleOf(offer, game.ruleset);
  const href = `#/games/${game.id}${game.dispute ? `?at=${game.dispute.version}` : ""}`;
  return h(
    "li",
    h(
      `a.listed${waitsForMe(game) ? ".mine" : ""}`,
      { href, "data-key": game.id },
      h(
        "div.what",
        h(`${heading}.name`, { dir: "auto" }, game.title || name),
        game.title && h("small", name),
        tags(game),
      ),
      h("b.state", state(game)),
      h("p.players", game.seats.map(seat)),
      h("small.when", when(game)),
      flags(game),
      game.ending_reason && h("p.since", { dir: "auto" }, game.ending_reason),
      game.since?.length > 0 && lately(game.since),
      game.dispute && h("p.since", h("q", { dir: "auto" }, game.dispute.reason)),
    ),
  );
}

async function readPages(path, query, pages, signal) {
  const found = [];
  let cursor = null;
  for (let page = 0; page < pages && (cursor || !page); page++) {
    const reply = await get(path, { limit: PAGE, ...query, cursor }, signal);
    found.push(...reply.games);
    cursor = reply.next;
  }
  return { found, cursor };
}

/** Every game that could need a look. Those not in play are read only if there is chat to find among them. */
async function readForRequests(signal) {
  const having = async (status, limit, pages) =>
    (await readPages("/v1/me/games", { status, limit }, pages, signal)).found;
  const found = await having("playing", LONGEST_PAGE, Infinity);
  if (gamesWithUnread().every((id) => found.some((game) => game.id === id))) return { found };
  const others = await Promise.all([having("waiting", LONGEST_PAGE, Infinity), having("finished", PAGE, 1)]);
  return { found: found.concat(...others) };
}

/**
 * With no games it shows `empty`, or nothing at all. `query()` is asked at each renewal. A list of other
 * people's games gets no news, and renews itself every `renewEvery` milliseconds.
 * @type {(list: { path?: string, signal: AbortSignal, [option: string]: Untyped }) => Promise<Untyped>}
 */
export async function gameList({
  title,
  path,
  query = () => ({}),
  empty,
  signal,
  read = (pages) => readPages(path, query(), pages, signal),
  keep = () => true,
  renewEvery,
}) {
  const offer = await catalogue();
  const node = h("section.stack.tight.games", { "aria-label": title });
  let [pages, latest, shown] = [1, 0, []];

  async function renew() {
    const turn = ++latest;
    const { found, cursor } = await read(pages);
    const games = found.filter(keep);
    if (turn !== latest) return;
    shown = games;
    node.hidden = !games.length && !cursor && !empty;
    redraw(
      node,
      title && h("h2.label", title),
      games.length
        ? h(
            "ul.plain",
            games.map((game) => row(game, offer, title ? "h3" : "h2")),
          )
        : !cursor && h("p.card.empty", empty),
      cursor &&
        button(
          phrase("Show more"),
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
      title: phrase("Invitations"),
      path: "/v1/me/games",
      query: () => ({ status: "waiting" }),
      keep: challenged,
      signal,
    }),
    gameList({
      title: phrase("Waiting for you"),
      path: "/v1/me/inbox",
      keep: (game) => !challenged(game),
      empty,
      signal,
    }),
    gameList({
      title: phrase("Requests and chat"),
      read: () => readForRequests(signal),
      keep: (game) => !waitsForMe(game) && needsALook(game),
      signal,
    }),
  ]);
