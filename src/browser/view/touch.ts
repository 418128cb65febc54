import type { Terminal } from "@xterm/xterm";

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A swipe scrolls the terminal and, past its ends, the page. A tap opens the native field. */
export function listenToTouch(mount: HTMLElement, terminal: Terminal, field: HTMLElement): void {
  if (isTouchScreen()) terminal.textarea?.setAttribute("inputmode", "none");
  let lastY: number | undefined;
  let isTouch = false;
  mount.onpointerdown = (event) => {
    isTouch = event.pointerType === "touch";
    lastY = isTouch ? event.screenY : undefined;
    // The row under the finger is replaced as it scrolls, and would take the events with it.
    if (isTouch && event.isTrusted) mount.setPointerCapture(event.pointerId);
  };
  mount.onpointermove = (event) => {
    if (lastY === undefined || event.pointerType !== "touch") return;
    const rowHeight = (terminal.element?.offsetHeight ?? 0) / terminal.rows;
    const lines = Math.trunc((lastY - event.screenY) / rowHeight);
    if (!lines) return;
    const { viewportY } = terminal.buffer.active;
    terminal.scrollLines(lines);
    if (terminal.buffer.active.viewportY === viewportY) scrollBy(0, lines * rowHeight);
    lastY -= lines * rowHeight;
  };
  mount.onclick = () => isTouch && field.focus();
}
