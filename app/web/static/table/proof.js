// What can be proved of a game: the verdicts, the log, the evidence, refused commands and referees' looks.

/** @import { Table } from "./table.js" */

import { findingsForAPlayer, forAPlayer, lookForAPlayer } from "../api/wording.js";
import { downloadEvidence, troublesOf, wholeEvidence } from "../keys/receipts.js";
import { canSign, holdsKey } from "../keys/signing.js";
import { verdicts } from "../proof/verdicts.js";
import { nameOf } from "../seating/games.js";
import { download, h, redraw } from "../ui/dom.js";
import { button } from "../ui/forms.js";
import { allOf, phrase, phraseIn, plural, rich } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { isolated, moment } from "../ui/words.js";
import { watch } from "./watch.js";

// A referee's look adds no record, so no news tells of it.
const LOOK_AGAIN_AFTER = 5_000;

const referee = () => phrase("A referee");
const part = (title, ...content) => h("div.stack.tight", h("h3.label", title), content);

const caution = () =>
  h(
    "small",
    rich(
      "The operator serves this page, so it is only as honest as the operator. To trust nobody, check the log and your evidence with your own copy of {verify}, or with a copy of <a>the offline verifier</a> that comes from someone you trust.",
      {
        verify: h("code", "turnbook verify"),
        a: (words) => h("a", { href: "verifier.html", download: "verifier.html" }, words),
      },
    ),
  );

function dealWords({ settings, fixed }) {
  if (fixed.some((name) => name !== "components")) return phrase("This game's creator chose its deal.");
  const seed = phrase(
    "Before anyone joined, the server committed itself to a secret seed with the hash below.",
  );
  const sealing = settings.sealed_deal
    ? phrase(
        "The deal is sealed: it also follows from a share of every person, so one honest player is enough.",
      )
    : phrase("The deal is not sealed, so the operator could have stacked it, alone or with a player.");
  return [seed, sealing].join(" ");
}

async function signingWords(/** @type {Api.Game} */ game) {
  const signs = game.seats.filter(({ key }) => key).map(({ seat }) => nameOf(game, seat));
  const all = signs.length
    ? phrase("The server shows a signing key for {names}.", { names: allOf(signs) })
    : phrase("No seat has a signing key.");
  if (game.seat === null) return all;
  if (await holdsKey(game)) return [phrase("This browser signs your moves."), all].join(" ");
  const cause = (await canSign())
    ? phrase("This browser plays unsigned, as it holds no key for your seat.")
    : phrase("This browser plays unsigned, as it offers no WebCrypto at this address.");
  return [cause, all].join(" ");
}

