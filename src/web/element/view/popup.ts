// The panel under the controls, for the menu or the run's files. menu/ makes what is in it.

import type { Frame } from "../loader/frame.js";

const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** Without items, closes it. */
export function showPopup(frame: Frame, items: HTMLElement[] = [], page = ""): void {
  const popup = frame.find(".menu");
  const opener = frame.find("[data-do=menu]");
  const hadFocus = popup.contains(frame.focused);
  popup.replaceChildren(...items);
  popup.hidden = !page;
  popup.dataset.page = page;
  opener.ariaExpanded = String(page === "menu");
  if (hadFocus) opener.focus({ preventScroll: true });
}

/** While it is open, the arrows and Escape are its own, and a click elsewhere closes it. */
export function listenToPopup(frame: Frame, signal: AbortSignal): void {
  const popup = frame.find(".menu");
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const isInBar = frame.focused?.matches(
      ".menu :not(textarea, pre), [data-do=menu], [data-do=files]",
    );
    if (popup.hidden || !(event.key === "Escape" || (step && isInBar))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const items = [...popup.querySelectorAll<HTMLElement>("button, a, summary")];
    const index = items.indexOf(frame.focused as HTMLElement);
    if (step) items.at((Math.max(index, step < 0 ? 0 : -1) + step) % items.length)?.focus();
    else showPopup(frame);
  };
  const onPointerDown = (event: Event): void => {
    const kept = [popup, ...frame.root.querySelectorAll("[data-do=menu], [data-do=files]")];
    if (!popup.hidden && !kept.some((each) => event.composedPath().includes(each)))
      showPopup(frame);
  };
  frame.root.addEventListener("keydown", onKeyDown, true);
  document.addEventListener("pointerdown", onPointerDown, { signal });
}
