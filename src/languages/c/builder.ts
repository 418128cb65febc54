import { naming } from "../../core/text/errors.js";
import type { Builder } from "../language.js";
import { compileWasi } from "../wasi/module.js";
import { clangToolchain } from "./clang.js";
import { CompileError, compile } from "./compile.js";

const build: Builder = async (project, host) => {
  try {
    const built = await compile(project, clangToolchain(host));
    // A flag can give what no page runs.
    await naming("the page cannot run this build", () => compileWasi(built.bytes));
    return built;
  } catch (error) {
    if (error instanceof CompileError) return { error: error.message, messages: error.messages };
    throw error;
  }
};

export default build;
