// The start of the first bundle: see app/web/bundles.py. A module runs once, however many bundles hold it.

const [definitions, exported] = [new Map(), new Map()];

export function $define(name, run) {
  if (!definitions.has(name)) definitions.set(name, run);
}

export function $need(name) {
  if (!exported.has(name)) exported.set(name, definitions.get(name)());
  return exported.get(name);
}

/** `import(path)`, as the module of this name would do it from its own address. */
export const $import = (name, path) => import(new URL(path, new URL(name, import.meta.url)).href);
