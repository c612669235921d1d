// Reading a board picture, and drawing on it.

export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function rectangle({ x, y, width, height }, attributes = {}) {
  return shape("rect", { x, y, width, height, rx: 7, ...attributes });
}

/** The place that the picture gives for one of its parts. */
export function boxOf(part) {
  const [x, y, width, height] = part.dataset.box.split(" ").map(Number);
  return { x, y, width, height };
}

/** The transform under which the part's own units apply. */
export function frameOf(part) {
  const transforms = [];
  for (let node = part; node.ownerSVGElement; node = node.parentNode) {
    transforms.unshift(node.getAttribute("transform") ?? "");
  }
  return transforms.join(" ").trim();
}

const homes = new WeakMap();

/** Shapes in the part's own units, to lie over it. */
export function within(part, ...children) {
  const group = shape("g", { transform: frameOf(part) }, ...children);
  homes.set(group, part.ownerSVGElement);
  return group;
}

/** The picture or pane that a group from `within` belongs in. */
export const homeOf = (group) => homes.get(group);

/** Scrolls as little as shows the node. A strip of panes is turned first, or it would snap to the wrong one. */
export function bringIntoView(node) {
  const pane = node.closest(".board-pane");
  pane?.parentNode.scrollBy(pane.getBoundingClientRect().x - pane.parentNode.getBoundingClientRect().x, 0);
  node.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function titleOf(part) {
  return part.querySelector(":scope > title")?.textContent ?? "";
}

/** The part's drawing without its title, so that it is not read out twice. */
export function copyOf(part) {
  const drawn = [...part.children].filter((child) => child.tagName !== "title");
  return drawn.map((child) => child.cloneNode(true));
}

/** The part alone, as a picture. Its drawings stay in the board's picture, which must be in the page. */
export function likenessOf(part) {
  const { x, y, width, height } = part.getBBox();
  const viewBox = `${x - 2} ${y - 2} ${width + 4} ${height + 4}`;
  const font = part.ownerSVGElement.getAttribute("font-family") ?? "inherit";
  const drawn = copyOf(part).filter((node) => !node.matches(".halo, .spot"));
  const attributes = { viewBox, class: "board-likeness", "aria-hidden": true, "font-family": font };
  return shape("svg", { ...attributes, "stroke-linecap": "round", "stroke-linejoin": "round" }, ...drawn);
}

/** A few words on a plate, centred on the point. It keeps its size in a part that is drawn at `scale`. */
export function tag(x, y, words, kind = "", scale = 1) {
  const width = 14 + 7.4 * words.length;
  return shape(
    "g",
    { class: `board-tag ${kind}`, transform: `translate(${x} ${y}) scale(${1 / scale})` },
    rectangle({ x: -width / 2, y: -10, width, height: 20 }, { rx: 10 }),
    shape("text", { y: 4.5 }, words),
  );
}

export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
