// The panel behind "More": share, copy, download, open.

import { messageOf } from "../../text/errors.js";
import { FORMATS, type Format } from "../../transcript/formats.js";
import { copyText } from "../clipboard.js";
import { create } from "../dom.js";
import type { LoadedView } from "../loader/contract.js";
import type { Frame } from "../loader/frame.js";

const DOWNLOADS: readonly [label: string, format: Format, fileName: string][] = [
  ["transcript", "transcript", "sample-run.txt"],
  ["asciicast", "cast", "sample-run.cast"],
  ["stdin", "stdin", "sample-run.stdin"],
  ["expected stdout", "stdout", "sample-run.stdout"],
];
/** Long enough for the browser to start the download. */
const URL_LIFE_MS = 10_000;

export function toggleMenu(frame: Frame, view: LoadedView): void {
  const menu = frame.find(".menu");
  const opener = frame.find("[data-do=menu]");
  menu.hidden = !menu.hidden;
  opener.ariaExpanded = String(!menu.hidden);
  const button = (label: string, action: () => unknown): HTMLElement => {
    const perform = async (): Promise<unknown> => action();
    const onclick = (): unknown => perform().catch((error) => frame.say(messageOf(error), true));
    return create("button", { onclick }, label);
  };
  const copy = async (what: string, text: string): Promise<void> =>
    frame.say(await copyText(what, text, menu));
  const picker = create("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) frame.send({ type: "openFile", file });
  };

  menu.replaceChildren(
    button("Copy link", async () => copy("Link", await view.shareUrl())),
    button("Copy as text", async () => copy("Text", await view.screenText())),
    ...DOWNLOADS.map(([label, format, fileName]) =>
      button(`Download ${label}`, () => {
        const { recording } = view.state;
        if (recording) save(fileName, FORMATS[format](recording, frame.host.program));
      }),
    ),
    button("Open a file…", () => picker.click()),
    picker,
  );
  const endInput = (): void => frame.send({ type: "press", key: "eof" });
  if (view.state.isLive) menu.append(button("End input (Ctrl+D)", endInput));
  menu.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    toggleMenu(frame, view);
    opener.focus();
  };
}

function save(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  create("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
