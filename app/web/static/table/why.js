// For a replay: why the move on show was legal, and the way that any piece has come.

/** @import { Table } from "./table.js" */

import { h, redraw } from "../ui/dom.js";
import { field, form, submit } from "../ui/forms.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { report } from "../ui/toasts.js";
import { inWords, withoutRulings } from "../ui/words.js";

export function why(/** @type {Table} */ table) {
  const [move, found, known] = [h("div.stack.tight#reasons"), h("div.stack#ways"), h("datalist#pieces")];
  const input = h("input", { name: "name", required: true, autocomplete: "off", onfocus: suggest });
  input.setAttribute("list", "pieces");
  const asking = form(
    ".stack.tight",
    follow,
    field(phrase("Follow a piece"), input),
    submit(phraseIn("piece", "Follow"), ""),
  );
  const node = h("div.stack#why", move, asking, known, found);
  let [madeFor, seenBy] = [null, null];

  function suggest() {
    const offer = ({ pieces }) =>
      redraw(
        known,
        [...new Set(pieces.map(({ name }) => name))].sort().map((value) => h("option", { value })),
      );
    table.get("/pieces", { seat: table.position.seat }).then(offer, report);
  }

  function stop({ version, undone, happened, place }) {
    const parts = [
      h(undone ? "del" : "b", phrase("Step {n}: {happened}", { n: version, happened })),
      h("span", place),
    ];
    return h("li", h("button.moment", { onclick: () => table.look({ at: version }) }, parts));
  }

  async function follow({ name }) {
    redraw(found);
    const { pieces } = await table.get("/pieces", { name, seat: table.position.seat });
    const way = ({ name, stops }) =>
      h(
        "details",
        { open: pieces.length === 1 },
        h("summary", h("span", name, " ", h("small", stops.at(-1).place))),
        h("ol.plain", stops.map(stop)),
      );
    redraw(found, pieces.map(way));
  }

  async function load() {
    const { key, version, seat } = table.position;
    if (madeFor === key) return;
    madeFor = key;
    const { passages } = await table.get("/story", {
      after: version - 1,
      until: version,
      seat,
      reasons: true,
    });
    if (madeFor !== key) return;
    const [{ sentences, reasons }] = passages;
    const because = reasons?.map((each) => h("li", withoutRulings(each)));
    redraw(
      move,
      h("p", inWords(sentences)),
      because?.length > 0 && [h("h3.label", phrase("Why it was legal")), h("ul.plain", because)],
    );
  }

  const opened = () =>
    load().catch((error) => {
      madeFor = null;
      report(error);
    });
  table.on("drawn", ({ seat }) => {
    // A way that was told through other eyes may show what these did not see.
    if (seat !== seenBy) redraw(found);
    seenBy = seat;
    if (node.offsetParent) opened();
  });
  const wanted = () => Boolean(table.dealtAt && (table.over || !table.position.live));
  return { id: "why", name: phrase("Why"), node, opened, wanted };
}
