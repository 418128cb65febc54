// JavaScript and TypeScript with node.

import type { RealTools } from "../tools.js";
import { bundleOf, loadEsbuild } from "./bundle.js";
import launcher from "./inside/launcher.ts?bundled";

const LAUNCHER = "sample-run-launcher.cjs";

const tools: RealTools = {
  commandsFor: () => ["node"],
  howToInstall: "Put Node.js on the PATH.",
  prepare: loadEsbuild,
  async build(project, host) {
    const built = await bundleOf(project);
    if ("error" in built) return built;
    const script = `${launcher}\nbundled.default(${JSON.stringify(built.bundle)});`;
    host.put(new Map([[LAUNCHER, new TextEncoder().encode(script)]]));
    return { command: ["node", `${host.folder}/${LAUNCHER}`], used: built.used, advice: "" };
  },
};

export default tools;
