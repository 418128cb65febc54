// What a page keeps over a reload. A sandbox has no storage, and then keeps nothing.

const keyOf = (name: string): string => `sample-run ${name} ${location.pathname}${location.search}`;

/** Gives what `save` gave as the visitor left, if they have reloaded the page or come back to it. */
export function keepOverReload<T>(name: string, save: () => T): T | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(keyOf(name), JSON.stringify(save())));
    const kept = visit?.type !== "navigate" && storage.getItem(keyOf(name));
    return kept ? JSON.parse(kept) : undefined;
  } catch {
    return undefined;
  }
}
