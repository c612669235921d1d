// Calls to the API. One that is safe to repeat is repeated until the server answers.

import { setClock } from "../browser/clock.js";
import { become, me, reliesOn } from "../browser/identity.js";
import { pass } from "../browser/pass.js";
import "../keys/receipts.js";
import { language, phrase } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";
import { forAPlayer } from "./wording.js";

const PATIENCE = 20_000;
const LONGEST_PAUSE = 8_000;
const LONGEST_REST = 30_000;
const PASSING = [429, 502, 503, 504];
/**
 * Whether to wait and try again. A limit that lifts only after minutes is for the player to hear of.
 * @type {(status: number, seconds?: number) => boolean}
 */
export const passes = (status, seconds = 0) => PASSING.includes(status) && 1000 * seconds <= LONGEST_REST;
const struggling = new Set();

/** An error of the API's, with the fields of its problem details. Its message is fit for a player. */
export class Problem extends Error {
  constructor(details) {
    const { title, detail } = forAPlayer(details);
    super(detail);
    Object.assign(this, details, { title });
  }
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function address(path, query = {}) {
  const url = new URL(`.${path}`, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "") url.searchParams.set(name, value);
  }
  return url;
}

/**
 * Ends early when the network or the tab comes back.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const timer = setTimeout(wake, milliseconds);
    function wake() {
      clearTimeout(timer);
      listening.abort();
      resolve();
    }
    addEventListener("online", wake, listening);
    document.addEventListener("visibilitychange", wake, listening);
    signal?.addEventListener("abort", wake, listening);
  });
}

function showConnection() {
  const words = struggling.size ? phrase("The server is out of reach. Trying again…") : "";
  const banner = document.getElementById("connection");
  if (banner.textContent === words) return;
  banner.textContent = words;
  if (!words) announce("reconnected");
}

/** The reply, or null if there was none. A connection that has silently died counts as none. */
async function exchange(url, request, signal, patience) {
  signal?.throwIfAborted();
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, patience);
  signal?.addEventListener("abort", end);
  addEventListener("offline", end);
  try {
    const reply = await fetch(url, { ...request, signal: ending.signal });
    setClock(reply.headers.get("Date"));
    if (reply.headers.get("Content-Type") === "application/zip") {
      return { status: reply.status, headers: reply.headers, data: await reply.blob() };
    }
    const text = await reply.text();
    const json = /[/+]json\b/.test(reply.headers.get("Content-Type")) && text;
    return { status: reply.status, headers: reply.headers, data: json ? JSON.parse(text) : text };
  } catch {
    signal?.throwIfAborted();
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
    removeEventListener("offline", end);
  }
}

const announce = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));

/** Sends "apireply" or "apiproblem" to the window, so that evidence is kept whichever screen is on show. */
function outcome(reply, token, asked) {
  if (reply && reply.status < 400) {
    announce("apireply", { ...asked, data: reply.data });
    return reply.data;
  }
  if (reply?.status === 401 && token && reliesOn(token)) {
    if (!pass) toast(phrase("This browser has been signed out. Sign in again from Settings."));
    become({ ...me(), refused: true });
  }
  if (pass && reply?.data.code === "out_of_scope") {
    reply.data.detail = phrase("The link from your mail can only play this game. Sign in to do that.");
  }
  if (reply?.data.code) {
    announce("apiproblem", reply.data);
    throw new Problem(reply.data);
  }
  const detail = reply
    ? phrase("The server answered {status}.", { status: reply.status })
    : phrase("The server is out of reach. Try again.");
  throw new Problem({ code: "no_answer", status: reply?.status, detail });
}

/**
 * `once` gives the request an Idempotency-Key, so that it counts once however often it has to be sent.
 * `key` names that key. `repeatable` says that the request needs none to be sent again. `heard` gets the
 * reply's headers.
 * @type {<M extends string, P extends string>(method: M, path: P, options?: Api.Options) => Promise<Api.Reply<M, P>>}
 */
export async function call(method, path, options = {}) {
  const { query, body, signal, once, key = once && randomHex(), token = me()?.token } = options;
  const { repeatable = Boolean(key) || method === "GET" } = options;
  /** @type {{ method: string, headers: Record<string, string>, body?: object | string }} */
  const request = { method, headers: { "Accept-Language": language(), ...options.headers }, body };
  if (token) request.headers.Authorization = `Bearer ${token}`;
  if (key) request.headers["Idempotency-Key"] = key;
  if (body && !(body instanceof Blob)) {
    request.headers["Content-Type"] = "application/json";
    request.body = JSON.stringify(body);
  }
  const patience = (options.patience ?? PATIENCE) + (query?.wait ?? 0) * 1000;
  try {
    for (let wait = 400; ; wait = Math.min(wait * 2, LONGEST_PAUSE)) {
      // A long poll that follows a failure must not wait, or the banner would stay up until there is news.
      const asked = struggling.has(request) && query?.wait ? { ...query, wait: 0 } : query;
      const reply = await exchange(address(path, asked), request, signal, patience);
      const rest = Number(reply?.headers.get("Retry-After")) || 0;
      const settled = reply && !passes(reply.status, rest);
      if (settled) options.heard?.(reply.headers);
      if (settled || !repeatable) return outcome(reply, token, { method, path, query, body });
      if (reply?.status !== 429) struggling.add(request);
      showConnection();
      await pause(Math.max(wait, 1000 * rest), signal);
    }
  } finally {
    struggling.delete(request);
    showConnection();
  }
}

/** @type {<P extends string>(path: P, query?: Api.Query, signal?: AbortSignal) => Promise<Api.Reply<"GET", P>>} */
export const get = (path, query, signal) => call("GET", path, { query, signal });
/** @type {<P extends string>(path: P, body?: object, options?: Api.Options) => Promise<Api.Reply<"POST", P>>} */
export const post = (path, body, options) => call("POST", path, { body, ...options });

/**
 * One round of a long poll. A browser has six connections to a server for all its tabs, so a tab that is
 * out of sight gives its own up and only looks in now and then.
 * @type {<P extends string>(path: P, query: Api.Query, signal: AbortSignal) => Promise<Api.Reply<"GET", P> | null>}
 */
export async function poll(path, query, signal) {
  if (document.hidden) await pause(20_000, signal);
  signal.throwIfAborted();
  const round = new AbortController();
  const end = () => round.abort();
  signal.addEventListener("abort", end, round);
  document.addEventListener("visibilitychange", end, round);
  try {
    return await get(path, { ...query, wait: document.hidden ? 0 : 25 }, round.signal);
  } catch (error) {
    if (signal.aborted || !round.signal.aborted) throw error;
    return null;
  } finally {
    end();
  }
}

/** @type {Promise<Api.Schemas["Rulesets"]> | null} */
let offer = null;

/** The server's games and bots. */
export const catalogue = () => (offer ??= get("/v1/rulesets"));
