// Tokens that can only read or play games: making one for a program, and saying what one can do.

import { get, post } from "../api/api.js";
import { h } from "../ui/dom.js";
import { ask, copyable, field, offer, select } from "../ui/forms.js";
import { listed, moment } from "../ui/words.js";

const SCOPES = [
  ["read", "Read: it sees what you see, your hand too"],
  ["play", "Play: it can also move, chat and resign"],
];
const LIFETIMES = [
  ["", "Until I revoke it"],
  [1, "For a day"],
  [30, "For 30 days"],
  [365, "For a year"],
];

/** For the list of devices. A device itself has no limits to tell. */
export const limitsOf = ({ scope, game, expires_at }) =>
  scope && [
    ` · Can ${scope} `,
    game ? h("a", { href: `#/games/${game}` }, "one game") : "your games",
    expires_at && ` until ${moment(expires_at)}`,
  ];

/** `made` is called as soon as the token exists. */
export async function makeToken(made) {
  const { games } = await get("/v1/me/games", { status: "playing", limit: 100 });
  const label = ({ title, seats, created_at }) =>
    `${title ?? listed(seats.map(({ name }) => name))}, from ${moment(created_at)}`;
  const choices = [["", "All my games"], ...games.map((game) => [game.id, label(game)])];
  function send({ name, scope, game, days }) {
    const body = { name, scope, game: game || undefined, days: Number(days) || undefined };
    return post("/v1/me/devices", body, { once: true });
  }
  const reply = await ask({
    title: "A token for a program",
    body: [
      h("p", "It cannot touch your account, your addresses or your other tokens."),
      field("Name", h("input", { name: "name", maxlength: 60, required: true, placeholder: "Chat bridge" })),
      field("What it can do", select({ name: "scope" }, SCOPES)),
      field("In which games", select({ name: "game" }, choices)),
      field("How long", select({ name: "days" }, LIFETIMES)),
    ],
    action: "Make it",
    send,
  });
  if (!reply) return;
  await made();
  await offer("Your token", [
    h("p", "It is not shown again."),
    copyable("The token", reply.token, "new-token"),
  ]);
}
