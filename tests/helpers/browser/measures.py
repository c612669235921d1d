"""Whether what is on show suits a phone: text that can be read, and targets that a finger can hit."""

_FAULTS = """() => {
  const faults = [];
  const name = (node) => `<${node.localName}> ${(node.textContent || node.ariaLabel || "").slice(0, 40)}`;
  // The boards are measured by tests of their own.
  const shown = (node) => node.checkVisibility() && !node.closest(".unseen, #skip, #board svg");
  for (const node of [...document.body.querySelectorAll("*")].filter(shown)) {
    const speaks = [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    const size = parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.()?.a ?? 1);
    if (speaks && node.localName !== "title" && size < 11.95) faults.push(`${name(node)}: ${size} px`);
    if (!node.matches("a[href], button, input, select, textarea, summary")) continue;
    const { width, height } = (node.closest("label.tick") ?? node).getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`${name(node)} is ${width} by ${height} px`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page scrolls sideways");
  return faults;
}"""

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "phone": True}


def assert_suits_a_phone(page):
    faults = page.evaluate(_FAULTS)
    assert not faults, "\n".join(faults)
