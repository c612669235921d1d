// An operator's acts, which stay in English. Each asks for the reason that goes on record.

import { post } from "../api/api.js";
import { h } from "../ui/dom.js";
import { ask, button, field } from "../ui/forms.js";
import { isolated } from "../ui/words.js";

/** By action: its button, how the record tells it, and what it does. */
export const ACTIONS = {
  suspend: [
    "Suspend",
    "suspended",
    "They can look but not act, and are told the reason. Their waiting tables end, and a bot plays for them.",
  ],
  reinstate: ["Reinstate", "reinstated", "They can play again."],
  rename: ["Rename", "renamed", "The name changes in their old games too."],
  unrate: ["Take out of the ratings", "took out of the ratings", "Their games count for nobody's rating."],
  rate: ["Put back in the ratings", "put back in the ratings", "Their games count again."],
  delete: ["Delete", "deleted", "They are taken out of their games and forgotten. This cannot be undone."],
  hide_message: ["Hide the message", "hid a message of", "The table no longer sees it."],
  show_message: ["Show the message", "showed again a message of", "The table sees it again."],
  dismiss_report: ["Dismiss", "dismissed a report of", "The report is closed, and nothing else happens."],
  reset: [null, "reset the key of"],
  make_operator: [null, "gave the operator's role to"],
  unmake_operator: [null, "took the operator's role from"],
};

/** `target` holds the request's `player`, `report`, or `game` and `message`. `done` runs after the act. */
export function actButton(action, name, target, done) {
  const [label, , effect] = ACTIONS[action];
  const input = (name, maxlength) => h("input", { name, maxlength, required: true, autocomplete: "off" });
  const confirm = () =>
    ask({
      title: `${label}: ${isolated(name ?? "a forgotten player")}`,
      body: [
        h("p", effect),
        action === "rename" && field("New name", input("name", 60)),
        field("Reason", input("reason", 500), "It goes on record."),
      ],
      action: label,
      danger: action === "delete",
      send: (values) => post("/v1/moderation", { action, ...target, ...values }, { once: true }),
    });
  const node = button(label, async () => (await confirm()) && done(action));
  node.lang = "en";
  return node;
}
