// The half of the page that compares pasted or saved output with one sample.

import { naming } from "../../core/text/errors.js";
import { MAX_OUTPUT, MB } from "../../core/text/limits.js";
import { decodeOutput } from "../../core/text/output.js";
import { stdinOf } from "../../core/transcript/transcript.js";
import { judgeSeen } from "../../judge/judge.js";
import type { SavedOutput } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import { copyText } from "../clipboard.js";
import { create, find } from "../dom.js";
import { drawComparison, sentenceFor } from "./comparison.js";
import { change, chosenFlags, state } from "./state.js";
import type { Task } from "./task.js";

/** A longer file is compared without being put in the box, which would freeze the page. */
const MAX_IN_BOX = 200_000;
/** Nobody types more by hand, and "Copy inputs" has them all. */
const MAX_INPUTS_SHOWN = 1000;

const chooser = find<HTMLSelectElement>(document, "#sample");
const box = find<HTMLTextAreaElement>(document, "#output");
const sentence = find(document, "#verdict");
const medium = find(document, "#medium");
let task: Task;
const samples = (): Sample[] => [...task.samples, ...state.opened];

export function openPaste(loaded: Task): void {
  task = loaded;
  chooser.onchange = () => {
    change({ chosen: chooser.selectedIndex });
    drawPaste();
  };
  let replacesAll = true;
  box.onbeforeinput = () => {
    replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  };
  box.oninput = (event) => {
    // A file stays one, of the same making, until all its text is replaced.
    change({ paste: { ...(!replacesAll && state.paste), text: box.value } });
    find(document, "#problem").textContent = "";
    drawPaste();
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (replacesAll || isPasted) sentence.scrollIntoView({ block: "nearest" });
  };
  medium.onchange = () => {
    const { value } = find<HTMLInputElement>(medium, ":checked");
    change({ paste: { text: "", ...state.paste, medium: value as SavedOutput["medium"] } });
    drawPaste();
  };
  find(document, "#copy").onclick = async () => {
    const sample = samples()[state.chosen];
    const inputs = sample ? stdinOf(sample.transcript) : "";
    const place = find(document, "#expected");
    find(document, "#copied").textContent = await copyText("Inputs", inputs, place);
  };
  // On a slow line, the student may have pasted before the samples came.
  if (box.value && !state.paste) change({ paste: { text: box.value } });
  fillBox();
  drawPaste();
}

/** Of an endless loop's file, which has gigabytes in a minute, only the start is read. */
export async function takeOutput(file: File): Promise<void> {
  // A file that cannot be read must not leave the last one's verdict standing.
  change({ paste: undefined });
  try {
    // PowerShell writes two bytes for each character.
    const isCut = file.size > 2 * MAX_OUTPUT;
    const text = await naming(file.name, async () =>
      decodeOutput(new Uint8Array(await (isCut ? file.slice(0, MB) : file).arrayBuffer())),
    );
    change({ paste: { text, isFile: true, isCut } });
  } finally {
    fillBox();
    drawPaste();
  }
  sentence.scrollIntoView({ block: "nearest" });
}

function fillBox(): void {
  const { text = "" } = state.paste ?? {};
  box.value = text.length > MAX_IN_BOX ? "(The output is too long to show here.)" : text;
}

export function drawPaste(): void {
  if (chooser.length !== samples().length)
    chooser.replaceChildren(...samples().map(({ name }) => create("option", {}, name)));
  chooser.selectedIndex = state.chosen;
  const sample = samples()[state.chosen];
  const { argv } = sample?.transcript ?? {};
  const start = sample?.preamble?.advice ?? "";
  find(document, "#command").textContent = argv === undefined ? start : `Start it as: ${argv}`;
  // The style sheet labels each <i>, which stands where the user only presses Enter.
  const lines = sample ? stdinOf(sample.transcript).split(/(?<=\n)/, MAX_INPUTS_SHOWN) : [];
  const shown = lines.map((line) => (line === "\n" ? create("i", {}, line) : line));
  find(document, "#inputs").replaceChildren(...shown);

  medium.hidden = true;
  for (const choice of medium.querySelectorAll("input"))
    choice.checked = choice.value === state.paste?.medium;
  const [kind, words = "", details = ""] =
    sample && state.paste ? drawResult(sample, state.paste) : [];
  if (kind) sentence.dataset.verdict = kind;
  else delete sentence.dataset.verdict;
  sentence.textContent = words;
  find(document, "#details").replaceChildren(details);
}

function drawResult(
  sample: Sample,
  paste: SavedOutput,
): [kind: string, words: string, details?: Node] {
  const { result, outcome } = judgeSeen(sample, paste, chosenFlags(task));
  const { verdict, status } = result;
  medium.hidden = !outcome.asScreen && !paste.medium;
  const fits = (other: Sample): boolean =>
    other !== sample && judgeSeen(other, paste, chosenFlags(task)).result.status === "passed";
  const other = status !== "passed" && paste.text.length < MAX_IN_BOX && samples().find(fits);
  const advice = other
    ? `\nThis looks like the output of ${other.name}. If it is, choose that run.`
    : "";
  if (!verdict) return [status, result.message + advice];
  return [verdict.kind, sentenceFor(verdict) + advice, drawComparison(verdict, sample, outcome)];
}
