// A game before it starts: its terms, who is here, the invite, joining and leaving.

/** @import { Table } from "./table.js" */

import { catalogue, post } from "../api/api.js";
import { terms } from "../seating/game-settings.js";
import { badge, challenged, nameOf, namesOf } from "../seating/games.js";
import { joinGame } from "../seating/starting.js";
import { go, h, linkTo } from "../ui/dom.js";
import { ask, button, copyable } from "../ui/forms.js";
import { phrase, phraseIn, rich } from "../ui/phrases.js";

async function join(/** @type {Api.Game} */ game, invite) {
  if (!(await joinGame(game, invite))) return;
  history.replaceState(null, "", `#/games/${game.id}`);
  go(`/games/${game.id}`);
}

/** `beside(seat)` gives what else a seat's row holds. */
function chairs(game, beside = (_seat) => null) {
  const chair = ({ seat, kind, name, kept_for, offered, revealed, bot_account }) =>
    h(
      "li",
      badge(seat),
      h(
        "span",
        kind !== "open"
          ? h("bdi", name)
          : h(
              "i.muted",
              kept_for ? rich("Kept for {name}", { name: h("bdi", name) }) : phrase("An open seat"),
            ),
        bot_account && h("small", " ", phrase("bot")),
        seat === game.seat && h("small", " ", phrase("you")),
        offered && h("small", " ", phrase("needs a substitute")),
        revealed && game.status === "waiting" && h("small", " ", phrase("share revealed")),
      ),
      beside(seat),
    );
  return h("ul.chairs", game.seats.map(chair));
}

/** All that someone with an invite sees of a private game, and what a substitute sees first of any. */
export async function invitation(/** @type {Api.Game} */ game, invite) {
  const rules = (await catalogue()).rulesets.find(({ name }) => name === game.ruleset);
  const underWay = game.status !== "waiting";
  return h(
    "section.page.narrow#invitation",
    h(
      "header",
      h("h1", phrase("You are invited")),
      h("p.muted", h("bdi", game.title && `${game.title} · `), rules.title),
    ),
    h(
      "div.card.stack",
      underWay &&
        h(
          "p",
          phrase(
            "The game is under way. You would take over a seat as it stands, and the result does not touch your rating.",
          ),
        ),
      chairs(game),
      terms(game, rules.variant),
      button(
        underWay ? phrase("Take over the seat") : phrase("Join the game"),
        () => join(game, invite),
        ".primary",
      ),
    ),
  );
}

/** The address that this browser used is the likeliest to work for a friend, unless it is this machine's own. */
export function inviteLink(/** @type {Api.Game} */ { id, invite, invite_url }) {
  const local = (url) => /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
  return local(location.href) && !local(invite_url) ? invite_url : linkTo(`/games/${id}?invite=${invite}`);
}

/** Why a table takes nobody any more, for whoever came too late or was waiting at it. */
function closedTable({ position: { game }, dealtAt }, invite) {
  const late = invite && game.seat === null && [phrase("This invite no longer works."), " "];
  if (dealtAt)
    return (
      late &&
      h(
        "p.matter",
        late,
        game.result ? phrase("The game is over.") : phrase("Every seat is taken, and the game has started."),
      )
    );
  return h("p.matter", late, game.ending_reason);
}

function missingShare(/** @type {Api.Game} */ game, frozen) {
  const own = phrase("If that device is gone, call off the game.");
  const hosts = phrase("If that device is gone, ask its host to call off the game.");
  const anew = phrase("If that device is gone, leave the table and join it again.");
  return h(
    "p.matter.warning#missing-share",
    phrase(
      "This browser does not have your share of the sealed deal, so it cannot send it. Open the game on the device that took the seat, or open a link from that device's Settings here.",
    ),
    !game.league && [" ", game.host ? own : frozen ? hosts : anew],
  );
}

export function waiting(/** @type {Table} */ table, invite) {
  const { game, lacksShare } = table.position;
  if (game.imported) return null;
  if (game.status !== "waiting") return closedTable(table, invite);
  const [seated, asked, sealing] = [game.seat !== null, challenged(game), game.awaiting_shares.length > 0];
  const free = game.seats.some(({ kind, kept_for }) => kind === "open" && !kept_for);
  const mayJoin =
    asked || (!seated && free && (invite || game.invite || game.settings.visibility === "public"));
  const link = game.invite && free && !asked && inviteLink(game);
  const frozen = game.league || game.seats.some(({ revealed }) => revealed);

  const away = () => go("/games");
  const cancel = () => post(`${table.path}/cancel`).then(away);
  const leave = () =>
    table.send({ type: "leave" }, { words: phrase("Leave the table"), insist: true }).then(away);
  const callOff = () =>
    ask({ title: phrase("Call off this game?"), action: phrase("Call it off"), danger: true, send: cancel });
  const share = () => navigator.share({ title: table.rules.title, url: link }).catch(() => {});

  function removal(seat) {
    if (!game.host || frozen || seat === game.seat || game.seats[seat].kind !== "player") return null;
    const name = nameOf(game, seat);
    // Sent at the version on show, as someone else may have the seat by the next.
    const send = () =>
      table.send(
        { type: "unseat", seat },
        { game, words: phraseIn("from a table", "Remove {name}", { name }) },
      );
    const title = phrase("Remove {name} from this table?", { name });
    const node = button(
      phraseIn("from a table", "Remove"),
      () => ask({ title, action: phraseIn("from a table", "Remove"), danger: true, send }),
      ".quiet",
    );
    node.dataset.version = `${game.version}`;
    return node;
  }

  return [
    chairs(game, removal),
    lacksShare && missingShare(game, frozen),
    sealing &&
      !lacksShare &&
      h(
        "p.matter",
        phrase("The deal follows once every player's share is in, which each one's page sends by itself."),
        " ",
        phrase("Waiting for {names}.", { names: namesOf(game, game.awaiting_shares) }),
      ),
    link && [
      h("p", phrase("Send this link to whoever should join. The game starts when every seat is taken.")),
      copyable(phrase("The invite link"), link, "invite"),
    ],
    terms(game, table.rules.variant),
    mayJoin &&
      button(asked ? phrase("Accept") : phrase("Join the game"), () => join(game, invite), ".primary"),
    !mayJoin &&
      !seated &&
      !game.host &&
      !sealing &&
      h("p.muted", phrase("It takes an invite to join this game.")),
    h(
      "div.row.actions",
      link && "share" in navigator && button(phraseIn("verb", "Share"), share),
      seated && !game.host && !frozen && button(phraseIn("command", "Leave"), leave),
      game.host && !game.league && button(phrase("Call off the game"), callOff),
      asked && !game.league && button(phrase("Decline"), cancel),
    ),
  ];
}
