// The API is worded for programmers. This is the one place where its sentences are put for a player.
// Only English is reworded by pattern. Its translations are written for players.

import { language, phrase } from "../ui/phrases.js";
import { spaced } from "../ui/words.js";

const inEnglish = () => language() === "en";

const OUR_FAULT = phrase("The server could not make sense of what this page sent. Reload it, and try again.");

/** By code, for the refusals that speak of headers, routes or a terminal. */
const SENTENCES = {
  bad_idempotency_key: OUR_FAULT,
  commitment_needed: OUR_FAULT,
  game_damaged: phrase("This game's record cannot be read. Tell whoever runs this server."),
  idempotency_key_reused: OUR_FAULT,
  no_such_seat: phrase("This game has no such seat."),
  signing_key_missing: phrase("This server cannot sign anything just now. Tell whoever runs it."),
  stale_version: phrase("The game had moved on. Look at it again before you move."),
  token_needed: phrase("This is only for players who are signed in. Sign in from Settings."),
  unknown_seat: phrase("The server does not know who is meant to take that seat."),
};
const TITLES = { token_needed: phrase("Sign in first"), no_answer: phrase("No answer") };

/** A field is named by its path, as in "options.clock.turn_seconds: Must be at least 10." */
const FIELD = /(^|[.;] )(?:[a-z_\d]+\.)*([a-z_]+)(?:\.\d+)*: /g;
const withFieldsInWords = (detail) =>
  detail
    .replace(FIELD, (_, before, name) => `${before}${spaced(name)}: `)
    .replace(/`([^`]*)`/g, (_, name) => `“${name.replaceAll("_", " ")}”`);

/** A game's version is a step to a player. A version of the rules stays one. */
const withSteps = (detail) =>
  detail.replace(/\b(at|of|your) version (?=\d)/g, "$1 step ").replace(/^Version (?=\d)/, "Step ");

/**
 * What a referee looked at, as the audit log has it.
 * @type {(what: string) => string}
 */
export const lookForAPlayer = (what) =>
  inEnglish()
    ? what
        .replace(/\bversion (?=\d)/, "step ")
        .replace(/\bseat (\d+)/, (_, seat) => `seat ${Number(seat) + 1}`)
    : what;

/** Players' names stand in quotes, and stay as they are. */
const NAME_OR_COMMAND = /"(?:[^"\\]|\\.)*"|\b[a-z]+(?:_[a-z]+)+\b/g;
const withCommandsInWords = (sentence) =>
  sentence.replace(NAME_OR_COMMAND, (found) =>
    found[0] === '"' ? found : `“${found.replaceAll("_", " ")}”`,
  );

/** A verifier names a command by its type. Any part of its findings can be given. */
export function findingsForAPlayer(found) {
  if (!inEnglish()) return found;
  if (typeof found === "string") return found.includes(" ") ? withCommandsInWords(found) : found;
  if (Array.isArray(found)) return found.map(findingsForAPlayer);
  if (found?.constructor !== Object) return found;
  return Object.fromEntries(Object.entries(found).map(([name, part]) => [name, findingsForAPlayer(part)]));
}

/** @type {(refusal: { code: string, status?: number, title?: string, detail: string }) => { title?: string, detail: string }} */
export function forAPlayer({ code, status, title, detail }) {
  // The API makes a title from the code, so it is English.
  const general = status === 404 ? phrase("Not found") : phrase("That did not work");
  const reworded = code === "wrong_shape" ? withFieldsInWords : withSteps;
  return {
    title: TITLES[code] ?? (inEnglish() ? title : general),
    detail: SENTENCES[code] ?? (inEnglish() ? reworded(detail) : detail),
  };
}
