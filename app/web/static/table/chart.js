// A line for each seat over the versions of a game. A click goes to the nearest turn.

import { seatShape } from "../seating/games.js";
import { svg } from "../ui/dom.js";
import { phrase } from "../ui/phrases.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 140, 40, 12, 12, 20];

/** Round values from below the lowest to above the highest. */
export function ticksFor(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(4, ...values)];
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => (high - low) / each <= 4);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** `values(turn)` gives a number for each seat. `marks` are { seat, version, number, title }. */
export function chart({
  title,
  turns,
  values,
  ticks,
  label = /** @type {(value: number) => string} */ (String),
  marks = [],
  jump,
}) {
  const [first, last] = [turns[0].version, turns.at(-1).version];
  const x = (version) => LEFT + ((WIDTH - LEFT - RIGHT) * (version - first)) / (last - first || 1);
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  const cursor = svg("path.cursor");

  function course(final, seat) {
    const d = `M${turns.map((turn) => `${x(turn.version)} ${y(values(turn)[seat])}`).join(" ")}`;
    const end = seatShape(seat, { transform: `translate(${x(last)} ${y(final)}) scale(0.22)` });
    return svg(`g.seat-${seat % 5}`, svg("path.course", { d }), svg("g.end", end));
  }

  function mark({ seat, version, number, title }) {
    const turn = turns.find((each) => each.version >= version) ?? turns.at(-1);
    const place = { transform: `translate(${x(turn.version)} ${y(values(turn)[seat])})`, "data-at": version };
    const parts = [svg("title", title), svg("circle", { r: 9.5 }), svg("text", { y: 4.5 }, number)];
    return svg(`g.costly.seat-${seat % 5}`, place, parts);
  }

  function onclick({ target, clientX }) {
    const { left, width } = node.getBoundingClientRect();
    const distance = ({ version }) => Math.abs(x(version) - ((clientX - left) * WIDTH) / width);
    const nearest = turns.reduce((best, turn) => (distance(turn) < distance(best) ? turn : best));
    jump(Number(target.closest("[data-at]")?.dataset.at ?? nearest.version));
  }

  const node = svg(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, onclick },
    ticks.map((tick) => [
      svg("path.grid", { d: `M${LEFT} ${y(tick)}H${WIDTH - RIGHT}` }),
      svg("text", { x: LEFT - 5, y: y(tick) + 4, "text-anchor": "end" }, label(tick)),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 1 }, phrase("step {n}", { n: first })),
    svg("text", { x: WIDTH - RIGHT, y: HEIGHT - 1, "text-anchor": "end" }, last),
    cursor,
    values(turns.at(-1)).map(course),
    marks.map(mark),
  );
  const point = (at) =>
    cursor.setAttribute("d", `M${x(Math.min(last, Math.max(first, at)))} 2V${HEIGHT - BOTTOM}`);
  return { node, point };
}
