// Notes and chat that the server does not have yet. They are stored as they are typed, and sent whichever
// screen is on show, so neither a lost connection nor a closed tab loses them.
//
//   draft.notes.PLAYER.GAME  { text, base, why }: `base` is the saved text that `text` was typed over
//   draft.chat.PLAYER.GAME   [{ key, text, why }]: the messages that wait, oldest first
//   draft.line.PLAYER.GAME   what stands in the chat's input
//
// `why` is the server's reason for refusing. The window gets "notesdraft" and "chatdraft" on each change.

import { me, onIdentity } from "../browser/identity.js";
import { recall, remember, remembered } from "../browser/storage.js";
import { phrase } from "../ui/phrases.js";
import { report, toast } from "../ui/toasts.js";
import { call, post, randomHex } from "./api.js";

const busy = new Set();

const nameOf = (kind, game) => `draft.${kind}.${me()?.id}.${game}`;
const announce = (kind, detail) => dispatchEvent(new CustomEvent(`${kind}draft`, { detail }));

/** Runs `work(name, token)` unless this tab is at it already. Two tabs that both do it do no harm. */
async function alone(kind, game, work) {
  const name = nameOf(kind, game);
  if (!me() || busy.has(name)) return;
  busy.add(name);
  try {
    await work(name, me().token);
  } finally {
    busy.delete(name);
  }
}

/** If one side only added to the end, or changed nothing, that needs no second copy of the rest. */
function merged(base, ours, theirs) {
  if (theirs === base || ours.includes(theirs)) return ours;
  if (ours.startsWith(base)) return `${theirs}\n${ours.slice(base.length).replace(/^\n/, "")}`;
  return [ours, "", phrase("(From another device:)"), theirs].join("\n");
}

export const unsavedNotes = (game) => recall(nameOf("notes", game));

/** Gives whether the text will outlive the tab. */
export const keepNotes = (game, text, saved) =>
  remember(nameOf("notes", game), { text, base: unsavedNotes(game)?.base ?? saved });

export const saveNotes = (game) =>
  alone("notes", game, async (name, token) => {
    const exchange = (method, options) =>
      call(method, `/v1/games/${game}/notes`, { ...options, token, repeatable: true });
    let met = false;

    async function saveOnce() {
      let tag = null;
      const { text: theirs } = await exchange("GET", { heard: (headers) => (tag = headers.get("ETag")) });
      const draft = recall(name);
      if (!draft) return;
      const text = merged(draft.base, draft.text, theirs);
      met ||= text !== draft.text;
      remember(name, { text, base: theirs });
      announce("notes", { game });
      const { text: saved } = await exchange("PUT", { body: { text }, headers: { "If-Match": tag } });
      const typed = recall(name)?.text ?? text;
      remember(name, typed === text ? null : { text: typed, base: saved });
      announce("notes", { game, saved, met });
    }

    while (recall(name)) {
      try {
        await saveOnce();
      } catch (error) {
        if (error.code === "notes_changed") continue;
        if (!error.code) throw error;
        if (!recall(name)) return;
        remember(name, { ...recall(name), why: error.message });
        announce("notes", { game });
        return toast(phrase("Your notes are not saved. {why}", { why: error.message }), "trouble");
      }
    }
  });

export const typedLine = (game) => recall(nameOf("line", game)) ?? "";
export const keepLine = (game, text) => remember(nameOf("line", game), text || null);

export const unsentChat = (game) => recall(nameOf("chat", game)) ?? [];

function changeChat(name, game, change, sent = false) {
  const messages = change(recall(name) ?? []);
  remember(name, messages.length ? messages : null);
  announce("chat", { game, sent });
}

const without = (key) => (messages) => messages.filter((each) => each.key !== key);

export const dropMessage = (game, key) => changeChat(nameOf("chat", game), game, without(key));

const sendChat = (game) =>
  alone("chat", game, async (name, token) => {
    for (let next; (next = recall(name)?.find(({ why }) => !why)); ) {
      const { key, text } = next;
      try {
        await post(`/v1/games/${game}/chat`, { text }, { key, token });
        changeChat(name, game, without(key), true);
      } catch (error) {
        if (!error.code) throw error;
        // Signed out: it goes when the player is back.
        if (error.status === 401) return;
        const refused = (each) => (each.key === key ? { ...each, why: error.message } : each);
        changeChat(name, game, (messages) => messages.map(refused));
        toast(phrase("Your message was not sent. {why}", { why: error.message }), "trouble");
      }
    }
  });

export function say(game, text) {
  changeChat(nameOf("chat", game), game, (messages) => [...messages, { key: randomHex(), text }]);
  sendChat(game).catch(report);
}

function resume() {
  const games = (kind) => remembered(nameOf(kind, "")).map((name) => name.split(".").at(-1));
  for (const game of games("notes")) if (!unsavedNotes(game)?.why) saveNotes(game).catch(report);
  for (const game of games("chat")) sendChat(game).catch(report);
}

export function startDrafts() {
  resume();
  onIdentity(resume);
  // Another tab may have been closed with something still to send.
  addEventListener("online", resume);
  addEventListener("storage", ({ key, newValue }) => {
    const [, kind, game] = key?.match(/^turnbook\.draft\.(notes|chat)\.\w+\.(\w+)$/) ?? [];
    if (kind) announce(kind, { game, elsewhere: newValue === null });
  });
}
