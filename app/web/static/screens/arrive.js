// The other end of a player's link: from another device, a recovery file or a mail. Anyone can send such a
// link, and mail scanners open them, so it changes nothing until it is confirmed.

import { arrive, redeem } from "../account/devices.js";
import { call } from "../api/api.js";
import { me } from "../browser/identity.js";
import { keepSecrets } from "../keys/secrets.js";
import { go, h } from "../ui/dom.js";
import { button, form, submit } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { isolated } from "../ui/words.js";

const page = (title, ...content) => h("section.page.narrow.empty", h("h1", title), content);
const signIn = () => h("a.button", { href: "#/sign-in" }, phrase("Other ways to sign in"));

/** Whose link it is, or null. A mailed code begins with its player's id. */
function owner(token, code, signal) {
  const unknown = (error) => ([401, 404].includes(error.status) ? null : Promise.reject(error));
  if (/^[0-9a-f]{40}$/.test(code))
    return call("GET", `/v1/players/${code.slice(0, 16)}`, { signal }).catch(unknown);
  return /^[!-~]+$/.test(token) ? call("GET", "/v1/me", { token, signal }).catch(unknown) : null;
}

export async function screen({ query, signal }) {
  const [token, code] = ["token", "code"].map((name) => query.get(name) ?? "");
  history.replaceState(null, "", "#/me");
  const found = await owner(token, code, signal);
  if (!found) {
    return page(
      phrase("This link does not work"),
      h("p", phrase("It was cut short, or its key has been replaced.")),
      signIn(),
    );
  }
  const { id, name } = found;
  const other = me() && me().id !== id;

  async function confirm() {
    if (code) return arrive(await redeem(code, query));
    keepSecrets(id, query, true);
    return arrive({ id, name, token });
  }

  const choice = h(
    "div.row",
    button(phrase("No"), () => go("/")),
    submit(phrase("Yes, that is me")),
  );
  return page(
    phrase("Play as {name} here?", { name: isolated(name) }),
    h(
      "p",
      code
        ? phrase("Go on only if you asked for this link.")
        : phrase("Go on only if this link was made for you."),
    ),
    other &&
      h(
        "p",
        phrase("{name} stays signed in here too. Switch between them under Settings.", {
          name: isolated(me().name),
        }),
      ),
    form(".stack", confirm, choice),
    code && h("p", h("a.tappable", { href: "#/sign-in" }, phrase("Ask for another link"))),
  );
}
