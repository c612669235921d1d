// Links that carry a player to another device, and arriving by one.

import { post, randomHex } from "./api.js";
import { linkTo } from "./dom.js";
import { become, me, secret } from "./identity.js";
import { recall, remember } from "./storage.js";

const BROWSERS = { Edg: "Edge", Firefox: "Firefox", FxiOS: "Firefox", Chrom: "Chrome", CriOS: "Chrome", Safari: "Safari" };
const SYSTEMS = { iPhone: "iPhone", iPad: "iPad", Android: "Android", Windows: "Windows", Mac: "Mac", Linux: "Linux" };
const NEXT_KEPT_FOR = 3_600_000;

/** Both are in the fragment, which a browser never sends to a server. */
export const deviceLink = (token = me().token) => linkTo(`/me/arrive?token=${token}&secret=${secret()}`);

function deviceName() {
  const named = (names) => Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  return [named(BROWSERS) ?? "A browser", named(SYSTEMS)].filter(Boolean).join(" on ");
}

/** Where to go after signing in. It is stored, as a mailed link opens in another tab. */
export const keepNext = (path) => remember("next", /^\/[\w/]/.test(path) ? { path, at: Date.now() } : null);

/** Becomes the player, on the screen that they were heading for. */
export function arrive({ id, name, token }, path) {
  const next = recall("next");
  remember("next", null);
  path ??= next && Date.now() - next.at < NEXT_KEPT_FOR ? next.path : "/games";
  history.replaceState(null, "", `#${path}`);
  become({ id, name, token });
}

/** Spends a recovery code or a mailed one, and gives the player. */
export const redeem = (code) => post("/v1/sign-in", { code, device: deviceName() }, { once: true, token: null });

/** The request is stored until it is answered, so that a reload in between locks nobody out. */
export function replaceKey() {
  const { token } = me();
  if (recall("replacing")?.token !== token) remember("replacing", { token, key: randomHex() });
  return finishReplacing();
}

export async function finishReplacing() {
  const { token, key } = recall("replacing");
  try {
    const renewed = await post("/v1/me/token", undefined, { token, key });
    if (recall("player")?.token === token) become(renewed);
  } catch (error) {
    if (error.status === 401) remember("replacing", null);
    throw error;
  }
  remember("replacing", null);
}
