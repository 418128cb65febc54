import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

export const LIVE_TERMINAL = ["", "-terminal", "-game"].map(
  (part) => `dist/web/sample-run${part}.js`,
);
export const PLAYER = "node_modules/asciinema-player/dist/bundle/asciinema-player";

export const gzippedSize = (...paths) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);

/** The least that shows xterm.js with fit: its script and styles, and an echo of each key. */
export function bareXterm() {
  const contents = `
    import { Terminal } from "@xterm/xterm";
    import { FitAddon } from "@xterm/addon-fit";
    import "@xterm/xterm/css/xterm.css";
    const terminal = new Terminal();
    const fit = new FitAddon();
    terminal.loadAddon(fit);
    terminal.open(document.querySelector("div"));
    fit.fit();
    terminal.onData((text) => terminal.write(text));
    terminal.focus();`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    minify: true,
    legalComments: "none",
    outdir: "unused",
    write: false,
  });
  const [script, css] = outputFiles.map(({ text }) => text);
  return `<!doctype html><style>${css}</style><div style="height:500px"></div><script>${script}</script>`;
}
