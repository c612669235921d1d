// The verdicts on a log, its warnings, and whom it asks you to trust.

import { h } from "../ui/dom.js";
import { phrase, phraseIn, rich } from "../ui/phrases.js";

const checks = () => ({
  chain: phraseIn("check", "Hash chain"),
  deal: phraseIn("check", "Deal"),
  rules: phraseIn("check", "Rules"),
  signatures: phraseIn("check", "Signatures"),
});
const trusted = () => ({
  result: phraseIn("check", "The result"),
  moves: phraseIn("check", "Who signed"),
  deal: phraseIn("check", "Who could have stacked the deal"),
  server: phraseIn("check", "The server's word"),
});

export function verdict(check, { status, sentence }) {
  const title = {
    passed: phrase("{check}: passed", { check }),
    failed: phrase("{check}: failed", { check }),
    skipped: phrase("{check}: skipped", { check }),
  }[status];
  return h(`li.verdict.${status}`, h("b", title), h("span", sentence));
}

export function verdicts(verification) {
  const { trust, warnings } = verification;
  const each = Object.entries(checks()).map(([check, title]) => verdict(title, verification[check]));
  const line = ([name, title]) => [h("dt", title), h("dd", trust[name])];
  const flag = (warning) =>
    h("li", rich("<b>Warning: </b>{warning}", { b: (words) => h("b", words), warning }));
  return h(
    "div.stack.tight.judgement",
    h("ul.plain", each),
    warnings?.length > 0 && h("ul.plain.flags", warnings.map(flag)),
    trust && h("dl.trust", Object.entries(trusted()).map(line)),
  );
}
