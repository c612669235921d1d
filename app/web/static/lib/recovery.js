// The recovery code: making one, and asking for one while a player has no way back in.

import { get, post } from "./api.js";
import { download, h } from "./dom.js";
import { ask, button, copyable } from "./forms.js";
import { me } from "./identity.js";

export async function makeRecoveryCode() {
  const { code } = await post("/v1/me/recovery-code", undefined, { once: true });
  const place = new URL("#/sign-in", location.href).href;
  const note = `Turnbook recovery code for ${me().name}\n\n${code}\n\nUse it once, at ${place}\n`;
  const body = [
    h("p", "It signs you in once, on any device. Keep it outside this browser: it is not shown again."),
    copyable("Recovery code", code, "recovery-code"),
    h("div", button("Save as a file", () => download("turnbook-recovery-code.txt", note, "text/plain"))),
  ];
  await ask({ title: "Your recovery code", body, action: "I have kept it" });
}

/** Whether the player could get back in after this browser's data is cleared. */
export async function hasWayBack(signal) {
  const [{ recovery_code_made_at: code }, { channels }] = await Promise.all([
    get("/v1/me/devices", {}, signal),
    get("/v1/me/channels", {}, signal),
  ]);
  return code !== null || channels.some(({ kind, status }) => kind === "email" && status === "active");
}

/** A node that stays hidden unless the player has no way back in. */
export function recoveryReminder(signal) {
  const make = button("Make a recovery code", () => makeRecoveryCode().then(() => (node.hidden = true)));
  const words = "If this browser's data is cleared, you lose your games. A recovery code brings them back.";
  const node = h("aside.card.row.apart#recovery-reminder", { hidden: true }, h("p", words), make);
  if (me()) hasWayBack(signal).then((has) => (node.hidden = has), () => {});
  return node;
}