export function proof(/** @type {Table} */ table) {
  const { id } = table.game;
  const [judgement, kept, looked, refused] = [h("div.stack"), h("div"), h("div"), h("div")];
  const node = h("div.stack#proof", judgement, kept, looked, refused);
  const judged = watch(table);
  let judgedAt = null;

  async function saveLog() {
    download(`${id}.jsonl`, await table.get("/export"), "application/x-ndjson");
  }

  async function showPromise() {
    const { game } = table;
    const signing = await signingWords(game);
    if (game !== table.game) return;
    judgedAt = null;
    redraw(
      judgement,
      part(phraseIn("proof", "The deal"), h("p", dealWords(game)), h("code", game.commitment)),
      part(
        phraseIn("proof", "Signed moves"),
        h("p", signing),
        h("small", phrase("When the game is over, this browser checks its log.")),
      ),
    );
  }

  async function showVerdicts() {
    const { version } = table.game;
    if (judgedAt === version) return;
    const [own, servers] = await Promise.all([judged(), table.get("/verification")]);
    if (version !== table.game.version) return;
    const rules = {
      ...servers.rules,
      sentence: phrase("By the server's word: {verdict}", { verdict: servers.rules.sentence }),
    };
    const whose = own.unreadable
      ? [phrase("These are only the server's own verdicts."), own.unreadable].join(" ")
      : phrase("This browser has checked all but the rules by itself, against what it was shown.");
    const save = h("div.row", button(phrase("Download the log"), saveLog));
    const found = verdicts(findingsForAPlayer(own.unreadable ? servers : { ...own, rules }));
    redraw(judgement, part(phraseIn("proof", "Verdicts"), h("p", whose), found, caution(), save));
    judgedAt = version;
  }

  async function showEvidence() {
    const { receipts, shown } = await wholeEvidence(id);
    const file = `${id}.evidence.json`;
    const held = plural(
      "This browser holds {n} signed receipt for your commands, and what it was shown. They show up a log that was rewritten:",
      "This browser holds {n} signed receipts for your commands, and what it was shown. They show up a log that was rewritten:",
      receipts.length,
    );
    const troubles = troublesOf(id).map((sentence) => h("li", sentence));
    const command = h("code", `turnbook verify ${id}.jsonl --receipt ${file}`);
    const save = button(phrase("Download the receipts and other evidence"), () => downloadEvidence(file, id));
    const together = h("small", phrase("Download the log after the evidence, as a dispute adds to both."));
    kept.hidden = !receipts.length && !shown.length;
    const flags = troubles.length > 0 && h("ul.plain.flags", troubles);
    redraw(
      kept,
      part(phraseIn("proof", "Your evidence"), flags, h("p", held), command, h("div.row", save), together),
    );
  }

  async function showLooks() {
    const { looks } = await table.get("/looks");
    const look = ({ name, what, time }) =>
      h(
        "li",
        phrase("{name} saw {what}.", {
          name: isolated(name ?? referee()),
          what: lookForAPlayer(what),
        }),
        " ",
        h("small", moment(time)),
      );
    const list = h("ul.plain.scrolling", { tabindex: 0 }, looks.map(look).reverse());
    redraw(
      looked,
      part(
        phraseIn("proof", "Referees' looks"),
        looks.length ? list : h("p", phrase("No referee has seen anything hidden.")),
      ),
    );
  }

  async function showRefusals() {
    const { refusals } = await table.get("/refusals");
    function refusal({ seat, version, code, detail, rule, command }) {
      const who = seat === null ? referee() : nameOf(table.game, seat);
      return h(
        "li",
        phrase("{name}, at step {n}: {refusal}", {
          name: who,
          n: version,
          refusal: forAPlayer({ code, detail }).detail,
        }),
        " ",
        rule && h("small", rule),
        h("details", h("summary", phrase("What was sent")), h("pre", JSON.stringify(command))),
      );
    }
    const list = h("ul.plain.scrolling", { tabindex: 0 }, refusals.map(refusal).reverse());
    redraw(
      refused,
      part(
        phraseIn("proof", "Refused commands"),
        refusals.length ? list : h("p", phraseIn("proof", "None.")),
      ),
    );
  }

  async function load(opened) {
    await showEvidence();
    looked.hidden = refused.hidden = !table.present;
    await (table.over ? showVerdicts() : showPromise());
    if (!table.present) return;
    await showLooks();
    // For a referee this is a look that the players are told of, so it waits to be asked for.
    if (!table.referee) await showRefusals();
    else if (opened) redraw(refused, button(phrase("Show refused commands"), showRefusals));
  }

  const onShow = () => node.offsetParent && !document.hidden;
  let looking = false;
  const timer = setInterval(async () => {
    if (looking || !onShow() || !table.present) return;
    looking = true;
    await showLooks().catch(report);
    looking = false;
  }, LOOK_AGAIN_AFTER);
  table.signal.addEventListener("abort", () => clearInterval(timer));
  // A move can be drawn before its reply, and so its receipt, has come.
  addEventListener("evidencekept", () => node.offsetParent && showEvidence().catch(report), {
    signal: table.signal,
  });
  table.on("drawn", () => node.offsetParent && load(false).catch(report));
  return { name: phraseIn("proof", "Proof"), node, opened: () => load(true).catch(report) };
}
