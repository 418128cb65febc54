// Python with python3.

import { chooseMain } from "../start.js";
import { type RealTools, ToolError, type ToolHost } from "../tools.js";
import launcher from "./launcher.py?raw";

const LAUNCHER = "sample-run-launcher.py";
/** pyenv's python3 is a script that takes longer than most runs to find the real one. */
const FIND = ["python3", "-c", "import sys; print(sys.executable)"];
const ENV = { PYTHONHASHSEED: "1", PYTHONUTF8: "1", PYTHON_COLORS: "0" };
const SET_ORDER =
  "It passes in some runs and fails in others. The order of a set of strings changes from run to run, so sort it before you print it.";

const tools: RealTools = {
  commandsFor: () => ["python3"],
  prepare: findPython,
  async build(project, host) {
    const { files, sources, isSubmission, provided = [] } = project;
    const chosen = chooseMain(
      isSubmission ? project : { ...project, preferred: sources.slice(0, 1) },
    );
    if ("error" in chosen) return chosen;
    const python = await findPython(host);
    host.put(new Map([[LAUNCHER, new TextEncoder().encode(launcher)]]));
    // A student cannot change the course's own files, so the line that called them is named.
    const own = [...files.keys()].filter(
      (name) => name === chosen.main || !provided.includes(name),
    );
    return {
      command: [python, "-B", `${host.folder}/${LAUNCHER}`, chosen.main, own.join("\n")],
      env: ENV,
      files,
      secondTry: { env: { PYTHONHASHSEED: "2" }, advice: SET_ORDER },
      used: chosen.used,
      advice: "",
    };
  },
};

export default tools;

function findPython(host: ToolHost): Promise<string> {
  return host.remember(FIND.join(), async () => {
    const found = await host.run(FIND);
    if ("error" in found) throw new ToolError(`python3 does not start: ${found.messages.trim()}`);
    return found.messages.trim().split("\n").at(-1) ?? "";
  });
}
