// What has changed on the board since the player's last move, or in a replay by the move on show.
//
// The server rings what was put in place. This finds the rest by comparing the picture with the earlier one:
// a part is known by its `data-seen`, or else its title, and an empty `data-seen` leaves it out.

import { h, parseSvg } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { rectangle, titleOf } from "./shapes.js";

const REST = 200;

const partsOf = (picture) => [...picture.querySelectorAll('[role="img"]:not([data-area], [data-seen=""])')];
const signature = (part) => part.dataset.seen ?? titleOf(part);

function ring(part) {
  const { x, y, width, height } = part.getBBox();
  const outline = part.querySelector(":scope > path")?.cloneNode();
  const shape = outline ?? rectangle({ x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
  shape.setAttribute("class", "board-changed");
  // Beside the part and not in it, so that it is not dimmed with it.
  if (part.hasAttribute("transform")) shape.setAttribute("transform", part.getAttribute("transform"));
  part.after(shape);
}

export function news({ table, position, controls }, tools, frame, signal) {
  const now = frame.firstChild;
  const button = h(
    "button",
    { "aria-pressed": false, "data-tool": "before", hidden: true },
    phraseIn("board", "Before"),
  );
  const caption = h("span.board-caption");
  const own = position?.live && position.game.seat !== null && !position.game.result;
  let [earlier, planning] = [null, false];

  function show(before) {
    if (!earlier) return;
    if (before) {
      earlier.style.cssText = now.style.cssText;
      frame.append(earlier);
    } else earlier.remove();
    frame.classList.toggle("before", before);
    button.setAttribute("aria-pressed", before);
    button.hidden = caption.hidden = planning;
    if (before) caption.textContent = own ? phrase("As you left it") : phrase("Before the move");
    else
      caption.textContent =
        own && position.since > table.dealtAt
          ? phrase("Ringed: new since your last move")
          : phrase("Ringed: the last move");
  }

  async function compare() {
    const query = { at: position.since, seat: position.seat, width: askedWidth(frame.querySelector("svg")) };
    const text = await table.get("/board.svg", query);
    if (signal.aborted) return;
    const picture = parseSvg(text);
    if (!partsOf(picture).length && picture.textContent === now.textContent) return;
    earlier = picture;
    const known = new Set(partsOf(earlier).map(signature));
    const changed = partsOf(now).filter((part) => !known.has(signature(part)));
    for (const part of changed) if (now.isConnected && !part.matches(".highlight")) ring(part);
    show(false);
    if (!partsOf(now).length) caption.textContent = "";
  }

  button.addEventListener("click", () => show(!earlier.isConnected));
  controls.addEventListener("click", () => show(false), { signal });
  tools.append(button, caption);
  // Each look through a player's eyes is recorded, so a referee takes no second one unasked.
  const free = table && (!table.referee || table.over);
  if (free && position.since >= table.dealtAt && position.since < position.version) {
    // Scrubbing through a game asks for nothing until it rests. Without the earlier picture the board still works.
    const timer = setTimeout(() => compare().catch(() => {}), REST);
    signal.addEventListener("abort", () => clearTimeout(timer));
  }
  return {
    hide(hidden) {
      planning = hidden;
      show(false);
    },
  };
}

function askedWidth(picture) {
  return Math.min(1200, Math.max(360, Math.round(picture.viewBox.baseVal.width)));
}
