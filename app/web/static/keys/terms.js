// The terms that a creator asks for: of a new game, a fork or a rematch. docs/api.md says how each follows.

import { lean } from "../proof/outline.js";
import { digestOf } from "../proof/public.js";

const SETTINGS = "visibility random_seating rated hints clock signed_moves sealed_deal variant".split(" ");

/** @type {(options: Record<string, Untyped>, before?: object) => Record<string, Untyped>} */
function settingsOf(options, before = {}) {
  const chosen = Object.entries(options).filter(
    ([name, value]) => SETTINGS.includes(name) && value !== undefined,
  );
  /** @type {Record<string, Untyped>} */
  const settings = { ...before, ...Object.fromEntries(chosen) };
  const { clock, variant } = settings;
  if (clock) {
    const reminder = Math.floor(clock.turn_seconds / 4);
    settings.clock = { reminder_seconds: reminder, on_timeout: "bot_turn", vacation_days: 0, ...clock };
  }
  return lean({ ...settings, variant: Object.keys(variant ?? {}).length ? variant : null });
}

/** @type {(seats: string[]) => string[]} */
const kindsOf = (seats) =>
  seats.map((seat) => (seat === "me" ? "player" : seat.startsWith("player:") ? "open" : seat));

/**
 * Whether a sealed deal costs nobody an extra visit: the creator sits down, with at most one other person.
 * @type {(seats: string[], options?: { seed?: unknown, deal?: unknown }) => boolean}
 */
export const sealsForFree = (seats, { seed, deal } = {}) =>
  seats.includes("me") &&
  seats.filter((seat) => !seat.startsWith("bot:")).length <= 2 &&
  (seed ?? deal) == null;

/** @type {(wish: Proof.Wish & { ruleset: string }) => Proof.Asked} */
export function newTerms({ ruleset, seats, options = {} }) {
  const { seed, deal, ...rest } = options;
  const own = Object.entries(rest).filter(([name]) => !SETTINGS.includes(name));
  const components = own.length ? Object.fromEntries(own) : undefined;
  const chosen = Object.entries({ seed, deal, components }).filter(([, value]) => value != null);
  return {
    ruleset,
    seats: kindsOf(seats),
    settings: settingsOf(options),
    fixed: chosen.map(([name]) => name),
    components_hash: components && digestOf(components),
    setup: { seed, deal },
  };
}

/**
 * `then` is the parent at the version that the fork begins from.
 * @type {(wish: Proof.Wish, then: Api.Game) => Proof.Asked}
 */
export function forkTerms({ seats, options = {} }, then) {
  const { visibility, variant } = then.settings;
  return {
    ruleset: then.ruleset,
    seats: kindsOf(seats),
    settings: settingsOf({ ...options, variant }, visibility === "private" ? { visibility } : {}),
    fixed: [...new Set([...then.fixed, "fork"])],
    components_hash: then.components_hash ?? undefined,
    parent: { game: then.id, version: then.version, hash: then.hash },
  };
}

/** @type {(game: Api.Game, options?: Record<string, Untyped>) => Proof.Asked} */
export function rematchTerms(game, options = {}) {
  const seats = game.seats.map(({ seat, kind, bot }) =>
    seat === game.seat ? "player" : kind === "bot" ? `bot:${bot}` : "open",
  );
  return {
    id: game.rematch_id,
    ruleset: game.ruleset,
    seats: [...seats.slice(1), seats[0]],
    settings: settingsOf(game.parent ? { ...options, rated: false } : options, game.settings),
    fixed: game.fixed.filter((name) => name === "components"),
    components_hash: game.components_hash ?? undefined,
  };
}
