// Renature: plan a whole turn (a domino, a plant, any clouds), with undo, and confirm it once.

import { phrase, phraseIn, plural } from "../../ui/phrases.js";
import { byType } from "../choices.js";
import { planning } from "../planning.js";
import { copyOf, titleOf } from "../shapes.js";
import { unaided } from "./unaided.js";
import { valleyOf } from "./valley.js";
import { ANIMAL, at, kindOf, PLANT } from "./words.js";

export { lessons } from "./lessons.js";
export { wordsFor } from "./words.js";

const sameSpace = (one, other) => String(one) === String(other);
const dominoOf = (animals) => [...animals].sort().join("-");
const CLOUD_ACTIONS = ["change_joker", "buy_back", "buy_turn"];
/** After these only the end of the turn is owed, so it is confirmed with them. */
const LAST = ["discard_domino", "place_plant", "skip_plant", "finish_planting"];

function distinctSpaces(spaces) {
  const distinct = new Map(spaces.map((space) => [String(space), space]));
  return [...distinct.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** A thing to point at on the board, and its twin among the controls, where it needs no scrolling. */
const inTray = ({ group, id, label, part, chosen, press }) => ({
  id: `${group}:${id}`,
  picture: part,
  ...{ label, chosen, press },
});

/** The plants and the spaces of a legal list. `pick` gets `{ kind }` or `{ land }`. */
function plantChoices({ board, game, valley, choice }, plantings, pick) {
  const supply = (kind) => board.querySelector(`[data-supply="${game.seat}:${kind}"]`);
  const sprout = (space) => [valley.on(space, ...copyOf(supply(choice.kind).querySelector("g")))];
  const plants = [...new Set(plantings.map(kindOf))].map((kind) => ({
    group: "plant",
    id: kind,
    label: phrase("Plant: {plant}", { plant: titleOf(supply(kind)) }),
    part: supply(kind),
    chosen: choice.kind === kind,
    press: () => pick({ kind }),
  }));
  const lands = distinctSpaces(plantings.map((move) => move.space)).map((space) => ({
    group: "land",
    ...valley.space(space),
    label: phrase("Plant on {square}, in area {area}", {
      square: at(space),
      area: game.view.rows[space[0]][space[1]],
    }),
    chosen: sameSpace(space, choice.land),
    hover: () => (choice.kind ? sprout(space) : []),
    press: () => pick({ land: space }),
  }));
  return { plants, lands, sprout };
}

function laying(turn) {
  const { board, game, legal, valley, choice, plan, zoom } = turn;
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

  function lay(space, node) {
    // It turns about whichever of its halves is pointed at.
    const ways = fits.filter(covers(space));
    const move = onTheDomino(space) ? ways[(ways.indexOf(choice.move) + 1) % ways.length] : firstOn(space);
    choice.reset({ domino: choice.domino, space, move });
    if (node) zoom.closeOn(node);
  }

  const hand = [...board.querySelectorAll(`[data-hand^="${game.seat}:"]`)].map((part) => ({
    group: "hand",
    id: named(part),
    label: plural(
      "{domino}. It fits in {n} way.",
      "{domino}. It fits in {n} ways.",
      of("place_domino", named(part)).length,
      { domino: titleOf(part) },
    ),
    part,
    chosen: choice.domino === named(part),
    press() {
      choice.reset({ domino: choice.domino === named(part) ? null : named(part) });
      zoom.out();
    },
  }));
  const spaces = distinctSpaces(fits.flatMap((move) => move.spaces)).map((space) => ({
    group: "space",
    ...valley.space(space),
    label: phrase("Lay it on {square}", { square: at(space) }),
    chosen: onTheDomino(space),
    hover: () => (onTheDomino(space) ? [] : [valley.domino(firstOn(space))]),
    press: (node) => lay(space, node),
  }));
  const scene = { next: fits.length ? "space" : "hand", targets: [...hand, ...spaces] };

  if (!laid) {
    const discarding = Boolean(discard) && choice.move === discard;
    const press = () => choice.reset({ domino: choice.domino, move: discarding ? null : discard });
    let prompt = fits.length
      ? phrase("Point at a lit space to lay it there.")
      : phrase("This domino fits nowhere.");
    if (discarding) prompt = phrase("Confirm, or lay a domino instead.");
    return {
      ...scene,
      prompt: choice.domino ? prompt : phrase("Pick a domino."),
      lesson: !choice.domino ? "domino" : fits.length && !discarding ? "space" : "discard",
      sight: (choice.domino || scrollY === 0) && valley.part,
      buttons: [
        ...hand.map(inTray),
        ...(discard
          ? [{ id: discard.type, label: phraseIn("renature", "Discard"), chosen: discarding, press }]
          : []),
      ],
    };
  }

  // The domino can still be moved. Picking anything of the planting fixes it.
  const following = byType(plan.ahead(choice.move)?.legal ?? []);
  const { plants, lands } = plantChoices(turn, following("place_plant"), (seed) =>
    plan.add(choice.move, seed),
  );
  const rotate = phrase("Rotate {n}/{n_ways}", { n: turns.indexOf(choice.move) + 1, n_ways: turns.length });
  return {
    ...scene,
    prompt: phrase("{move}, and plant?", { move: turn.descriptions[choice.move.index] }),
    lesson: "laid",
    sight: `space:${choice.space}`,
    preview: [valley.domino(choice.move)],
    targets: [...scene.targets, ...lands, ...plants],
    buttons: [
      ...plants.map(inTray),
      ...(turns.length > 1 ? [{ id: "turn", label: rotate, key: "R", press: () => lay(choice.space) }] : []),
      { id: "skip_plant", label: phrase("No plant"), press: () => plan.add(choice.move, { skip: true }) },
    ],
  };
}

function planting(turn) {
  const { legal, choice } = turn;
  const plantings = legal("place_plant").filter(({ hold }) => !hold);
  const spaces = distinctSpaces(plantings.map((move) => move.space));
  const [skip] = legal("skip_plant");
  const { kind, land = spaces.length === 1 && kind ? spaces[0] : undefined } = choice;
  choice.land = land;
  choice.move = choice.skip
    ? skip
    : plantings.find((each) => kindOf(each) === kind && sameSpace(each.space, land));
  const pick = (picked) => choice.reset({ kind, land, ...picked });
  const { plants, lands, sprout } = plantChoices(turn, plantings, pick);
  let prompt = kind
    ? phrase("Point at a green space for the {plant}.", { plant: PLANT[kind] })
    : phrase("Pick a plant.");
  if (!plantings.length) prompt = phrase("You have nothing to plant here.");
  return {
    prompt: choice.move ? "" : prompt,
    lesson: choice.move ? "confirm" : "plant",
    next: choice.move ? null : kind ? "land" : "plant",
    sight: `land:${land ?? spaces[0]}`,
    preview: choice.move && !choice.skip ? sprout(land) : [],
    targets: [...lands, ...plants],
    buttons: [
      ...plants.map(inTray),
      {
        id: skip.type,
        label: phrase("No plant"),
        chosen: Boolean(choice.skip),
        press: () => choice.reset({ skip: !choice.skip }),
      },
    ],
  };
}

function offers(legal, n) {
  const [joker, plant] = [legal("change_joker").length, legal("buy_back").length];
  if (!joker) return plant ? phrase("For clouds: point at a plant to buy it back (its value).") : "";
  if (!plant) return phrase("For clouds: pick a new joker ({n}).", { n });
  return phrase("For clouds: pick a new joker ({n}), or point at a plant to buy it back (its value).", { n });
}

/** A new joker or a plant bought back becomes a step of the plan at once, as it can be undone. */
function spending({ board, components, legal, valley, plan }) {
  const plantOn = ([row, column]) => board.querySelector(`[data-piece^="plant:${row}:${column}:"]`);
  return {
    prompt: offers(legal, components.joker_price),
    lesson: "clouds",
    buttons: legal("change_joker").map((move) => ({
      id: `joker:${move.animal}`,
      label: phrase("Make the {animal} the joker", { animal: ANIMAL[move.animal] }),
      picture: board.querySelector(`[data-animal="${move.animal}"]`),
      press: () => plan.add(move),
    })),
    targets: legal("buy_back").map((move) => ({
      group: "planted",
      ...valley.space(move.space),
      label: phrase("Buy back: {plant}", { plant: titleOf(plantOn(move.space)) }),
      press: () => plan.add(move),
    })),
  };
}

function closing(turn) {
  const { components, game, legal, choice, plan } = turn;
  const { held } = game.view;
  const labels = {
    finish_planting: held?.areas?.length ? phraseIn("renature", "Score now") : phraseIn("renature", "Go on"),
    end_turn: phraseIn("renature", "End turn"),
    buy_turn: phrase("Another turn ({n})", { n: components.turn_price }),
    draw_domino: phraseIn("renature", "Draw first"),
  };
  const endings = legal(...Object.keys(labels));
  if (plan.steps.length) choice.move ??= legal("finish_planting", "end_turn")[0];
  const scene = spending(turn);
  const ending = (move) => ({
    id: move.type,
    label: labels[move.type],
    chosen: choice.move === move,
    press: () => choice.reset({ move }),
  });
  return {
    ...scene,
    prompt: scene.prompt || (choice.move ? "" : phraseIn("renature", "End your turn.")),
    lesson: held ? "held" : legal("buy_turn").length ? "another" : "confirm",
    buttons: [...scene.buttons, ...endings.map(ending)],
  };
}

/** The way to the cloud actions: before the move that is chosen, if none is, and else straight after it. */
function cloudsButton({ game, legal, choice, plan }, ahead) {
  const { move } = choice;
  const { phase, players } = game.view;
  const button = (label, press, chosen = false) => [{ id: "clouds", label, press, chosen }];
  if (!move) {
    const toggle = () => choice.reset({ spending: !choice.spending });
    const offered = phase !== "close" && legal(...CLOUD_ACTIONS).length;
    return offered ? button(phrase("Clouds…"), toggle, Boolean(choice.spending)) : [];
  }
  const waiting = legal("place_plant").find(
    (each) => each.hold && kindOf(each) === kindOf(move) && sameSpace(each.space, move.space),
  );
  if (waiting) return button(phrase("Clouds first…"), () => plan.add(waiting));
  if (!ahead || (move.type !== "place_domino" && !LAST.includes(move.type))) return [];
  // Taking a token shows its back, so the rest of the turn has to wait until this much is played.
  if (ahead.stopped && players[game.seat].clouds) {
    return button(
      phraseIn("renature", "Don't end turn"),
      () => (choice.goOn = !choice.goOn),
      Boolean(choice.goOn),
    );
  }
  const offered = byType(ahead.legal)(...CLOUD_ACTIONS).length;
  return offered ? button(phrase("Clouds…"), () => plan.add(move, { spending: true })) : [];
}

/** What the player has pointed at so far in this step. */
class Choice {
  constructor(plan, seed) {
    this.plan = plan;
    this.reset(seed);
  }

  /** @param {Record<string, Untyped>} [chosen] */
  reset({ spending, domino, space, kind, land, skip, move } = {}) {
    this.spending = spending;
    this.domino = domino;
    this.space = space;
    this.kind = kind;
    this.land = land;
    this.skip = skip;
    this.move = move;
    this.goOn = false;
    this.plan.reconsider();
  }
}

function sceneFor(page, plan, seed) {
  const [legal, choice] = [byType(page.legal), new Choice(plan, seed)];
  const turn = { ...page, legal, valley: valleyOf(page.board), choice, plan };
  const { phase } = page.game.view;
  // Undoing a planting leaves the domino where it lay, free to be moved again.
  if (seed.undone?.type === "place_domino") {
    const { animals, spaces } = seed.undone;
    const move = legal("place_domino").find(
      (each) => `${each.animals}${each.spaces}` === `${animals}${spaces}`,
    );
    choice.reset({ domino: dominoOf(animals), space: spaces[0], move });
  }

  function undo() {
    if (phase === "domino" && (choice.domino || choice.spending)) {
      choice.reset({ domino: choice.move && choice.domino });
      page.zoom.out();
    } else if (!plan.steps.length) choice.reset();
    else plan.undo();
  }

  return () => {
    const step =
      phase === "close" ? closing : choice.spending ? spending : phase === "plant" ? planting : laying;
    const scene = step(turn);
    const { move } = choice;
    const ahead = move && plan.ahead(move);
    const ending =
      LAST.includes(move?.type) && !choice.goOn
        ? [[{ type: "end_turn" }, phraseIn("renature", "End the turn")]]
        : [];
    const begun = plan.steps.length || choice.domino || move;
    // The first sentence is the move itself, and the rest what comes of it.
    const outcome = LAST.includes(move?.type) ? ahead?.sentences.at(-1).slice(1).join(" ") : "";
    const { clouds } = page.game.view.players[page.game.seat];
    // Without the server, the picture lacks the domino that was planned last.
    const last = plan.steps.at(-1);
    const undrawn = last?.after.unaided ? [turn.valley.domino(last.command)] : [];
    const purse = (ahead ?? last?.after)?.unaided
      ? plural(
          "You have {n} cloud to spend once online.",
          "You have {n} clouds to spend once online.",
          clouds,
        )
      : plural("You have {n} cloud.", "You have {n} clouds.", clouds);
    return {
      ...scene,
      preview: [...undrawn, ...(scene.preview ?? [])],
      note: [purse, ahead?.fault ?? outcome].filter(Boolean).join(" "),
      lesson: outcome && ahead.stopped ? "enclosing" : scene.lesson,
      // If the preview fails, the domino can still be sent by itself.
      proposal:
        move && (move.type !== "place_domino" || ahead?.fault) ? plan.proposal(move, ...ending) : null,
      buttons: [
        ...(begun ? [{ id: "undo", label: phraseIn("renature", "Undo"), key: "U", press: undo }] : []),
        ...scene.buttons,
        ...cloudsButton(turn, ahead),
      ],
    };
  };
}

export const attach = (page) => planning(page, sceneFor, unaided);
