// Everything that a player can do at the table besides moving.

import { catalogue, post, randomHex } from "../lib/api.js";
import { go, h, linkTo } from "../lib/dom.js";
import { ask, button, copy, field } from "../lib/forms.js";
import { player } from "../lib/naming.js";
import { seatPicker } from "../lib/seat-picker.js";
import { counted } from "../lib/words.js";
import { dispute } from "./rulings.js";

function resign(table) {
  const body = h("p", "This cannot be undone. If two or more others are left, a bot plays your seat on.");
  const send = async () => table.accept(await post(`${table.path}/resign`));
  return ask({ title: "Resign this game?", body, action: "Resign", danger: true, send });
}

function vacation(table) {
  const left = table.game.seats[table.game.seat].vacation_days;
  const days = h("input", { type: "number", name: "days", value: 1, min: 1, max: left, required: true });
  const body = field(
    "Days",
    days,
    `Your clock stands still for that long. You have ${counted(left, "day")} left.`,
  );
  const send = ({ days }) => table.send({ type: "take_vacation", days: Number(days) });
  return ask({ title: "Take a vacation", body, action: "Take it", send });
}

export async function rematch(table) {
  const { id } = await post(`${table.path}/rematch`, { entropy: randomHex() });
  go(`/games/${id}`);
}

async function fork(table) {
  const { game, version: at } = table.position;
  if (!(await player())) return;
  const { bots } = await catalogue();
  const mine = game.seat ?? table.story[at]?.actor.seat ?? 0;
  const seats = game.seats.map(({ seat }) => (seat === mine ? "me" : `bot:${bots.at(-1)}`));
  const picker = seatPicker(bots, seats, (seat) => h("bdi", game.seats[seat].name));
  async function send() {
    const { id } = await post(`${table.path}/fork`, { at, seats: picker.seats() }, { once: true });
    go(`/games/${id}`);
  }
  const about = h("p", "A new, unrated game begins at this position, with the same cards to come.");
  await ask({
    title: `Fork from version ${at}`,
    body: [about, picker.node],
    action: "Play on from here",
    send,
  });
}

export function actions(table, lookBack) {
  const { game, live, version } = table.position;
  const plain = (label, type) => live && table.offers(type) && button(label, () => table.send({ type }));
  const ended = table.story.findLast(({ sentences }) =>
    sentences.some(({ event }) => event === "game_ended"),
  );
  const forkable = table.over && version >= table.dealtAt && !(game.result && version >= ended?.version);
  const replaying = !live || table.over;
  return [
    !replaying && game.version > table.dealtAt && button("Look back", lookBack),
    plain("Take back", "take_back"),
    !game.pause_asked_by.length && plain("Pause", "pause"),
    live && table.offers("take_vacation") && button("Vacation", () => vacation(table)),
    live && table.offers("resign") && button("Resign", () => resign(table)),
    forkable && button("Fork from here", () => fork(table)),
    replaying && table.offers("open_dispute") && button("Dispute this move", () => dispute(table)),
    replaying && button("Copy link", () => copy(linkTo(table.link(table.position.version)))),
  ];
}
