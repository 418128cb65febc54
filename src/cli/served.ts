// What `serve` follows from save to save: a course, or one program.

import { realpathSync } from "node:fs";
import { basename, dirname, extname } from "node:path";
import { naming } from "../core/text/errors.js";
import { keepLooking, stateOf, withContent } from "../course/watch.js";
import { isBuiltIn } from "../languages/load.js";
import { builderOf, builtName, isCode, requireRunner } from "../languages/table.js";
import { isIoModule, isProgramFile } from "../node/build.js";
import { fullMessageOf } from "../node/build-error.js";
import { readFile } from "../node/files.js";
import { fingerprintOf } from "../node/fingerprint.js";
import { readData } from "../node/folder.js";
import { openProgram } from "../node/program.js";
import type { Preview } from "../web/preview/state.js";
import { consoleLog } from "./log.js";

export interface Subject {
  /** Where the server's root leads. */
  readonly home?: string;
  /** What it has for this path of a URL, in place of the `file` that would be sent. */
  content(path: string, file: string | undefined): Promise<Uint8Array | string | undefined>;
  /** Where the modules are that a program may import. */
  readonly siblings?: { readonly folder: string; readonly ending: string } | undefined;
}

const SCRIPT = '<script src="sample-run-preview.js" defer></script>';

const COURSE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Course preview</title>
<link rel="icon" href="sample-run-icon.svg">
<link rel="stylesheet" href="sample-run-pages.css">
<script src="sample-run.js" defer></script>
${SCRIPT}
<header>
<h1>Course preview</h1>
<p>It follows every save of a page or a solution. To publish, run <code>sample-run build</code>.</p>
</header>
<main id="preview"></main>
</html>
`;

export async function servedCourse(
  only: readonly string[] | undefined,
  send: (preview: Preview) => void,
): Promise<Subject> {
  const { CoursePreview } = await import("../course/preview.js");
  const preview = new CoursePreview({ only }, send);
  return { content: async (path) => (path === "" ? COURSE_PAGE : preview.file(path)) };
}

export async function servedProgram(
  program: string,
  files: string | undefined,
  send: (preview: Preview) => void,
): Promise<Subject> {
  const homeOf = (name: string): string => `embed.html?program=${encodeURIComponent(name)}`;
  if (isBuiltIn(program)) return { home: homeOf(program), content: async () => undefined };
  const isBuilt = !!builderOf(program) && (files !== undefined || !isProgramFile(program));
  const name = encodeURIComponent(basename(isBuilt ? builtName(program) : program));
  await naming(program, () => requireRunner(name));
  let paths: readonly string[] = [];
  let state: string | undefined;
  let made: Promise<Uint8Array>;

  async function make(): Promise<Uint8Array> {
    // A header or a module that was missing shows as a change of the folder.
    const own = [program, dirname(program), ...(files === undefined ? [] : withContent(files))];
    const before = stateOf(own);
    [paths, state] = [own, before];
    const log = consoleLog(true);
    send({ error: "", isBuilding: true, assignments: [] });
    try {
      const opened = await openProgram({ source: [program], data: readData(files) }, log);
      const needed = [...opened.code.keys()];
      paths = [...own, ...needed];
      state = needed[0] ? `${before},${stateOf(needed)}` : before;
      const bytes = isBuilt ? (await opened.pack()).bytes : readFile(program);
      const version = fingerprintOf(bytes, ...opened.code.values());
      send({ error: "", program: `${name}?${version}`, assignments: [] });
      return bytes;
    } catch (error) {
      send({ error: fullMessageOf(error), assignments: [] });
      throw error;
    } finally {
      log.progress("");
    }
  }
  /** The program as its files are now. */
  function current(): Promise<Uint8Array> {
    if (stateOf(paths) !== state) made = make();
    return made;
  }

  await current();
  // The page has been told of an error.
  keepLooking(() => current().catch(() => {}));
  const siblings = { folder: realpathSync(dirname(program)), ending: extname(name) };
  return {
    home: homeOf(name),
    siblings: isCode(name) && !isBuilt && !isIoModule(program) ? siblings : undefined,
    async content(path, file) {
      if (path === name) return current();
      if (path !== "embed.html" || !file) return undefined;
      return String(readFile(file)).replace("</head>", `${SCRIPT}$&`);
    },
  };
}
