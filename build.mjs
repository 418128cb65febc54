// Builds dist/: the pages and their scripts in dist/web, the library and the command beside it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { BUNDLED, bundled } from "./scripts/bundled.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const readJson = (path) => JSON.parse(fs.readFileSync(path, "utf8"));
const { version, peerDependencies } = readJson("package.json");
const inFolder = (folder, pattern) =>
  fs
    .readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);

/** A shadow root takes its styles and its markup as strings, minified. */
const asText = {
  name: "as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const options = { entryPoints: [path], bundle: true, minify: true, write: false };
      const { outputFiles } = await build({ ...options, legalComments: "none" });
      return { contents: outputFiles[0].text.trim(), loader: "text" };
    });
    onLoad({ filter: /\.html$/ }, ({ path }) => {
      const contents = fs.readFileSync(path, "utf8").replace(/\n\s*/g, " ").trim();
      return { contents, loader: "text" };
    });
  },
};

/** What went into the scripts that are imported as text, for their licences. */
const innerBuilds = [];
const asScript = {
  name: "as-script",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) => {
      if (!BUNDLED.test(suffix)) return undefined;
      const inner = await bundled(path);
      innerBuilds.push(inner);
      return { contents: inner.text, loader: "text" };
    });
  },
};

/** Tells the scripts of one build from another's, which a browser may have cached. */
function hashOfSource() {
  const hash = createHash("sha256").update(fs.readFileSync("package.json"));
  for (const path of fs.readdirSync("src", { recursive: true }).sort()) {
    if (!/\.test\.|fixture/.test(path) && fs.statSync(`src/${path}`).isFile())
      hash.update(fs.readFileSync(`src/${path}`));
  }
  return hash.digest("hex").slice(0, 8);
}

const common = {
  bundle: true,
  target: "es2022",
  metafile: true,
  logLevel: "warning",
  loader: { ".py": "text" },
  define: { VERSION: JSON.stringify(version), BUILD: JSON.stringify(hashOfSource()) },
};

async function buildWeb() {
  fs.cpSync("web", "dist/web", { recursive: true, filter: (path) => !path.endsWith("styles") });
  for (const name of ["todo.wasm", "todo.txt"]) {
    fs.cpSync(`examples/${name}`, `dist/web/sample-run-examples/${name}`);
  }
  const options = { ...common, minify: true, outdir: "dist/web", entryNames: "[name]" };
  await build({ ...options, entryPoints: ["web/styles/sample-run-pages.css"] });
  const scripts = { ...options, format: "iife", legalComments: "none", plugins: [asText] };
  const terminal = "src/web/entries/sample-run-terminal.ts";
  const others = inFolder("src/web/entries", /^sample-run/).filter((path) => path !== terminal);
  return Promise.all([
    build({ ...scripts, entryPoints: others }),
    // JavaScript is built only in Node, and what is built holds its own runtime.
    ...inFolder("src/languages", /^(?!javascript)[^.]+$/).flatMap((folder) =>
      inFolder(folder, /^(?:runtime|builder)\.ts$/).map((path) => buildForWorker(path, scripts)),
    ),
    // The names of xterm.js's private members would be a twentieth of the download.
    build({ ...scripts, entryPoints: [terminal], mangleProps: /^_[a-z]/ }),
  ]);
}

/** A language's runtime or builder, as src/web/host.ts loads it. */
function buildForWorker(path, options) {
  const [, , id, name] = path.split(/[/.]/);
  const contents = `
    import { ${id} as language } from "./language.js";
    export { default } from "./${name}.js";
    export const build = BUILD, folder = "sample-run-" + language.download?.option;`;
  return build({
    ...options,
    stdin: { contents, resolveDir: dirname(path) },
    format: "esm",
    entryNames: `sample-run-${id}-${name}`,
  });
}

/** Libraries are bundled: loading their many files would double the command's start-up. */
function buildModules(platform, entryPoints, options) {
  return build({
    ...common,
    platform,
    entryPoints,
    format: "esm",
    splitting: true,
    outdir: "dist",
    entryNames: "[name]",
    external: Object.keys(peerDependencies),
    plugins: [asText, asScript],
    ...options,
  });
}

/** Halves the modules. One with a comment for its user's bundler stays as it is, or would lose that. */
async function minifyModules() {
  const minified = inFolder("dist", /\.js$/).map(async (path) => {
    const code = fs.readFileSync(path, "utf8");
    if (code.includes("webpackIgnore")) return;
    const options = { minify: true, target: common.target, legalComments: "none", lineLimit: 500 };
    fs.writeFileSync(path, (await transform(code, options)).code);
  });
  await Promise.all(minified);
}

/** Keeps only the declarations that the public entry points reach. */
function buildTypes() {
  const tsc = join(
    dirname(createRequire(import.meta.url).resolve("typescript/package.json")),
    "bin/tsc",
  );
  const flags = "--noEmit false --noCheck --declaration --emitDeclarationOnly --stripInternal";
  execFileSync(process.execPath, [tsc, ...flags.split(" "), "--outDir", "dist/all-types"], {
    stdio: "inherit",
  });
  const reached = new Set(
    ["index", "element", "playwright"].map((name) => resolve(`dist/all-types/${name}.d.ts`)),
  );
  for (const file of reached) {
    for (const [, path] of fs.readFileSync(file, "utf8").matchAll(/"(\.[^"]+)\.js"/g)) {
      reached.add(resolve(dirname(file), `${path}.d.ts`));
    }
    fs.cpSync(
      file,
      file.replace(resolve("dist/all-types"), () => resolve("dist/types")),
    );
  }
  fs.rmSync("dist/all-types", { recursive: true });
}

/** The licence of every package that is bundled, and our own. */
function writeLicences(builds) {
  const folders = builds
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  // Packages of one maker share the very same text.
  const packages = new Map();
  for (const folder of [".", ...new Set(folders)]) {
    const { name, version, license } = readJson(`${folder}/package.json`);
    const files = inFolder(folder, /^licen[cs]e\b/i).map((file) => fs.readFileSync(file, "utf8"));
    const text = files.join("\n") || `Licence: ${license}\n`;
    packages.set(text, [...(packages.get(text) ?? []), `${name} ${version}`]);
  }
  const texts = [...packages].map(([text, names]) => `${names.join("\n")}\n\n${text}`);
  fs.writeFileSync("dist/web/sample-run-licenses.txt", texts.join(`\n${"-".repeat(80)}\n`));
}

fs.rmSync("dist", { recursive: true, force: true });
const web = await buildWeb();
const WORKER_SCRIPT = JSON.stringify(fs.readFileSync("dist/web/sample-run-worker.js", "utf8"));
const builds = await Promise.all([
  web,
  buildModules(
    "node",
    [
      "src/check/check.ts",
      "src/playwright.ts",
      "src/cli.ts",
      "src/node/worker.ts",
      "src/course/marking/relay.ts",
    ],
    {
      // Commander is CommonJS, and requires Node's own modules.
      banner: {
        js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
      },
    },
  ),
  buildModules("browser", ["src/index.ts", "src/element.ts"], {
    define: { ...common.define, WORKER_SCRIPT },
  }),
]);
await minifyModules();
writeLicences([...builds.flat(), ...innerBuilds]);
buildTypes();
