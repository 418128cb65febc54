// The panel under the controls, for the menu or the run's files. It loads when it is first opened.

import { styleSheet } from "../../dom.js";
import type { LoadedView, Menu } from "../loader/contract.js";
import { menuItems } from "./items.js";
import css from "./menu.css";

export { linkTo } from "./items.js";

const SHEET = styleSheet(css);
const OPENERS = "[data-do=menu], [data-do=files]";
const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** While it is open, the arrows and Escape are its own, and a click elsewhere closes it. */
export function createMenu(view: LoadedView, signal: AbortSignal): Menu {
  const { frame } = view;
  const [panel, opener] = [frame.find(".menu"), frame.find("[data-do=menu]")];
  let open: "menu" | "files" | undefined;
  const show = (page?: typeof open): void => {
    if (page === open) return;
    const hadFocus = panel.contains(frame.focused);
    open = page;
    panel.replaceChildren(...(page ? menuItems(view, page) : []));
    panel.hidden = !page;
    frame.box.classList.toggle("has-menu", !!page);
    opener.ariaExpanded = String(page === "menu");
    if (hadFocus) opener.focus({ preventScroll: true });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    const isInBar = frame.focused?.matches(`.menu :not(textarea, pre), ${OPENERS}`);
    if (!open || !(event.key === "Escape" || (step && isInBar))) return;
    event.preventDefault();
    event.stopPropagation();
    const items = [...panel.querySelectorAll<HTMLElement>("button, a, summary")];
    const index = items.indexOf(frame.focused as HTMLElement);
    if (step) items.at((Math.max(index, step < 0 ? 0 : -1) + step) % items.length)?.focus();
    else show();
  };
  const onPointerDown = (event: Event): void => {
    const kept = [panel, ...frame.root.querySelectorAll(OPENERS)];
    if (!kept.some((each) => event.composedPath().includes(each))) show();
  };
  frame.shadow.adoptedStyleSheets = [...frame.shadow.adoptedStyleSheets, SHEET];
  frame.box.addEventListener("keydown", onKeyDown, true);
  document.addEventListener("pointerdown", onPointerDown, { signal });
  return { toggle: (page) => show(page === open ? undefined : page), close: () => show() };
}
