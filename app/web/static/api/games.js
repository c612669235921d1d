// Requests whose reply is one game. Each brings the chain's new links, and is checked before anyone sees it.

import { recall, remember } from "../browser/storage.js";
import { keepChanged, keepTerms, keepTrouble, wholeEvidence } from "../keys/receipts.js";
import { checker, findingOn } from "../keys/signing.js";
import { joined, promisesOf } from "../proof/evidence.js";
import { termsOf } from "../proof/signatures.js";
import { report } from "../ui/toasts.js";
import { get, post } from "./api.js";

/** A restore can reopen a game whose seed an export has published. A receipt for its end closes it. */
async function close(/** @type {Api.Game} */ { id }, end) {
  const evidence = joined([await wholeEvidence(id)]);
  const receipt = promisesOf(evidence).find((each) => each.hash === end.hash && !("code" in each));
  if (receipt) await post(`/v1/games/${id}/close`, { receipt, public: end.public }, { repeatable: true });
}

function noted(/** @type {Api.Game} */ game) {
  const { id, seat, result } = game;
  const { fault, lost, records, end } = findingOn(game);
  if (game.imported && seat === null) return game;
  if (fault) keepTrouble(id, fault);
  if (lost.length) keepChanged(id, Math.min(...lost.map(({ version }) => version)));
  if (fault || seat === null || !records.length) return game;
  keepTerms(id, termsOf(records[0].header, records[0].events[0]));
  const kept = recall(`end.${id}`);
  if (kept && !result && records[kept.public.version - 1]?.hash !== kept.hash && lost.length) {
    close(game, kept).catch(report);
  } else if (result && records[end.version - 1]) {
    remember(`end.${id}`, { public: end, hash: records[end.version - 1].hash });
  }
  return game;
}

/** @type {(id: string, query?: Api.Query, signal?: AbortSignal) => Promise<Api.Game>} */
export async function readGame(id, query, signal) {
  const read = (links) => get(`/v1/games/${id}`, { ...query, links }, signal);
  // An earlier version is not the server's word on where the game ends.
  return noted(await checker().fetch(id, read, query?.at ? read : undefined));
}

/** @type {(id: string, action: "commands" | "join", body: object, options?: Api.Options) => Promise<Api.Game>} */
export async function changeGame(id, action, body, options) {
  const read = (links) => get(`/v1/games/${id}`, { links });
  const send = (links) => post(`/v1/games/${id}/${action}`, body, { ...options, query: { links } });
  return noted(await checker().fetch(id, read, send));
}

/** @type {(path: string, body: object, terms: Proof.Asked) => Promise<Api.Game>} */
export async function createGame(path, body, terms) {
  const send = (fields) => post(path, { ...body, ...fields }, { once: true, query: { links: 0 } });
  return noted(await checker().create(terms, send));
}
