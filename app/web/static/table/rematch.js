// Playing the same people again: asking, with the same settings or others, and being asked.

/** @import { Table } from "./table.js" */

import { get } from "../api/api.js";
import { canSign } from "../keys/signing.js";
import { optionsFrom, settingsFields, titleField, variantFields } from "../seating/game-settings.js";
import { challenged, namesOf } from "../seating/games.js";
import { askForRematch } from "../seating/starting.js";
import { go, h, redraw } from "../ui/dom.js";
import { ask, button } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";

const rematch = async (/** @type {Api.Game} */ game, changes) =>
  go(`/games/${(await askForRematch(game, changes)).id}`);

async function withOtherSettings({ game, rules }) {
  const { settings, title } = game;
  return ask({
    title: phrase("A rematch with other settings"),
    body: [
      titleField(title),
      variantFields(rules.variant, settings.variant),
      settingsFields(settings, await canSign()),
    ],
    action: phrase("Ask for it"),
    send: (values) =>
      rematch(game, { title: values.title.trim(), options: optionsFrom(values, rules.variant) }),
  });
}

/** `buttons` belong on the end screen. `invitation` shows while another player's offer waits for an answer. */
export function rematching(/** @type {Table} */ table) {
  const [buttons, invitation] = [h("div.row"), h("div")];
  let next = null;

  function show() {
    const { game } = table;
    const possible = game.result && game.seat !== null && table.dealtAt && !game.dispute;
    const standing = possible && next && next.ending !== "cancelled" && next;
    const link = (label) => h("a.button.primary", { href: `#/games/${next.id}` }, label);
    const asked = standing && challenged(next);
    const askers = asked && next.seats.filter(({ kind }) => kind === "player").map(({ seat }) => seat);
    redraw(
      buttons,
      standing && !asked && link(phrase("Go to the rematch")),
      possible &&
        !standing && [
          button(phrase("Rematch"), () => rematch(table.game), ".primary"),
          button(phrase("Other settings…"), () => withOtherSettings(table)),
        ],
    );
    redraw(
      invitation,
      asked &&
        h(
          "div.matter.stack.tight",
          h("p", phrase("{names} would like a rematch.", { names: namesOf(next, askers) })),
          link(phrase("See the offer")),
        ),
    );
  }

  /** The offer is a game of its own, so no record of this one tells of it. */
  async function look() {
    if (!table.game.result || table.game.seat === null) return;
    const { rematch: id } = await table.get("");
    next = id ? await get(`/v1/games/${id}`, {}, table.signal) : null;
    show();
  }

  let over = false;
  table.on("drawn", ({ game }) => {
    show();
    if (over !== (over = Boolean(game.result)) && game.rematch) look().catch(report);
  });
  addEventListener("gamesnews", () => look().catch(report), { signal: table.signal });
  return { buttons, invitation };
}
