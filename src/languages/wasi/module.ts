import { messageOf } from "../../core/text/errors.js";
import { withMemoryLimit } from "./sections.js";

export const WASI = "wasi_snapshot_preview1";

const MAGIC = [0x00, 0x61, 0x73, 0x6d];

/** Compiles a WASI command, or throws an error that says why the bytes are none. */
export async function compileWasi(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  if (!MAGIC.every((byte, index) => bytes[index] === byte)) {
    throw new Error("not a WebAssembly file; compile with --target=wasm32-wasip1");
  }
  const module = await WebAssembly.compile(withMemoryLimit(bytes)).catch((error: unknown) => {
    const cause = messageOf(error);
    throw new Error(
      /content.security|CSP|unsafe-eval/i.test(cause)
        ? "this page's Content-Security-Policy forbids WebAssembly; add 'wasm-unsafe-eval' to its script-src"
        : `damaged or unsupported WebAssembly: ${cause}`,
    );
  });
  const foreign = WebAssembly.Module.imports(module).find(
    ({ module, kind }) => kind !== "function" || module !== WASI,
  );
  if (foreign) {
    throw new Error(
      `imports ${foreign.module}.${foreign.name}, which is outside WASI preview 1; build it again with sample-run build, or with --target=wasm32-wasip1`,
    );
  }
  const exported = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (exported.includes("sample_run_cause"))
    throw new Error("another release of Sample Run built it; build it again with this one");
  const absent = ["_start", "memory"].find((name) => !exported.includes(name));
  if (absent) throw new Error(`exports no "${absent}", so it is not a WASI program with a main()`);
  return module;
}
