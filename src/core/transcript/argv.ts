// A sample's command line as words. No shell is involved: only quotes and spaces mean anything.

const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'])+|["']/g;
const PIECE = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(["'\\ ])/g;
const INTERPRETER =
  /^(?:\/[\w/]*bin\/)?(?:python[\d.]*|py|java(?:-\w+)?|node|ruby|perl|(?:ba)?sh)(?:\.exe)?$/;
/** An interpreter's own options that have a value. */
const TAKES_VALUE = /^(?:-cp|-classpath|--class-path|-W|-X)$/;

/** Builds the project and starts it. Its own options come first, and end at `--`. */
const BUILD_TOOL = /^(?:(?:cargo|dotnet|swift|zig build|gradle|make) run|npm start)(?: |$)/;
/** Starts the file or the command that follows. */
const RUNNER = /^(?:(?:go|uv|poetry|pipenv|deno|bun) run) +(?=[^\s-])/;

/** Whether the command starts a program through a tool, as `cargo run` does. */
export function isLaunched(line: string): boolean {
  return BUILD_TOOL.test(line) || RUNNER.test(line);
}

export function isInterpreter(name: string): boolean {
  return INTERPRETER.test(name);
}

/** Throws if a quote is not closed. */
export function wordsOf(line: string): string[] {
  return Array.from(line.matchAll(WORD), ([word]) => {
    if (/^["']$/.test(word)) throw new Error(`the command line has a ${word} that is not closed`);
    return word.replace(
      PIECE,
      (_, double?: string, single?: string, escaped?: string) =>
        double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? "",
    );
  });
}

/** The program's name and its arguments, without an interpreter or a launcher and its options before them. */
export function argvOf(line = "program"): string[] {
  const tool = BUILD_TOOL.exec(line)?.[0];
  if (tool) {
    const rest = wordsOf(line.slice(tool.length));
    const isAllOptions = rest[0]?.startsWith("-") && !rest.includes("--");
    return ["program", ...(isAllOptions ? [] : rest.slice(rest.indexOf("--") + 1))];
  }
  const words = wordsOf(line.replace(RUNNER, "").replace(/^\.(?= |$)/, "program"));
  if (/^(?:$|-|[\d.]+$)/.test(words[0] ?? ""))
    throw new Error("the command line must start with the program's name, as in ./prog 13");
  if (!isInterpreter(words[0] ?? "")) return words;
  let name = 1;
  while (words[name]?.startsWith("-")) name += TAKES_VALUE.test(words[name] ?? "") ? 2 : 1;
  return name < words.length ? words.slice(name) : words;
}
