// The worker that compiles a student's C or C++ for compare.html.

import type { Files } from "../../languages/machine/folder.js";
import { type Built, build } from "../compare/build.js";
import { pageToolchain } from "../compare/compiler.js";

const post = (message: Built | { progress: string }): void => postMessage(message);
const toolchain = pageToolchain((progress) => post({ progress }));

addEventListener("message", ({ data }: MessageEvent<Files>) => {
  build(data, toolchain).then(post, reportError);
});
