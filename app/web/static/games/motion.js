// Shows a move briefly, in any game, by comparing the new picture with the one that it replaces.
// A piece that lay elsewhere slides to its place, and one that is new drops in.

import { titleOf } from "./shapes.js";

const TIMING = { duration: 320, easing: "ease-out" };
const DROP = 18;

const nameOf = (part) => part.dataset.card ?? part.dataset.piece ?? titleOf(part);

/** The pieces on show, each with its middle in the picture's own units, which no zoom or scrolling changes. */
function piecesOn(board) {
  return [...board.querySelectorAll('svg [role="img"]:not([data-area])')].flatMap((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    if (!width) return [];
    const toPicture = part.ownerSVGElement.getScreenCTM().inverse();
    return {
      part,
      name: nameOf(part),
      at: new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toPicture),
    };
  });
}

const distance = (one, other) => Math.hypot(one.at.x - other.at.x, one.at.y - other.at.y);

function arrive({ part, at }, from) {
  const scale = part.ownerSVGElement.getScreenCTM().a / part.parentNode.getScreenCTM().a;
  const [x, y] = from ? [from.at.x - at.x, from.at.y - at.y] : [0, -DROP];
  return [{ offset: 0, translate: `${x * scale}px ${y * scale}px`, ...(from ? {} : { opacity: 0 }) }];
}

/** Notes where the pieces lie. Call what it gives once the new picture is in place. */
export function motion(board) {
  const before = matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : piecesOn(board);
  return () => {
    if (!before.length) return;
    /** Each earlier piece is matched only once. */
    function take(piece, within) {
      const at = before.findIndex((each) => each.name === piece.name && distance(each, piece) < within);
      return at < 0 ? null : before.splice(at, 1)[0];
    }
    const changed = piecesOn(board).filter((piece) => !take(piece, 2));
    // A piece within another moves with it.
    const outer = changed.filter(
      ({ part }) => !changed.some((other) => other.part.contains(part.parentNode)),
    );
    const moves = outer.map((piece) => ({ part: piece.part, frames: arrive(piece, take(piece, Infinity)) }));
    for (const { part, frames } of moves) part.animate(frames, TIMING);
  };
}
