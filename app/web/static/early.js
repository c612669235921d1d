// Not a module: it must run before the first paint, or a dark page would flash white and a French one English.
// It starts main.js once the catalogue is here, as modules make their words while they load.

import { catalogueAddress, keepLinked, wantedLanguage } from "./browser/language.js";

const PATIENCE = 15_000;
const root = document.documentElement;

try {
  root.dataset.scheme = JSON.parse(localStorage.getItem("turnbook.scheme")) ?? "";
} catch {
  // Without storage the system's choice holds.
}

/** Out of the address, which people pass on to others. */
function takeLinkedLanguage() {
  const [, path, search] = location.hash.match(/^([^?]*)\??(.*)$/s);
  const code = new URLSearchParams(search).get("language");
  if (!code) return;
  keepLinked(code);
  const rest = search.split("&").filter((each) => !each.startsWith("language="));
  history.replaceState(null, "", rest.length ? `${path}?${rest.join("&")}` : path);
}

/** Null if it cannot be had. The page then opens in English. */
async function fetchCatalogue(code) {
  try {
    const reply = await fetch(catalogueAddress(code), { signal: AbortSignal.timeout(PATIENCE) });
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}

function translate({ code, messages }) {
  root.lang = code;
  for (const node of document.querySelectorAll("[data-phrase]")) {
    const name = node.getAttribute("data-phrase");
    const english = name ? node.getAttribute(name) : node.textContent;
    if (name) node.setAttribute(name, messages[english] ?? english);
    else node.textContent = messages[english] ?? english;
  }
}

async function start(code) {
  root.dataset.wanted = code;
  root.classList.toggle("untranslated", code !== "en");
  const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const [catalogue] = await Promise.all([code !== "en" && fetchCatalogue(code), parsed]);
  if (catalogue) translate(Object.assign(globalThis, { catalogue }).catalogue);
  root.classList.remove("untranslated");
  const src = document.getElementById("main-script").getAttribute("href");
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
}

takeLinkedLanguage();
start(wantedLanguage());
