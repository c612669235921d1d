// The page's own modules without a browser: all that sends, checks, signs, keeps evidence or warns.
// Each line of input is a call for one tab. Only the modules that draw are replaced.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { SourceTextModule } from "node:vm";

const STATIC = new URL("../../../app/web/static/", import.meta.url);
const DRAWING = {
  "ui/dom.js": "export const h = (_, ...parts) => parts.flat().filter(Boolean).join(' '), download = null;",
  "ui/forms.js": "export const button = () => '';",
  "ui/toasts.js": "export const toast = () => {}, report = (error) => tab.reported.push(error);",
  "games/board.js": "export const boardFor = () => Promise.reject(new Error());",
  "account/naming.js": "export const player = () => true;",
};
const USED = `api/api api/games api/outbox api/shares keys/receipts keys/signing seating/starting table/watch ui/phrases`;
const [tabs, realFetch] = [new Map(), fetch];

Object.assign(globalThis, {
  navigator: { onLine: true },
  document: { getElementById: () => ({}), addEventListener() {} },
  addEventListener: (...given) => tab.window.addEventListener(...given),
  removeEventListener: (...given) => tab.window.removeEventListener(...given),
  dispatchEvent: (event) => tab.window.dispatchEvent(event),
  fetch(url, request) {
    noteWarnings();
    if (request.method === "POST") tab.posts++;
    return realFetch(url, request);
  },
});
crypto.getRandomValues = (bytes) => {
  const drawn = createHash("sha256").update(`${tab.entropy}:${tab.draws++}`).digest();
  return bytes.map((_, place) => drawn[place]);
};

process.on("uncaughtException", (error) => tab.reported.push(error));

function warn(words) {
  if (words && !tab.warnings.some(([, known]) => known === words)) tab.warnings.push([tab.posts, words]);
}

function noteWarnings() {
  for (const [name, value] of tab.stored) if (name.includes(".troubles.")) JSON.parse(value).map(tab.page.say).forEach(warn);
}

/** A tab has modules of its own, as they remember what they have checked. */
async function load() {
  const modules = new Map();
  function link(name, { identifier }) {
    const url = new URL(name, identifier);
    const source = () => DRAWING[url.href.slice(STATIC.href.length)] ?? readFileSync(url, "utf8");
    if (!modules.has(url.href)) modules.set(url.href, new SourceTextModule(source(), { identifier: url.href }));
    return modules.get(url.href);
  }
  const source = USED.split(" ").map((name) => `export * from "./${name}.js";`);
  const all = new SourceTextModule(source.join(""), { identifier: STATIC.href });
  await all.link(link);
  await all.evaluate();
  return all.namespace;
}

/** What the table's screen does with each game that it is given. */
async function show(game) {
  const [{ get, watch }, leaving] = [tab.page, new AbortController()];
  const judged = watch({
    game,
    signal: leaving.signal,
    get: (path, query) => get(`/v1/games/${game.id}${path}`, query),
    alert: (_, words) => warn(words),
    on: (type, listener) => type === "checked" && queueMicrotask(listener),
  });
  await null;
  if (game.status === "finished" && game.seat !== null) {
    const found = await judged();
    [found.unreadable, ...(found.warnings ?? [])].forEach(warn);
  }
  leaving.abort();
  return game;
}

const calls = {
  create: (seats, options) => tab.page.startGame({ ruleset: "shamazantha", seats, options }),
  async join(id, invite) {
    return tab.page.joinGame(await show(await tab.page.readGame(id, { invite })), invite);
  },
  async look(id) {
    const { get, readGame, revealShare } = tab.page;
    const game = await show(await readGame(id));
    if (game.awaiting_shares.includes(game.seat)) {
      await revealShare(game);
      return show(await readGame(id));
    }
    if (tab.followed < game.version) await get(`/v1/games/${id}/events`, { after: tab.followed });
    tab.followed = game.version;
    return game;
  },
  async send(id, command) {
    const { checker, holdsKey, send, signMove } = tab.page;
    let game = await calls.look(id);
    async function play(command) {
      const body = { expected_version: game.version, signature: await signMove(game, [command]), command };
      game = await send(game, body, command.type);
    }
    if (game.seats[game.seat]?.key && !holdsKey(game)) await play((await checker().newKey(game)).command);
    await play(command);
    return show(game);
  },
  async confirm(id) {
    const { findingOn, keepConfirmed, readGame } = tab.page;
    keepConfirmed(id, findingOn(await readGame(id)).unsigned);
  },
  evidence: (id) => tab.page.wholeEvidence(id),
  close: () => tabs.delete(tab.name),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { device, call, given } = JSON.parse(line);
  if (!tabs.has(device.name)) {
    const kept = { player: { id: device.id, token: device.token }, [`secret.${device.id}`]: device.secret };
    const stored = new Map(Object.entries(kept).map(([name, each]) => [`turnbook.${name}`, JSON.stringify(each)]));
    const counts = { posts: 0, draws: 0, followed: 0 };
    tabs.set(device.name, { ...device, ...counts, stored, window: new EventTarget(), warnings: [] });
  }
  globalThis.tab = Object.assign(tabs.get(device.name), { reported: [] });
  globalThis.location = new URL(device.url);
  globalThis.localStorage = {
    getItem: (name) => tab.stored.get(name),
    setItem: (name, value) => tab.stored.set(name, value),
    removeItem: (name) => tab.stored.delete(name),
  };
  tab.page ??= await load();
  const value = await (async () => calls[call](...given))().catch((error) => void tab.reported.push(error));
  noteWarnings();
  for (const error of tab.reported) if (error.code === "untrue") warn(error.message);
  const errors = tab.reported.map(({ code, message, stack }) => ({ code, detail: code ? message : stack }));
  console.log(JSON.stringify({ value, errors, warnings: tab.warnings }));
}
