// Places and shapes on the valley's picture.

import { rectangle, shape, within } from "../shapes.js";

export function valleyOf(board) {
  const part = board.querySelector("[data-valley]");
  const cell = Number(part.dataset.valley);
  const middle = ([row, column]) => [(column + 0.5) * cell, (row + 0.5) * cell];
  const box = ([top, left], [bottom, right] = [top, left]) => ({
    x: left * cell + 2,
    y: top * cell + 2,
    width: (right - left + 1) * cell - 4,
    height: (bottom - top + 1) * cell - 4,
  });
  const reach = ([row, column]) =>
    rectangle({ x: column * cell, y: row * cell, width: cell, height: cell }, { class: "reach", rx: 0 });
  const on = (space, ...shapes) => shape("g", { transform: `translate(${middle(space)})` }, ...shapes);
  const half = (animal) => shape("use", { href: `#${board.querySelector(`[id$="-half-${animal}"]`).id}` });
  return {
    part,
    space: (space) => ({ id: String(space), part, box: box(space), extras: [reach(space)] }),
    on: (space, ...shapes) => within(part, on(space, ...shapes)),
    domino: ({ animals, spaces }) =>
      within(
        part,
        rectangle(box(...spaces), { class: "board-domino" }),
        ...animals.map((animal, index) => on(spaces[index], half(animal))),
      ),
  };
}
