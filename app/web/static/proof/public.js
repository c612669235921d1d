// The part of a format 3 record that anyone may see during play, and the texts that players sign.

import { canonical, H } from "./notation.js";

export const TABLE_COMMANDS = `adjust_score answer_takeback call_off cancel carry_vacation create_game
  credit_downtime dismiss_dispute give_seat_back join leave offer_seat open_dispute open_seat pause
  remove_player replace_key replace_with_bot resign resume return_to_seat reveal_share rewind stand_in
  take_back take_vacation time_out unseat void_game withdraw_dispute`.split(/\s+/);

// The table's own events are shown whole to everyone.
export const PUBLIC = `game_created player_joined player_left player_unseated share_revealed shares_withheld
  table_expired key_replaced game_started game_ended player_resigned player_forfeited player_removed
  call_off_asked call_off_declined seat_offered seat_offer_declined seat_opened seat_substituted
  seat_taken_over player_returned takeback_asked takeback_answered taken_back pause_asked pause_declined
  game_paused game_resumed vacation_taken turn_timed_out downtime_credited dispute_opened dispute_closed
  ruled game_rewound score_adjusted request_lapsed`.split(/\s+/);

/** @type {(value: unknown) => string} */
export const digestOf = (value) => H(canonical(value));

/** @type {(command: { type: string }) => boolean} */
export const isMove = ({ type }) => !TABLE_COMMANDS.includes(type);

/** @type {(bare: Omit<Proof.Record, "hash" | "seal">) => Proof.Public} */
export function publicPart(bare) {
  const { salt, command, signature, events, ...plain } = bare;
  const opening = { command, signature, salt: H("opening", salt).slice(0, 32) };
  return {
    ...plain,
    ...(isMove(command) || command.type === "create_game"
      ? { command_hash: digestOf(opening) }
      : { command }),
    events: events.filter(({ type }) => PUBLIC.includes(type)),
    signature: isMove(command) ? undefined : signature,
    record_hash: digestOf(bare),
  };
}

/**
 * `created` is the `game_created` event, or what a creator expects it to be.
 * @type {(game: string, ruleset: string, created: Partial<Proof.Message>) => object}
 */
export function creationText(game, ruleset, created) {
  const { seats, settings, fixed, entropy, key, share_commitment, components_hash, parent } = created;
  const terms = { seats, settings, fixed, entropy, key, share_commitment, components_hash, parent };
  return { purpose: "turnbook create", game, ruleset, ...terms };
}

/** @type {(game: string, version: number, hash: string, join: Partial<Proof.Message>) => object} */
export function joinText(game, version, hash, { entropy = "", key = "", commitment = "" }) {
  return { purpose: "turnbook join", game, version, hash, entropy, key, commitment };
}

/** @type {(game: string, seat: unknown, version: number, hash: string, commands: object[]) => object} */
export function moveText(game, seat, version, hash, commands) {
  return { purpose: "turnbook move", game, seat, version, hash, commands };
}
