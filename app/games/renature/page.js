// Renature: pick a domino, see where it fits and turn it; plant; spend clouds.

import { byType } from "../choices.js";
import { point } from "../pointing.js";
import { copyOf, counted, rectangle, shape, tag, titleOf, within } from "../shapes.js";

const sameSpace = (one, other) => String(one) === String(other);
const dominoOf = (animals) => [...animals].sort().join("-");
const kindOf = ({ plant, neutral }) => (neutral ? `neutral ${plant}` : plant);

function distinctSpaces(spaces) {
  const distinct = new Map(spaces.map((space) => [String(space), space]));
  return [...distinct.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

function valleyOf(board) {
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

function laying({ board, game }, legal, valley, choice) {
  const hand = [...board.querySelectorAll(`[data-hand^="${game.seat}:"]`)];
  const named = (part) => dominoOf(part.dataset.hand.split(":")[1].split("-"));
  const of = (type, domino) => legal(type).filter((move) => dominoOf(move.animals) === domino);
  const fits = of("place_domino", choice.domino);
  const covers = (space) => (move) => move.spaces.some((each) => sameSpace(each, space));
  const turns = choice.space ? fits.filter(covers(choice.space)) : [];

  // Pointing at one space and then the next lays the domino across the two.
  const firstOn = (space) => turns.find(covers(space)) ?? fits.find(covers(space));
  const [discard] = of("discard_domino", choice.domino);
  const laid = choice.move?.type === "place_domino";
  const onTheDomino = (space) => laid && covers(space)(choice.move);

  function lay(space) {
    if (!onTheDomino(space)) return Object.assign(choice, { space, move: firstOn(space) });
    // It turns about whichever of its halves is pointed at.
    const ways = fits.filter(covers(space));
    return Object.assign(choice, { space, move: ways[(ways.indexOf(choice.move) + 1) % ways.length] });
  }

  const buttons = [];
  if (turns.length > 1) {
    const label = `Rotate ${turns.indexOf(choice.move) + 1}/${turns.length}`;
    buttons.push({ id: "turn", label, key: "R", press: () => lay(choice.space) });
  }
  if (discard) {
    const press = () =>
      Object.assign(choice, { space: null, move: choice.move === discard ? null : discard });
    buttons.push({ id: "discard_domino", label: "Discard", chosen: choice.move === discard, press });
  }
  let prompt = "Pick a domino from your hand.";
  if (choice.domino)
    prompt = fits.length ? "Point at a lit space to lay it there." : "This domino fits nowhere.";
  if (discard && choice.move === discard) prompt = "Confirm, or lay a domino instead.";
  if (laid) prompt = turns.length > 1 ? "Point at it again to turn it." : "Confirm, or try another space.";
  return {
    prompt,
    buttons,
    next: fits.length ? "space" : "hand",
    preview: laid ? [valley.domino(choice.move)] : [],
    targets: [
      ...hand.map((part) => ({
        group: "hand",
        id: named(part),
        label: `${titleOf(part)}. It fits in ${counted(of("place_domino", named(part)).length, "way")}.`,
        part,
        chosen: choice.domino === named(part),
        press: () => choice.reset({ domino: choice.domino === named(part) ? null : named(part) }),
      })),
      ...distinctSpaces(fits.flatMap((move) => move.spaces)).map((space) => ({
        group: "space",
        ...valley.space(space),
        label: `Lay it on row ${space[0]}, column ${space[1]}`,
        chosen: onTheDomino(space),
        hover: () => (onTheDomino(space) ? [] : [valley.domino(firstOn(space))]),
        press: () => lay(space),
      })),
    ],
  };
}

function planting({ board, game }, legal, valley, choice) {
  const plantings = legal("place_plant");
  const spaces = distinctSpaces(plantings.map((move) => move.space));
  const supply = (kind) => board.querySelector(`[data-supply="${game.seat}:${kind}"]`);
  const sprout = (space) => [valley.on(space, ...copyOf(supply(choice.kind).querySelector("g")))];
  const choose = (kind, space = spaces.length === 1 ? spaces[0] : undefined) => {
    const move = plantings.find((each) => kindOf(each) === kind && sameSpace(each.space, space));
    choice.reset({ kind, space, move });
  };
  let prompt = "Pick a plant from your supply, and a lit space for it.";
  if (choice.kind) prompt = `Point at a lit space for the ${choice.kind}.`;
  if (choice.space)
    prompt = choice.kind ? "Confirm, or pick another plant or space." : "Pick a plant from your supply.";
  return {
    prompt: plantings.length ? prompt : "You have nothing to plant here.",
    next: choice.kind && !choice.space ? "space" : choice.kind ? null : "plant",
    preview: choice.move?.type === "place_plant" ? sprout(choice.space) : [],
    buttons: legal("skip_plant").map((move) => ({
      id: move.type,
      label: "Plant nothing",
      ...choice.pick(move),
    })),
    targets: [
      ...[...new Set(plantings.map(kindOf))].map((kind) => ({
        group: "plant",
        id: kind,
        label: `Plant: ${titleOf(supply(kind))}`,
        part: supply(kind),
        chosen: choice.kind === kind,
        press: () => (choice.kind === kind ? choice.reset() : choose(kind, choice.space)),
      })),
      ...spaces.map((space) => ({
        group: "space",
        ...valley.space(space),
        label: `Plant on row ${space[0]}, column ${space[1]}, in area ${game.view.rows[space[0]][space[1]]}`,
        chosen: sameSpace(space, choice.space),
        hover: () => (choice.kind ? sprout(space) : []),
        press: () => choose(choice.kind, space),
      })),
    ],
  };
}

function closing({ components }, legal, valley, choice) {
  const labels = {
    end_turn: "End turn",
    buy_turn: `Another turn (${counted(components.turn_price, "cloud")})`,
  };
  return {
    prompt: legal("buy_turn").length ? "End your turn, or buy another." : "End your turn.",
    buttons: legal(...Object.keys(labels)).map((move) => ({
      id: move.type,
      label: labels[move.type],
      ...choice.pick(move),
    })),
  };
}

function namingJoker({ board, components }, legal, valley, choice) {
  return {
    prompt: `Point at the new joker. It costs ${counted(components.joker_price, "cloud")}.`,
    next: "joker",
    targets: legal("change_joker").map((move) => ({
      group: "joker",
      id: move.animal,
      label: `Make the ${move.animal} the joker`,
      part: board.querySelector(`[data-animal="${move.animal}"]`),
      ...choice.pick(move, { spending: choice.spending }),
    })),
  };
}

function buyingBack({ board }, legal, valley, choice) {
  const plantOn = ([row, column]) => board.querySelector(`[data-piece^="plant:${row}:${column}:"]`);
  const at = (space) => legal("buy_back").find((move) => sameSpace(move.space, space));
  return {
    prompt: "Point at the plant to take back. It costs its value in clouds.",
    next: "planted",
    marks: choice.move ? [valley.on(choice.move.space, tag(0, 0, "back", "chosen"))] : [],
    targets: distinctSpaces(legal("buy_back").map((move) => move.space)).map((space) => ({
      group: "planted",
      ...valley.space(space),
      label: `Buy back: ${titleOf(plantOn(space))}`,
      ...choice.pick(at(space), { spending: choice.spending }),
    })),
  };
}

const STEPS = { domino: laying, plant: planting, close: closing };
const SPENDING = {
  change_joker: { label: "New joker", step: namingJoker },
  buy_back: { label: "Buy back", step: buyingBack },
};

/** What the player has pointed at so far. */
class Choice {
  reset({ spending, domino, kind, space, move } = {}) {
    Object.assign(this, { spending, domino, kind, space, move });
  }

  pick(move, kept = {}) {
    const chosen = this.move === move;
    return { chosen, press: () => this.reset({ ...kept, move: chosen ? null : move }) };
  }
}

export function attach(page) {
  const [legal, valley, choice] = [byType(page.legal), valleyOf(page.board), new Choice()];
  const spendable = Object.keys(SPENDING).filter((type) => legal(type).length);
  return point(page, () => {
    const step = SPENDING[choice.spending]?.step ?? STEPS[page.game.view.phase];
    const scene = step(page, legal, valley, choice);
    const clouds = spendable.map((type) => ({
      id: type,
      label: SPENDING[type].label,
      chosen: choice.spending === type,
      press: () => choice.reset({ spending: choice.spending === type ? null : type }),
    }));
    return { ...scene, move: choice.move, buttons: [...(scene.buttons ?? []), ...clouds] };
  });
}
