// Who is playing in this browser: { id, name, token }. All tabs share it.

import { recall, remember } from "./storage.js";

const listeners = [];

export function me() {
  const player = recall("player");
  return player?.token && !player.refused ? player : null;
}

/** A token that the server turned down is set aside, not thrown away: the server may be the one at fault. */
export const refusedPlayer = () => (recall("player")?.refused ? recall("player") : null);

export function become(player, cause = "changed") {
  const lasting = remember("player", player);
  for (const listener of listeners) listener(cause);
  return lasting;
}

export const onIdentity = (listener) => listeners.push(listener);

addEventListener("storage", ({ key }) => {
  if (key === "turnbook.player" || key === null) for (const listener of listeners) listener("changed");
});

// The page was closed while its key was being replaced.
if (recall("replacing") && document.getElementById("connection")) {
  import("./devices.js").then(({ finishReplacing }) => finishReplacing()).catch(() => {});
}

// The secret that a player's game keys are made from. It is kept apart from the token, so that it outlives a
// new one. No request ever holds it: it reaches another device only in a link's fragment.

export const SECRET = /^[0-9a-f]{64}$/;
export const keepSecret = (id, value) => remember(`secret.${id}`, value);

/** This player's secret, made at the first need. */
export function secret() {
  const { id } = recall("player");
  if (!recall(`secret.${id}`)) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(32))];
    keepSecret(id, bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall(`secret.${id}`);
}
