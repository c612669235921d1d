// What has happened that a player must not miss, shown until they have acknowledged it or acted since.

/** @import { Table } from "./table.js" */

import { recall, remember } from "../browser/storage.js";
import { findingOn } from "../keys/signing.js";
import { decidingAct } from "../proof/trust.js";
import { nameOf } from "../seating/games.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { allOf, phrase, plural } from "../ui/phrases.js";
import { inWords } from "../ui/words.js";
import { matter } from "./matters.js";

const WEIGHTY = [
  "player_forfeited",
  "player_removed",
  "seat_substituted",
  "key_replaced",
  "dispute_closed",
  "takeback_answered",
  "pause_declined",
  "call_off_declined",
  "seat_offer_declined",
];

/** A command that came without a signature from a seat that had a key, so that anyone could have sent it. */
export function lacksSignature({ game, story, dealtAt }, { actor, version }) {
  if (actor.role !== "player" || actor.signed || !(version > dealtAt) || !game.seats[actor.seat].key)
    return false;
  const bringsKey = ({ event, seat }) =>
    ["key_replaced", "seat_substituted"].includes(event) && seat === actor.seat;
  const signedBefore = story
    .slice(0, version)
    .some((each) => each.actor.signed && each.actor.seat === actor.seat);
  const keyCameLater = story.slice(version - 1).some(({ sentences }) => sentences.some(bringsKey));
  return !story[version - 1].sentences.some(bringsKey) && (signedBefore || !keyCameLater);
}

const cameUnsigned = (game, seat, n) =>
  seat === game.seat
    ? plural("{n} command in your name came unsigned.", "{n} commands in your name came unsigned.", n)
    : plural(
        "{n} command in {name}'s name came unsigned.",
        "{n} commands in {name}'s name came unsigned.",
        n,
        { name: nameOf(game, seat) },
      );

const touches = ({ events }, own) =>
  events.some(({ type, seat }) => seat === own || ["player_forfeited", "game_ended"].includes(type));

export function announcements(/** @type {Table} */ table, changed) {
  const { game } = table.position;
  if (game.seat === null || !table.dealtAt) return null;
  const own = ({ actor }) => actor.role === "player" && actor.seat === game.seat;
  // An unsigned command in this player's name is no sign that they were here.
  const acted = table.story.findLast((each) => own(each) && !lacksSignature(table, each))?.version ?? 0;
  const news = table.story.slice(Math.max(acted, table.dealtAt, recall(`seen.${game.id}`) ?? 0));

  const weighty = (passage) =>
    passage.actor.role === "referee" ||
    passage.sentences.some(
      ({ event, seat }) =>
        WEIGHTY.includes(event) ||
        (event === "turn_timed_out" && seat === game.seat) ||
        (event === "player_resigned" && !game.result && game.seats[seat].resigned),
    );
  const lapses = ({ sentences }) => sentences.filter(({ event }) => event === "request_lapsed");
  // Whoever ended a request by moving on is told too, as they may not have seen it.
  const ownLast = acted > (recall(`seen.${game.id}`) ?? 0) ? [table.story[acted - 1]] : [];
  const told = [...ownLast, ...news]
    .map((each) => (!own(each) && weighty(each) ? each.sentences : lapses(each)))
    .filter((sentences) => sentences.length)
    .map((sentences) => inWords(sentences));
  for (const { seat } of game.seats) {
    const { length } = news.filter((each) => each.actor.seat === seat && lacksSignature(table, each));
    // Where this browser has no key, or has checked the chain, another notice says so already.
    if (!length || (seat === game.seat && (!table.position.holdsKey || game.table_version > 2))) continue;
    told.push(
      [cameUnsigned(game, seat, length), phrase("Only the server vouches for who sent that.")].join(" "),
    );
  }
  // The story is the server's words, so its part in the result is also told from the chain.
  const acts = findingOn(game)
    .records.slice(table.story.length - news.length)
    .filter((record) => decidingAct(record) && (record.actor.role !== "clock" || touches(record, game.seat)))
    .map((record) => phrase("{act} at step {n}", { act: decidingAct(record), n: record.version }));
  if (acts.length) told.push(phrase("The log holds the server's {acts}.", { acts: allOf(acts) }));
  if (!told.length) return null;

  function acknowledge() {
    remember(`seen.${game.id}`, table.position.game.version);
    changed();
  }
  const lines = [...new Set(told)].map((text) => h("p", { dir: "auto" }, text));
  const node = matter(h("div.stack.tight", { role: "alert" }, lines), button(phrase("OK"), acknowledge));
  node.id = "announcements";
  return node;
}
