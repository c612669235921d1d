// Tokens that can only read or play games: making one for a program, and saying what one can do.

import { get, post } from "../api/api.js";
import { h } from "../ui/dom.js";
import { ask, copyable, field, offer, select } from "../ui/forms.js";
import { allOf, phrase, phraseIn, rich } from "../ui/phrases.js";
import { moment } from "../ui/words.js";

const SCOPES = [
  ["read", phrase("Read: it sees what you see, your hand too")],
  ["play", phrase("Play: it can also move, chat and resign")],
];
const LIFETIMES = [
  ["", phrase("Until I revoke it")],
  [1, phrase("For a day")],
  [30, phrase("For 30 days")],
  [365, phrase("For a year")],
];

function powersOf(scope, game) {
  const a = (words) => h("a", { href: `#/games/${game}` }, words);
  if (scope === "read") return game ? rich("Can read <a>one game</a>", { a }) : phrase("Can read your games");
  return game ? rich("Can play <a>one game</a>", { a }) : phrase("Can play your games");
}

/** For the list of devices. A device itself has no limits to tell. */
export function limitsOf({ scope, game, expires_at }) {
  if (!scope) return null;
  const powers = h("span", powersOf(scope, game));
  return [" · ", expires_at ? rich("{powers} until {time}", { powers, time: moment(expires_at) }) : powers];
}

/** `made` is called as soon as the token exists. */
export async function makeToken(made) {
  const { games } = await get("/v1/me/games", { status: "playing", limit: 100 });
  const label = ({ title, seats, created_at }) =>
    phrase("{game}, from {time}", {
      game: title ?? allOf(seats.map(({ name }) => name)),
      time: moment(created_at),
    });
  const choices = [["", phrase("All my games")], ...games.map((game) => [game.id, label(game)])];
  function send({ name, scope, game, days }) {
    const body = { name, scope, game: game || undefined, days: Number(days) || undefined };
    return post("/v1/me/devices", body, { once: true });
  }
  const reply = await ask({
    title: phrase("A token for a program"),
    body: [
      h("p", phrase("It cannot touch your account, your addresses or your other tokens.")),
      field(
        phrase("Name"),
        h("input", { name: "name", maxlength: 60, required: true, placeholder: phrase("Chat bridge") }),
      ),
      field(phrase("What it can do"), select({ name: "scope" }, SCOPES)),
      field(phrase("In which games"), select({ name: "game" }, choices)),
      field(phrase("How long"), select({ name: "days" }, LIFETIMES)),
    ],
    action: phraseIn("a token", "Make it"),
    send,
  });
  if (!reply) return;
  await made();
  await offer(phrase("Your token"), [
    h("p", phrase("It is not shown again.")),
    copyable(phrase("The token"), reply.token, "new-token"),
  ]);
}
