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
