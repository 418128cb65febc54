import { compare, sideBySide } from "../../compare/compare.js";
import { FLAGS, type Flags } from "../../compare/flags.js";
import { readPaste } from "../../compare/pasted.js";
import { messageOf } from "../../text/errors.js";
import { parseTranscript } from "../../transcript/recording.js";
import { stdinOf, type Transcript } from "../../transcript/transcript.js";
import { copyText } from "../clipboard.js";
import { create, find, onFileDrop } from "../dom.js";
import { fetchFile, readFile } from "../files.js";
import { ownName } from "../link.js";
import { loadPart } from "../parts.js";
import { drawComparison } from "./comparison.js";

/** A longer file is compared without being put in the box, which would freeze the page. */
const MAX_IN_BOX = 200_000;
const MAX_INPUTS_SHOWN = 1000;

const samples = find<HTMLSelectElement>(document, "#sample");
const box = find<HTMLTextAreaElement>(document, "#output");
const flagBoxes = find(document, "#flags");
const problem = find(document, "#problem");
const transcripts: Transcript[] = [];
/** Undefined until something is pasted. */
let output: string | undefined;

for (const [name, { letter, meaning }] of Object.entries(FLAGS)) {
  const check = create("input", { type: "checkbox", name });
  flagBoxes.append(create("label", {}, check, create("code", {}, `-${letter}`), ` ${meaning}`));
}

samples.onchange = flagBoxes.onchange = update;
box.oninput = () => {
  output = box.value;
  update();
};
find(document, "#copy").onclick = async () => {
  const transcript = transcripts[samples.selectedIndex];
  const inputs = transcript ? stdinOf(transcript) : "";
  const place = find(document, "#expected");
  find(document, "#copied").textContent = await copyText("Inputs", inputs, place);
};

takeFiles("#transcript-file", find(document, "#expected"), async (file) => {
  add(file.name, await readFile(file, parseTranscript));
});
takeFiles("#output-file", document.documentElement, async (file) => {
  output = undefined;
  box.value = "";
  output = await readFile(file, (text) => text);
  box.value = output.length > MAX_IN_BOX ? `(${file.name} is too long to show here)` : output;
});

const src = new URLSearchParams(location.search).get("src");
attempt(async () => {
  // A site that leaves out the game has neither its samples nor the demo page.
  const game = await loadPart<Record<string, string>>("game-samples").catch(() => undefined);
  const home = create("a", { href: "index.html" }, "Sample Run");
  if (game) find(document, ".course").replaceChildren(home);
  for (const [name, text] of Object.entries(game ?? {})) add(name, parseTranscript(text));
  samples.selectedIndex = 0;
  if (src) add(src, await fetchFile(ownName(src, location.href), parseTranscript));
});

function add(name: string, transcript: Transcript): void {
  transcripts.push(transcript);
  samples.append(create("option", { selected: true }, name));
}

function takeFiles(
  selector: string,
  dropZone: HTMLElement,
  take: (file: File) => Promise<void>,
): void {
  const picker = find<HTMLInputElement>(document, selector);
  picker.onchange = () => {
    const file = picker.files?.[0];
    // Choosing the same file again, after another run of the program, must count as a change.
    picker.value = "";
    if (file) attempt(() => take(file));
  };
  onFileDrop(dropZone, (file) => attempt(() => take(file)));
}

async function attempt(action: () => Promise<unknown>): Promise<void> {
  problem.textContent = await action().then(() => "", messageOf);
  update();
}

function update(): void {
  const transcript = transcripts[samples.selectedIndex];
  if (!transcript) return;
  // The style sheet labels each <i>, which stands where the user only presses Enter.
  const lines = stdinOf(transcript).split(/(?<=\n)/, MAX_INPUTS_SHOWN);
  const shown = lines.map((line) => (line === "\n" ? create("i", {}, line) : line));
  find(document, "#inputs").replaceChildren(...shown);
  const checked = flagBoxes.querySelectorAll<HTMLInputElement>(":checked");
  const flags: Flags = Object.fromEntries(Array.from(checked, ({ name }) => [name, true]));
  const text = output;
  if (text === undefined) {
    drawComparison(undefined);
    return;
  }
  const outcome = readPaste(transcript, text, flags);
  const verdict = compare(transcript, outcome, flags);
  const comparison = verdict.passed
    ? { ...verdict, rows: sideBySide(transcript, outcome) }
    : verdict;
  const mayBeOther = !comparison.passed && text.length < MAX_IN_BOX;
  const fits = (other: Transcript): boolean =>
    mayBeOther && compare(other, readPaste(other, text, flags), flags).passed;
  const other = samples.options[transcripts.findIndex(fits)]?.text;
  drawComparison(
    other
      ? { ...comparison, problem: `this is the output of ${other}; choose that run` }
      : comparison,
  );
}
