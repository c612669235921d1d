// Who is playing in this browser: { id, name, token }. All tabs share it, but for one with a mail's pass.

import { pass } from "./pass.js";
import { recall, remember, remembered } from "./storage.js";

const listeners = [];

// The masthead asks the server for the name.
if (pass) remember("player", { id: pass.id, name: "…", token: pass.token });

export function me() {
  const player = recall("player");
  return player?.token && !player.refused ? player : null;
}

/** A token that the server turned down is set aside, not thrown away: the server may be the one at fault. */
export const refusedPlayer = () => (recall("player")?.refused ? recall("player") : null);

/** The players who were in this browser before another took their place, and have not signed out. */
export const playersAside = () => remembered("aside.").map(recall).filter(Boolean);

export const dropAside = (id) => remember(`aside.${id}`, null);

/** Whoever was here is set aside, as their token may be their only way in. */
export function become(player, cause = "changed") {
  const before = recall("player");
  if (before?.token && before.id !== player?.id) remember(`aside.${before.id}`, before);
  const lasting = remember("player", player);
  if (player && lasting) dropAside(player.id);
  for (const listener of listeners) listener(cause);
  return lasting;
}

/** Whether the server's refusal of this token is news. It is not while the token is being replaced. */
export const reliesOn = (token) => token === me()?.token && token !== recall("replacing")?.token;

export const onIdentity = (listener) => listeners.push(listener);

addEventListener("storage", ({ key }) => {
  if (pass) return;
  if (key === "turnbook.player" || key === null) for (const listener of listeners) listener("changed");
});
