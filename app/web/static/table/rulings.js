// Opening a dispute, and a referee's ruling.

/** @import { Table } from "./table.js" */

import { h } from "../ui/dom.js";
import { ask, depending, field, select, shortened } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { inWords } from "../ui/words.js";

const NO_REFEREE = phrase(
  "This server has no referee. Unless its operator names one, nobody will rule. The dispute then stays open, and stops any play, until you withdraw it or it lapses after 14 days.",
);

const reasonField = (label) =>
  field(
    label,
    h("textarea", { name: "reason", rows: 3, maxlength: 1000, required: true }),
    phrase("This goes into the game's log for good, and whoever can see the game can read it."),
  );

/** A choice among the story's passages, the latest first, with the chosen one spelt out below it. */
function stepField(label, name, passages, chosen) {
  const told = ({ sentences }) => inWords(sentences);
  const choices = passages.map((each) => [each.version, `${each.version}. ${shortened(told(each), 70)}`]);
  const whole = h("p.matter");
  const onchange = () =>
    (whole.textContent = told(passages.find(({ version }) => `${version}` === step.value)));
  const step = select({ name, onchange }, choices.reverse(), chosen);
  if (passages.length) onchange();
  return [field(label, step), whole];
}

export async function dispute(/** @type {Table} */ table) {
  const { version, live } = table.position;
  const dealt = table.story.slice(table.dealtAt - 1).filter(({ sentences }) => sentences.length);
  const meant = live ? (dealt.findLast(({ move, undone }) => move && !undone)?.version ?? version) : version;
  const { has_referee } = await table.get("/legal", { describe: true });
  return ask({
    title: phrase("Dispute a move"),
    body: [
      stepField(phrase("Which one"), "version", dealt, meant),
      has_referee ? h("p", phrase("Play stops until a referee rules.")) : h("p.matter.warning", NO_REFEREE),
      reasonField(phrase("What went wrong?")),
    ],
    action: has_referee ? phrase("Call a referee") : phrase("Dispute it anyway"),
    send: ({ version, reason }) =>
      table.send(
        { type: "open_dispute", version: Number(version), reason },
        { words: phrase("Open a dispute"), insist: true },
      ),
  });
}

export function rule(/** @type {Table} */ table) {
  const { game } = table;
  const seats = (wanted) => game.seats.filter(wanted).map(({ seat, name }) => [seat, name]);
  const people = seats(({ kind, resigned }) => kind === "player" && !resigned);
  const moves = table.story.filter(({ move, undone }) => move && !undone);
  const disputed = moves.findLast(({ version }) => version <= (game.dispute?.version ?? game.version));
  const rulings = [
    game.dispute && ["dismiss_dispute", phrase("Dismiss: nothing changes")],
    moves.length > 0 && ["rewind", phrase("Rewind to before a move")],
    ["adjust_score", phrase("Adjust a score")],
    !game.result && people.length > 0 && ["open_seat", phrase("Open a seat to a substitute")],
    ["void_game", phrase("Declare the game void")],
  ];
  const kind = select({ name: "type" }, rulings.filter(Boolean));
  const details = (type, look, ...fields) => depending(kind, () => kind.value === type, look, fields);

  function send({ type, reason, before, ...numbers }) {
    const command = { type, reason };
    for (const [name, value] of Object.entries(numbers)) command[name] = Number(value);
    if (before) command.to = before - 1;
    return table.send(command, { game, words: phrase("Give a ruling") });
  }

  const body = [
    field(phrase("Ruling"), kind),
    details(
      "rewind",
      ".stack",
      stepField(phrase("The first move to undo"), "before", moves, disputed?.version),
    ),
    details(
      "adjust_score",
      ".columns",
      field(
        phrase("Whose score"),
        select(
          { name: "seat" },
          seats(() => true),
        ),
      ),
      field(phrase("Points, up or down"), h("input", { type: "number", name: "points", required: true })),
    ),
    details("open_seat", "", field(phrase("Whose seat"), select({ name: "seat" }, people))),
    reasonField(phrase("Your reason")),
  ];
  return ask({ title: phrase("Give a ruling"), body, action: phraseIn("referee", "Rule"), send });
}
