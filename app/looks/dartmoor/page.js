// Dartmoor: pick a card's half, its slot and its payment; draw; answer effects and caves.

import { named, phrase, phraseIn, plural } from "../../ui/phrases.js";
import { byType, holdsAll, sameItems, toggled } from "../choices.js";
import { planning } from "../planning.js";
import { boxOf, rectangle, tag, titleOf, within } from "../shapes.js";
import { halfFor, SLOTS } from "./words.js";

export { lessons } from "./lessons.js";
export { wordsFor } from "./words.js";

const faceOf = (play) => `${play.card}:${halfFor(play.slot)}`;
const placeOf = (play) => (play.slot ? `${play.host}:${play.slot}` : "new");

/** The commands that one press settles: what to call each, and the word on its card once chosen. */
const PICKS = {
  take_card: [(card) => phrase("Take: {card}", { card }), phraseIn("card mark", "take")],
  put_in_cave: [(card) => phrase("Put in your cave: {card}", { card }), phraseIn("card mark", "to cave")],
  lay_moor: [
    (card) => phrase("Lay face down as a moor: {card}", { card }),
    phraseIn("card mark", "as a moor"),
  ],
};
const SETS = {
  pay: phraseIn("card mark", "pay"),
  discard: phraseIn("card mark", "give up"),
  redraw: phraseIn("card mark", "discard"),
};

function tableOf(board, { seat, view }) {
  const card = (id) => board.querySelector(`[data-zone][data-piece="card:${id}"]`);
  const face = (play) => card(play.card).querySelector(`[data-half="${halfFor(play.slot)}"]`);
  const slot = (play) => board.querySelector(`[data-slot="${seat}:${placeOf(play)}"]`);
  const shown = [...view.players[seat].hand, ...view.clearing];
  const printed = (play) =>
    shown.find(({ id }) => id === play.card).faces.find(({ half }) => half === halfFor(play.slot));
  return {
    card,
    face,
    slot,
    hand: view.players[seat].hand.map(({ id }) => id),
    group: (id) => (card(id).dataset.zone === "clearing" ? "clearing" : "hand"),
    nameOf: (play) => named(printed(play).name),
    costOf: (play) => printed(play).cost,
    tucked: (play) => within(slot(play), ...likeness(face(play), boxOf(slot(play)))),
  };
}

/** The face's tint and drawing, in the slot where it is going. */
function likeness(face, box) {
  const drawing = face.querySelector("use").cloneNode();
  drawing.setAttribute("transform", `translate(${box.x + box.width / 2} ${box.y + box.height / 2})`);
  return [rectangle(box, { fill: face.querySelector("rect").getAttribute("fill") }), drawing];
}

/** What the play would add to the score, once the server has said. */
function scoring(ahead) {
  if (!ahead || ahead.fault) return ahead?.fault ?? "";
  if (ahead.gain < 0) return plural("It loses {n} point now.", "It loses {n} points now.", -ahead.gain);
  return plural("It scores {n} point now.", "It scores {n} points now.", ahead.gain);
}

const reading = (explain, card) => ({ id: "read", label: phrase("Read card"), press: () => explain(card) });

/** Inside the card's lower edge, so that it is plain which card is meant. */
function stamp(part, words, kind = "chosen") {
  const { x, y, width, height } = boxOf(part);
  return within(part, tag(x + width / 2, y + height - 12, words, kind));
}

const veil = (part) => within(part, rectangle(boxOf(part), { class: "board-veil" }));

/** A small card has no room for its rules, so they are told when it is chosen. */
const rulesOf = (face) => face.dataset.brief ?? "";

