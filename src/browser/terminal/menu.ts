// The panel behind "More": share, copy, download, open.

import { FORMATS, type Format } from "../../transcript/formats.js";
import { copyText } from "../clipboard.js";
import { create } from "../dom.js";
import type { Frame } from "../element/frame.js";
import type { Session } from "./session.js";

const DOWNLOADS: readonly [label: string, format: Format, fileName: string][] = [
  ["transcript", "transcript", "sample-run.txt"],
  ["asciicast", "cast", "sample-run.cast"],
  ["stdin", "stdin", "sample-run.stdin"],
  ["expected stdout", "stdout", "sample-run.stdout"],
];
/** Long enough for the browser to start the download. */
const URL_LIFE_MS = 10_000;

export function closeMenu(frame: Frame): void {
  const menu = frame.find(".menu");
  menu.hidden = true;
  menu.replaceChildren();
  frame.find("[data-do=toggleMenu]").ariaExpanded = "false";
}

export function toggleMenu(session: Session): void {
  const { frame } = session;
  const menu = frame.find(".menu");
  const opener = frame.find("[data-do=toggleMenu]");
  if (!menu.hidden) {
    closeMenu(frame);
    return;
  }
  const button = (label: string, action: () => unknown): HTMLElement =>
    create("button", { onclick: () => frame.act(action) }, label);
  const copy = async (what: string, text: string): Promise<void> =>
    frame.say(await copyText(what, text, menu));
  const picker = create("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) frame.act(() => session.open(file));
  };

  menu.append(
    button("Copy link", async () => copy("Link", await session.shareUrl())),
    button("Copy as text", async () =>
      copy("Text", (await session.screenText()) ?? frame.poster.textContent),
    ),
    ...DOWNLOADS.map(([label, format, fileName]) =>
      button(`Download ${label}`, () => {
        if (session.recording) save(fileName, FORMATS[format](session.recording, frame.program));
      }),
    ),
    button("Open a file…", () => picker.click()),
    picker,
  );
  if (frame.isLive) menu.append(button("End input (Ctrl+D)", () => session.press("eof")));
  menu.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    closeMenu(frame);
    opener.focus();
  };
  menu.hidden = false;
  opener.ariaExpanded = "true";
}

function save(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  create("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
