// Taking a vacation: in one game, or in all of the player's games at once.

import { call, catalogue, get, post } from "../api/api.js";
import { readGame } from "../api/games.js";
import { now } from "../browser/clock.js";
import { signMove } from "../keys/signing.js";
import { h, redraw } from "../ui/dom.js";
import { ask, button, field, offer } from "../ui/forms.js";
import { toast } from "../ui/toasts.js";
import { counted, moment } from "../ui/words.js";
import { namesOf, titleOf } from "./games.js";

const DAY = 86_400_000;

/** The number of days, with what they come to. They are added to a vacation that lasts until `awayUntil`. */
export function daysField(most, bank, awayUntil) {
  const days = h("input", { type: "number", name: "days", value: 1, min: 1, max: most, required: true });
  const outcome = h("p.matter", { role: "status" });
  function tell() {
    const away = awayUntil > now();
    const length = counted(days.valueAsNumber, away ? "more day" : "day");
    const end = (away ? awayUntil : now()) + Number(days.value) * DAY;
    redraw(
      outcome,
      away && `You are away until ${moment(awayUntil)}. `,
      days.validity.valid && `Your clock stands still for ${length}, to about ${moment(end)}. `,
      "Days that you take are not given back, even if you return early.",
    );
  }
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

/** @type {(days: number) => Promise<[Api.Game[], Api.Reply<"POST", "/v1/me/vacation">]>} */
async function takeEverywhere(days) {
  const signatures = {};
  // Read again, as a signature is for one version and the dialog may have been open for a while.
  const games = await gamesWithClocks();
  for (const { id, seat, seats } of games) {
    if (!seats[seat].key) continue;
    const game = await readGame(id);
    // A game with fewer days in its bank gives what it has.
    const taken = Math.min(days, game.seats[game.seat].vacation_days) || days;
    const signature = await signMove(game, [{ type: "take_vacation", days: taken }]);
    if (signature) signatures[game.id] = { expected_version: game.version, signature };
  }
  return [games, await post("/v1/me/vacation", { days, signatures }, { once: true })];
}

async function comeBack(dialog) {
  await call("DELETE", "/v1/me/vacation");
  dialog.close();
  toast("Welcome back. Games that start from now on spend no vacation days.");
}

export async function vacationEverywhere() {
  const [games, offered, { away_until: until }] = await Promise.all([
    gamesWithClocks(),
    catalogue(),
    get("/v1/me/vacation"),
  ]);
  const bank = `You have ${counted(games.length, "game")} with a clock. Each spends days from a bank of its own,
    as far as that goes, and so does each game that starts while you are away.`;
  // A game may have a vacation of its own, which these days are added to.
  const banks = games.map(({ seat, seats }) => seats[seat]).filter((own) => own.vacation_days > 0);
  const soonest = banks.length > 0 ? Math.min(...banks.map((own) => own.away_until ?? 0)) : until;
  const back = until && button("I am back", () => comeBack(back.closest("dialog")), ".quiet");
  if (back) back.setAttribute("type", "button");
  const taken = await ask({
    title: "Take a vacation in all your games?",
    body: [daysField(365, bank, soonest), back],
    action: "Take it",
    send: ({ days }) => takeEverywhere(Number(days)),
  });
  if (!taken) return undefined;
  const [known, reply] = taken;
  const told = (/** @type {Api.Schemas["GameVacation"]} */ { game: id, days, detail }) => {
    const game = known.find((each) => each.id === id);
    if (!game) return null;
    const others = game.seats.map(({ seat }) => seat).filter((seat) => seat !== game.seat);
    const name = game.title || `${titleOf(offered, game.ruleset)} with ${namesOf(game, others)}`;
    const end = Math.max(now(), game.seats[game.seat].away_until ?? 0) + days * DAY;
    return h(
      "li",
      h("b", h("bdi", name)),
      h("p", days ? `${counted(days, "day")} taken, to about ${moment(end)}.` : `Not taken. ${detail}`),
    );
  };
  const later = `A game that starts before ${moment(reply.away_until)} is covered too, if it has vacation days.`;
  return offer("Your vacation", [h("ul.plain", reply.games.map(told)), h("p", later)]);
}
