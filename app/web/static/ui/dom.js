// Making nodes. A string only ever becomes a text node, so nobody's name can become markup.

import { isPressed, tapEnded } from "./taps.js";

/** @type {WeakMap<Element, unknown[]>} */
const putOff = new WeakMap();

/** @type {(children: Untyped[]) => (Node | string)[]} */
const flat = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** @type {(node: Element, rest: Untyped[]) => Element} */
function fill(node, [first, ...rest]) {
  const named = first?.constructor === Object;
  for (const [name, value] of Object.entries(named ? first : {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value === false) node.setAttribute(name, value);
    else if (value === true) node.setAttribute(name, name.startsWith("aria-") ? value : "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...flat(named ? rest : [first, ...rest]));
  return node;
}

/** @type {(create: (tag: string) => Untyped, selector: string, rest: unknown[]) => Untyped} */
function make(create, selector, rest) {
  const [tag, ...marks] = selector.split(/(?=[.#])/);
  const node = create(tag);
  for (const mark of marks) {
    if (mark[0] === "#") node.id = mark.slice(1);
    else node.classList.add(mark.slice(1));
  }
  if (tag === "button") node.type = "button";
  return fill(node, rest);
}

/**
 * `h("a.button#go", { href, onclick }, ...children)`. The attributes are optional.
 * @type {<S extends string>(selector: S, ...rest: unknown[]) => ElementOf<S>}
 */
export const h = (selector, ...rest) => make((tag) => document.createElement(tag), selector, rest);

/** @type {(selector: string, ...rest: unknown[]) => SVGElement} */
export const svg = (selector, ...rest) =>
  make((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

/**
 * Replaces the children if they differ. The focus goes back to the node with the same `data-key`.
 * While one of them is being tapped, this waits for the tap to end.
 * @type {(parent: Element, ...children: unknown[]) => void}
 */
export function redraw(parent, ...children) {
  putOff.delete(parent);
  if (isPressed(parent)) {
    putOff.set(parent, children);
    tapEnded()?.then(() => putOff.get(parent) === children && redraw(parent, ...children));
    return;
  }
  const [fresh, old] = [document.createDocumentFragment(), parent.childNodes];
  fresh.append(...flat(children));
  /** @type {(node: Node, at: number) => boolean} */
  const same = (node, at) => node.isEqualNode(old[at]);
  if (old.length === fresh.childNodes.length && [...fresh.childNodes].every(same)) return;
  const focus = /** @type {HTMLElement} */ (document.activeElement);
  const held = focus !== parent && parent.contains(focus);
  parent.replaceChildren(fresh);
  if (!held) return;
  const twin = focus.dataset.key && parent.querySelector(`[data-key="${CSS.escape(focus.dataset.key)}"]`);
  const heir = /** @type {HTMLElement} */ (twin || (parent.firstChild ? parent : parent.parentElement));
  if (!twin) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * A picture that the server drew.
 * @type {(text: string) => HTMLElement}
 */
export const parseSvg = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/** @type {(name: string, content: BlobPart, type?: string) => void} */
export function download(name, content, type = "application/json") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(path: string) => void} */
export function go(path) {
  if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = path;
}

/**
 * Calls `work` again and again until the signal ends, but not while the tab is out of sight.
 * @type {(milliseconds: number, work: () => unknown, signal: AbortSignal) => void}
 */
export function every(milliseconds, work, signal) {
  const tick = () => document.hidden || work();
  const timer = setInterval(tick, milliseconds);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @type {(path: string) => string} */
export const linkTo = (path) => new URL(`#${path}`, location.href).href;
