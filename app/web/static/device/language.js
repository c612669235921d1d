// Changing the page's language, which takes a reload: by the switch, or to follow the player's setting.

import { call } from "../api/api.js";
import { me } from "../browser/identity.js";
import { keepLinked, languages, wantedLanguage } from "../browser/language.js";
import { pass } from "../browser/pass.js";
import { recall, remember, saveUnsaved } from "../browser/storage.js";
import { h } from "../ui/dom.js";
import { select } from "../ui/forms.js";
import { capital, language, phrase, phraseIn } from "../ui/phrases.js";
import { report, toast } from "../ui/toasts.js";

const LOOK_AGAIN = 300;
/** The address that the screen was made from, or null once the player has touched the screen. */
let untouched = null;

/** Not `language()`, or a catalogue that cannot be fetched would have the page load for ever. */
const changed = () => wantedLanguage() !== document.documentElement.dataset.wanted;

/** For between two screens, where nothing typed is lost. Gives whether the page is loading again. */
export function reloadIfOtherLanguage() {
  if (!changed() || !saveUnsaved()) return false;
  location.reload();
  return true;
}

export const screenBegins = () => (untouched = location.hash);

/** A screen that has taken a secret out of the address could not be made again. */
function follow() {
  document.getElementById("other-language")?.remove();
  if (!changed() || !saveUnsaved()) return;
  if (untouched !== location.hash) {
    const reload = h("button", { onclick: () => location.reload() }, phrase("Reload"));
    const note = h("p#other-language", { role: "status" }, phrase("Your language has changed."), " ", reload);
    document.getElementById("screen").before(note);
  } else if (document.querySelector("#screen[aria-busy=true], .toast")) setTimeout(follow, LOOK_AGAIN);
  else location.reload();
}

const save = (code) => call("PATCH", "/v1/me", { body: { language: code }, repeatable: true });

/** The setting counts. An account that has none takes what was chosen here before signing in. */
function heard({ detail: { method, path, data } }) {
  if (method !== "GET" || path !== "/v1/me" || data.id !== me()?.id) return;
  const chosen = recall("language-unsaved") && recall("language");
  remember("language-unsaved", null);
  if (chosen && !data.language) {
    save(chosen).catch(() => {});
  } else if ((data.language ?? null) !== recall("language")) {
    remember("language", data.language ?? null);
    follow();
  }
}

/** An empty code leaves it to the browser. */
async function choose(code) {
  if (me()) await save(code);
  else remember("language-unsaved", true);
  keepLinked(null);
  remember("language", code || null);
  if (!saveUnsaved()) toast(phrase("This browser does not let the page remember a language."), "trouble");
  else if (wantedLanguage() !== language()) location.reload();
}

const ownName = (code) => capital(new Intl.DisplayNames(code, { type: "language" }).of(code));

/** With `automatic`, it also offers to have no setting. */
export function languageSwitch({ automatic = false } = {}) {
  const current = () => (automatic ? (recall("language") ?? "") : language());
  const onchange = () =>
    choose(node.value).catch((error) => {
      node.value = current();
      report(error);
    });
  const choices = languages().map((code) => [code, ownName(code)]);
  if (automatic) choices.unshift(["", phraseIn("language", "The browser's")]);
  const node = select({ "aria-label": phrase("Language"), onchange }, choices, current());
  for (const option of node.options) option.lang = option.value || language();
  return node;
}

export function startLanguage() {
  addEventListener("apireply", heard);
  addEventListener("storage", ({ key }) => key === "turnbook.language" && follow());
  for (const type of ["pointerdown", "keydown", "input", "drop"]) {
    addEventListener(type, () => (untouched = null), { capture: true });
  }
}

/** A mail's pass cannot change its player's setting. */
export const showLanguageSwitch = () => pass || document.querySelector(".colophon").append(languageSwitch());
