// The player's time zone, in which mails tell times and digests keep their hour.

import { call, get } from "../api/api.js";
import { field, select } from "../ui/forms.js";
import { phrase } from "../ui/phrases.js";

const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
const adopted = new Map();

async function adopt() {
  const { channels } = await get("/v1/me/channels");
  const body = { time_zone: browserZone() };
  const { time_zone } = await call("PATCH", "/v1/me", { body, repeatable: true });
  // Hours that were chosen in UTC keep their time of day.
  for (const { id, digest_hour } of channels.filter((each) => each.digest)) {
    const hour = new Date(new Date().setUTCHours(digest_hour, 0, 0, 0)).getHours();
    await call("PATCH", `/v1/me/channels/${id}`, { body: { digest_hour: hour }, repeatable: true });
  }
  return time_zone;
}

/** Gives the account's time zone. An account that has none takes this browser's. */
export async function timeZone({ id = "", time_zone = "", scope = "", suspended = false }) {
  if (time_zone || scope || suspended) return time_zone || "UTC";
  if (!adopted.has(id)) adopted.set(id, adopt());
  return adopted.get(id).catch(() => "UTC");
}

export function timeZoneField(zone) {
  const zones = [...new Set([zone, browserZone(), "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const choices = zones.map((each) => [each, each.replaceAll("_", " ")]);
  const hint = phrase("Mails give deadlines in it, and a digest comes at its hour.");
  return field(phrase("Time zone"), select({ name: "time_zone" }, choices, zone), hint);
}
