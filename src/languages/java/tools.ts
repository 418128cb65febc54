// Java with the machine's own JDK. The files in support/ build the program, and run inside it.

import { encodingOf } from "../../core/text/decode.js";
import type { Project, Refused } from "../language.js";
import { undecided } from "../start.js";
import { type RealTools, ToolError, type ToolHost } from "../tools.js";
import Builder from "./support/Builder.java?raw" with { type: "text" };
import Launcher from "./support/Launcher.java?raw" with { type: "text" };
import Machine from "./support/Machine.java?raw" with { type: "text" };
import Outline from "./support/Outline.java?raw" with { type: "text" };
import Seeding from "./support/Seeding.java?raw" with { type: "text" };
import Source from "./support/Source.java?raw" with { type: "text" };

const SUPPORT = { Builder, Launcher, Machine, Outline, Seeding, Source };
const INNER = ["Launcher$Keyboard", "Launcher$Screen", "Launcher$LoopWatcher", "Seeding$Change"];
const [CLASSES, LIST] = ["sample-run-classes", "sample-run-sources.txt"];
/** These start a short program sooner, and keep it within a test's memory. */
const JAVA = [
  "java",
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-Xmx320m",
];
/** So that 3.5 is not printed as 3,5 on one machine. */
const LOCALE = [
  "-Dfile.encoding=UTF-8",
  "-Duser.language=en",
  "-Duser.country=US",
  "-Duser.timezone=UTC",
];
const HOW_TO_INSTALL =
  "Install a JDK, 17 or later: apt install default-jdk-headless, brew install --cask temurin, or from adoptium.net";

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

const tools: RealTools = {
  commandsFor: () => ["javac", "java"],
  howToInstall: HOW_TO_INSTALL,
  prepare: supportClasses,
  async build(project, host) {
    const { files, provided = [] } = project;
    const texts = [...files].map(
      ([name, bytes]) => [name, encode(new TextDecoder(encodingOf(bytes)).decode(bytes))] as const,
    );
    host.put(new Map([...texts, ...(await supportClasses(host)), [LIST, encode(listOf(project))]]));
    const builder = [...JAVA, ...LOCALE, "-cp", CLASSES, "samplerun.Builder", CLASSES, LIST];
    const built = await host.run(builder);
    if ("error" in built) return built;
    const [main = "", ...used] = new TextDecoder().decode(host.read(LIST)).trimEnd().split(/\r?\n/);
    if (main.startsWith("?")) return refusal(main, used, built.messages);
    // A student cannot change the course's own files, so the line that called them is named.
    const own = used.filter((name) => !provided.includes(name)).join("|");
    const classes = `${host.folder}/${CLASSES}`;
    return {
      command: [...JAVA, ...LOCALE, "-cp", classes, "samplerun.Launcher", main, own],
      used,
      advice: built.messages,
    };
  },
};

export default tools;

/** As Builder.java takes it. */
function listOf({ files, sources, isSubmission, provided = [], preferred = [] }: Project): string {
  const first = (isSubmission ? preferred : sources).filter((name) => !provided.includes(name));
  const depthOf = (name: string): number => name.split("/").length;
  const others = [...files.keys()]
    .filter((name) => !provided.includes(name) && !first.includes(name))
    .sort((one, other) => depthOf(one) - depthOf(other));
  const lists = { G: provided.filter((name) => files.has(name)), P: first, O: others };
  return Object.entries(lists)
    .flatMap(([letter, names]) => names.map((name) => `${letter}${name}\n`))
    .join("");
}

function refusal(word: string, sources: readonly string[], messages: string): Refused {
  if (word === "?undecided") return undecided(sources);
  const error =
    word === "?main"
      ? "no class has a method public static void main(String[] args)"
      : "the program does not compile";
  return { error, messages };
}

function supportClasses(host: ToolHost): Promise<[path: string, bytes: Uint8Array][]> {
  return host.remember(Object.values(SUPPORT).join(), () => buildSupport(host), true);
}

async function buildSupport(host: ToolHost): Promise<[string, Uint8Array][]> {
  const sources = Object.entries(SUPPORT).map(
    ([name, text]) => [`sample-run-support/${name}.java`, encode(text)] as const,
  );
  host.put(new Map(sources));
  // Joining strings in the newer way would slow the start of every run.
  const options = ["-XDstringConcat=inline", "-d", CLASSES];
  const built = await host.run(["javac", ...options, ...sources.map(([path]) => path)]);
  if ("error" in built) throw new ToolError(`this javac is too old, or no JDK. ${HOW_TO_INSTALL}`);
  return [...Object.keys(SUPPORT), ...INNER]
    .map((name) => `${CLASSES}/samplerun/${name}.class`)
    .map((path) => [path, host.read(path)]);
}
