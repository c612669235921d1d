// A check's outcome, and the words that its sentences share.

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

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(items: unknown[]) => string} */
export const listed = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : `${items[0]}`;

/** @type {(time: number) => string} */
export function moment(time) {
  const date = new Date(time);
  return date.getUTCFullYear() < 10_000 ? date.toISOString().slice(0, 19).replace("T", " ") : `${time} ms`;
}
