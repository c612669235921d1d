// A tap on a piece opens it large, with what it is and does. With "Explain" on, that holds for choices too.

import { h } from "../ui/dom.js";
import { phrase, phraseIn } from "../ui/phrases.js";
import { likenessOf, titleOf } from "./shapes.js";

const PART = '[role="img"]';
// Translators: A card's title brings in its other half with this word. It must be the one that the game uses.
const OTHER_HALF = phraseIn("card", "Or:");

function sentencesOf(part) {
  const title = titleOf(part).replace(/^./, (letter) => letter.toUpperCase());
  const about = part.dataset.about;
  return [...title.split(/(?<=\.) (?=\p{Lu})/u), ...(about ? [about] : [])];
}

export function explaining(tools, frame, signal) {
  const button = h(
    "button",
    { "aria-pressed": false, "data-tool": "explain", onclick: toggle },
    phrase("Explain"),
  );
  let [sheet, opener, asking] = [null, null, false];

  function close() {
    const held = sheet?.contains(document.activeElement);
    sheet?.remove();
    sheet = null;
    if (held && opener?.isConnected) opener.focus({ preventScroll: true });
  }

  function explain(part) {
    close();
    opener = document.activeElement;
    const line = (words, index) => h(index && !words.startsWith(OTHER_HALF) ? "p" : "p.name", words);
    const closer = h("button", { onclick: close }, phraseIn("dialog", "Close"));
    sheet = h(
      `aside.board-explanation${"large" in part.dataset ? ".large" : ""}`,
      { role: "dialog", "aria-label": phrase("About this piece") },
      likenessOf(part),
      h("div", sentencesOf(part).map(line)),
      closer,
    );
    document.body.append(sheet);
    closer.focus({ preventScroll: true });
  }

  function toggle() {
    asking = !asking;
    button.setAttribute("aria-pressed", `${asking}`);
    frame.classList.toggle("asking", asking);
    for (const part of frame.querySelectorAll(PART)) {
      if (asking) part.setAttribute("tabindex", 0);
      else part.removeAttribute("tabindex");
    }
  }

  function clicked({ target }) {
    if (sheet?.contains(target)) return;
    const part = frame.contains(target) && target.closest(PART);
    if (part) explain(part);
    else close();
    if (asking && target.closest("#controls")) toggle();
  }

  function keyed(event) {
    const part = asking && frame.contains(event.target) && event.target.closest(PART);
    if (event.key === "Escape" && sheet) close();
    else if (part && ["Enter", " "].includes(event.key)) explain(part);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("click", clicked, { capture: true, signal });
  addEventListener("keydown", keyed, { capture: true, signal });
  signal.addEventListener("abort", close);
  if (frame.querySelector(PART)) tools.append(button);
  return explain;
}
