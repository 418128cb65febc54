import { create } from "./dom.js";

/**
 * Copies text, and says how that went. Where the clipboard is closed, as in a sandboxed frame,
 * the text is left selected in a box inside `place`.
 */
export async function copyText(
  what: string,
  text: string | Promise<string>,
  place: HTMLElement,
): Promise<string> {
  place.querySelector("textarea.copy")?.remove();
  try {
    // Safari lets a write start only within the click, so the text may have to follow.
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return `${what} copied.`;
  } catch {
    const box = create("textarea", {
      className: "copy",
      ariaLabel: what,
      readOnly: true,
      value: await text,
    });
    place.append(box);
    box.focus();
    box.select();
    return "This page may not use the clipboard. The text is selected: press Ctrl+C.";
  }
}
