// Commands on their way to the server, one for each game. They are stored before they are sent, so each is
// either played once or shown as not sent, whatever becomes of the connection or the tab.
//
//   state    "sending", "stopping" once the player has cancelled it, or "unsent" when it is known not to count
//   delayed  a try has failed
//   doubt    a try may have reached the server, although no answer came

import { me, onIdentity } from "../browser/identity.js";
import { recall, remember, remembered } from "../browser/storage.js";
import { signMove } from "../keys/signing.js";
import { Untrue } from "../proof/outline.js";
import { isMove } from "../proof/public.js";
import { phrase } from "../ui/phrases.js";
import { report, toast } from "../ui/toasts.js";
import { get, Problem, passes, pause, post, randomHex } from "./api.js";
import { changeGame, readGame } from "./games.js";

const LONGEST_PAUSE = 8000;
// A request that was cut off may still be at work on the server.
const SETTLING = 1000;
const UNSURE = phrase("The server could not say whether an earlier try had arrived, so look at the story.");
// Requests and answers that leave the position as it is.
const HARMLESS = `pause_asked pause_declined game_paused game_resumed call_off_asked call_off_declined
  takeback_asked takeback_answered seat_offered seat_offer_declined vacation_taken key_replaced
  player_returned`.split(/\s+/);
const tries = new Map();

const hedged = (why, unsure) => (unsure ? `${why} ${UNSURE}` : why);
const changed = (game) => dispatchEvent(new CustomEvent("outbox", { detail: game }));

function keep(game, entry) {
  remember(`outbox.${game}`, entry);
  changed(game);
}

export function outgoing(game) {
  const entry = recall(`outbox.${game}`);
  return entry && entry.player === me()?.id ? entry : null;
}

export const onItsWay = (game) => ["sending", "stopping"].includes(outgoing(game)?.state);

export const dismiss = (game) => onItsWay(game) || keep(game, null);

export function cancel(game) {
  if (outgoing(game)?.state !== "sending") return;
  keep(game, { ...outgoing(game), state: "stopping" });
  tries.get(game)?.abort();
  // Another tab was sending it, and may be closed by now.
  if (!tries.has(game)) deliver(game, outgoing(game).key).catch(report);
}

/**
 * { played, acted }: whether this very command is in the log, and whether any of the sender's is.
 * @type {(game: string, entry: Untyped) => Promise<{ played: boolean, acted?: boolean, unknown?: boolean }>}
 */
async function fate(game, { body }) {
  try {
    return await post(`/v1/games/${game}/played`, body, { repeatable: true });
  } catch (error) {
    // Whoever has left a table can no longer ask about it.
    const seatless = error.code === "not_seated" || error.status === 404;
    return { played: seatless && body.command?.type === "leave", unknown: !seatless && error.status !== 422 };
  }
}

/**
 * In format 2 any record makes a signed move stale. If only the others' table commands have come between, this
 * gives the same move signed for the game as it is now.
 */
async function signedAgain(id, body) {
  const [commands, after] = [body.commands ?? [body.command], body.expected_version];
  if (!body.signature || !commands.every(isMove)) return null;
  const game = await readGame(id);
  if (game.table_version !== 2 || game.version <= after) return null;
  const { records } = await get(`/v1/games/${id}/events`, { after, limit: 1000 });
  const harmless = ({ actor, events }) =>
    actor.seat !== game.seat && events.length > 0 && events.every(({ type }) => HARMLESS.includes(type));
  const between = records.slice(0, game.version - after);
  if (between.at(-1)?.hash !== game.hash || !between.every(harmless)) return null;
  const signature = await signMove(game, commands);
  return signature && { ...body, expected_version: game.version, signature };
}

/** The server's reply, or null if the command was cancelled or another tab saw it through. */
async function deliver(game, key) {
  const stop = new AbortController();
  tries.set(game, stop);
  try {
    return await keepTrying(game, key, stop.signal);
  } finally {
    if (tries.get(game) === stop) tries.delete(game);
  }
}

async function keepTrying(game, key, signal) {
  const current = () => (outgoing(game)?.key === key ? outgoing(game) : null);
  const note = (facts) => current() && keep(game, { ...current(), ...facts });
  const close = (why) => (why ? note({ state: "unsent", why }) : current() && keep(game, null));

  for (let wait = 400; current()?.state === "sending"; wait = Math.min(wait * 2, LONGEST_PAUSE)) {
    const entry = current();
    // Noted before the try, as the tab may close during it.
    if (navigator.onLine) note({ doubt: true });
    try {
      const reply = await changeGame(game, "commands", entry.body, { key, signal, repeatable: false });
      if (current()?.state === "stopping")
        toast(phrase("It had already reached the server, so it was played."));
      close();
      return reply;
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof Untrue) {
        close(hedged(error.message, true));
        throw error;
      }
      if (error.status < 500 && !passes(error.status, error.retry_after)) {
        const waited = entry.delayed || entry.doubt;
        const found = waited ? await fate(game, entry) : {};
        // The server forgets a key in the end, and then refuses the repeat of a command that it took.
        if (found.played) {
          toast(phrase("Sent: {words}", { words: entry.words }));
          close();
          return null;
        }
        const body = error.code === "stale_version" && (await signedAgain(game, entry.body));
        if (body && current()?.state === "sending") {
          // Another body takes another key.
          const renewed = randomHex();
          note({ body, key: renewed, doubt: false });
          return keepTrying(game, renewed, signal);
        }
        const moved = found.acted
          ? phrase("You had acted on another device.")
          : phrase("The game had moved on.");
        const why = error.code === "stale_version" ? moved : error.message;
        close(waited && hedged(why, entry.doubt && found.unknown));
        throw error;
      }
      note({ delayed: true });
      await pause(wait, signal);
    }
  }

  const entry = current();
  if (entry?.state !== "stopping") return null;
  if (entry.doubt) await pause(SETTLING);
  const { played, unknown } = entry.doubt ? await fate(game, entry) : {};
  if (played) toast(phrase("It had already reached the server, so it was played."));
  close(!played && hedged(phrase("You cancelled it."), unknown));
  return null;
}

/** `words` say what the command does. Gives the reply, or null if none will come. */
export function send({ id }, body, words) {
  if (onItsWay(id)) {
    throw new Problem({ code: "still_sending", detail: phrase("What you sent before is still on its way.") });
  }
  const key = randomHex();
  keep(id, { player: me().id, key, body, words, state: "sending" });
  return deliver(id, key);
}

const gameOf = (name) => name.replace(/^.*outbox\./, "");

/** Takes up what is on its way with nobody in this tab seeing to it. Two tabs that both send it do no harm. */
function resume() {
  for (const game of remembered("outbox.").map(gameOf)) {
    if (!onItsWay(game) || tries.has(game)) continue;
    const { key, words } = outgoing(game);
    keep(game, { ...outgoing(game), delayed: true });
    deliver(game, key).then(
      (reply) => reply && toast(phrase("Sent: {words}", { words })),
      (error) => (error.code ? toast(phrase("Not sent: {words}", { words }), "trouble") : report(error)),
    );
  }
}

export function startOutbox() {
  resume();
  onIdentity(resume);
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith("turnbook.outbox.")) return;
    const game = gameOf(key);
    if (outgoing(game)?.state === "stopping") tries.get(game)?.abort();
    changed(game);
    // The other tab may be closed before it has an answer.
    if (onItsWay(game)) setTimeout(resume, LONGEST_PAUSE);
  });
}
