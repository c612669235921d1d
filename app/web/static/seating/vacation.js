// Taking a vacation: in one game, or in all of the player's games at once.

import { call, catalogue, get, post } from "../api/api.js";
import { readGame } from "../api/games.js";
import { now } from "../browser/clock.js";
import { signMove } from "../keys/signing.js";
import { h, redraw } from "../ui/dom.js";
import { ask, button, field, offer } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";
import { moment } from "../ui/words.js";
import { namesOf, titleOf } from "./games.js";

const DAY = 86_400_000;

/** The number of days, with what they come to. They are added to a vacation that lasts until `awayUntil`. */
export function daysField(most, bank, awayUntil) {
  const days = h("input", { type: "number", name: "days", value: 1, min: 1, max: most, required: true });
  const outcome = h("p.matter", { role: "status" });
  function tell() {
    const away = awayUntil > now();
    const n = days.valueAsNumber;
    const end = (away ? awayUntil : now()) + Number(days.value) * DAY;
    // An empty field gives no number, and so no date.
    const time = days.validity.valid && moment(end);
    const stops = away
      ? plural(
          "Your clock stands still for {n} more day, to about {time}.",
          "Your clock stands still for {n} more days, to about {time}.",
          n,
          { time },
        )
      : plural(
          "Your clock stands still for {n} day, to about {time}.",
          "Your clock stands still for {n} days, to about {time}.",
          n,
          { time },
        );
    redraw(
      outcome,
      away && [phrase("You are away until {time}.", { time: moment(awayUntil) }), " "],
      time && [stops, " "],
      phrase("Days that you take are not given back, even if you return early."),
    );
  }
  days.addEventListener("input", tell);
  tell();
  return [field(phrase("Days"), days, bank), outcome];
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
  toast(phrase("Welcome back. Games that start from now on spend no vacation days."));
}

export async function vacationEverywhere() {
  const [games, offered, { away_until: until }] = await Promise.all([
    gamesWithClocks(),
    catalogue(),
    get("/v1/me/vacation"),
  ]);
  const bank = plural(
    "You have {n} game with a clock. Each spends days from a bank of its own, as far as that goes, and so does each game that starts while you are away.",
    "You have {n} games with a clock. Each spends days from a bank of its own, as far as that goes, and so does each game that starts while you are away.",
    games.length,
  );
  // A game may have a vacation of its own, which these days are added to.
  const banks = games.map(({ seat, seats }) => seats[seat]).filter((own) => own.vacation_days > 0);
  const soonest = banks.length > 0 ? Math.min(...banks.map((own) => own.away_until ?? 0)) : until;
  const back = until && button(phrase("I am back"), () => comeBack(back.closest("dialog")), ".quiet");
  if (back) back.setAttribute("type", "button");
  const taken = await ask({
    title: phrase("Take a vacation in all your games?"),
    body: [daysField(365, bank, soonest), back],
    action: phraseIn("vacation", "Take it"),
    send: ({ days }) => takeEverywhere(Number(days)),
  });
  if (!taken) return undefined;
  const [known, reply] = taken;
  const told = (/** @type {Api.Schemas["GameVacation"]} */ { game: id, days, detail }) => {
    const game = known.find((each) => each.id === id);
    if (!game) return null;
    const others = game.seats.map(({ seat }) => seat).filter((seat) => seat !== game.seat);
    const name =
      game.title ||
      phrase("{game} with {names}", { game: titleOf(offered, game.ruleset), names: namesOf(game, others) });
    const end = Math.max(now(), game.seats[game.seat].away_until ?? 0) + days * DAY;
    return h(
      "li",
      h("b", h("bdi", name)),
      h(
        "p",
        days
          ? plural("{n} day taken, to about {time}.", "{n} days taken, to about {time}.", days, {
              time: moment(end),
            })
          : [phrase("Not taken."), " ", detail],
      ),
    );
  };
  const later = phrase("A game that starts before {time} is covered too, if it has vacation days.", {
    time: moment(reply.away_until),
  });
  return offer(phrase("Your vacation"), [h("ul.plain", reply.games.map(told)), h("p", later)]);
}
