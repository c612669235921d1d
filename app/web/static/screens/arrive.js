// The other end of a player's link. Anyone can send such a link, so it changes nothing until it is confirmed.

import { call } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { button, copyable } from "../lib/forms.js";
import { become, me } from "../lib/identity.js";
import { isolated } from "../lib/words.js";
import { deviceLink } from "./me.js";

const page = (title, ...content) => h("section.page.narrow.empty", h("h1", title), content);

export async function screen({ query, signal }) {
  const token = query.get("token") ?? "";
  history.replaceState(null, "", "#/me");
  const refused = (error) => (error.status === 401 ? null : Promise.reject(error));
  const found = /^[!-~]+$/.test(token) && (await call("GET", "/v1/me", { token, signal }).catch(refused));
  if (!found)
    return page("This link does not work", h("p", "It was cut short, or its key has been replaced."));
  const { id, name } = found;
  const other = me() && me().id !== id;

  function arrive() {
    history.replaceState(null, "", "#/games");
    become({ id, name, token });
  }

  return page(
    `Play as ${isolated(name)} here?`,
    h("p", "Go on only if this link came from a device of your own."),
    other && [
      h(
        "p",
        `This browser will stop being ${isolated(me().name)}. Keep this link to get back to that player's games:`,
      ),
      copyable("The link of the player here now", deviceLink()),
    ],
    h(
      "div.row",
      button("No", () => go("/")),
      button("Yes, that is me", arrive, ".primary"),
    ),
  );
}
