// A Node program and its data as one module, whose default export takes `io`.

import type { Builder, Refused } from "../language.js";
import { checkFiles } from "../machine/folder.js";
import { bundleOf } from "./bundle.js";
import { type Bundle, lineOf, PAGE_MODULES, type Packed } from "./inside/bundle.js";
import runtime from "./inside/page/main.ts?bundled";

const RAW_KEYS = /\.(setRawMode|emitKeypressEvents|keyIn(?:YN|YNStrict|Pause|Select)?)\)?\(/;

const build: Builder = async (project) => {
  const { data = new Map<string, Uint8Array>(), isTraced = false, root = "" } = project;
  checkFiles(data);
  const built = await bundleOf(project, PAGE_MODULES);
  if ("error" in built) return built;
  const { bundle, used } = built;
  const refused = refusalOfRawKeys(bundle, root);
  if (refused) return refused;
  const packed: Packed = {
    bundle,
    data: [...data].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]),
    isTraced,
  };
  const text = `${runtime}
export const needsWorker = true;
export default (io) => bundled.default(io, ${JSON.stringify(packed)});
`;
  return { bytes: new TextEncoder().encode(text), advice: "", differences: [], used };
};

export default build;

function refusalOfRawKeys(bundle: Bundle, root: string): Refused | undefined {
  for (const [index, code] of bundle.code.split("\n").entries()) {
    const name = RAW_KEYS.exec(code.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, ""))?.[1];
    const place = name && lineOf(bundle, index + 1);
    if (!place) continue;
    const error = `${root}${place.file}:${place.line}: ${name} needs raw keys, and a page gives whole lines`;
    return { error, messages: "" };
  }
  return undefined;
}
