// What the game's screen says to someone who came by a mail's button.

import { me } from "../browser/identity.js";
import { closePass, pass } from "../browser/pass.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn, rich } from "../ui/phrases.js";

export const visitorNote = (/** @type {Api.Game} */ game) =>
  pass &&
  h(
    "p#stranger",
    rich("The link from your mail lets this tab play this game as {name}.", {
      name: h("bdi", game.seats[game.seat]?.name ?? me()?.name),
    }),
    " ",
    button(phraseIn("pass", "Stop"), closePass, ".quiet"),
  );

export const CANNOT_SIGN = phrase(
  "This game takes only signed moves, and a link from a mail cannot sign. To move, open the game on the device where you joined it.",
);

export const EXPIRED = phrase(
  "A mail's button stops working after a week, once three newer mails about the game have come, or if you revoke it. Use the button in the newest mail, or sign in.",
);
