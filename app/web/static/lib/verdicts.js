// The four verdicts on a log.

import { h } from "./dom.js";

const CHECKS = { chain: "Hash chain", deal: "Deal", rules: "Rules", signatures: "Signatures" };

export function verdicts(verification) {
  const verdict = ([check, title]) => {
    const { status, sentence } = verification[check];
    return h(`li.verdict.${status}`, h("b", `${title}: ${status}`), h("span", sentence));
  };
  return h("ul.plain", Object.entries(CHECKS).map(verdict));
}
