// Not a module: it must run before the first paint, or a dark page would flash white.
try {
  document.documentElement.dataset.scheme = JSON.parse(localStorage.getItem("turnbook.scheme")) ?? "";
} catch {
  // Without storage the system's choice holds.
}
