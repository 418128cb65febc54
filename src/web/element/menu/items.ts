// What is behind More and Files.

import type { TouchedFile } from "../../../core/stdio/stdio.js";
import { inert, plainText } from "../../../core/text/controls.js";
import { messageOf } from "../../../core/text/errors.js";
import { visible } from "../../../core/text/visible.js";
import { FORMATS, type Format } from "../../../core/transcript/formats.js";
import { foreignCast } from "../../../core/transcript/recording.js";
import { formatTranscript } from "../../../core/transcript/text.js";
import {
  commandLineOf,
  filesTextOf,
  inputsOf,
  prefixOf,
  screenOf,
  type Transcript,
} from "../../../core/transcript/transcript.js";
import { copyText } from "../../clipboard.js";
import { create } from "../../dom.js";
import { ownName, printedBy, writeLink } from "../../link.js";
import { pack } from "../../pack.js";
import type { LoadedView } from "../loader/contract.js";
import { isRecorded, takesEndOfInput } from "../recorded.js";

const DOWNLOADS: readonly [label: string, format: Format, fileName: string][] = [
  ["transcript", "transcript", "sample-run.txt"],
  ["asciicast", "cast", "sample-run.cast"],
  ["stdin", "stdin", "sample-run.stdin"],
  ["expected stdout", "stdout", "sample-run.stdout"],
];
/** Long enough for the browser to start the download. */
const URL_LIFE_MS = 10_000;
/** Long enough to read a sentence twice. */
const MESSAGE_LIFE_MS = 4000;
/** Many screens of text, and still laid out at once. */
const MAX_SHOWN_BYTES = 20_000;

const STOPS_EARLY = "stops before your password, which stays private.";
/** The views whose latest link stops before a password. */
const cutLinks = new WeakSet<LoadedView>();

export function menuItems(view: LoadedView, page: "menu" | "files"): HTMLElement[] {
  const { frame, state } = view;
  if (page === "files") return (state.files ?? []).map(fileItem);

  const button = (label: string, action: () => unknown): HTMLElement => {
    const perform = async (): Promise<unknown> => action();
    const onclick = (): unknown => perform().catch((error) => frame.say(messageOf(error), true));
    return create("button", { onclick, tabIndex: 0 }, label);
  };
  const copy = async (what: string, text: Promise<string>): Promise<void> => {
    const message = await copyText(what, text, frame.find(".menu"));
    frame.say(message);
    setTimeout(
      () => frame.find(".notice").textContent === message && frame.say(""),
      MESSAGE_LIFE_MS,
    );
  };
  const picker = create("input", { type: "file", hidden: true });
  picker.onchange = () =>
    picker.files?.[0] && frame.send({ type: "openFile", file: picker.files[0] });
  const compare = create("a", { target: "_blank", tabIndex: 0 }, "Compare your output…");
  compareUrl(view).then((url) => (url ? compare.setAttribute("href", url) : compare.remove()));
  const isAlive = state.shows === "run" && !state.ending;

  return [
    button("Copy link", async () => {
      await copy("Link", linkTo(view));
      if (cutLinks.has(view)) frame.say(`${frame.find(".notice").textContent} It ${STOPS_EARLY}`);
    }),
    button("Copy as text", () => copy("Text", wholeText(view))),
    ...DOWNLOADS.map(([label, format, fileName]) =>
      button(`Download ${label}`, () => {
        const { recording } = view.state;
        if (!recording) return;
        const transcript = beforePassword(view, recording.transcript);
        const isCut = transcript !== recording.transcript;
        save(fileName, FORMATS[format](isCut ? { transcript } : recording, frame.host.program));
        if (isCut) frame.say(`The download ${STOPS_EARLY}`);
      }),
    ),
    button("Open a file…", () => picker.click()),
    picker,
    !frame.host.check && compare,
    state.screen &&
      view.sample &&
      button("Show the whole text", () => frame.send({ type: "showText" })),
    frame.host.program.includes(".") &&
      !isRecorded(frame.host.program) &&
      button("Change the arguments…", () => frame.send({ type: "arguments" })),
    isAlive &&
      takesEndOfInput(state) &&
      button("End input (Ctrl+D)", () => frame.send({ type: "press", key: "eof" })),
    isAlive && button("Interrupt (Ctrl+C)", () => frame.send({ type: "stop" })),
  ].filter((item) => !!item);
}

