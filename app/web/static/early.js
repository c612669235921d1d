// Not a module: it must run before the first paint, or a dark page would flash white.
try {
  document.documentElement.dataset.scheme = JSON.parse(localStorage.getItem("turnbook.scheme")) ?? "";
} catch {
  // Without storage the system's choice holds.
}

// Most visits follow a link to a game, whose screen can then arrive beside main.js instead of after it.
if (location.hash.startsWith("#/games/")) {
  const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
  const link = { rel: "modulepreload", href: new URL("table/screen.js", src) };
  document.head.append(Object.assign(document.createElement("link"), link));
}
