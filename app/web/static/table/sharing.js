// Passing a position on: as a link, as text for a forum, or as a picture.

/** @import { Table } from "./table.js" */

import { address } from "../api/api.js";
import { h, linkTo } from "../ui/dom.js";
import { button, copy, copyable, offer } from "../ui/forms.js";
import { language, phrase } from "../ui/phrases.js";

/** The version and the point of view on show. Nobody else can take a player's while the game is on. */
function onShow({ position, game, over }) {
  const seat = over ? (position.seat ?? game.seat) : null;
  return { at: position.live && !over ? null : position.version, seat };
}

/** Where spectators are let in, the link is one that chat programs and forums show with the board. */
export function linkToPosition(/** @type {Table} */ table) {
  const { id, settings } = table.game;
  const { at, seat } = onShow(table);
  return settings.visibility === "private"
    ? linkTo(table.link(at, seat))
    : address(`/g/${id}`, { at, seat }).href;
}

export async function share(/** @type {Table} */ table) {
  const view = { at: table.position.version, seat: onShow(table).seat ?? "spectator" };
  const text = await table.get("/board.txt", view);
  const open = table.game.settings.visibility !== "private";
  const picture = {
    href: address(`${table.path}/board.png`, { ...view, language: language() }),
    target: "_blank",
  };
  offer(phrase("Share this position"), [
    copyable(phrase("A link to this position"), linkToPosition(table), "link"),
    h(
      "small",
      open
        ? phrase("Pasted in a chat or a forum, it shows the board.")
        : phrase("Only this game's players can open it."),
    ),
    h("pre#board-text", { tabindex: 0 }, text),
    !table.over && h("small", phrase("This is what a spectator sees, with nobody's secrets.")),
    h(
      "div.row",
      button(phrase("Copy the board as text"), () => copy(text)),
      open && h("a.button", picture, phrase("Open as a picture")),
    ),
  ]);
}
