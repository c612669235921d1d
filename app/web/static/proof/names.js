// What verdicts call commands, bots and the server's acts. English names a command by its type.
// The tables are functions, since the offline verifier changes its language without loading again.

import { language, phrase, phraseIn } from "../ui/phrases.js";
import { isMove } from "./public.js";

/** @type {() => Record<string, string>} */
const commands = () => ({
  adjust_score: phraseIn("command", "adjust_score"),
  answer_takeback: phraseIn("command", "answer_takeback"),
  call_off: phraseIn("command", "call_off"),
  cancel: phraseIn("command", "cancel"),
  carry_vacation: phraseIn("command", "carry_vacation"),
  create_game: phraseIn("command", "create_game"),
  credit_downtime: phraseIn("command", "credit_downtime"),
  dismiss_dispute: phraseIn("command", "dismiss_dispute"),
  give_seat_back: phraseIn("command", "give_seat_back"),
  join: phraseIn("command", "join"),
  leave: phraseIn("command", "leave"),
  offer_seat: phraseIn("command", "offer_seat"),
  open_dispute: phraseIn("command", "open_dispute"),
  open_seat: phraseIn("command", "open_seat"),
  pause: phraseIn("command", "pause"),
  remove_player: phraseIn("command", "remove_player"),
  replace_key: phraseIn("command", "replace_key"),
  replace_with_bot: phraseIn("command", "replace_with_bot"),
  resign: phraseIn("command", "resign"),
  resume: phraseIn("command", "resume"),
  return_to_seat: phraseIn("command", "return_to_seat"),
  reveal_share: phraseIn("command", "reveal_share"),
  rewind: phraseIn("command", "rewind"),
  stand_in: phraseIn("command", "stand_in"),
  take_back: phraseIn("command", "take_back"),
  take_vacation: phraseIn("command", "take_vacation"),
  time_out: phraseIn("command", "time_out"),
  unseat: phraseIn("command", "unseat"),
  void_game: phraseIn("command", "void_game"),
  withdraw_dispute: phraseIn("command", "withdraw_dispute"),
});

/** @type {() => Record<string, string>} */
export const acts = () => ({
  timeout: phraseIn("act", "timeout"),
  forfeit: phraseIn("act", "forfeit"),
  "deleted account": phraseIn("act", "deleted account"),
  unseating: phraseIn("act", "unseating"),
  downtime: phraseIn("act", "downtime"),
  rewind: phraseIn("act", "rewind"),
  "score adjustment": phraseIn("act", "score adjustment"),
  "removal of a player": phraseIn("act", "removal of a player"),
  "stand-in": phraseIn("act", "stand-in"),
  ending: phraseIn("act", "ending"),
  ruling: phraseIn("act", "ruling"),
});

/**
 * Other languages call each of a game's own commands a move.
 * @type {(type: string) => string}
 */
export function commandName(type) {
  if (language() === "en") return type;
  return isMove({ type }) ? phraseIn("command", "move") : commands()[type];
}

/** @type {(level?: string) => string | undefined} */
export const botName = (level = "") =>
  new Map([
    ["random", phrase("Random bot")],
    ["greedy", phrase("Greedy bot")],
    ["strong", phrase("Strong bot")],
    ["expert", phrase("Expert bot")],
  ]).get(level);

/** @type {(what: string, n: number) => string} */
export const atVersion = (what, n) => phraseIn("verdict", "{what} at version {n}", { what, n });