/** Paying, discarding and redrawing: a set of cards from the hand. */
function gathering({ game: { view }, explain }, moves, table, plan) {
  const [{ type, cards: first }] = moves;
  const offered = table.hand.filter((id) => moves.some((move) => move.cards.includes(id)));
  const bonusOf = (id) => table.card(id).dataset.earns;
  const earning = moves.find((move) => move.cards.length && move.cards.every(bonusOf));
  const bonus = earning && bonusOf(earning.cards[0]);
  const hasBonus = view.pending.card && table.face(view.pending).querySelector('use[href$="mark-bonus"]');
  const stuck = plural(
    "You cannot draw or play. Pick {n} card to discard, and draw again.",
    "You cannot draw or play. Pick {n} cards to discard, and draw again.",
    first.length,
  );
  const spare = plural(
    "Tap {n} card to give up to the clearing. You keep the rest.",
    "Tap {n} cards to give up to the clearing. You keep the rest.",
    first.length,
  );
  const prompt = { redraw: stuck, discard: spare }[type] ?? view.pending.prompt;
  const place = view.pending.card && table.slot(view.pending);
  const back = plan.steps.length
    ? [{ id: "undo", label: phraseIn("dartmoor", "Back"), press: plan.undo }]
    : [];
  let [cards, last] = [null, view.pending.card];

  function choose(id) {
    [cards, last] = [toggled(cards ?? [], id), id];
    // With enough cards chosen, another takes the place of the earliest.
    while (!moves.some((move) => holdsAll(move.cards, cards))) cards.shift();
  }

  function note(move) {
    if (place && !cards && !bonus && rulesOf(table.face(view.pending)))
      return rulesOf(table.face(view.pending));
    if (!bonus && move && hasBonus) return phrase("No payment from this hand earns its bonus.");
    if (!bonus && move) return "";
    if (!bonus) return phrase("{n} of {n_due} chosen.", { n: cards?.length ?? 0, n_due: first.length });
    if (move?.cards.every(bonusOf)) return phrase("This payment earns the bonus: {bonus}.", { bonus });
    if (move)
      return phrase("No bonus this way. Pay only with marked cards for the bonus: {bonus}.", { bonus });
    return phrase("Pay only with marked cards for the bonus: {bonus}.", { bonus });
  }

  function mark(id) {
    const card = table.card(id);
    if (id === view.pending.card) return [veil(card), stamp(card, phraseIn("card mark", "playing"), "")];
    if (!offered.includes(id)) return [veil(card)];
    if (!cards?.includes(id))
      return bonus && bonusOf(id) ? [stamp(card, phraseIn("card mark", "bonus"), "gain")] : [];
    return [
      bonus && cards.every(bonusOf)
        ? stamp(card, phraseIn("card mark", "pay: bonus"), "gain")
        : stamp(card, SETS[type]),
    ];
  }

  return () => {
    const move = cards && moves.find((each) => sameItems(each.cards, cards));
    const only = { id: "all", label: phrase("Choose them all"), press: () => (cards = [...first]) };
    return {
      prompt,
      note: `${move && type === "pay" ? scoring(plan.ahead(move)) : ""} ${note(move)}`.trim(),
      proposal: move && plan.proposal(move),
      lesson: type === "pay" ? (move ? "paid" : bonus ? "bonus" : "pay") : type,
      next: "hand",
      // Beside a hand that stays in sight, the forest shows where the card is going.
      sight: !cards && place?.closest(".board-panes") ? place : `hand:${last}`,
      buttons: [
        ...back,
        ...(moves.length === 1 && first.length !== 1 ? [only] : []),
        ...(last ? [reading(explain, table.card(last))] : []),
      ],
      preview: view.pending.card ? [table.tucked(view.pending)] : [],
      marks: table.hand.flatMap(mark),
      targets: offered.map((id) => ({
        group: "hand",
        id,
        label:
          bonus && bonusOf(id)
            ? phrase("Earns the bonus. {card}", { card: titleOf(table.card(id)) })
            : titleOf(table.card(id)),
        part: table.card(id),
        chosen: cards?.includes(id),
        press: () => choose(id),
      })),
    };
  };
}

