// Notes each text with a Latin letter that is ever in the document, however briefly, and each picture's address.

const TOLD = [
  "aria-label",
  "aria-valuetext",
  "aria-description",
  "title",
  "placeholder",
  "alt",
  "label",
  "data-about",
];
const CODE = "script, style, noscript, code, kbd, #proof pre";
const [texts, pictures, sheets] = [new Map(), new Set(), new Set()];
let [requests, lastReply] = [0, 0];

function note(text, element) {
  if (!/[A-Za-z]/.test(text) || texts.has(text)) return;
  const marked = element.closest("body [lang]");
  if (marked && marked.lang !== document.documentElement.lang) return;
  const home = element.closest("[id]")?.id;
  texts.set(text, `${home ? `#${home} ` : ""}${[element.localName, ...element.classList].join(".")}`);
}

function read(node) {
  if (node instanceof Text && node.parentElement && !node.parentElement.closest(CODE)) {
    note(node.data, node.parentElement);
  }
  if (!(node instanceof Element)) return;
  for (const name of TOLD) note(node.getAttribute(name) ?? "", node);
  if (node.matches("datalist option")) note(node.value, node);
  if (node.matches("img[src]")) pictures.add(node.src);
  node.childNodes.forEach(read);
}

function readStyles({ cssRules = [], style }) {
  for (const [text] of style?.content.matchAll(/"[^"]*"/g) ?? []) note(text, document.head);
  [...cssRules].forEach(readStyles);
}

new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes)
    [...(type === "childList" ? addedNodes : [target])].forEach(read);
}).observe(document, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: [...TOLD, "src"],
});
read(document.documentElement);

const send = window.fetch;
window.fetch = (address, options) => {
  if (/[?&]wait=[1-9]/.test(address)) return send(address, options);
  requests++;
  return send(address, options).finally(() => {
    requests--;
    lastReply = performance.now();
  });
};

/** Until the page has stopped asking for things. */
async function rest() {
  do await new Promise((later) => setTimeout(later, 25));
  while (requests || performance.now() - lastReply < 50);
}

const usable = (selector) =>
  [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility() && !node.disabled);

async function press(node) {
  node.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  await rest();
}

window.latin = {
  /** What has been noted since the last call. */
  async take() {
    await rest();
    for (const sheet of document.styleSheets) {
      if (!sheets.has(sheet)) readStyles(sheet);
      sheets.add(sheet);
    }
    const found = { texts: [...texts], pictures: [...pictures], language: document.documentElement.lang };
    texts.clear();
    pictures.clear();
    return found;
  },

  /** Presses each of these, and backs out of whatever dialog it opens. Gives the number of dialogs. */
  async pressEach(selector, spared) {
    const pressed = new Set(spared);
    const name = (node) => node.ariaLabel ?? node.textContent;
    let dialogs = 0;
    for (let next; (next = usable(selector).find((node) => !pressed.has(name(node)))); ) {
      pressed.add(name(next));
      await press(next);
      for (const dialog of document.querySelectorAll("dialog[open]")) {
        dialogs++;
        dialog.close();
      }
    }
    return dialogs;
  },

  /** Points at the board and its buttons, here and there, and confirms nothing. Gives whether a move came of it. */
  async point(places) {
    let proposed = false;
    for (const place of places) {
      const choices = usable(place < 0.7 ? ".board-target .edge" : "#controls [data-action]");
      if (choices.length) await press(choices[Math.floor(place * 1e6) % choices.length]);
      proposed ||= usable("#confirm").length > 0;
    }
    return proposed;
  },
};
