// Makes a board picture something to point at. A game describes a scene, and this keeps it on show:
//
//   prompt, note   what to do next, and a remark
//   move           the legal command that the pointing has settled on, if any
//   proposal       in place of `move`: { commands, words }, as planning.js gives it
//   targets        { group, id, label, press, chosen?, hover?, part, box? | outline?, extras? }
//   buttons        { id, label, press, chosen?, key?, picture? }, where `picture` is a part to show as its face
//   preview, marks shapes to lay over the picture, below and above the targets
//   next           the group of targets that the player is likely to want now
//   sight          the target (`group:id`) or the part to keep on the screen
//   lesson         what a guided game should explain now
//
// The scene is asked for again after every press, and whenever `changes` sends "change".

import { phrase } from "../ui/phrases.js";
import { neighbour, usingKeys } from "./keys.js";
import { boxOf, bringIntoView, frameOf, homeOf, likenessOf, rectangle, shape } from "./shapes.js";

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

/** Keeps one node a key in its parent, in order. Nodes that stay are not moved, so they keep the focus. */
function reconcile(parentOf, shown, wanted, create) {
  for (const [key, { node }] of shown) {
    if (wanted.has(key)) continue;
    node.remove();
    shown.delete(key);
  }
  let before = null;
  for (const [key, item] of [...wanted].reverse()) {
    const parent = parentOf(item);
    const node =
      shown.get(key)?.node ??
      parent.insertBefore(create(item, key), before?.parentNode === parent ? before : null);
    shown.set(key, { ...item, node });
    before = node;
  }
}

/** On a phone the scores and the controls lie over the page, which declares that as its scroll padding. */
function onScreen(node) {
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(document.documentElement);
  const { top, bottom, left, right } = node.getBoundingClientRect();
  const pane = node.closest(".board-panes")?.getBoundingClientRect();
  if (pane) return top >= pane.top && bottom <= pane.bottom && left >= pane.left && right <= pane.right;
  const [above, below] = [scrollPaddingTop, scrollPaddingBottom].map((padding) => parseFloat(padding) || 0);
  return top >= above && bottom <= innerHeight - below;
}

/** What lies over a picture, from the bottom up. */
function overlays() {
  const preview = shape("g", { class: "board-preview", "aria-hidden": true });
  const ghost = shape("g", { class: "board-preview board-ghost", "aria-hidden": true });
  const marks = shape("g", { class: "board-preview", "aria-hidden": true });
  const layer = shape("g", {
    role: "group",
    "aria-label": phrase("Your choices. Arrow keys move among them."),
  });
  return { preview, ghost, layer, marks };
}

