// The other players who are still signed in to this browser, and going back to one.

import { call } from "../api/api.js";
import { dropAside, playersAside } from "../browser/identity.js";
import { go, h } from "../ui/dom.js";
import { ask, button } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { isolated } from "../ui/words.js";
import { arrive } from "./devices.js";

async function goBackTo({ id, name, token }) {
  try {
    arrive({ ...(await call("GET", "/v1/me", { token })), token });
  } catch (error) {
    if (error.status !== 401) throw error;
    const title = phrase("{name} has been signed out", { name: isolated(name) });
    const body = h(
      "p",
      phrase("The server no longer accepts this browser as theirs. They have to sign in again."),
    );
    if (!(await ask({ title, body, action: phrase("Take them off the list") }))) return;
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
      button(phraseIn("to a player", "Switch"), () => goBackTo(player)),
    );
  const others = playersAside();
  const words = phrase("Anyone at this browser can play as them. To sign one out, switch to them first.");
  return (
    others.length > 0 &&
    h(
      "section.card.stack",
      h("h2", phrase("Also signed in here")),
      h("p.muted", words),
      h("ul.people#aside", others.map(row)),
    )
  );
}
