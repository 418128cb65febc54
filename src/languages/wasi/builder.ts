import { naming } from "../../core/text/errors.js";
import type { Builder } from "../language.js";
import { compileWasi } from "./module.js";
import { withFiles } from "./sections.js";

const build: Builder = async ({ files, sources: [name = "", other], data = new Map() }) => {
  if (other) return { error: `${other}: a .wasm cannot be linked with more files`, messages: "" };
  const module = Uint8Array.from(files.get(name) ?? []);
  await naming(name, () => compileWasi(module));
  return { bytes: withFiles(module, data), advice: "", differences: [] };
};

export default build;
