// The verdicts on a log, its warnings, and whom it asks you to trust.

import { h } from "../ui/dom.js";

const CHECKS = { chain: "Hash chain", deal: "Deal", rules: "Rules", signatures: "Signatures" };
const TRUST = {
  result: "The result",
  moves: "Who signed",
  deal: "Who could have stacked the deal",
  server: "The server's word",
};

export const verdict = (title, { status, sentence }) =>
  h(`li.verdict.${status}`, h("b", `${title}: ${status}`), h("span", sentence));

export function verdicts(verification) {
  const { trust, warnings } = verification;
  const checks = Object.entries(CHECKS).map(([check, title]) => verdict(title, verification[check]));
  const line = ([name, title]) => [h("dt", title), h("dd", trust[name])];
  const flag = (warning) => h("li", h("b", "Warning: "), warning);
  return h(
    "div.stack.tight.judgement",
    h("ul.plain", checks),
    warnings?.length > 0 && h("ul.plain.flags", warnings.map(flag)),
    trust && h("dl.trust", Object.entries(TRUST).map(line)),
  );
}
