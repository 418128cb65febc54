import type { Language } from "../language.js";

const CORES = ["", "2", "3", "4"].map((number) => `llvm.core${number}.wasm`);

export const c: Language = {
  id: "c",
  name: "C or C++",
  sources: {
    endings: [".cpp", ".c", ".cc", ".cxx", ".c++"],
    companions: [".h", ".hh", ".hpp", ".hxx", ".tpp"],
    output: ".wasm",
  },
  hasTools: true,
  download: {
    option: "compiler",
    help: "add the C and C++ compiler, for compare.html (27 MB)",
    peer: "@yowasp/clang",
    purpose: "compiling C or C++",
    files: Object.fromEntries(
      ["bundle.js", "llvm-resources.tar", ...CORES].map((name) => [name, `gen/${name}`]),
    ),
    licence: "clang.txt",
  },
};
