// A download that fails, or hangs.

/** A slow download may take as long as it likes, if it does not stop for this long. */
const STALL_SECONDS = 20;

/** Fails if `work` goes too long without ending or calling `onLife`. */
export function unlessStalled<T>(
  what: string,
  work: (onLife: () => void) => Promise<T>,
): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    const stalled = new Error(
      `the download of ${what} stopped: nothing came for ${STALL_SECONDS} s`,
    );
    const onLife = (): void => {
      clearTimeout(timer);
      timer = setTimeout(reject, STALL_SECONDS * 1000, stalled);
    };
    onLife();
    work(onLife).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

export function downloadFailed(what: string): string {
  return `could not download ${what}. Check the network; a server on another origin must send Access-Control-Allow-Origin`;
}
