// Taking a vacation: in one game, or in all of the player's games at once.

import { catalogue, get, post } from "./api.js";
import { now } from "./clock.js";
import { h, redraw } from "./dom.js";
import { ask, field, offer } from "./forms.js";
import { namesOf, titleOf } from "./games.js";
import { signMove } from "./signing.js";
import { counted, moment } from "./words.js";

const DAY = 86_400_000;

/** The number of days, with what they come to. */
export function daysField(most, bank) {
  const days = h("input", { type: "number", name: "days", value: 1, min: 1, max: most, required: true });
  const outcome = h("p.matter", { role: "status" });
  const tell = () =>
    redraw(
      outcome,
      days.validity.valid &&
        `Your clock stands still for ${counted(days.valueAsNumber, "day")}, to about ${moment(now() + days.value * DAY)}. `,
      "Days that you take are not given back, even if you return early.",
    );
  days.addEventListener("input", tell);
  tell();
  return [field("Days", days, bank), outcome];
}

async function gamesWithClocks() {
  const games = [];
  let cursor = null;
  do {
    const page = await get("/v1/me/games", { status: "playing", limit: 100, cursor });
    games.push(...page.games);
    cursor = page.next;
  } while (cursor);
  return games.filter(
    ({ seat, seats, settings }) => settings.clock && seat !== null && !seats[seat].resigned,
  );
}

async function takeEverywhere(days) {
  const signatures = {};
  // Read again, as a signature is for one version and the dialog may have been open for a while.
  const games = await gamesWithClocks();
  for (const game of games) {
    // A game with fewer days in its bank gives what it has.
    const taken = Math.min(days, game.seats[game.seat].vacation_days) || days;
    const signature = await signMove(game, [{ type: "take_vacation", days: taken }]);
    if (signature) signatures[game.id] = { expected_version: game.version, signature };
  }
  return [games, await post("/v1/me/vacation", { days, signatures }, { once: true })];
}

export async function vacationEverywhere() {
  const [games, offered] = await Promise.all([gamesWithClocks(), catalogue()]);
  const most = Math.max(0, ...games.map(({ seat, seats }) => seats[seat].vacation_days));
  if (!most)
    return offer("No vacation to take", h("p", "None of your running games has vacation days left."));
  const bank = `You have ${counted(games.length, "game")} with a clock. Each has a bank of days of its own.`;
  const taken = await ask({
    title: "Take a vacation in all your games?",
    body: daysField(most, bank),
    action: "Take it",
    send: ({ days }) => takeEverywhere(Number(days)),
  });
  if (!taken) return undefined;
  const [known, reply] = taken;
  const told = ({ game: id, days, detail }) => {
    const game = known.find((each) => each.id === id);
    if (!game) return null;
    const others = game.seats.map(({ seat }) => seat).filter((seat) => seat !== game.seat);
    const name = game.title || `${titleOf(offered, game.ruleset)} with ${namesOf(game, others)}`;
    return h(
      "li",
      h("b", h("bdi", name)),
      h("p", days ? `${counted(days, "day")} taken.` : `Not taken. ${detail}`),
    );
  };
  return offer("Your vacation", h("ul.plain", reply.games.map(told)));
}
