// The dock: how the game stands, whatever waits for an answer, and the way on to the next thing.

/** @import { Table } from "./table.js" */

import { waitingGames } from "../account/masthead.js";
import { now } from "../browser/clock.js";
import { deadlineOf, myTurn, standing, waitsForMe } from "../seating/games.js";
import { every, h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase, plural } from "../ui/phrases.js";
import { moment, timeLeft } from "../ui/words.js";
import { questions } from "./alarms.js";
import { announcements } from "./announcements.js";
import { matters } from "./matters.js";
import { waiting } from "./waiting.js";

function countdown(/** @type {Table} */ table) {
  const node = h("span#deadline", { role: "timer" });
  function tick() {
    const game = table.position?.game;
    const deadline = game && deadlineOf(game);
    node.hidden = !deadline;
    if (!deadline) return;
    Object.assign(node, { textContent: timeLeft(deadline), title: moment(deadline) });
    node.classList.toggle("near", deadline - now() < 1000 * game.settings.clock?.reminder_seconds);
  }
  every(1000, tick, table.signal);
  table.on("drawn", tick);
  return node;
}

function nextGame({ position: { game } }) {
  // From a game that still waits, the way leads on down the list, so that passing one by reaches them all.
  const all = waitingGames();
  const here = waitsForMe(game)
    ? Math.max(
        0,
        all.findIndex(({ id }) => id === game.id),
      )
    : 0;
  const others = [...all.slice(here), ...all.slice(0, here)].filter(({ id }) => id !== game.id);
  if (!others.length || game.seat === null) return null;
  const link = { href: `#/games/${others[0].id}`, "data-key": "next" };
  return h(
    waitsForMe(game) ? "a.button.quiet#next" : "a.button.primary#next",
    link,
    phrase("Next game ({n})", { n: others.length }),
  );
}

/** On a phone the actions and the panels lie below the board, which can be long. This goes there and back. */
function beside({ signal }) {
  const actions = () => document.getElementById("actions");
  const atFoot = () => scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const there = () => scrollY > 0 && (atFoot() || actions().getBoundingClientRect().top < innerHeight / 3);
  const onclick = () => (there() ? scrollTo(0, 0) : actions().scrollIntoView());
  const node = h("button.quiet#beside", { onclick }, phrase("Tools ↓"));
  addEventListener("scroll", () => redraw(node, there() ? phrase("Board ↑") : phrase("Tools ↓")), { signal });
  return node;
}

export function dock(
  /** @type {Table} */ table,
  { headline, moving, scrubbing, result, rematch, panels, invite },
) {
  const [next, pending, alerts] = [
    h("span.onward"),
    h("div.stack.tight"),
    h("div.stack.tight#alerts", { role: "alert" }),
  ];
  const node = h(
    "section.card.dock#dock",
    { "aria-label": phrase("What to do now") },
    h("div.headline", h("div", headline, countdown(table)), moving.hint, next, beside(table)),
    alerts,
    rematch.invitation,
    pending,
    moving.node,
    scrubbing.node,
  );
  let unread = 0;

  function comeBack() {
    headline.focus({ preventScroll: true });
    table.look({ at: null });
  }

  function show() {
    if (!table.position) return;
    const { game, version, live } = table.position;
    const past = version < game.version;
    redraw(
      headline,
      past ? phrase("Step {n} of {n_all}", { n: version, n_all: game.version }) : standing(game),
    );
    redraw(
      next,
      unread > 0 &&
        button(
          plural("{n} new message", "{n} new messages", unread),
          () => panels.open("chat"),
          ".quiet#unread",
        ),
      past &&
        !table.over &&
        button(myTurn(game) ? phrase("Your turn") : phrase("Back to now"), comeBack, ".quiet#now"),
      game.result &&
        table.dealtAt &&
        result.node.hidden &&
        !game.dispute &&
        button(phrase("Result"), result.reopen, ".quiet"),
      !past && nextGame(table),
    );
    redraw(pending, questions(table), announcements(table, show), waiting(table, invite), matters(table));
    node.classList.toggle("mine", live && myTurn(game));
  }

  table.on("alerted", () =>
    redraw(
      alerts,
      [...table.alerts.values()].map((words) => h("div.matter.warning", words)),
    ),
  );
  table.on("unread", (count) => {
    unread = count;
    show();
  });
  for (const type of ["inboxnews", "outbox", "settled"])
    addEventListener(type, show, { signal: table.signal });
  return { node, show };
}
