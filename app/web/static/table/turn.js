// The board, and making a move on it: point, read the sentence, confirm.

/** @import { Table } from "./table.js" */

import * as outbox from "../api/outbox.js";
import { motion } from "../games/motion.js";
import { isMove } from "../proof/public.js";
import { myTurn } from "../seating/games.js";
import { h, parseSvg } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { tappedOnce } from "../ui/taps.js";
import { toast } from "../ui/toasts.js";

const SENDING = {
  sending: phrase("Not sent yet. The page keeps trying, also if you close it and come back."),
  stopping: phrase("Stopped. Checking whether it had reached the server…"),
};

const canMove = ({ live, game, legal }) => live && myTurn(game) && legal.commands.length > 0;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `resting` holds the focus while there is nothing to point at. */
export function turn(/** @type {Table} */ table, pointing, resting) {
  const { id } = table.game;
  const [board, controls] = [h("div#board"), h("div#controls")];
  const [sentence, progress] = [h("p#proposal", { role: "status" }), h("p#sending", { role: "status" })];
  // The sentence is the server's, so the page's own words for the command stand beside it.
  const signing = h("small#signing");
  const confirm = button(phrase("Confirm"), () => tappedOnce(confirm, send), ".primary#confirm");
  const bar = h(
    "div.confirm",
    { hidden: true },
    h("button#cancel", { onclick: cancel }, phrase("Cancel")),
    confirm,
  );
  const hint = button(phrase("Hint"), suggest, ".quiet#hint");
  const node = h("div.turn", controls, sentence, signing, progress, bar);
  let [detach, shown, proposal, sending] = [null, null, null, false];

  /** What is on its way to the server takes the place of any proposal. */
  function showProposal() {
    const out = outbox.onItsWay(id) ? outbox.outgoing(id) : null;
    const slow = out && (out.delayed || out.state === "stopping");
    sentence.textContent = (out ?? proposal)?.words ?? "";
    const worded = (command) =>
      pointing.wordsFor(command, { game: shown.game, components: table.rules.components });
    const meant = !out && proposal?.commands.map(worded).join("; ");
    signing.textContent = meant ? phrase("You send: {command}", { command: meant }) : "";
    progress.textContent = slow ? SENDING[out.state] : "";
    bar.hidden = out ? out.state === "stopping" : !proposal;
    confirm.hidden = controls.hidden = Boolean(slow);
    controls.inert = Boolean(out);
    board.ariaBusy = `${controls.inert}`;
    hint.hidden = Boolean(out || proposal) || !shown || !canMove(shown) || !table.game.settings.hints;
  }

  function offer(commands, words) {
    const honest = !commands || commands.every(isMove);
    if (!honest)
      toast(phrase("The server offered something as a move that is none, so it cannot be sent."), "trouble");
    proposal = commands && honest ? { commands, words } : null;
    showProposal();
  }

  function attach(position) {
    const { commands, descriptions } = canMove(position)
      ? position.legal
      : { commands: [], descriptions: [] };
    function propose(choice) {
      if (choice?.commands) offer(choice.commands, choice.words);
      else offer(commands[choice] && [commands[choice]], descriptions[choice]);
    }
    const { game } = position;
    const { components } = table.rules;
    return pointing.attach({
      board,
      controls,
      game,
      position,
      table,
      components,
      legal: commands,
      descriptions,
      propose,
    });
  }

  function restart() {
    const held = [board, node, resting].some((part) => part.contains(document.activeElement));
    // The game's script takes the focus only if it is free.
    if (held) /** @type {HTMLElement} */ (document.activeElement).blur();
    const animate = shown && shown.version !== table.position.version ? motion(board) : null;
    detach?.();
    shown = table.position;
    controls.replaceChildren();
    board.replaceChildren(parseSvg(shown.picture));
    offer(null);
    detach = attach(shown);
    if (held && document.activeElement === document.body) resting.focus({ preventScroll: true });
    table.tell("pictured", board);
    animate?.();
  }

  /** A half-made move outlasts news that does not touch it: a request for a pause, another seat's secret choice. */
  function show() {
    const [before, now, meant] = [shown, table.position, proposal];
    const goesOn = before && canMove(before) && canMove(now) && before.since === now.since;
    if (goesOn && before.picture === now.picture && same(before.legal.commands, now.legal.commands)) {
      shown = now;
      return;
    }
    restart();
    const stillLegal =
      goesOn && meant && now.legal.commands.some((command) => same([command], meant.commands));
    if (stillLegal && now.game.simultaneous) offer(meant.commands, meant.words);
  }

  function cancel() {
    if (outbox.onItsWay(id)) outbox.cancel(id);
    else if (!sending) restart();
  }

  async function send() {
    if (!proposal) return;
    const meant = proposal;
    sending = true;
    try {
      await table.send(meant.commands, { game: shown.game, words: meant.words });
    } finally {
      sending = false;
      if (proposal === meant && !table.signal.aborted) restart();
    }
  }

  async function suggest() {
    const { version, command, description } = await table.get("/hint");
    if (version !== shown.version || !canMove(shown)) return;
    restart();
    offer([command], phrase("The expert's choice: {move}", { move: description }));
    confirm.focus({ preventScroll: true });
  }

  function shortcuts(event) {
    if (!shown || event.defaultPrevented || event.target.closest("input, textarea, select, dialog")) return;
    if (event.key === "Escape" && canMove(shown)) cancel();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && proposal) confirm.click();
  }

  confirm.setAttribute("aria-keyshortcuts", "Control+Enter");
  addEventListener("keydown", shortcuts, { signal: table.signal });
  addEventListener("outbox", showProposal, { signal: table.signal });
  table.signal.addEventListener("abort", () => detach?.());
  return { board, node, hint, show };
}
