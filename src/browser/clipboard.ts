import { create } from "./dom.js";

/**
 * Copies text, and says how that went. Where the clipboard is closed, as in a sandboxed frame,
 * the text is left selected in a box inside `place`.
 */
export async function copyText(what: string, text: string, place: HTMLElement): Promise<string> {
  place.querySelector("textarea.copy")?.remove();
  try {
    await navigator.clipboard.writeText(text);
    return `${what} copied.`;
  } catch {
    const box = create("textarea", {
      className: "copy",
      ariaLabel: what,
      readOnly: true,
      value: text,
    });
    place.append(box);
    box.focus();
    box.select();
    return "This page may not use the clipboard. The text is selected: press Ctrl+C.";
  }
}
