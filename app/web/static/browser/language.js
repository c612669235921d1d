// Which language this browser wants. early.js asks before any module runs.

import { recall } from "./storage.js";

const LINKED = "turnbook.linked-language";
const listing = () => /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=languages]"));

/** The codes that the server has, English first. */
export const languages = () => listing().content.split(" ");

export const catalogueAddress = (code) => `${listing().dataset.folder}${code}.json`;

/** A mail's link names the mail's language, which then holds for this tab. With no code, forgets it. */
export function keepLinked(code) {
  try {
    if (code) sessionStorage.setItem(LINKED, code);
    else sessionStorage.removeItem(LINKED);
  } catch {
    // Without storage the browser's choice holds.
  }
}

function linked() {
  try {
    return sessionStorage.getItem(LINKED);
  } catch {
    return null;
  }
}

export function wantedLanguage() {
  const browsers = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return [recall("language"), linked(), ...browsers].find((code) => languages().includes(code)) ?? "en";
}
