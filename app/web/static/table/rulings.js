// Opening a dispute, and a referee's ruling on it.

import { h } from "../lib/dom.js";
import { ask, field, select } from "../lib/forms.js";

const RULINGS = [
  ["dismiss_dispute", "Dismiss: nothing changes"],
  ["rewind", "Rewind to an earlier version"],
  ["adjust_score", "Adjust a score"],
  ["void_game", "Declare the game void"],
];

const reasonField = (label) =>
  field(
    label,
    h("textarea", { name: "reason", rows: 3, maxlength: 1000, required: true }),
    "This goes into the game's log for good, and whoever can see the game can read it.",
  );

export function dispute(table) {
  const { version } = table.position;
  const told = table.story[version - 1].sentences.map(({ text }) => text).join(" ");
  return ask({
    title: `Dispute version ${version}`,
    body: [h("p.matter", told), h("p", "Play stops until a referee rules."), reasonField("What went wrong?")],
    action: "Call a referee",
    send: ({ reason }) => table.send({ type: "open_dispute", version, reason }),
  });
}

export function rule(table) {
  const { game } = table;
  const number = (name, value) => h("input", { type: "number", name, value, required: true });
  const players = game.seats.map(({ seat, name }) => [seat, name]);
  const details = {
    rewind: h("fieldset", field("Play goes on from version", number("to", game.dispute.version - 1))),
    adjust_score: h(
      "fieldset.columns",
      field("Whose score", select({ name: "seat" }, players)),
      field("Points, up or down", number("points")),
    ),
  };
  const kind = select({ name: "type", onchange: showDetails }, RULINGS);

  function showDetails() {
    for (const [type, fields] of Object.entries(details))
      fields.hidden = fields.disabled = type !== kind.value;
  }

  function send({ type, reason, ...numbers }) {
    const fields = Object.entries(numbers).map(([name, value]) => [name, Number(value)]);
    return table.send({ type, reason, ...Object.fromEntries(fields) }, game.version);
  }

  showDetails();
  const body = [field("Ruling", kind), Object.values(details), reasonField("Your reason")];
  return ask({ title: "Give a ruling", body, action: "Rule", send });
}
