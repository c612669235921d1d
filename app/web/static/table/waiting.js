// A game before it starts: who is here, the invite, joining and leaving.

import { post, randomHex } from "../lib/api.js";
import { go, h, linkTo } from "../lib/dom.js";
import { ask, button, copyable } from "../lib/forms.js";
import { badge } from "../lib/games.js";
import { player } from "../lib/naming.js";

export async function join(id, invite) {
  if (!(await player("Join the game"))) return;
  await post(
    `/v1/games/${id}/join`,
    { invite: invite ?? undefined, entropy: randomHex() },
    { repeatable: true },
  );
  history.replaceState(null, "", `#/games/${id}`);
  go(`/games/${id}`);
}

/** Only a member can see a private game, so its invite has nothing to show yet. */
export function invitation(id, invite) {
  return h(
    "section.page.narrow.empty",
    h("h1", "You are invited"),
    h("p", "The game is private. You will see it once you have joined."),
    button("Join the game", () => join(id, invite), ".primary"),
  );
}

/** The address that this browser used is the likeliest to work for a friend, unless it is this machine's own. */
function inviteLink({ id, invite, invite_url }) {
  const local = (url) => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
  return local(location.href) && !local(invite_url) ? invite_url : linkTo(`/games/${id}?invite=${invite}`);
}

export function waiting(table, invite) {
  const { game } = table.position;
  if (game.status !== "waiting" || game.imported) return null;
  const seated = game.seat !== null;
  const invitedBack = Boolean(game.invite) && !seated && !game.host;
  const mayJoin = !seated && (invite || game.invite || game.settings.visibility === "public");
  const link = game.invite && inviteLink(game);
  const chair = ({ seat, kind, name }) =>
    h("li", badge(seat), " ", kind === "open" ? h("i.muted", "An open seat") : h("bdi", name));

  async function quit(how) {
    await post(`${table.path}/${how}`);
    go("/games");
  }

  const callOff = () =>
    ask({ title: "Call off this game?", action: "Call it off", danger: true, send: () => quit("cancel") });
  const share = () => navigator.share({ title: table.rules.title, url: link }).catch(() => {});

  return [
    h("ul.plain", game.seats.map(chair)),
    mayJoin && button("Join the game", () => join(game.id, invite), ".primary"),
    !mayJoin && !seated && h("p.muted", "It takes an invite to join this game."),
    link &&
      !invitedBack && [
        h("p", "Send this link to whoever should join. The game starts when every seat is taken."),
        copyable("The invite link", link, "invite"),
      ],
    h(
      "div.row.actions",
      link && !invitedBack && "share" in navigator && button("Share", share),
      seated && !game.host && button("Leave", () => quit("leave")),
      game.host && button("Call off the game", callOff),
      invitedBack && button("Turn it down", () => quit("cancel")),
    ),
  ];
}
