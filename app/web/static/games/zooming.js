// Enlarging the picture. It then scrolls sideways in its frame, and up and down with the page.

import { h } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";

const TARGET = 46;

export function zooming(tools, frame) {
  const button = h("button", { "aria-pressed": false, "data-tool": "zoom", onclick: toggle }, phrase("Zoom"));
  let zoomed = false;

  /** A picture gives the size of its board's spaces, if it has any, as `data-space`. */
  const space = () => Number(frame.firstChild.dataset.space ?? TARGET);

  function fit() {
    const factor = zoomed ? Math.max(1.5, TARGET / space()) : 1;
    for (const picture of frame.children) {
      picture.style.width = `${100 * factor}%`;
      // Text is never scaled down to fit.
      if ("text" in picture.dataset) picture.style.minWidth = `${picture.getAttribute("width")}px`;
    }
    button.setAttribute("aria-pressed", `${zoomed}`);
    tools.classList.toggle("zoomed", zoomed);
  }

  function set(wanted, node) {
    if (wanted === zoomed) return;
    const before = frame.getBoundingClientRect();
    const middle = Math.max(0, innerHeight / 3 - before.top) / before.height;
    zoomed = wanted;
    fit();
    if (node) return node.scrollIntoView({ block: "center", inline: "center" });
    // What was in the middle of the screen stays there.
    frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
    const after = frame.getBoundingClientRect();
    if (before.top < 0) scrollBy(0, after.top + middle * after.height - innerHeight / 3);
  }

  function toggle() {
    set(!zoomed, frame.querySelector('.board-target[aria-pressed="true"][data-target^="space:"]'));
  }

  if (!("text" in frame.firstChild.dataset)) tools.append(button);
  fit();
  return {
    fit,
    /** Zooms in on the node, if the spaces are too small for a finger. */
    closeOn: (node) => space() < 34 && set(true, node),
    out: () => space() < 34 && set(false),
  };
}
