import { dirname, normalize, relative, sep } from "node:path";
import { openRecorder } from "../check/targets/table.js";
import type { TargetOptions } from "../check/targets/target.js";
import { isRemote } from "../core/download.js";
import { inert } from "../core/text/controls.js";
import { messageOf } from "../core/text/errors.js";
import { isBuiltIn } from "../languages/load.js";
import { readText, spliceFile } from "../node/files.js";
import { mirror } from "../node/native/mirror.js";
import { Workspace } from "../node/native/workspace.js";
import { sampleAt } from "../samples/block.js";
import { describeStart } from "../samples/finder/candidate.js";
import { replacementOf } from "../samples/finder/element.js";
import { type BlockFinding, findSamples, type PageFindings } from "../samples/finder/find.js";
import { isPage } from "../samples/pages/names.js";
import { type Page, readPage } from "../samples/pages/page.js";
import type { Range } from "../samples/pages/rows.js";
import { checkProgram } from "./convert.js";
import { expand } from "./patterns.js";
import { showProgress, warn } from "./warn.js";

const NO_PAGE =
  "not a page in Markdown, reStructuredText or HTML; give the HTML that your site generator makes of it";
const NO_SCRIPT =
  "does not load sample-run.js. Unless its layout does, write the script with `sample-run site sample-run --no-game`" +
  ' (and --python for Python), and add: <script src="sample-run/sample-run.js" defer></script>';
const REPLAYS =
  "With a command, the samples are replays: check them with the same command. Students can type into a --program.";

/** What is to be done with one block. */
interface Plan {
  readonly report: readonly string[];
  readonly edit?: { range: Range; text: string };
}

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
const say = (line: string): void => console.log(inert(line));

export async function importPages(
  patterns: readonly string[],
  options: TargetOptions & { write?: boolean; seed?: number },
): Promise<void> {
  const target = await openRecorder({ ...options, ...inCopyOfFolder(options) });
  const { program, seed, write } = options;
  // A fault in any page is found before one is changed.
  const pages = [...new Set((await expand(patterns)).map(normalize))].map((file) =>
    readText(file, (text) => {
      if (!isPage(file, text)) throw new Error(NO_PAGE);
      const isFile = program !== undefined && !isBuiltIn(program) && !isRemote(program);
      const url = isFile ? urlOf(program, file) : program;
      if (url) checkProgram(url);
      return { url, page: readPage(file, text) };
    }),
  );
  const results: ((typeof pages)[number] & PageFindings)[] = [];
  for (const each of pages) {
    const found = await findSamples(each.page, target, { seed, onProgress: showProgress });
    results.push({ ...each, ...found });
  }
  showProgress("");
  const changed = target.command?.changedFiles();
  if (changed) warn(`in the copy of this folder, ${changed}`);

  const taken: BlockFinding[] = [];
  const editable: Page[] = [];
  for (const { page, url, findings, outside } of results) {
    const plans = findings.map((finding) => planOf(page, finding, url));
    for (const line of plans.flatMap(({ report }) => report)) say(line);
    for (const { line, reason } of outside) say(`${page.file}:${line}: left alone: ${reason}`);
    const edits = plans.flatMap(({ edit }) => edit ?? []);
    if (write && edits[0]) spliceFile(page.file, page.text, edits);
    if (edits[0]) editable.push(page);
    taken.push(
      ...findings.filter((finding, index) => (write ? plans[index]?.edit : finding.certain)),
    );
  }

  const all = results.flatMap(({ findings }) => findings);
  const listings = all.filter(({ runs, misses }) => !runs[0] && !misses[0]).length;
  const samples = counted(taken.flatMap(({ certain = [] }) => certain).length, "sample");
  const differing = taken.flatMap(({ misses }) => misses).length;
  const others = listings > 0 ? ` (${counted(listings, "listing")} of code or other text)` : "";
  const next = !write && editable[0] ? " Add --write to change the pages." : "";
  say(
    `${write ? "Imported" : "Found"} ${samples} (${differing} unlike the program), and left ${counted(all.length - taken.length, "block")} alone${others}.${next}`,
  );
  if (listings === all.length) say(`No block looks like a run: ${results[0]?.opening}.`);
  const lacking = editable.filter(({ text }) => !text.includes("sample-run.js"));
  const more = lacking[1] ? `, like ${counted(lacking.length - 1, "more page")},` : "";
  if (lacking[0]) say(`${lacking[0].file}${more} ${NO_SCRIPT}`);
  if (taken[0] && !program) say(REPLAYS);
}

/** A command is run on made-up input, which must not change the user's own files. */
function inCopyOfFolder({ command, files }: TargetOptions): TargetOptions {
  if (!command?.[0] || files !== undefined) return {};
  const { cwd, inCopy } = mirror(new Workspace(), ".", command);
  return { cwd, command: inCopy(command) };
}

/** The program's URL as seen from the page. */
function urlOf(program: string, page: string): string {
  return relative(dirname(page), program).split(sep).map(encodeURIComponent).join("/");
}

function planOf(page: Page, { block, misses, certain }: BlockFinding, url?: string): Plan {
  const { file } = page;
  if (!certain)
    return { report: misses.map(({ line, reason }) => `${file}:${line}: left alone: ${reason}`) };
  const report = certain.map((run) => {
    const { name } = sampleAt(file, block, run);
    const differs =
      run.difference && `; the program differs, and the page's text is kept: ${run.difference}`;
    return `${name}: a sample${describeStart(run.transcript)}${differs ?? ""}`;
  });
  try {
    return { report, edit: { range: block.range, text: replacementOf(page, block, certain, url) } };
  } catch (error) {
    const way = "sample-run build makes it live as it stands";
    const left = `${file}:${block.line}: left alone by --write: ${messageOf(error)}; ${way}`;
    return { report: [...report, left] };
  }
}
