// The player's last positions, to look at while the server is out of reach. Nothing is ever signed on them.

/** @import { Table } from "../table/table.js" */

import { me, onIdentity } from "../browser/identity.js";
import { pass } from "../browser/pass.js";
import { h, parseSvg } from "../ui/dom.js";
import { language, phrase } from "../ui/phrases.js";
import { moment } from "../ui/words.js";

const MOST = 30;
const PREFIX = "positions ";
// Plain http has no such storage. A tab with a mail's pass leaves it alone, as it is another player's.
const usable = !pass && "caches" in globalThis;
const ownCache = () => me() && `${PREFIX}${me().id}`;
let work = Promise.resolve();

/** One change at a time, so that a late save cannot undo a sign-out. Storage may be full or forbidden. */
function inTurn(change) {
  if (usable) work = work.then(change).catch(() => {});
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== ownCache());
  await Promise.all(others.map((name) => caches.delete(name)));
}

export function startPositions() {
  inTurn(dropOthers);
  onIdentity(() => inTurn(dropOthers));
}

export function keepPositions(/** @type {Table} */ table) {
  const name = ownCache();
  table.on("drawn", ({ game, live, seat, picture, legal }) => {
    if (!live || seat !== null || game.seat === null || !table.dealtAt) return;
    const position = {
      id: game.id,
      title: game.title || table.rules.title,
      names: game.seats.map((each) => each.name),
      toMove: legal.commands.length > 0,
      time: Date.now(),
      language: language(),
      picture,
    };
    inTurn(async () => {
      if (name !== ownCache()) return;
      const cache = await caches.open(name);
      await cache.put(`positions/${game.id}`, new Response(JSON.stringify(position)));
      for (const oldest of (await cache.keys()).slice(0, -MOST)) await cache.delete(oldest);
    });
  });
}

/** The latest first. A picture has words in it, so those in another language are left out. */
async function saved() {
  const name = usable && ownCache();
  if (!name || !(await caches.has(name))) return [];
  const replies = await (await caches.open(name)).matchAll();
  const all = await Promise.all(replies.map((reply) => reply.json()));
  return all.filter((position) => (position.language ?? "en") === language()).reverse();
}

const asSeen = ({ time, toMove }) =>
  toMove
    ? phrase("It was your move when you last looked, {time}.", { time: moment(time) })
    : phrase("You last looked {time}.", { time: moment(time) });

function entry(position) {
  const { id, title, names } = position;
  const players = names.map((name, at) => [at > 0 && ", ", h("bdi", name)]);
  return h(
    "li.card",
    h("a", { href: `#/games/${id}` }, h("bdi", title)),
    h("p", players),
    h("p.muted", asSeen(position)),
  );
}

/** The game with this id as it was last seen, or else the list of those that are kept. Null if none is. */
export async function lastPositions(id) {
  const all = await saved().catch(() => []);
  if (!all.length) return null;
  const one = all.find((position) => position.id === id);
  const note = h("p.muted", phrase("You can move again as soon as the server answers."));
  if (!one) {
    return h(
      "div.page.narrow#offline",
      h("h1", phrase("Your last positions")),
      note,
      h("ul.plain.stack", all.map(entry)),
    );
  }
  const head = h("header", h("h1", h("bdi", one.title)), h("p", asSeen(one)), note);
  return h("div.page#offline", head, h("div.saved-board", parseSvg(one.picture)));
}
