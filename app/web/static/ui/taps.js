// Taps that reach what they were meant for.
//
// A browser drops a click if its node is replaced between press and release, so drawing can wait for it.

const ENDS = ["click", "pointercancel", "contextmenu"];
// Some presses end with none of those, such as one on a disabled button.
const LONGEST = 1000;
const SECOND_TAP = 600;
/** @type {Promise<void> | null} */
let tap = null;
/** @type {Element | null} */
let held = null;

/** @type {(event: PointerEvent) => void} */
function pressed(event) {
  const target = /** @type {Element} */ (event.target);
  // The timeline's slider must draw while it is dragged.
  if (target.closest("input, select, textarea")) return;
  const over = new AbortController();
  held = target;
  tap = new Promise((resolve) => {
    function end() {
      if (over.signal.aborted) return;
      over.abort();
      if (held === target) held = null;
      // In a later task, so that the click's own listeners run first.
      setTimeout(resolve);
    }
    for (const type of ENDS) addEventListener(type, end, { capture: true, signal: over.signal });
    setTimeout(end, LONGEST);
  });
}

export const startTaps = () => addEventListener("pointerdown", pressed, true);

/** Can be awaited, for the end of any tap that is under way. */
export const tapEnded = () => tap;

/** @type {(node: Element) => boolean} */
export const isPressed = (node) => node.contains(held);

/**
 * Runs the work of a tapped button. Until a moment after it, a second tap in that place hits nothing,
 * whatever has been drawn there. A press anywhere else, or a key, shows that the player has moved on.
 * @type {(button: Element, work: () => Promise<void>) => Promise<void>}
 */
export async function tappedOnce(button, work) {
  const { left, top, width, height } = button.getBoundingClientRect();
  const [cover, lifted] = [document.createElement("div"), new AbortController()];
  cover.style.cssText = `position: fixed; z-index: 1000; touch-action: manipulation; user-select: none;
    left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  cover.addEventListener("click", (event) => event.stopPropagation());
  // It must not take the focus either.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  lifted.signal.addEventListener("abort", () => cover.remove());
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, ({ target }) => target === cover || lifted.abort(), {
      capture: true,
      signal: lifted.signal,
    });
  }
  // Not for all of a long wait, in which Cancel takes the button's place.
  const timer = setTimeout(() => cover.remove(), SECOND_TAP);
  document.body.append(cover);
  try {
    await work();
  } finally {
    clearTimeout(timer);
    if (!lifted.signal.aborted) document.body.append(cover);
    setTimeout(() => lifted.abort(), SECOND_TAP);
  }
}
