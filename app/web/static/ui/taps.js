// A browser drops a click if its node is replaced between press and release, so drawing can wait for it.

const ENDS = ["click", "pointercancel", "contextmenu"];
// Some presses end with none of those, such as one on a disabled button.
const LONGEST = 1000;
let tap = null;

function pressed({ target }) {
  // The timeline's slider must draw while it is dragged.
  if (target.closest("input, select, textarea")) return;
  const over = new AbortController();
  tap = new Promise((resolve) => {
    // In a later task, so that the click's own listeners run first.
    const end = () => {
      over.abort();
      setTimeout(resolve);
    };
    for (const type of ENDS) addEventListener(type, end, { capture: true, signal: over.signal });
    setTimeout(end, LONGEST);
  });
}

addEventListener("pointerdown", pressed, true);

/** Can be awaited, for the end of any tap that is under way. */
export const tapEnded = () => tap;
