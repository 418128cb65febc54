import { naming } from "../../core/text/errors.js";
import type { Builder } from "../language.js";
import { compileWasi } from "../wasi/module.js";
import { clangToolchain } from "./clang.js";
import { compile } from "./compile.js";
import { CompileError } from "./errors.js";

const build: Builder = async (project, host) => {
  try {
    const built = await compile(project, clangToolchain(host));
    // A flag can give what no page runs.
    await naming("the page cannot run this build", () => compileWasi(built.bytes));
    return built;
  } catch (error) {
    if (error instanceof CompileError) return error.refused;
    throw error;
  }
};

export default build;