/** A link to the point on screen. Rejects where a link would show something else. */
export async function linkTo(view: LoadedView): Promise<string> {
  const { program, src, isolate, edit, dataset } = view.frame.host;
  if (edit) throw new Error("A link cannot hold a program that is being edited.");
  const { isAway, shows, time } = view.state;
  const { home } = view.parts;
  if (!program) return writeLink(isAway ? {} : { src, ...(shows !== "text" && { time }) }, home);
  const { seen, ...whole } = await view.reproduce().catch((error) => {
    throw new Error(`A link would not show this run. ${messageOf(error)}`);
  });
  const safe = beforePassword(view, seen);
  const isCut = safe !== seen;
  const start = isCut ? { ...whole, inputs: inputsOf(safe), stoppedAt: undefined } : whole;
  cutLinks[isCut ? "add" : "delete"](view);
  if (isCut) view.frame.say(`The link ${STOPS_EARLY}`);
  // A run that is still going on has printed only a part.
  const printed = view.state.phase !== "running" ? printedBy(safe, start) : undefined;
  return writeLink(
    { program, ...start, printed, page: dataset.page, ...(isolate && { isolate }) },
    home,
  );
}

/** The run, up to the first password that is not the sample's own. */
function beforePassword({ sample }: LoadedView, run: Transcript): Transcript {
  const index = run.turns.findIndex(
    ({ hidden, input }, at) => hidden && input !== sample?.transcript.turns[at]?.input,
  );
  return index < 0 ? run : prefixOf(run, index);
}

/** compare.html with the sample: by its URL if the page may fetch that, or else in full. */
async function compareUrl(view: LoadedView): Promise<string | undefined> {
  const { frame, parts, sample, state } = view;
  const { src, flags } = frame.host;
  const transcript = (sample ?? state.recording)?.transcript;
  const url = new URL("compare.html", parts.home);
  if (src && new URL(src, document.baseURI).origin === url.origin) {
    url.searchParams.set("src", ownName(src, url.href));
  } else {
    const name = sample ? "Sample run" : "This run";
    const packed =
      transcript &&
      (await pack({ name, text: formatTranscript(beforePassword(view, transcript)) }));
    if (!packed) return undefined;
    url.hash = `sample=${packed}`;
  }
  if (flags) url.searchParams.set("flags", flags);
  return url.href;
}

/** All of the run, wherever in it the replay stands. */
async function wholeText({ state: { recording }, parts }: LoadedView): Promise<string> {
  if (!recording) return "";
  const { transcript } = recording;
  const cast = foreignCast(recording);
  const text = cast && (await parts.load("terminal")).drawnText(cast);
  return (
    commandLineOf(transcript) +
    plainText((await text) ?? screenOf(transcript) + filesTextOf(transcript))
  );
}

function fileItem({ path, bytes, isWritten }: TouchedFile, index: number): HTMLElement {
  const start = new TextDecoder().decode(bytes.slice(0, MAX_SHOWN_BYTES));
  const more = bytes.length > MAX_SHOWN_BYTES ? "\n… (download it to see the rest)" : "";
  const text = start.includes("\0")
    ? "(not text)"
    : start.split(/\r?\n/).map(inert).join("\n") + more;
  const onclick = (): void => save(path.split("/").at(-1) ?? path, bytes.slice());
  const about = `${visible(path)} (${isWritten ? "written" : "read"}, ${bytes.length} bytes)`;
  return create(
    "details",
    { open: index === 0 },
    create("summary", {}, about),
    create("pre", { tabIndex: 0 }, text),
    create("button", { onclick, tabIndex: 0 }, `Download ${visible(path)}`),
  );
}

function save(fileName: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  create("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
