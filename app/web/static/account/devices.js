// Coming to this browser and leaving it: links from other devices, codes, and signing out.

import { call, post, randomHex } from "../api/api.js";
import { become, dropAside, me } from "../browser/identity.js";
import { recall, remember } from "../browser/storage.js";
import { ownChannel } from "../device/push.js";
import { keepSecrets, secretsForLink } from "../keys/secrets.js";
import { linkTo } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";

const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrom: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  Windows: "Windows",
  Mac: "Mac",
  Linux: "Linux",
};
const NEXT_KEPT_FOR = 3_600_000;

/** The token and the secrets are in the fragment, which a browser never sends to a server. */
export const deviceLink = (token) => linkTo(`/me/arrive?token=${token}&${secretsForLink()}`);

export const recoveryLink = (code) =>
  linkTo(`/me/arrive?code=${code.replaceAll("-", "")}&${secretsForLink()}`);

function deviceName() {
  const named = (names) => Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  const [browser, system] = [named(BROWSERS) ?? phrase("A browser"), named(SYSTEMS)];
  return system ? phrase("{browser} on {system}", { browser, system }) : browser;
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

/** Spends a recovery code or a mailed one, and gives the player. `query` is that of the link that held it. */
export async function redeem(code, query) {
  // Stored until it is answered, so that the same code works again if a reload loses the reply.
  const key = recall("redeeming") ?? randomHex();
  remember("redeeming", key);
  const player = await post("/v1/sign-in", { code, device: deviceName() }, { key, token: null });
  remember("redeeming", null);
  // The server writes the mailed links, so it must not choose the secret of new seats by one.
  keepSecrets(player.id, query, false);
  return player;
}

/** Stops being the player, and sends the DELETE that ends their token. If that fails, they are back. */
export async function leave(path) {
  const [player, channel] = [me(), ownChannel()];
  become(null);
  // This only frees the channel's place at once. The subscription has ended either way.
  if (channel) await call("DELETE", `/v1/me/channels/${channel}`, { token: player.token }).catch(() => {});
  try {
    await call("DELETE", path, { token: player.token, repeatable: true });
  } catch (error) {
    // After a lost reply, the retry finds the token dead, which is what was asked for.
    if (error.status !== 401) {
      become(player);
      throw error;
    }
  }
  dropAside(player.id);
}

/** The request is stored until it is answered, so that a reload in between locks nobody out. */
export function replaceKey() {
  const { token } = me();
  if (recall("replacing")?.token !== token) remember("replacing", { token, key: randomHex() });
  return finishReplacing();
}

/** Goes on with a replacement during which the page was closed. If that fails, the next visit tries again. */
export function resumeReplacing() {
  if (recall("replacing")) finishReplacing().catch(() => {});
}

async function finishReplacing() {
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
