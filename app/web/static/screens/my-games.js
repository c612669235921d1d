// The player's games, with the inbox first.

import { recoveryReminder } from "../account/recovery.js";
import { call } from "../api/api.js";
import { me } from "../browser/identity.js";
import { gameList, needsALook, waitingLists } from "../seating/game-list.js";
import { waitsForMe } from "../seating/games.js";
import { followChat } from "../seating/unread.js";
import { vacationEverywhere } from "../seating/vacation.js";
import { download, h } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";

const DOWNLOAD_PATIENCE = 600_000;

async function downloadFinished() {
  const zip = await call("GET", "/v1/me/games/export", { patience: DOWNLOAD_PATIENCE, repeatable: false });
  download("turnbook-games.zip", zip, "application/zip");
}

export async function screen({ signal }) {
  const head = h(
    "header.row.apart",
    h("h1", phrase("My games")),
    h(
      "div.row",
      me() && button(phrase("Vacation"), vacationEverywhere),
      h("a.button.primary", { href: "#/new" }, phrase("New game")),
    ),
  );
  if (!me()) {
    const signIn = h("a.button", { href: "#/sign-in?next=/games" }, phrase("Sign in"));
    return h(
      "div.page.medium",
      head,
      h(
        "div.card.empty.stack",
        h("p", phrase("You have no games in this browser yet. Do you play on another?")),
        signIn,
      ),
    );
  }
  await followChat(signal);
  const having = (status) => ({
    path: "/v1/me/games",
    query: () => ({ status }),
    keep: (game) => !waitsForMe(game) && !needsALook(game),
    signal,
  });
  const lists = await Promise.all([
    waitingLists(signal, phrase("No game is waiting for your move.")),
    gameList({ title: phrase("Not yet started"), ...having("waiting") }),
    gameList({ title: phrase("Waiting for others"), ...having("playing") }),
    gameList({ title: phraseIn("list of games", "Finished"), ...having("finished") }),
  ]);
  const notices = h(
    "p.row",
    h("a.button.quiet", { href: "#/me/notices" }, phrase("Be told when it is your turn")),
    button(phrase("Download my finished games"), downloadFinished),
  );
  return h("div.page.medium", head, recoveryReminder(signal), lists, notices);
}
