// On a slow line, a snippet shows all its lines until the script comes. To cut it to its `rows` then
// would move the text that the visitor is reading, so that waits until it is out of sight.

import type { Frame } from "../loader/frame.js";

/** A page that does not scroll, as a slide does not, has room only for the rows, and gets them now. */
export function applyRowsUnseen(frame: Frame): void {
  const { host } = frame;
  const sight = new IntersectionObserver((entries) => {
    const canScroll = document.documentElement.scrollHeight > innerHeight;
    if (canScroll && entries.at(-1)?.isIntersecting) return;
    sight.disconnect();
    const { bottom } = host.getBoundingClientRect();
    frame.deferredRows = 0;
    frame.applyAttributes();
    // Safari does not make up for what shrinks above the window. Where a browser has, this is 0.
    const moved = host.getBoundingClientRect().bottom - bottom;
    if (bottom <= 0 && moved) scrollBy({ top: moved, behavior: "instant" });
  });
  sight.observe(host);
}
