// C and C++ with gcc and g++.

import { posix } from "node:path";
import type { SourceLine } from "../../core/stdio/stdio.js";
import type { Project } from "../language.js";
import { type RealBuild, type RealTools, ToolError, type ToolHost } from "../tools.js";
import { CompileError } from "./errors.js";
import { isAllC } from "./names.js";
import {
  type Compiled,
  chooseSources,
  inOneDialect,
  messagesOf,
  type Symbols,
} from "./submission.js";
import support from "./support/native.c?raw" with { type: "text" };

const [SUPPORT, PROGRAM] = ["sample-run-support.o", "sample-run-program"];
/** Without a value, a variable and a new block of memory hold the same bytes in every run. */
const PATTERN = "-ftrivial-auto-var-init=pattern";
const HEAP_PATTERN = "glibc.malloc.perturb=1:glibc.malloc.tcache_count=0";
const FLAGS = ["-g1", "-pipe", "-fno-pie", "-fdiagnostics-color=never", PATTERN];
const LINK = [SUPPORT, "-no-pie", "-o", PROGRAM, "-lm"];
/** As in the page: a C++17 program that C++20 refuses, as for `cin >> pointer`, is built as C++17. */
const STANDARDS = { gcc: ["-std=gnu17"], "g++": ["-std=gnu++20", "-std=gnu++17"] };
/** These do not work on the stdin that native.c makes. Such a program keeps the library's. */
const NEEDS_OWN_STDIN = /\b(?:freopen|wcin|f?wscanf|f?getw(?:c|s|char))\b/;

const compilerOf = (sources: readonly string[]): "gcc" | "g++" => (isAllC(sources) ? "gcc" : "g++");
/** So that no name is taken for an option. */
const asPath = (name: string): string => (/^[-@]/.test(name) ? `./${name}` : name);

const tools: RealTools = {
  commandsFor: (sources) => [...new Set(["gcc", compilerOf(sources), "nm", "addr2line"])],
  prepare: supportObject,
  async build(given, host) {
    const project = inOneDialect(given);
    const compiler = compilerOf(project.sources);
    host.put(new Map([[SUPPORT, await supportObject(host)]]));
    const folders = new Set([".", ...project.sources.map((name) => posix.dirname(name))]);
    const includes = [...folders].flatMap((folder) => ["-idirafter", asPath(folder)]);
    let first: CompileError | undefined;
    for (const standard of STANDARDS[compiler]) {
      try {
        return await link([compiler, standard, ...FLAGS, ...includes], project, host);
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        first ??= error;
        if (error.kind !== "compile") return error.refused;
      }
    }
    return (first as CompileError).refused;
  },
};

export default tools;

function supportObject(host: ToolHost): Promise<Uint8Array> {
  return host.remember(support, () => buildSupport(host), true);
}

async function buildSupport(host: ToolHost): Promise<Uint8Array> {
  host.put(new Map([["sample-run-support.c", new TextEncoder().encode(support)]]));
  const built = await host.run(["gcc", "-c", "-O1", "-w", PATTERN, "sample-run-support.c"]);
  if ("error" in built) throw new ToolError("it takes gcc 12 or later, on Linux with glibc");
  return host.read(SUPPORT);
}

async function link(compile: string[], project: Project, host: ToolHost): Promise<RealBuild> {
  // One source needs no choice, and so no step of its own.
  const { used, inputs, advice, requireAll } = project.sources[1]
    ? await compileEach(compile, project, host)
    : { used: project.sources, inputs: project.sources.map(asPath), advice: "", requireAll() {} };
  const linked = await host.run([...compile, ...inputs, ...LINK]);
  if ("error" in linked) {
    requireAll();
    throw new CompileError("compile", advice + linked.messages);
  }
  const texts = [...project.files.values()].map((bytes) => new TextDecoder().decode(bytes));
  const ownStdin = texts.some((text) => NEEDS_OWN_STDIN.test(text));
  return {
    command: [`${host.folder}/${PROGRAM}`],
    env: { GLIBC_TUNABLES: HEAP_PATTERN, ...(ownStdin && { SAMPLE_RUN_OWN_STDIN: "1" }) },
    used,
    advice: advice + linked.messages,
    locate: (places) => locate(places, project, host),
  };
}

async function compileEach(
  compile: string[],
  project: Project,
  host: ToolHost,
): Promise<{ used: readonly string[]; inputs: string[]; advice: string; requireAll(): void }> {
  const objectOf = (source: string): string => asPath(`${source}.o`);
  const { used, requireAll } = await chooseSources(
    project,
    async (source, flags): Promise<Compiled> => {
      const built = await host.run([
        ...compile,
        ...flags,
        "-c",
        asPath(source),
        "-o",
        objectOf(source),
      ]);
      const listed = "error" in built ? undefined : await host.run(["nm", "-gP", objectOf(source)]);
      return { source, messages: built.messages, symbols: listed && symbolsIn(listed.messages) };
    },
  );
  const sources = used.map(({ source }) => source);
  return { used: sources, inputs: sources.map(objectOf), advice: messagesOf(used), requireAll };
}

/** nm gives a name and a letter on each line: U for what is needed, W or V for what is weak. */
function symbolsIn(listing: string): Symbols {
  const entries = listing.split("\n").map((line) => line.split(" "));
  const named = (letters: RegExp): string[] =>
    entries.flatMap(([name = "", letter = ""]) => (letters.test(letter) ? name : []));
  const [strong, weak] = [named(/[TDBRC]/), named(/[WV]/)];
  const main = strong.includes("main") ? "strong" : weak.includes("main") ? "weak" : undefined;
  // Every file has its own weak copy of each template from the library that it uses.
  const own = weak.filter((name) => !/^_Z\w*?(?:St|9__gnu_cxx)|^DW\./.test(name));
  return { main, defines: [...strong, ...own], needs: named(/U/) };
}

/** A place is the addresses of a stack's calls. The innermost that is the student's own is named. */
async function locate(
  places: readonly string[],
  { files, provided = [] }: Project,
  host: ToolHost,
): Promise<(SourceLine | undefined)[]> {
  const stacks = places.map((place) => place.match(/0x[\da-f]+/g) ?? []);
  const addresses = [...new Set(stacks.flat())].slice(0, MAX_ADDRESSES);
  if (!addresses[0]) return [];
  const { messages } = await host.run(["addr2line", "-e", PROGRAM, ...addresses]);
  const lines = messages.split("\n").map((text): SourceLine | undefined => {
    const [, path = "", line] = /^(.*):(\d+)/.exec(text) ?? [];
    const file = posix.relative(host.folder, path);
    return files.has(file) && !provided.includes(file) ? { file, line: Number(line) } : undefined;
  });
  const lineAt = new Map(addresses.map((address, index) => [address, lines[index]]));
  return stacks.map((stack) => stack.map((address) => lineAt.get(address)).find(Boolean));
}

/** More calls that print than any student's program has, and few enough for one command line. */
const MAX_ADDRESSES = 5000;
