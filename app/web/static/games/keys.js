// Moving among the board's targets by keyboard. Each group of targets is one tab stop.

let typing = false;
addEventListener("keydown", () => (typing = true), true);
addEventListener("pointerdown", () => (typing = false), true);

/** Whether the player last used the keyboard, and so wants the focus moved for them. */
export function usingKeys() {
  return typing;
}

function middle(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function nearest(from, others, downwards) {
  const start = middle(from);
  let best = null;
  let least = Infinity;
  for (const other of others) {
    const { x, y } = middle(other);
    const ahead = downwards ? y - start.y : start.y - y;
    const distance = ahead + 2 * Math.abs(x - start.x);
    if (ahead > 4 && distance < least) [best, least] = [other, distance];
  }
  return best;
}

/** Left and right go round the whole group, so every target can be reached. Up and down go by place. */
export function neighbour(key, from, group, all) {
  const at = group.indexOf(from);
  switch (key) {
    case "ArrowRight":
      return group[(at + 1) % group.length];
    case "ArrowLeft":
      return group.at(at - 1);
    case "Home":
      return group[0];
    case "End":
      return group.at(-1);
    case "ArrowDown":
    case "ArrowUp":
      return nearest(from, group, key === "ArrowDown") ?? nearest(from, all, key === "ArrowDown") ?? from;
    default:
      return null;
  }
}
