import { dirname, normalize, relative, sep } from "node:path";
import { isRemote } from "../core/download.js";
import { inert } from "../core/text/controls.js";
import { quote } from "../core/text/visible.js";
import { changedFiles } from "../course/check/hints.js";
import { inParallel } from "../course/check/jobs.js";
import { openRecorder, type TargetOptions } from "../course/check/targets/table.js";
import { replacementOf } from "../course/import/rewrite.js";
import { type Found, isFound, type Left, runsIn } from "../course/import/runs.js";
import { blocksIn } from "../course/pages/blocks.js";
import { isPage } from "../course/pages/names.js";
import { readPage } from "../course/pages/page.js";
import { headlineOf } from "../judge/explain/report.js";
import { isBuiltIn } from "../languages/load.js";
import { readText, spliceFile } from "../node/files.js";
import { checkProgram } from "./convert.js";
import { expand } from "./patterns.js";
import { showProgress, warn } from "./warn.js";

const SCRIPT_HINT =
  "does not load sample-run.js. Unless its layout does, write the script with `sample-run site sample-run --no-game`" +
  ' (and --python for Python), and add: <script src="sample-run/sample-run.js" defer></script>';

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;
const say = (line: string): void => console.log(inert(line));

export async function importPages(
  patterns: readonly string[],
  options: TargetOptions & { write?: boolean },
): Promise<void> {
  const target = await openRecorder(options);
  const { program } = options;
  // A fault in any page is found before one is changed.
  const pages = [...new Set(patterns.flatMap(expand).map(normalize))].map((file) =>
    readText(file, (text) => {
      if (!isPage(file, text)) throw new Error("not a Markdown or HTML page");
      const url =
        program === undefined || isBuiltIn(program) || isRemote(program)
          ? program
          : urlOf(program, file);
      if (url) checkProgram(url);
      return { file, url, page: readPage(file, text) };
    }),
  );
  const started = Date.now();
  const blocks = pages.flatMap(({ page }) => blocksIn(page).map((block) => ({ page, block })));
  let done = 0;
  const read = await inParallel(blocks, undefined, async ({ page, block }) => {
    const pieces = await runsIn(block, target);
    showProgress(++done < blocks.length ? `Read ${done} of ${blocks.length} blocks` : "");
    return { page, block, pieces };
  });

  const changed = target.isNative && changedFiles(options, started);
  if (changed) warn(changed);

  for (const { file, url, page } of pages) {
    const own = read.filter((each) => each.page === page);
    for (const { block, pieces } of own) {
      for (const piece of pieces)
        say(`${file}:${(pieces[1] && piece.lines[0]?.number) ?? block.line}: ${describe(piece)}`);
    }
    const edits = own
      .filter(({ pieces }) => pieces.some(isFound))
      .map(({ block, pieces }) => ({
        range: block.range,
        text: replacementOf(page, block, pieces, url),
      }));
    if (options.write && edits.length > 0) spliceFile(file, page.text, edits);
  }
  const pieces = read.flatMap(({ pieces }) => pieces);
  const found = pieces.filter(isFound);
  const differing = found.filter(({ verdict }) => !verdict.passed).length;
  const counts = `${counted(found.length, "sample")} (${differing} unlike the program), and left ${counted(pieces.length - found.length, "block")} alone`;
  say(
    options.write
      ? `Imported ${counts}.`
      : `Found ${counts}.${found[0] ? " Add --write to change the pages." : ""}`,
  );

  const lacking = pages.filter(
    ({ page }) =>
      !page.text.includes("sample-run.js") &&
      read.some((each) => each.page === page && each.pieces.some(isFound)),
  );
  if (lacking[0])
    say(
      `${lacking[0].file}${lacking[1] ? `, like ${counted(lacking.length - 1, "more page")},` : ""} ${SCRIPT_HINT}`,
    );
  if (found[0] && !program)
    say(
      "With a command, the samples are replays: check them with the same command. Students can type into a --program.",
    );
}

/** The program's URL as seen from the page. */
function urlOf(program: string, page: string): string {
  return relative(dirname(page), program).split(sep).map(encodeURIComponent).join("/");
}

function describe(piece: Found | Left): string {
  if (!isFound(piece))
    return `left alone, ${quote(piece.lines[0]?.text.trim() ?? "", 30)}: ${piece.reason}`;
  const { transcript, verdict, guesses } = piece;
  const inputs = transcript.turns.map(({ input }) =>
    input === null ? "Ctrl+D" : input ? quote(input, 20) : "Enter",
  );
  return [
    `a sample${transcript.argv ? ` of ${transcript.argv}` : ""}, with ${inputs[0] ? `the input ${inputs.join(", ")}` : "no input"}`,
    ...(guesses[0] ? [`the place of input ${guesses.join(", ")} is a guess`] : []),
    ...(verdict.passed
      ? []
      : [`the program differs, and the page's text is kept: ${headlineOf(verdict)}`]),
  ].join("; ");
}
