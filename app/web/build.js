// `make page`: builds the page's scripts and styles into app/web/built/. With --check it only compares.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const [STATIC, LOOKS, BUILT] = ["app/web/static", "app/looks", "app/web/built"];
const MAIN = `${STATIC}/main.js`;
// A plug-in that imports a module of these folders gets the one that the page runs, and not a copy.
const SHARED = ["api", "browser", "games", "keys", "ui"];

const inRoot = (...parts) => join(ROOT, ...parts);
const namesIn = (folder) => readdirSync(inRoot(folder)).sort();
const scriptsIn = (folder) =>
  namesIn(`${STATIC}/${folder}`)
    .filter((name) => name.endsWith(".js"))
    .map((name) => `${STATIC}/${folder}/${name}`);
const looks = namesIn(LOOKS)
  .map((game) => `${LOOKS}/${game}/page.js`)
  .filter((path) => existsSync(inRoot(path)));

const shared = [...looks, ...SHARED.flatMap(scriptsIn)];

/** A game's scripts are written as if they lay in static/games/GAME/, where a plug-in's are served. */
const underStatic = (path) => path.replace(`${LOOKS}/`, "games/").replace(`${STATIC}/`, "");

/** esbuild makes a chunk for each set of entries that share code. With this, all that a game needs is one. */
const oneChunk = {
  name: "one-chunk",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const from = posix.relative(ROOT, resolveDir);
      if (kind === "entry-point" || kind === "dynamic-import") {
        return { namespace: "entry", path: posix.join(from, path) };
      }
      if (from.startsWith(LOOKS) && path.startsWith("../")) {
        return { path: inRoot(STATIC, underStatic(from), path) };
      }
    });
    onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
      const imports = [MAIN, ...scriptsIn("games")].map((each) => `import "./${each}";`);
      return { contents: `${imports.join("")} export * from "./${path}";`, resolveDir: ROOT };
    });
  },
};

const common = {
  absWorkingDir: ROOT,
  outdir: BUILT,
  entryNames: "[name]-[hash]",
  bundle: true,
  minify: true,
  target: "es2023",
  charset: "utf8",
  metafile: true,
  write: false,
};
const results = await Promise.all([
  build({
    ...common,
    entryPoints: [MAIN, ...shared].map((path) => ({
      in: `./${path}`,
      out: underStatic(path).replace(/\.js$/, "").replaceAll("/", "-"),
    })),
    format: "esm",
    splitting: true,
    plugins: [oneChunk],
  }),
  build({ ...common, entryPoints: [`${STATIC}/early.js`, `${STATIC}/styles/page.css`] }),
  // Not minified, so that whoever has to trust the offline verifier can read it.
  build({ ...common, entryPoints: [`${STATIC}/proof/verifier.js`], format: "esm", minify: false }),
]);

const files = new Map(results.flatMap((each) => each.outputFiles).map((f) => [basename(f.path), f.text]));
const outputs = results.flatMap(({ metafile }) => Object.entries(metafile.outputs));
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));

const entries = {};
for (const [path, { entryPoint, imports }] of outputs) {
  if (!entryPoint) continue;
  const needs = imports.filter(({ kind }) => kind === "import-statement").map((each) => basename(each.path));
  const source = entryPoint.replace("entry:", "");
  entries[underStatic(source)] = { file: basename(path), needs, shared: shared.includes(source) };
}
// With these a test can tell, without Node, that the build is out of date.
const sources = ["app/web/build.js", "package.json", ...inputs.filter((path) => !path.startsWith("entry:"))]
  .sort()
  .map((path) => [
    path,
    createHash("sha256")
      .update(readFileSync(inRoot(path)))
      .digest("hex"),
  ]);
files.set("manifest.json", `${JSON.stringify({ entries, sources: Object.fromEntries(sources) }, null, 1)}\n`);

if (process.argv.includes("--check")) {
  const same = (name) => readFileSync(inRoot(BUILT, name), "utf8") === files.get(name);
  if (namesIn(BUILT).length !== files.size || !namesIn(BUILT).every(same)) {
    console.error(`${BUILT} is older than its sources. Run \`make page\`.`);
    process.exitCode = 1;
  }
} else {
  rmSync(inRoot(BUILT), { recursive: true, force: true });
  mkdirSync(inRoot(BUILT));
  for (const [name, text] of files) writeFileSync(inRoot(BUILT, name), text);
}
