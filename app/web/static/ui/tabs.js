// Tabs. A panel is { id, name, node, opened?, wanted? }, and shows only while `wanted()` holds.

import { h } from "./dom.js";

const idOf = ({ id, name }) => id ?? name.toLowerCase();

export function tabs(label, panels) {
  let current = null;
  const offered = () => panels.filter((panel) => panel.wanted?.() ?? true);

  function choose(chosen) {
    const changed = chosen !== current;
    current = chosen;
    for (const panel of panels) {
      panel.tab.hidden = !offered().includes(panel);
      panel.tab.ariaSelected = panel === current;
      panel.tab.tabIndex = panel === current ? 0 : -1;
      panel.holder.hidden = panel !== current;
    }
    if (changed) current.opened?.();
  }

  function onkeydown(event) {
    const [shown, at] = [offered(), offered().indexOf(current)];
    const to = { ArrowRight: (at + 1) % shown.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(shown.at(to));
    current.tab.focus();
  }

  for (const panel of panels) {
    const id = `tab-${idOf(panel)}`;
    const state = { id, role: "tab", "aria-controls": `${id}-panel`, onclick: () => choose(panel) };
    panel.tab = h("button", state, panel.name, panel.mark);
    panel.holder = h(
      "div",
      { id: `${id}-panel`, role: "tabpanel", "aria-labelledby": id, hidden: true },
      panel.node,
    );
  }
  const strip = h(
    "div",
    { role: "tablist", "aria-label": label, onkeydown },
    panels.map(({ tab }) => tab),
  );
  const node = h(
    "section.card.panels",
    strip,
    panels.map(({ holder }) => holder),
  );
  const show = () => choose(offered().includes(current) ? current : offered()[0]);

  /** Brings the panel with this id into view. */
  function open(id) {
    choose(offered().find((panel) => idOf(panel) === id) ?? current);
    node.scrollIntoView({ block: "nearest" });
    current.tab.focus({ preventScroll: true });
  }

  return { node, show, open };
}
