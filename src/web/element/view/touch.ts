import type { Terminal } from "@xterm/xterm";

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A swipe scrolls the terminal if there is more that way, and is otherwise the browser's. */
export function listenToSwipes(mount: HTMLElement, xterm: Terminal): void {
  const onStart = ({ touches, target }: TouchEvent): void => {
    let lastY = touches[0]?.screenY ?? 0;
    const swipe = new AbortController();
    const onMove = (event: Event): void => {
      const { touches, cancelable } = event as TouchEvent;
      const distance = lastY - (touches[0]?.screenY ?? lastY);
      const { viewportY, baseY } = xterm.buffer.active;
      const hasMore = distance < 0 ? viewportY > 0 : viewportY < baseY;
      if (!hasMore || !cancelable || touches.length > 1) return;
      event.preventDefault();
      const row = (xterm.element?.offsetHeight ?? 0) / xterm.rows;
      const lines = Math.trunc(distance / row);
      xterm.scrollLines(lines);
      lastY -= lines * row;
    };
    // The row under the finger may be replaced as it scrolls, and takes the events with it.
    target?.addEventListener("touchmove", onMove, { passive: false, signal: swipe.signal });
    target?.addEventListener("touchend", () => swipe.abort(), { once: true });
  };
  mount.addEventListener("touchstart", onStart, { passive: false, capture: true });
}
