// A C++ program in the page, beside Runno's WASI runner with the same terminal.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { commands } from "@yowasp/clang";
import { buildSync } from "esbuild";
import { cli, folder, interleaved, put, row, traffic } from "./harness.mjs";

const RUNNO = `
  import { WASIWorkerHost } from "@runno/wasi";
  import { Terminal } from "@xterm/xterm";
  import { FitAddon } from "@xterm/addon-fit";
  import "@xterm/xterm/css/xterm.css";
  const terminal = new Terminal({ convertEol: true });
  const fit = new FitAddon();
  terminal.loadAddon(fit);
  terminal.open(document.querySelector("div"));
  fit.fit();
  const stdout = (text) => terminal.write(text);
  const host = new WASIWorkerHost(location.origin + "/" + location.search.slice(1), { args: ["guess"], isTTY: true, stdout });
  terminal.onData((text) => host.pushStdin(text));
  host.start();`;

/** In the page: the time of the first frame that shows the prompt. */
function watchPrompt() {
  window.prompted = new Promise((done) => {
    const look = () => {
      const root = document.querySelector("sample-run")?.shadowRoot ?? document;
      if (root.querySelector(".xterm-rows")?.textContent.includes("name:")) done(performance.now());
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

export async function runno(browser, url) {
  cli("build", resolve("examples/guess.cpp"), "-o", "guess.wasm");
  // This loads the compiler without a report of its progress.
  await commands.clang(undefined, undefined, { fetchProgress() {} });
  const { "plain.wasm": plain } = await commands["clang++"](
    ["-Os", "-fno-exceptions", "-Wl,--strip-all", "guess.cpp", "-o", "plain.wasm"],
    { "guess.cpp": readFileSync("examples/guess.cpp") },
  );
  put("plain.wasm", plain);
  const outfile = `${folder}/runno.js`;
  buildSync({
    stdin: { contents: RUNNO, resolveDir: "." },
    bundle: true,
    minify: true,
    legalComments: "none",
    outfile,
  });
  const [ours, peer] = [
    put(
      "cpp.html",
      '<script src="sample-run.js" defer></script><sample-run program="guess.wasm"></sample-run>',
    ),
    put(
      "runno.html",
      '<link rel="stylesheet" href="runno.css"><script src="runno.js" defer></script><div style="height:500px"></div>',
    ),
  ];
  const load = (name) => async () => {
    const page = await browser.newPage();
    traffic.bytes = 0;
    await page.addInitScript(watchPrompt);
    await page.goto(url + name);
    return page.evaluate("prompted").finally(() => page.close());
  };
  const pages = [ours, `${peer}?plain.wasm`, `${peer}?guess.wasm`];
  const measures = pages.flatMap((name) => [load(name), () => traffic.bytes / 1000]);
  const [time, bytes, ...peers] = await interleaved(31, ...measures);
  for (const [index, name] of [
    "Runno, with clang's own build",
    "Runno, with our build",
  ].entries()) {
    const target = index === 0 ? 1 : undefined;
    row("C++: bytes up to the first prompt", bytes, name, peers[2 * index + 1], "KB", target);
    row("C++: time to the first prompt", time, name, peers[2 * index], "ms", target);
  }
  // A browser's own throttling does not reach a worker's requests.
  traffic.delay = 150;
  const [far, peerFar] = await interleaved(11, load(pages[0]), load(pages[1]));
  traffic.delay = 0;
  row("The same, 150 ms from the server", far, "Runno, with clang's own build", peerFar, "ms");
}
