// Makes a board picture something to point at. A game describes a scene, and this keeps it on show:
//
//   prompt, note   what to do next, and a remark
//   move           the legal command that the pointing has settled on, if any
//   targets        { group, id, label, press, chosen?, hover?, part, box? | outline?, extras? }
//   buttons        { id, label, press, chosen?, key? }
//   preview, marks shapes to lay over the picture, below and above the targets
//   next           the group of targets that the player is likely to want now
//
// The scene is asked for again after every press.

import { neighbour, usingKeys } from "./keys.js";
import { boxOf, frameOf, rectangle, shape, titleOf } from "./shapes.js";

function html(tag, className) {
  return Object.assign(document.createElement(tag), { className });
}

function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

function targetNode({ part, box, outline, extras = [] }, key) {
  const edge = (name) =>
    outline ? shape("path", { d: outline, class: name }) : rectangle(box ?? boxOf(part), { class: name });
  const attributes = { class: "board-target", role: "button", transform: frameOf(part), "data-target": key };
  return shape("g", attributes, shape("title"), edge("shade"), edge("edge"), ...extras);
}

/** Keeps one node a key in the parent, in order. Nodes that stay are not moved, so they keep the focus. */
function reconcile(parent, shown, wanted, create) {
  for (const [key, { node }] of shown) {
    if (wanted.has(key)) continue;
    node.remove();
    shown.delete(key);
  }
  let before = null;
  for (const [key, item] of [...wanted].reverse()) {
    const node = shown.get(key)?.node ?? parent.insertBefore(create(item, key), before);
    shown.set(key, { ...item, node });
    before = node;
  }
}

/** On a phone the controls lie over the foot of the page, which declares that as its scroll padding. */
function onScreen(node) {
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingBottom) || 0;
  const { top, bottom } = node.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight - covered;
}

export function point({ board, controls, propose }, describe) {
  const svg = board.querySelector("svg");
  const preview = shape("g", { class: "board-preview", "aria-hidden": true });
  const ghost = shape("g", { class: "board-preview board-ghost", "aria-hidden": true });
  const marks = shape("g", { class: "board-preview", "aria-hidden": true });
  const layer = shape("g", { role: "group", "aria-label": "Your choices. Arrow keys move among them." });
  const [prompt, note, bar] = [
    html("p", "board-prompt"),
    html("p", "board-note"),
    html("div", "board-buttons"),
  ];
  const [targets, buttons] = [new Map(), new Map()];
  const listening = new AbortController();
  let [proposed, next] = [null, null];

  const nodes = (group) =>
    [...layer.children].filter((node) => !group || targets.get(node.dataset.target).group === group);
  const targetAt = (event) => targets.get(event.target.closest(".board-target")?.dataset.target);
  const tabStop = (group) => nodes(group).find((node) => node.tabIndex === 0);

  function makeTabStop(group, stop) {
    for (const node of nodes(group)) node.setAttribute("tabindex", node === stop ? 0 : -1);
  }

  function showTargets(wanted) {
    reconcile(layer, targets, new Map(wanted.map((each) => [`${each.group}:${each.id}`, each])), targetNode);
    for (const { node, label, chosen } of targets.values()) {
      node.setAttribute("aria-label", label);
      node.setAttribute("aria-pressed", Boolean(chosen));
      setText(node.firstChild, label);
    }
    for (const group of new Set(wanted.map((each) => each.group))) {
      makeTabStop(group, tabStop(group) ?? nodes(group)[0]);
    }
  }

  function showButtons(wanted) {
    reconcile(bar, buttons, new Map(wanted.map((each) => [each.id, each])), (_, id) => {
      const node = Object.assign(document.createElement("button"), { type: "button" });
      node.dataset.action = id;
      node.addEventListener("click", () => press(buttons.get(id)));
      return node;
    });
    for (const { node, label, chosen, key } of buttons.values()) {
      setText(node, label);
      if (chosen !== undefined) node.setAttribute("aria-pressed", chosen);
      if (key) node.setAttribute("aria-keyshortcuts", key);
    }
  }

  function show() {
    const scene = describe();
    setText(prompt, scene.prompt);
    setText(note, scene.note ?? "");
    showTargets(scene.targets ?? []);
    showButtons(scene.buttons ?? []);
    preview.replaceChildren(...(scene.preview ?? []));
    marks.replaceChildren(...(scene.marks ?? []));
    ghost.replaceChildren();
    return scene;
  }

  function lead(group) {
    const stop = (group && tabStop(group)) || tabStop() || bar.firstChild;
    if (usingKeys()) stop?.focus();
    else if (group && nodes(group).length && !nodes(group).some(onScreen)) {
      stop.scrollIntoView({ block: "nearest" });
    }
  }

  function press(pressed) {
    pressed.press();
    const scene = show();
    const index = scene.move?.index ?? null;
    if (index !== proposed) propose((proposed = index));
    const lost = document.activeElement === document.body;
    if ((scene.next && scene.next !== next) || lost) lead(scene.next);
    next = scene.next;
  }

  function clicked(event) {
    const target = targetAt(event);
    const part = event.target.closest('[role="img"]');
    if (target) press(target);
    // A finger cannot hover, so a tap on anything else spells out what it is.
    else if (part) setText(note, titleOf(part));
  }

  function keyed(event) {
    const target = targetAt(event);
    if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
    const other = neighbour(event.key, target.node, nodes(target.group), nodes());
    const shortcut = [...buttons.values()].find(({ key }) => key === event.key.toUpperCase());
    if (other) other.focus();
    else if (event.key === "Enter" || event.key === " ") press(target);
    else if (shortcut) press(shortcut);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const haunt = (event) => ghost.replaceChildren(...(targetAt(event)?.hover?.() ?? []));
  // On the picture itself, a focus listener would make it a tab stop.
  const listen = (type, handler) => board.addEventListener(type, handler, { signal: listening.signal });
  listen("click", clicked);
  listen("keydown", keyed);
  listen("pointerover", (event) => event.pointerType === "mouse" && haunt(event));
  listen("pointerleave", () => ghost.replaceChildren());
  listen("focusin", (event) => {
    const target = targetAt(event);
    if (target) makeTabStop(target.group, target.node);
    if (usingKeys()) haunt(event);
  });

  prompt.setAttribute("aria-live", "polite");
  note.setAttribute("aria-live", "polite");
  svg.append(preview, ghost, layer, marks);
  controls.replaceChildren(prompt, note, bar);
  next = show().next;
  // The turn may arrive while the player is writing in the chat, so the focus is taken only if it is free.
  const focus = document.activeElement;
  if (focus === document.body || focus.closest("[hidden], :disabled")) lead(next);

  return () => {
    listening.abort();
    for (const node of [preview, ghost, layer, marks, prompt, note, bar]) node.remove();
  };
}
