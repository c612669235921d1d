// Creating a game, with every option.

import { catalogue, get, Problem } from "../api/api.js";
import { canSign } from "../keys/signing.js";
import { sealsForFree } from "../keys/terms.js";
import { optionsFrom, settingsFields, titleField, variantFields } from "../seating/game-settings.js";
import { seatPicker } from "../seating/seat-picker.js";
import { startGame } from "../seating/starting.js";
import { go, h } from "../ui/dom.js";
import { field, form, select, submit } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";

const OWN_COMPONENTS = { board: phrase("Your own board"), cards: phrase("Your own cards") };

/** `file` is the name of the file that the text is from. Without one, it is the deal. */
function parsed(text, file) {
  try {
    return JSON.parse(text);
  } catch ({ message: fault }) {
    const detail = file
      ? phrase("{file} is not JSON: {fault}", { file, fault })
      : phrase("The deal is not JSON: {fault}", { fault });
    throw new Problem({ code: "not_json", detail });
  }
}

/** What the creator chose in place of chance or the standard components. */
async function setupFrom(values) {
  const { seed, deal } = values;
  const setup = {};
  if (seed) setup.seed = /^(0|[1-9]\d{0,14})$/.test(seed) ? Number(seed) : seed;
  if (deal.trim()) setup.deal = parsed(deal);
  for (const [name, file] of Object.entries(values)) {
    if (file instanceof File && file.name) setup[name] = parsed(await file.text(), file.name);
  }
  return setup;
}

export async function screen({ query, signal }) {
  const { rulesets, bots } = await catalogue();
  const rival =
    query.get("with") && (await get(`/v1/players/${encodeURIComponent(query.get("with"))}`, {}, signal));
  const known = rival ? [rival] : [];
  const titles = rulesets.map(({ name, title }) => [name, title]);
  const ruleset = select(
    { name: "ruleset", onchange: () => fitGame().catch(report) },
    titles,
    query.get("ruleset"),
  );
  const chosen = () => rulesets[ruleset.selectedIndex];
  const count = select({ name: "players", onchange: fitSeats }, []);
  const picker = seatPicker(bots, ["me", rival ? `player:${rival.id}` : "open"], { known });
  const [components, variant] = [h("div.stack"), h("section.card.stack#variant")];

  function fitSeats() {
    const seats = Array.from({ length: Number(count.value) }, (_, seat) => picker.seats()[seat] ?? "open");
    if (picker.seats().includes("me") && !seats.includes("me")) seats[0] = "me";
    picker.set(seats);
  }

  async function fitGame() {
    const { name, min_players: least, max_players: most } = chosen();
    count.replaceChildren(
      ...Array.from({ length: most - least + 1 }, (_, more) => h("option", least + more)),
    );
    count.value = String(Math.max(least, Math.min(most, picker.seats().length)));
    fitSeats();
    variant.replaceChildren(...variantFields(chosen().variant));
    variant.hidden = !variant.firstChild;
    const { options } = await get(`/v1/rulesets/${name}`, {}, signal);
    const file = (name) =>
      field(
        OWN_COMPONENTS[name] ?? phrase("Your own {name}", { name }),
        h("input", { type: "file", name, accept: ".json" }),
        phrase("A JSON file, as the game's manual describes."),
      );
    if (name === ruleset.value) components.replaceChildren(...options.map(file));
  }

  async function create(values) {
    const options = { ...optionsFrom(values, chosen().variant), ...(await setupFrom(values)) };
    const wish = {
      ruleset: values.ruleset,
      seats: picker.seats(),
      title: values.title.trim() || undefined,
      options,
    };
    const game = await startGame(wish, phrase("Create the game"));
    if (game) go(`/games/${game.id}`);
  }

  await fitGame();
  const node = form(
    ".page.narrow",
    create,
    h("h1", phrase("New game")),
    h(
      "section.card.stack",
      h("div.columns", field(phraseIn("game's title", "Game"), ruleset), field(phrase("Players"), count)),
      picker.node,
      titleField(),
    ),
    variant,
    h("section.card.stack", settingsFields({ visibility: query.get("visibility") }, await canSign())),
    h(
      "details.card",
      h("summary", phrase("Choose the deal or the components")),
      h(
        "div.stack",
        h("p.muted", phrase("The other players are told that you chose, and the game is unrated.")),
        field(
          phrase("Seed"),
          h("input", { name: "seed", maxlength: 200 }),
          phrase("The same seed gives the same shuffle."),
        ),
        field(
          phraseIn("of a game's cards", "Deal"),
          h("textarea", { name: "deal", rows: 2 }),
          phrase("JSON: the top of each pile, by name. The rest is shuffled."),
        ),
        components,
      ),
    ),
    h("div.row.end", submit(phrase("Create the game"))),
  );
  const input = (name) => /** @type {HTMLInputElement} */ (node.querySelector(`[name=${name}]`));
  let decided = false;

  /** The box follows the seats until the player sets it. */
  function suggestSeal() {
    const [seed, deal] = ["seed", "deal"].map((name) => input(name).value.trim() || undefined);
    if (!decided) input("sealed_deal").checked = sealsForFree(picker.seats(), { seed, deal });
  }

  input("sealed_deal").addEventListener("click", () => (decided = true));
  node.addEventListener("input", suggestSeal);
  new MutationObserver(suggestSeal).observe(picker.node, { childList: true });
  suggestSeal();
  return node;
}
