// compare.html: ties its controls to the state, and sends each file to the half that it is for.

import { messageOf } from "../../core/text/errors.js";
import { decodeOutput } from "../../core/text/output.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import { stdinOf } from "../../core/transcript/transcript.js";
import type { Sample } from "../../judge/sample.js";
import { FLAGS } from "../../judge/verdict/flags.js";
import { isCode } from "../../languages/table.js";
import { copyText } from "../clipboard.js";
import { drawPaste, MAX_IN_BOX } from "../compare/paste.js";
import { loadSamples } from "../compare/samples.js";
import { checkSource, drawSource, listSamples } from "../compare/source.js";
import { change, state } from "../compare/state.js";
import { create, find } from "../dom.js";
import { readBytes, readFile } from "../files.js";

const chooser = find<HTMLSelectElement>(document, "#sample");
const box = find<HTMLTextAreaElement>(document, "#output");
const flagBoxes = find(document, "#flags");
const problem = find(document, "#problem");
let listed: readonly Sample[] = [];
const samples = (): Sample[] => [...listed, ...state.opened];

const letters = Object.values(FLAGS).map(({ letter, meaning }) => {
  const check = create("input", {
    type: "checkbox",
    value: letter,
    checked: state.letters.includes(letter),
  });
  flagBoxes.append(create("label", {}, check, create("code", {}, `-${letter}`), ` ${meaning}`));
  return letter;
});

const ready = loadSamples().then(({ samples, errors, isGame }) => {
  listed = samples;
  listSamples([...samples, ...state.opened], [...errors]);
  const unknown = state.letters.match(new RegExp(`[^-, ${letters.join("")}]`))?.[0];
  if (unknown) errors.push(`There is no flag "${unknown}"; the flags are ${letters.join(", ")}.`);
  find(document, "#link-error").textContent = errors.join("\n");
  if (isGame)
    find(document, ".course").replaceChildren(create("a", { href: "index.html" }, "Sample Run"));
  drawChooser();
});
fillBox();

addEventListener("hashchange", () => location.reload());
flagBoxes.onchange = () => {
  const checked = flagBoxes.querySelectorAll<HTMLInputElement>(":checked");
  change({ letters: Array.from(checked, ({ value }) => value).join("") });
  drawPaste(samples());
  drawSource();
};
chooser.onchange = () => {
  change({ chosen: chooser.selectedIndex });
  drawPaste(samples());
};
box.oninput = () => {
  const isTyping = Math.abs(box.value.length - (state.output?.length ?? 0)) === 1;
  change({ output: box.value });
  problem.textContent = "";
  drawPaste(samples());
  if (!isTyping) showVerdict();
};
find(document, "#copy").onclick = async () => {
  const sample = samples()[state.chosen];
  const inputs = sample ? stdinOf(sample.transcript) : "";
  find(document, "#copied").textContent = await copyText(
    "Inputs",
    inputs,
    find(document, "#expected"),
  );
};

onPick("[name=source]", takeSource);
onPick("#transcript-file", async (file) =>
  takeSample({
    file: file.name,
    name: file.name,
    transcript: await readFile(file, parseTranscript),
  }),
);
onPick("#output-file", takeOutput);
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  const [file, ...more] = event.dataTransfer?.files ?? [];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && !!event.target.closest(selector);
  attempt(async () => {
    if (isIn("#source") || [file, ...more].some(({ name }) => isCode(name)))
      return takeSource(file, ...more);
    // Any text is a transcript, but only one with typed input cannot be the student's output.
    const transcript =
      isIn("#expected") && (await readFile(file, parseTranscript).catch(() => undefined));
    return transcript && transcript.turns.length > 0
      ? takeSample({ file: file.name, name: file.name, transcript })
      : takeOutput(file);
  });
};

function onPick(selector: string, take: (file: File, ...more: File[]) => Promise<void>): void {
  const picker = find<HTMLInputElement>(document, selector);
  picker.onchange = () => {
    const [file, ...more] = picker.files ?? [];
    // Choosing the same file again, after a fix, must count as a change.
    picker.value = "";
    if (file) attempt(() => take(file, ...more));
  };
}

async function attempt(action: () => Promise<void>): Promise<void> {
  problem.textContent = "";
  await ready.then(action).catch((error: unknown) => {
    problem.textContent = messageOf(error);
    problem.scrollIntoView({ block: "nearest" });
  });
}

async function takeSource(...files: File[]): Promise<void> {
  const entries = files.map((file) => readBytes(file, (bytes) => [file.name, bytes] as const));
  await checkSource(new Map(await Promise.all(entries)));
}

function takeSample(sample: Sample): void {
  change({ opened: [...state.opened, sample], chosen: samples().length });
  listSamples(samples());
  drawChooser();
}

async function takeOutput(file: File): Promise<void> {
  // A file that cannot be read must not leave the last one's verdict standing.
  change({ output: undefined });
  try {
    change({ output: await readBytes(file, decodeOutput) });
  } finally {
    fillBox();
    drawPaste(samples());
  }
  showVerdict();
}

function drawChooser(): void {
  chooser.replaceChildren(...samples().map(({ name }) => create("option", {}, name)));
  chooser.selectedIndex = state.chosen;
  drawPaste(samples());
}

function fillBox(): void {
  const { output = "" } = state;
  box.value = output.length > MAX_IN_BOX ? "(The output is too long to show here.)" : output;
}

function showVerdict(): void {
  find(document, "#verdict").scrollIntoView({ block: "nearest" });
}
