// The recovery code: making one, and asking for one while a player has no way back in.

import { call, get, post } from "../api/api.js";
import { me } from "../browser/identity.js";
import { download, h } from "../ui/dom.js";
import { ask, button, copyable } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";
import { toast } from "../ui/toasts.js";
import { recoveryLink } from "./devices.js";

/** Gives whether the player kept the code. Until they say so it does nothing, and an earlier one works. */
export async function makeRecoveryCode({
  title = phrase("Your recovery code"),
  why = undefined,
  action = phrase("I have kept it"),
} = {}) {
  const { code } = await post("/v1/me/recovery-code/draft", undefined, { repeatable: true });
  const place = new URL("#/sign-in", location.href).href;
  const paragraphs = [
    phrase("Turnbook recovery code for {name}", { name: me().name }),
    code,
    phrase("Use it once, at {address}", { address: place }),
    phrase("Or open this link, which also brings the keys that sign your moves:"),
  ];
  const note = `${paragraphs.join("\n\n")}\n${recoveryLink(code)}\n`;
  const body = [
    why && h("p", why),
    h(
      "p",
      phrase(
        "This code signs you in once, on any device. Keep it outside this browser: it is not shown again.",
      ),
    ),
    copyable(phrase("Recovery code"), code, "recovery-code"),
    h(
      "div",
      button(phrase("Save as a file"), () => download("turnbook-recovery-code.txt", note, "text/plain")),
    ),
    h(
      "small",
      phrase("The file also holds the keys that sign your moves. The code works once you confirm below."),
    ),
  ];
  let sent = /** @type {Promise<unknown>} */ (null);
  const send = () => (sent = call("PUT", "/v1/me/recovery-code", { body: { code }, repeatable: true }));
  await ask({ title, body, action, send });
  // The dialog may have been closed while the request was on its way.
  const kept = await sent?.then(
    () => true,
    () => false,
  );
  if (!kept) toast(phrase("The code that was shown will not work. Nothing has changed."));
  return Boolean(kept);
}

/** Whether the player could get back in after this browser's data is cleared. */
export async function hasWayBack(signal) {
  const [{ recovery_code_made_at: code }, { channels, kinds }] = await Promise.all([
    get("/v1/me/devices", {}, signal),
    get("/v1/me/channels", {}, signal),
  ]);
  const confirmed = channels.some(({ kind, status }) => kind === "email" && status === "active");
  return code !== null || (confirmed && kinds.includes("email"));
}

/** A node that stays hidden unless the player has no way back in. */
export function recoveryReminder(signal) {
  const make = button(phrase("Make a recovery code"), () =>
    makeRecoveryCode().then((kept) => (node.hidden = kept)),
  );
  const words = phrase(
    "If this browser's data is cleared, you lose your games. A recovery code brings them back.",
  );
  const node = h("aside.card.row.apart#recovery-reminder", { hidden: true }, h("p", words), make);
  if (me())
    hasWayBack(signal).then(
      (has) => (node.hidden = has),
      () => {},
    );
  return node;
}
