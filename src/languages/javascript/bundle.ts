// A Node program, its modules and its packages as one Bundle, which a page and `node` both run.

import { isBuiltin } from "node:module";
import { posix, resolve } from "node:path";
import { decode } from "@jridgewell/sourcemap-codec";
import type { BuildFailure, Message, OnResolveResult, Plugin } from "esbuild";
import type { Project, Refused } from "../language.js";
import { chooseMain } from "../start.js";
import { ToolError } from "../tools.js";
import type { Bundle } from "./inside/bundle.js";
import { syntaxOf } from "./kind.js";
import { candidatesFor, isRelative } from "./resolve.js";

/** These packages read the keyboard by themselves, so ours take their place. */
const REPLACED = ["readline-sync", "prompt-sync"];
/** esbuild's namespaces: for the Project's files, and for what the Bundle is given as it runs. */
const [OWN, GIVEN] = ["own", "given"];

export async function loadEsbuild(): Promise<typeof import("esbuild")> {
  return import("esbuild").catch(() => {
    throw new ToolError("A Node program needs one more package: npm install --save-dev esbuild");
  });
}

/** `modules` are those of Node's own that it may import; all by default. */
export async function bundleOf(
  project: Project,
  modules?: readonly string[],
): Promise<{ bundle: Bundle; used: string[] } | Refused> {
  const { files, sources, isSubmission, provided = [] } = project;
  const chosen = isSubmission ? chooseMain(project) : { main: sources[0] ?? "" };
  if ("error" in chosen) return chosen;
  const { main } = chosen;
  const syntax = syntaxOf(new TextDecoder().decode(files.get(main)));
  // Node takes a file with an `await` at its top for a module too.
  const isModule = /\.(?:mjs|ts)$/i.test(main) || !!syntax?.isModule;
  const built = await link(project, main, isModule, modules).then(async (first) => {
    const second = "error" in first && !isModule && (await link(project, main, true, modules));
    return second && !("error" in second) ? second : first;
  });
  if ("error" in built) return built;

  const map: { sources: string[]; mappings: string } = JSON.parse(built.map);
  const names = map.sources.map((source) => {
    const name = decodeURIComponent(source.slice(OWN.length + 1));
    return source.startsWith(`${OWN}:`) && files.has(name) ? name : "";
  });
  // A student cannot change the course's own files, so the line that called them is named.
  const named = names.map((name) => (name === main || !provided.includes(name) ? name : ""));
  const lines = decode(map.mappings).map((segments): Bundle["lines"][number] => {
    // The first of a line's segments may only repeat the last of the line before.
    const [, file = -1, line = 0] = segments[1] ?? segments[0] ?? [];
    return named[file] ? [file, line + 1] : 0;
  });
  return {
    bundle: { main, code: guarded(withoutComments(built.code)), files: named, lines },
    used: [...new Set([main, ...names.filter(Boolean)])],
  };
}

async function link(
  project: Project,
  main: string,
  isModule: boolean,
  modules: readonly string[] | undefined,
): Promise<{ code: string; map: string } | Refused> {
  const { build } = await loadEsbuild();
  const entry = `./${main}`;
  try {
    const { outputFiles } = await build({
      // A module is imported, so that its own exports are dropped.
      ...(isModule
        ? { stdin: { contents: `import ${JSON.stringify(entry)}` }, format: "esm" }
        : { entryPoints: [entry], format: "cjs" }),
      bundle: true,
      platform: "node",
      target: "es2022",
      // No string may then span lines, so the start of each line is code.
      supported: { "template-literal": false },
      define: { "import.meta": "__meta" },
      keepNames: true,
      legalComments: "eof",
      sourcemap: "external",
      sourcesContent: false,
      outfile: "bundle.js",
      write: false,
      logLevel: "silent",
      plugins: [projectPlugin(project, modules)],
    });
    const [map = "", code = ""] = [".map", ".js"].map(
      (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text,
    );
    return { code: (isModule ? '"use strict";' : "") + code.replace(/^#!.*/, ""), map };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors?.[0]) throw error;
    const root = project.root ?? "";
    return {
      error: `${placeOf(errors[0], root) ?? main}: ${errors[0].text}`,
      messages: errors.map((each) => quoted(each, root)).join(""),
    };
  }
}

/** The program's own imports reach only the Project's files, and packages by their names. */
function projectPlugin(project: Project, modules: readonly string[] | undefined): Plugin {
  const { files, root = "", isSubmission } = project;
  const refuse = (text: string): OnResolveResult => ({ errors: [{ text }] });
  const packagesFrom = resolve(isSubmission ? "" : root);
  return {
    name: "project",
    setup(build) {
      build.onResolve({ filter: /./ }, async ({ path, namespace, importer, kind, pluginData }) => {
        const name = path.replace(/^node:/, "");
        if (isBuiltin(path) && modules?.includes(name) === false)
          return refuse(`a page does not have Node's module "${name}"`);
        if (isBuiltin(path) || REPLACED.includes(path)) return { path: name, namespace: GIVEN };
        const isEntry = kind === "entry-point" || importer === "<stdin>";
        if (pluginData || (namespace !== OWN && !isEntry)) return undefined;
        if (isRelative(path)) {
          const wanted = posix.join(isEntry ? "" : posix.dirname(importer), path);
          const found = candidatesFor(wanted).find((each) => files.has(each));
          return found ? { path: found, namespace: OWN } : refuse(`there is no file "${path}"`);
        }
        if (!/^[@\w]/.test(path) || /\.\.|[:\\]/.test(path))
          return refuse(`import "${path}" by a path that starts with ./`);
        const found = await build.resolve(path, { kind, resolveDir: packagesFrom, pluginData: 1 });
        return found.errors[0]
          ? refuse(`the package "${path}" is not installed`)
          : { path: found.path };
      });
      build.onLoad({ filter: /./, namespace: GIVEN }, ({ path }) => ({
        contents: `module.exports = __given(${JSON.stringify(path)});`,
      }));
      build.onLoad({ filter: /./, namespace: OWN }, ({ path }) => ({
        contents: new TextDecoder()
          .decode(files.get(path))
          .replace(/\bimport\.meta(?=\.\w)/g, () => `__meta.of(${JSON.stringify(path)})`),
        loader: /\.json$/i.test(path) ? "json" : /\.ts$/i.test(path) ? "ts" : "js",
      }));
    },
  };
}

/** Keeps the lines, and the licences at the end. */
function withoutComments(code: string): string {
  return code
    .replace(/^ +/gm, "")
    .replace(/^\/\/.*|^\/\*(?!! Bundled license)[\s\S]*?\*\//gm, (all) => all.replace(/.+/g, ""));
}

/** An exit, or a read that must wait, leaves the program by an error. No `catch` or `finally` may see it. */
function guarded(code: string): string {
  return code.replace(/^\} (?:catch(?: \(.*\))?|finally) \{$/gm, "$& __goOnLeaving();");
}

function placeOf({ location }: Message, root: string): string | undefined {
  return location ? `${location.file.replace(`${OWN}:`, () => root)}:${location.line}` : undefined;
}

function quoted(message: Message, root: string): string {
  const { location, text } = message;
  if (!location) return `error: ${text}\n`;
  const column = location.column + 1;
  return `${placeOf(message, root)}:${column}: error: ${text}\n${location.lineText}\n${"^".padStart(column)}\n`;
}
