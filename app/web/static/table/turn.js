// The board, and making a move on it: point, read the sentence, confirm.

import { h, parseSvg } from "../lib/dom.js";
import { button } from "../lib/forms.js";
import { myTurn } from "../lib/games.js";

/** For a game that has no pointing module. */
function attachButtons({ controls, legal, propose }, descriptions) {
  const choice = (_, index) => h("button", { onclick: () => propose(index) }, descriptions[index]);
  controls.replaceChildren(
    h("div.choices", { role: "group", "aria-label": "Your moves" }, legal.map(choice)),
  );
  return () => {};
}

export const pointingFor = (ruleset) => import(`../games/${ruleset}.js`).catch(() => null);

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
  let [detach, proposal, sending] = [null, null, false];

  function offer(command, words) {
    proposal = command && { command, version: table.position.legal.version };
    sentence.textContent = words ?? "";
    bar.hidden = !command;
    hint.hidden = Boolean(command) || !detach || !table.game.settings.hints;
  }

  function attach({ game, legal }) {
    function propose(index) {
      offer(legal.commands[index], legal.descriptions[index]);
      if (!pointing) confirm.focus();
    }
    const page = {
      board,
      controls,
      game,
      components: table.rules.components,
      legal: legal.commands,
      propose,
    };
    return pointing ? pointing.attach(page) : attachButtons(page, legal.descriptions);
  }

  function show() {
    const { position } = table;
    const held = [board, node, resting].some((part) => part.contains(document.activeElement));
    // The pointing module takes the focus only if it is free.
    if (held) document.activeElement.blur();
    detach?.();
    controls.replaceChildren();
    board.replaceChildren(parseSvg(position.picture));
    const moving = position.live && myTurn(position.game) && position.legal.commands.length > 0;
    detach = moving ? attach(position) : null;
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
    if (version !== table.position.version || !detach) return;
    show();
    offer(command, `The strong bot's choice: ${description}`);
    confirm.focus({ preventScroll: true });
  }

  function shortcuts(event) {
    if (!detach || event.target.closest("input, textarea, select, dialog")) return;
    if (event.key === "Escape") cancel();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && proposal) confirm.click();
  }

  confirm.setAttribute("aria-keyshortcuts", "Control+Enter");
  addEventListener("keydown", shortcuts, { signal: table.signal });
  table.signal.addEventListener("abort", () => detach?.());
  return { board, node, show };
}
