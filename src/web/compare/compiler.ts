// clang in a worker: downloaded once, kept by the browser, and spared what it has done before.

import { downloadFailed, unlessStalled } from "../../core/net/trouble.js";
import { messageOf } from "../../core/text/errors.js";
import { type ClangModule, clangToolchain } from "../../languages/c/clang.js";
import type { StepResult, Toolchain } from "../../languages/c/compile.js";

type Report = (progress: string) => void;

const COMPILER = new URL("sample-run-compiler/", location.href).href;
const CACHE = "sample-run-compiler";

/** A browser's own cache does not keep files of the compiler's size. */
function keepDownloads(): void {
  const fetchAnew = fetch;
  self.fetch = async (url) => {
    const key = `${url}?${BUILD}`;
    const cache = await self.caches?.open(CACHE).catch(() => undefined);
    const kept = await cache?.match(key);
    if (kept) return kept;
    const { ok, body, headers } = await fetchAnew(url);
    if (!ok || headers.get("content-type")?.includes("html")) throw new Error(`${url} is missing`);
    const response = new Response(body, { headers: { "content-type": "application/wasm" } });
    await cache?.delete(url, { ignoreSearch: true });
    cache?.put(key, response.clone()).catch(() => {});
    return response;
  };
}

async function loadClang(report: Report): Promise<ClangModule> {
  keepDownloads();
  let shown = "";
  return unlessStalled("the compiler", async (onLife) => {
    const clang: ClangModule = await import(`${COMPILER}bundle.js`);
    await clang.commands.clang(undefined, undefined, {
      fetchProgress({ doneLength, totalLength }) {
        onLife();
        const percent = Math.min(100, Math.floor((100 * doneLength) / totalLength));
        const progress = `Loading the compiler (27 MB the first time): ${percent}%`;
        if (progress !== shown) report(progress);
        shown = progress;
      },
    });
    return clang;
  }).catch((error: unknown) => {
    throw new Error(`${downloadFailed("the compiler")} (${messageOf(error)})`);
  });
}

export function pageToolchain(report: Report): Toolchain {
  let loading: Promise<ClangModule> | undefined;
  const loadOnce = (): Promise<ClangModule> => {
    loading ??= loadClang(report);
    return loading;
  };
  const clang = clangToolchain(loadOnce);
  /** The last result of each command, so that after a fix only the changed file is compiled. */
  const done = new Map<string, { input: string; result: StepResult }>();
  return {
    name: clang.name,
    async run(step) {
      const decoder = new TextDecoder("latin1");
      const input = JSON.stringify(
        [...step.files].map(([path, bytes]) => [path, decoder.decode(bytes)]),
      );
      const last = done.get(String(step.args));
      if (last?.input === input) return last.result;
      await loadOnce();
      report(`${step.title}…`);
      const result = await clang.run(step);
      done.set(String(step.args), { input, result });
      return result;
    },
  };
}
