// Creating a game, with every option.

import { catalogue, get, post, Problem, randomHex } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { field, form, select, submit, tick } from "../lib/forms.js";
import { player } from "../lib/naming.js";
import { seatPicker } from "../lib/seat-picker.js";
import { report } from "../lib/toasts.js";
import { span } from "../lib/words.js";

const [HOUR, DAY] = [3600, 86_400];
const TURNS = [30, 60, 120, 300, 900, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, 14 * DAY];
const REMINDERS = [
  [0.5, "With half the time left"],
  [0.25, "With a quarter left"],
  [0.1, "With a tenth left"],
];
const TIMEOUTS = [
  ["bot_turn", "A bot moves once"],
  ["bot_seat", "A bot stands in"],
  ["forfeit", "The player forfeits"],
];
const VISIBILITIES = [
  ["unlisted", "Unlisted: anyone with the link can watch"],
  ["public", "Public: in the lobby, for anyone to join"],
  ["private", "Private: for its players only"],
];

function parsed(what, text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem({ code: "not_json", detail: `${what} is not JSON: ${error.message}` });
  }
}

async function optionsFrom(values) {
  const { visibility, seed, deal } = values;
  const options = { visibility };
  for (const name of ["rated", "random_seating", "hints"]) options[name] = name in values;
  if (values.turn_seconds) {
    const seconds = Number(values.turn_seconds);
    options.clock = {
      turn_seconds: seconds,
      reminder_seconds: Math.floor(seconds * values.reminder),
      on_timeout: values.on_timeout,
      vacation_days: Number(values.vacation_days),
    };
  }
  if (seed) options.seed = /^(0|[1-9]\d{0,14})$/.test(seed) ? Number(seed) : seed;
  if (deal.trim()) options.deal = parsed("The deal", deal);
  for (const [name, file] of Object.entries(values)) {
    if (file instanceof File && file.name) options[name] = parsed(file.name, await file.text());
  }
  return options;
}

function clockFields() {
  const days = h("input", { type: "number", name: "vacation_days", value: 0, min: 0, max: 365 });
  const more = h(
    "fieldset.columns",
    { hidden: true, disabled: true },
    field("When time runs out", select({ name: "on_timeout" }, TIMEOUTS)),
    field("Reminder", select({ name: "reminder" }, REMINDERS, 0.25)),
    field("Vacation days each", days),
  );
  const onchange = ({ target }) => (more.hidden = more.disabled = !target.value);
  const turns = [["", "No clock"], ...TURNS.map((seconds) => [seconds, span(seconds)])];
  return [field("Time for each turn", select({ name: "turn_seconds", onchange }, turns)), more];
}

export async function screen({ query, signal }) {
  const { rulesets, bots } = await catalogue();
  const titles = rulesets.map(({ name, title }) => [name, title]);
  const ruleset = select(
    { name: "ruleset", onchange: () => fitGame().catch(report) },
    titles,
    query.get("ruleset"),
  );
  const count = select({ name: "players", onchange: fitSeats }, []);
  const picker = seatPicker(bots, ["me", "open"]);
  const components = h("div.stack");

  function fitSeats() {
    const seats = Array.from({ length: count.value }, (_, seat) => picker.seats()[seat] ?? "open");
    if (picker.seats().includes("me") && !seats.includes("me")) seats[0] = "me";
    picker.set(seats);
  }

  async function fitGame() {
    const { name, min_players: least, max_players: most } = rulesets[ruleset.selectedIndex];
    count.replaceChildren(
      ...Array.from({ length: most - least + 1 }, (_, more) => h("option", least + more)),
    );
    count.value = Math.max(least, Math.min(most, picker.seats().length));
    fitSeats();
    const { options } = await get(`/v1/rulesets/${name}`, {}, signal);
    const file = (name) =>
      field(
        `Your own ${name}`,
        h("input", { type: "file", name, accept: ".json" }),
        "A JSON file, as the rules page describes.",
      );
    if (name === ruleset.value) components.replaceChildren(...options.map(file));
  }

  async function create(values) {
    const body = { ruleset: values.ruleset, seats: picker.seats(), entropy: randomHex() };
    body.options = await optionsFrom(values);
    if (await player("Create the game")) go(`/games/${(await post("/v1/games", body, { once: true })).id}`);
  }

  await fitGame();
  return form(
    ".page.narrow",
    create,
    h("h1", "New game"),
    h("section.card.stack", h("div.columns", field("Game", ruleset), field("Players", count)), picker.node),
    h(
      "section.card.stack",
      field("Who can see it", select({ name: "visibility" }, VISIBILITIES, query.get("visibility"))),
      clockFields(),
      tick("Rated", "rated", true, "The result counts on the leaderboard."),
      tick("Random seating", "random_seating", false, "The seats are shuffled when the game starts."),
      tick("Hints", "hints", false, "Players can ask for the strong bot's move. Such a game is unrated."),
    ),
    h(
      "details.card",
      h("summary", "Choose the deal or the components"),
      h(
        "div.stack",
        h("p.muted", "The other players are told that you chose, and the game is unrated."),
        field("Seed", h("input", { name: "seed", maxlength: 200 }), "The same seed gives the same shuffle."),
        field("Deal", h("textarea", { name: "deal", rows: 2 }), "JSON: the order of each pile, top first."),
        components,
      ),
    ),
    h("div.row.end", submit("Create the game")),
  );
}