export function point({ board, controls, propose, teach }, describe, changes) {
  // A picture that is shown in panes is several pictures.
  const sheets = new Map([...board.querySelectorAll("svg.picture")].map((svg) => [svg, overlays()]));
  const over = (svg) => sheets.get(svg) ?? [...sheets.values()][0];
  const [prompt, note, tray, bar] = [
    html("p", "board-prompt"),
    html("p", "board-note"),
    html("div", "board-tray"),
    html("div", "board-buttons"),
  ];
  const [targets, buttons, pictured] = [new Map(), new Map(), new Map()];
  const listening = new AbortController();
  let [proposed, next] = [undefined, null];

  function lay(name, shapes = []) {
    for (const sheet of sheets.values()) sheet[name].replaceChildren();
    for (const each of shapes) over(homeOf(each))[name].append(each);
  }

  const nodes = (group) =>
    [...sheets.values()]
      .flatMap(({ layer }) => [...layer.children])
      .filter((node) => !group || targets.get(node.dataset.target).group === group);
  const targetAt = (event) => targets.get(event.target.closest(".board-target")?.dataset.target);
  const tabStop = (group) => nodes(group).find((node) => node.tabIndex === 0);

  function makeTabStop(group, stop) {
    for (const node of nodes(group)) node.setAttribute("tabindex", node === stop ? 0 : -1);
  }

  function showTargets(wanted) {
    const layerOf = ({ part }) => over(part.ownerSVGElement).layer;
    reconcile(
      layerOf,
      targets,
      new Map(wanted.map((each) => [`${each.group}:${each.id}`, each])),
      targetNode,
    );
    for (const { node, label, chosen } of targets.values()) {
      node.setAttribute("aria-label", label);
      node.setAttribute("aria-pressed", Boolean(chosen));
      setText(node.firstChild, label);
    }
    for (const group of new Set(wanted.map((each) => each.group))) {
      makeTabStop(group, tabStop(group) ?? nodes(group)[0]);
    }
  }

  function showButtons(row, shown, wanted) {
    reconcile(
      () => row,
      shown,
      new Map(wanted.map((each) => [each.id, each])),
      ({ picture }, id) => {
        const node = Object.assign(document.createElement("button"), { type: "button" });
        node.dataset.action = id;
        node.addEventListener("click", () => press(shown.get(id)));
        if (picture) node.append(likenessOf(picture));
        return node;
      },
    );
    for (const { node, label, chosen, key, picture } of shown.values()) {
      if (picture) node.title = node.ariaLabel = label;
      else setText(node, label);
      if (chosen !== undefined) node.setAttribute(picture ? "aria-current" : "aria-pressed", chosen);
      if (key) node.setAttribute("aria-keyshortcuts", key);
    }
  }

  function show() {
    const scene = describe();
    const wanted = scene.buttons ?? [];
    setText(prompt, scene.prompt);
    setText(note, scene.note ?? "");
    showTargets(scene.targets ?? []);
    showButtons(
      tray,
      pictured,
      wanted.filter(({ picture }) => picture),
    );
    showButtons(
      bar,
      buttons,
      wanted.filter(({ picture }) => !picture),
    );
    lay("preview", scene.preview);
    lay("marks", scene.marks);
    lay("ghost");
    teach?.(scene.lesson);
    const proposal = scene.proposal ?? scene.move?.index ?? null;
    if (JSON.stringify(proposal) !== proposed) propose(proposal);
    proposed = JSON.stringify(proposal);
    return scene;
  }

  /** After two frames, when the page has made room for the controls' new height. */
  function keepInSight({ sight }) {
    const node = targets.get(sight)?.node ?? sight;
    if (!(node instanceof Element)) return;
    const scroll = () => node.isConnected && bringIntoView(node);
    requestAnimationFrame(() => requestAnimationFrame(scroll));
  }

  function lead(group) {
    const stop = (group && tabStop(group)) || tabStop() || bar.firstChild;
    if (usingKeys()) stop?.focus();
    else if (group && nodes(group).length && !nodes(group).some(onScreen) && !tray.firstChild) {
      bringIntoView(stop);
    }
  }

  function press(pressed) {
    pressed.press(pressed.node);
    // The press may have led to the plan's next step, which has its own scene.
    if (listening.signal.aborted) return;
    const scene = show();
    const lost = document.activeElement === document.body;
    if ((scene.next && scene.next !== next) || lost) lead(scene.next);
    next = scene.next;
    keepInSight(scene);
  }

  function clicked(event) {
    const target = targetAt(event);
    if (target) press(target);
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

  const haunt = (event) => lay("ghost", targetAt(event)?.hover?.());
  // On the picture itself, a focus listener would make it a tab stop.
  const listen = (type, handler) => board.addEventListener(type, handler, { signal: listening.signal });
  listen("click", clicked);
  listen("keydown", keyed);
  listen("pointerover", (event) => event.pointerType === "mouse" && haunt(event));
  listen("pointerleave", () => lay("ghost"));
  listen("focusin", (event) => {
    const target = targetAt(event);
    if (target) makeTabStop(target.group, target.node);
    if (usingKeys()) haunt(event);
    if (usingKeys() && target?.node.closest(".board-pane")) bringIntoView(target.node);
  });

  prompt.setAttribute("aria-live", "polite");
  note.setAttribute("aria-live", "polite");
  for (const [svg, sheet] of sheets) svg.append(...Object.values(sheet));
  controls.replaceChildren(prompt, note, tray, bar);
  changes?.addEventListener("change", () => keepInSight(show()), { signal: listening.signal });
  const opening = show();
  next = opening.next;
  keepInSight(opening);
  // The turn may arrive while the player is writing in the chat, so the focus is taken only if it is free.
  const focus = document.activeElement;
  if (focus === document.body || focus.closest("[hidden], :disabled")) lead(next);

  return () => {
    listening.abort();
    for (const node of [...[...sheets.values()].flatMap(Object.values), prompt, note, tray, bar])
      node.remove();
  };
}
