import { availableParallelism } from "node:os";

/** Most programs spend their time starting, so more of them than processors run at once. */
const MIN_JOBS = 4;

/** As `map`, with `jobs` items in work at a time. */
export async function inParallel<Item, Done>(
  items: readonly Item[],
  jobs: number | undefined,
  work: (item: Item) => Promise<Done>,
): Promise<Done[]> {
  const results: Done[] = [];
  const queue = items.entries();
  const length = Math.min(items.length, jobs ?? Math.max(MIN_JOBS, availableParallelism()));
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length }, worker));
  return results;
}
