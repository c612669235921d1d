// A check's outcome, and how its sentences give a time.

import { language } from "../ui/phrases.js";

/** @type {(sentence: string) => Api.Verdict} */
export const passed = (sentence) => ({ status: "passed", sentence, version: null });
/** @type {(sentence: string) => Api.Verdict} */
export const skipped = (sentence) => ({ status: "skipped", sentence, version: null });
/** @type {(version: number | null, sentence: string) => Api.Verdict} */
export const failed = (version, sentence) => ({ status: "failed", sentence, version });

/**
 * The first of the earliest failures. One with no version comes last.
 * @type {(faults: (Api.Verdict | false | null | undefined)[]) => Api.Verdict | undefined}
 */
export function earliest(faults) {
  /** @type {(fault: Api.Verdict) => number} */
  const rank = ({ version }) => version ?? Number.MAX_SAFE_INTEGER;
  return faults.filter(Boolean).sort((one, other) => rank(one) - rank(other))[0];
}

/** @type {(time: number) => string} */
export function moment(time) {
  const date = new Date(time);
  if (!(date.getUTCFullYear() < 10_000)) return `${time} ms`;
  const [day, hour] = date.toISOString().slice(0, 19).split("T");
  if (language() === "en") return `${day} ${hour}`;
  return `${date.toLocaleDateString(language(), { dateStyle: "medium", timeZone: "UTC" })} ${hour}`;
}
