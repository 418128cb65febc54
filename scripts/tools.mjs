// The programs that some tests need and a machine may lack. Those tests are then left out.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (...names) =>
  names
    .flatMap((name) =>
      (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
    )
    .find(existsSync);

const gnuDiff = () => (/GNU/.test(spawnSync("diff", ["--version"]).stdout) ? "diff" : undefined);

export const TOOLS = {
  cpp: { find: () => onPath("g++"), name: "g++", tests: "native C and C++ programs" },
  python: { find: () => onPath("python3"), name: "python3", tests: "Python programs" },
  box: {
    find: () =>
      spawnSync("bwrap", "--unshare-all --ro-bind / / true".split(" ")).status === 0 || undefined,
    name: "a bubblewrap that works",
    tests: "the box for submissions",
  },
  java: { find: () => onPath("javac"), name: "javac", tests: "Java programs" },
  diff: { find: gnuDiff, name: "GNU diff", tests: "verdicts against GNU diff" },
  firefox: { find: () => onPath("firefox-esr"), name: "firefox-esr", tests: "Firefox" },
  webkit: {
    find: () => onPath("xvfb-run") && onPath("WebKitWebDriver"),
    name: "WebKitWebDriver and xvfb-run",
    tests: "WebKit",
  },
  kramdown: { find: () => onPath("kramdown"), name: "kramdown", tests: "the snippet in kramdown" },
};

/** The tool's path, or undefined. */
export const tool = (key) => TOOLS[key].find();
