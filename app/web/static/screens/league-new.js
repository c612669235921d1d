// Organising a league.

import { player } from "../account/naming.js";
import { catalogue, Problem, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { finder } from "../seating/finder.js";
import { TIMEOUTS } from "../seating/game-settings.js";
import { go, h, redraw } from "../ui/dom.js";
import { button, field, form, select, submit, tick } from "../ui/forms.js";
import { phrase, phraseIn, plural } from "../ui/phrases.js";
import { span } from "../ui/words.js";

const [HOUR, DAY] = [3600, 86_400];
const TURNS = [60, 300, 900, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];
const TIMEOUT_CHOICES = ["bot_seat", "bot_turn", "forfeit"].map((each) => [each, TIMEOUTS[each]]);

function roster() {
  const [chosen, list] = [new Map(), h("div.stack.tight", { "aria-live": "polite" })];

  function show() {
    const entry = ([id, name]) =>
      h(
        "li.row.apart",
        h("span", h("bdi", name), h("small", ` ${id.slice(0, 6)}`)),
        h(
          "button.quiet",
          {
            onclick: () => {
              chosen.delete(id);
              show();
            },
            "data-key": id,
          },
          phrase("Remove"),
        ),
      );
    redraw(
      list,
      h("h2", plural("{n} player", "{n} players", chosen.size)),
      h("ul.plain", [...chosen].map(entry)),
      !chosen.has(me().id) &&
        h(
          "div",
          button(phrase("I play too"), () => add(me())),
        ),
    );
  }

  const add = ({ id, name }) => {
    chosen.set(id, name);
    show();
  };
  const search = finder({
    label: phrase("Find a player by name"),
    row: (found) => button(phrase("Add"), () => add(found)),
  });
  show();
  return { ids: () => [...chosen.keys()], node: h("section.card.stack", search, list) };
}

function optionsFrom(values) {
  const { turn_seconds, on_timeout, vacation_days } = values;
  const options = { visibility: "private" in values ? "private" : "unlisted" };
  for (const name of ["rated", "signed_moves", "sealed_deal"]) options[name] = name in values;
  if (turn_seconds)
    options.clock = { turn_seconds: +turn_seconds, on_timeout, vacation_days: +vacation_days };
  return options;
}

export async function screen() {
  if (!me()) {
    const name = button(
      phrase("Give a name first"),
      async () => (await player()) && go("/leagues/new"),
      ".primary",
    );
    return h("div.page.narrow", h("h1", phrase("New league")), h("div", name));
  }
  const offer = await catalogue();
  const rulesets = offer.rulesets.filter(({ max_players }) => max_players > 1);
  const titles = rulesets.map(({ name, title }) => [name, title]);
  const ruleset = select({ name: "ruleset", onchange: fit }, titles);
  const [size, players] = [select({ name: "table_size" }, []), roster()];

  function fit() {
    const { min_players, max_players } = rulesets[ruleset.selectedIndex];
    const [least, before] = [Math.max(2, min_players), Number(size.value)];
    size.replaceChildren(
      ...Array.from({ length: max_players - least + 1 }, (_, at) => h("option", least + at)),
    );
    size.value = String(Math.max(least, Math.min(max_players, before)));
  }

  async function create(values) {
    const [table_size, rounds] = [Number(values.table_size), Number(values.rounds)];
    if (players.ids().length < table_size) {
      throw new Problem({
        code: "player_count",
        detail: plural(
          "Add {n} player at least, to fill a table.",
          "Add {n} players at least, to fill a table.",
          table_size,
        ),
      });
    }
    const body = { title: values.title, ruleset: values.ruleset, players: players.ids(), table_size, rounds };
    const { id } = await post("/v1/leagues", { ...body, options: optionsFrom(values) }, { once: true });
    go(`/leagues/${id}`);
  }

  fit();
  const number = (name, value, min, max) =>
    h("input", { type: "number", name, value, min, max, required: true });
  const turns = [...TURNS.map((seconds) => [seconds, span(seconds)]), ["", phrase("No clock")]];
  const ownSeats = phrase("Players then take their seats themselves, in each round.");
  return form(
    ".page.narrow",
    create,
    h("h1", phrase("New league")),
    h(
      "section.card.stack",
      field(phrase("Name of the league"), h("input", { name: "title", maxlength: 60, required: true })),
      h(
        "div.columns",
        field(phraseIn("game's title", "Game"), ruleset),
        field(phrase("Players at a table"), size),
        field(phraseIn("league", "Rounds"), number("rounds", 4, 1, 50)),
      ),
    ),
    players.node,
    h(
      "section.card.stack",
      h(
        "div.columns",
        field(phrase("Time for each turn"), select({ name: "turn_seconds" }, turns, 2 * DAY)),
        field(phrase("When time runs out"), select({ name: "on_timeout" }, TIMEOUT_CHOICES)),
        field(phrase("Vacation days a game"), number("vacation_days", 7, 0, 365)),
      ),
      tick(phraseIn("league", "Rated"), "rated", true, phrase("The games count on the leaderboard.")),
      tick(phrase("Require signed moves"), "signed_moves", false, [
        phrase("A move made for a player would show."),
        " ",
        ownSeats,
      ]),
      tick(phrase("Require sealed deals"), "sealed_deal", false, [
        phrase("One honest player keeps a deal fair."),
        " ",
        ownSeats,
      ]),
      tick(
        phraseIn("league", "Private"),
        "private",
        false,
        phrase("Only its players, you and referees can see the league."),
      ),
    ),
    h("div.row.end", submit(phrase("Start the league"))),
  );
}
