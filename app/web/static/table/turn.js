// The board, and making a move on it: point, read the sentence, confirm.

import { h, parseSvg } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { myTurn } from "../lib/games.js";

/** `resting` holds the focus while there is nothing to point at. */
export function turn(table, pointing, resting) {
  const [board, controls, sentence] = [
    h("div#board"),
    h("div#controls"),
    h("p#proposal", { role: "status" }),
  ];
  const confirm = button("Confirm", send, ".primary#confirm");
  const bar = h("div.confirm", { hidden: true }, h("button#cancel", { onclick: cancel }, "Cancel"), confirm);
  const hint = button("Hint", suggest, ".quiet#hint");
  const node = h("div.turn", controls, sentence, bar, hint);
  let [detach, proposal, sending, moving] = [null, null, false, false];

  function offer(command, words) {
    proposal = command && { command, version: table.position.legal.version };
    sentence.textContent = words ?? "";
    bar.hidden = !command;
    hint.hidden = Boolean(command) || !moving || !table.game.settings.hints;
  }

  function attach(position, moving) {
    const { game, legal } = position;
    function propose(choice) {
      if (choice?.commands) offer(choice.commands, choice.words);
      else offer(legal.commands[choice], legal.descriptions[choice]);
    }
    return pointing.attach({
      ...{ board, controls, game, position, table, propose },
      components: table.rules.components,
      legal: moving ? legal.commands : [],
      descriptions: moving ? legal.descriptions : [],
    });
  }

  function show() {
    const { position } = table;
    const held = [board, node, resting].some((part) => part.contains(document.activeElement));
    // The pointing module takes the focus only if it is free.
    if (held) document.activeElement.blur();
    detach?.();
    controls.replaceChildren();
    board.replaceChildren(parseSvg(position.picture));
    moving = position.live && myTurn(position.game) && position.legal.commands.length > 0;
    detach = attach(position, moving);
    offer(null);
    if (held && document.activeElement === document.body) resting.focus({ preventScroll: true });
    table.tell("pictured", board);
  }

  function cancel() {
    if (!sending) show();
  }

  async function send() {
    if (!proposal) return;
    const before = table.position;
    sending = true;
    board.ariaBusy = controls.inert = true;
    try {
      await table.send(proposal.command, proposal.version);
    } finally {
      sending = board.ariaBusy = controls.inert = false;
      if (table.position === before) show();
    }
  }

  async function suggest() {
    const { version, command, description } = await table.get("/hint");
    if (version !== table.position.version || !moving) return;
    show();
    offer(command, `The strong bot's choice: ${description}`);
    confirm.focus({ preventScroll: true });
  }

  function shortcuts(event) {
    if (!moving || event.target.closest("input, textarea, select, dialog")) return;
    if (event.key === "Escape") cancel();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && proposal) confirm.click();
  }

  confirm.setAttribute("aria-keyshortcuts", "Control+Enter");
  addEventListener("keydown", shortcuts, { signal: table.signal });
  table.signal.addEventListener("abort", () => detach?.());
  return { board, node, show };
}
