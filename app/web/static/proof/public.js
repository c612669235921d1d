// The part of a format 3 record that anyone may see during play. The record's hash is that part's digest.

import { canonical, H } from "./notation.js";
import { PUBLIC } from "./signatures.js";

export const TABLE_COMMANDS = `adjust_score answer_takeback call_off cancel carry_vacation create_game
  credit_downtime dismiss_dispute give_seat_back join leave offer_seat open_dispute open_seat pause
  remove_player replace_key replace_with_bot resign resume return_to_seat reveal_share rewind stand_in
  take_back take_vacation time_out unseat void_game withdraw_dispute`.split(/\s+/);

/** @type {(value: unknown) => string} */
export const digestOf = (value) => H(canonical(value));

/** @type {(record: Omit<Proof.Record, "hash" | "seal">) => Record<string, Untyped>} */
export function publicPart(record) {
  const { command, signature, events, salt, ...open } = record;
  const signed = signature ? { signature } : {};
  const ofTable = TABLE_COMMANDS.includes(command.type);
  const told =
    ofTable && command.type !== "create_game"
      ? { command }
      : { command_hash: digestOf({ command, salt: H("opening", salt).slice(0, 32), ...signed }) };
  return {
    ...open,
    ...told,
    ...(ofTable ? signed : {}),
    events: events.filter(({ type }) => PUBLIC.includes(type)),
    record_hash: digestOf(record),
  };
}
