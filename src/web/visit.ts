// What a page keeps over a reload. A sandbox has no storage, and then keeps nothing.

/** Whether the visitor has reloaded the page, or come back to it. */
export function isReturn(): boolean {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type !== "navigate";
}

export function remember(key: string, value: unknown): void {
  try {
    // If the new value is too large, the old one must not stand in for it.
    sessionStorage.removeItem(`sample-run ${key}`);
    sessionStorage.setItem(`sample-run ${key}`, JSON.stringify(value));
  } catch {
    // The page then opens as its address says.
  }
}

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`sample-run ${key}`) ?? "");
  } catch {
    return undefined;
  }
}