/** Everything else: a play, or one thing to point at. */
function picking({ board, game: { view, seat }, components, explain }, legal, table, plan) {
  const plays = legal("play_card");
  const faces = new Map(plays.map((play) => [faceOf(play), play]));
  const { nameOf } = table;
  const answering = !["turn", "second_card"].includes(view.pending.kind);
  const hostName = (host) =>
    named(components.species.find(({ id }) => id === view.players[seat].forest[host].species).name);
  const playsOf = (face) => plays.filter((play) => faceOf(play) === face);
  let choice = {};

  const pick = (move) => ({
    chosen: choice.move === move,
    press: () => choose(choice.move === move ? {} : { move }),
  });

  const mustPay = (move) => move?.type === "play_card" && !answering && table.costOf(move) > 0;

  /** A play that has to be paid for goes straight on to its payment, and both are confirmed together. */
  function choose(chosen) {
    choice = chosen;
    if (mustPay(choice.move)) plan.add(choice.move);
    else plan.reconsider();
  }

  function pickFace(face) {
    const places = playsOf(face);
    choose(choice.face === face ? {} : { face, move: places.length === 1 ? places[0] : null });
  }

  const faceTarget = ([face, play]) => ({
    group: table.group(play.card),
    id: face,
    label: phrase("Play the {species}. {card}", {
      species: nameOf(play),
      card: titleOf(table.card(play.card)),
    }),
    part: table.face(play),
    chosen: choice.face === face,
    press: () => pickFace(face),
  });

  const slotTarget = (play) => ({
    group: "slot",
    id: placeOf(play),
    label: play.slot
      ? phrase("The {slot} slot of the {host}", { slot: SLOTS[play.slot], host: hostName(play.host) })
      : phrase("A new place in your forest"),
    part: table.slot(play),
    chosen: choice.move === play,
    hover: () => [table.tucked(play)],
    press: () => choose({ ...choice, move: play }),
  });

  function pickTarget(move) {
    if (move.type === "draw_card") {
      return {
        group: "deck",
        id: "top",
        label: phrase("Draw from the deck"),
        part: board.querySelector("[data-deck]"),
        ...pick(move),
      };
    }
    const part = move.cave ? board.querySelector(`[data-piece="cave:${move.cave}"]`) : table.card(move.card);
    const label = move.cave
      ? phrase("Pick: {cave}", { cave: titleOf(part) })
      : PICKS[move.type][0](titleOf(part));
    return {
      group: move.cave ? "cave" : table.group(move.card),
      id: move.cave ?? move.card,
      label,
      part,
      ...pick(move),
    };
  }

  /** Where some halves of a pile can be played, the others are dimmed. */
  function unplayable() {
    const zones = new Set(plays.map((play) => table.card(play.card).dataset.zone));
    const lit = new Set([...faces.values()].map(table.face));
    const halves = [...zones].flatMap((zone) => [
      ...board.querySelectorAll(`[data-zone="${zone}"] [data-half]`),
    ]);
    return halves.filter((half) => !lit.has(half));
  }

  function prompt() {
    if (choice.face && !choice.move)
      return phrase("Point at a lit slot for the {species}.", { species: nameOf(faces.get(choice.face)) });
    if (mustPay(choice.move)) return phrase("Next comes the payment…");
    if (choice.face) return phraseIn("dartmoor", "Confirm, or point elsewhere.");
    if (view.pending.kind === "second_card")
      return phrase("Take a second card, from the deck or the clearing.");
    if (view.pending.kind !== "turn") return view.pending.prompt;
    if (!legal("draw_card").length) return phrase("Your hand is full. Pick a card to play.");
    if (plays.length) return phrase("Pick a card to play, or draw from the deck or the clearing.");
    return phrase("Draw from the deck or the clearing.");
  }

  /** Advises only a cave that is on offer, and explains the one that is pointed at. */
  function caveLesson() {
    const effectOf = ({ cave }) => components.caves.find(({ id }) => id === cave).effect;
    if (choice.move && effectOf(choice.move)?.kind === "universal_moor_from_deck") return "moor_cave";
    return legal("pick_cave").some((move) => !effectOf(move)) ? "plain_cave" : "pick_cave";
  }

  function lesson() {
    if (choice.face) return mustPay(choice.move) ? "pay" : choice.move ? "free" : "slot";
    if (legal("pick_cave").length) return caveLesson();
    if (legal("lay_moor").length) return "lay_moor";
    if (view.pending.kind !== "turn") return answering ? "effect" : view.pending.kind;
    if (choice.move) return "draw";
    const { forest } = view.players[seat];
    if (
      forest.some((host) => host.face_down_from && !host.dwellers.length) &&
      forest.every((host) => !host.dwellers.length)
    )
      return "universal_moor";
    return forest.length ? "turn" : "first";
  }

  return () => {
    const { move, face } = choice;
    const card = faces.get(face)?.card ?? move?.card;
    const ahead = move?.type === "play_card" && plan.ahead(move);
    const halves = card ? [...table.card(card).querySelectorAll("[data-half]")] : [];
    const read = (face ? [table.face(faces.get(face))] : halves).map(rulesOf);
    const targets = [
      ...[...faces].map(faceTarget),
      ...playsOf(face).map(slotTarget),
      ...legal("draw_card", "pick_cave", ...Object.keys(PICKS)).map(pickTarget),
    ];
    return {
      prompt: prompt(),
      note: mustPay(move) ? ahead?.fault : [...read, scoring(ahead)].join(" ").trim(),
      // If the preview fails, the play can still be sent by itself, and paid for afterwards.
      proposal: move && (!mustPay(move) || ahead?.fault) ? plan.proposal(move) : null,
      lesson: lesson(),
      sight: move && targets.findLast(({ chosen }) => chosen)?.part,
      targets,
      next: face && !move ? "slot" : answering && !move ? targets[0]?.group : null,
      preview: [...unplayable().map(veil), ...(face && move ? [table.tucked(move)] : [])],
      marks: move?.type in PICKS ? [stamp(table.card(move.card), PICKS[move.type][1])] : [],
      buttons: [
        ...legal("decline").map((each) => ({
          id: each.type,
          label: phraseIn("dartmoor", "No, thanks"),
          ...pick(each),
        })),
        ...(card ? [reading(explain, table.card(card))] : []),
      ],
    };
  };
}

export function attach(page) {
  return planning(page, (step, plan) => {
    const [legal, table] = [byType(step.legal), tableOf(step.board, step.game)];
    const sets = legal(...Object.keys(SETS));
    return sets.length ? gathering(step, sets, table, plan) : picking(step, legal, table, plan);
  });
}
