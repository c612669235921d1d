// The other players who are still signed in to this browser, and going back to one.

import { call } from "../api/api.js";
import { dropAside, playersAside } from "../browser/identity.js";
import { go, h } from "../ui/dom.js";
import { ask, button } from "../ui/forms.js";
import { isolated } from "../ui/words.js";
import { arrive } from "./devices.js";

async function goBackTo({ id, name, token }) {
  try {
    arrive({ ...(await call("GET", "/v1/me", { token })), token });
  } catch (error) {
    if (error.status !== 401) throw error;
    const title = `${isolated(name)} has been signed out`;
    const body = h("p", "The server no longer accepts this browser as theirs. They have to sign in again.");
    if (!(await ask({ title, body, action: "Take them off the list" }))) return;
    dropAside(id);
    go(location.hash.slice(1));
  }
}

/** A card, if there are any. */
export function othersHere() {
  const row = (player) =>
    h(
      "li",
      h("div.row", h("bdi", player.name)),
      button("Switch", () => goBackTo(player)),
    );
  const others = playersAside();
  const words = "Anyone at this browser can play as them. To sign one out, switch to them first.";
  return (
    others.length > 0 &&
    h(
      "section.card.stack",
      h("h2", "Also signed in here"),
      h("p.muted", words),
      h("ul.people#aside", others.map(row)),
    )
  );
}
