import { availableParallelism } from "node:os";
import pMap from "p-map";

/** Most programs spend their time starting, so more of them than processors run at once. */
const MIN_JOBS = 4;

/** As `map`, with `jobs` items in work at a time. */
export function inParallel<Item, Done>(
  items: readonly Item[],
  jobs: number | undefined,
  work: (item: Item, index: number) => Promise<Done>,
): Promise<Done[]> {
  return pMap(items, work, { concurrency: jobs ?? Math.max(MIN_JOBS, availableParallelism()) });
}

/** Gives a function that runs jobs side by side, but one that `isAlone` with no other. */
export function turnTaker(): <T>(isAlone: boolean, job: () => Promise<T>) => Promise<T> {
  let [lastAlone, all]: Promise<unknown>[] = [Promise.resolve(), Promise.resolve()];
  return (isAlone, job) => {
    const result = Promise.resolve(isAlone ? all : lastAlone).then(job);
    all = Promise.allSettled([all, result]).then(() => {});
    if (isAlone) lastAlone = all;
    return result;
  };
}
