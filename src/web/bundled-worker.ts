// Bundlers do not agree on how a library finds its worker's file: Vite's development server and
// esbuild leave it behind. So the script comes along as text, for pages that allow a blob.

/** build.mjs puts sample-run-worker.js here. */
declare const WORKER_SCRIPT: string;

const urlOf = (code: string): string =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/** The URL of a worker that finds the runtimes at `home`, unless the page's policy forbids it. */
export async function blobWorkerUrl(home: string): Promise<string | undefined> {
  const isAllowed = await new Promise<boolean>((resolve) => {
    const probe = new Worker(urlOf("postMessage(0); close()"));
    probe.onmessage = () => resolve(true);
    probe.onerror = () => resolve(false);
  }).catch(() => false);
  return isAllowed ? urlOf(`self.home = ${JSON.stringify(home)};\n${WORKER_SCRIPT}`) : undefined;
}
