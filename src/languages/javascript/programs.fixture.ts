import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { folder } from "../../cli/cli.fixture.js";
import { remoteProgram } from "../../core/run/remote.js";
import { buildProject, gatherProject } from "../../node/build.js";
import { buildOwn } from "../../node/own-tools.js";
import { moduleUrl } from "../../node/platform.js";

fs.symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");

const spawn = (listener) => new Worker("./dist/worker.js").on("message", listener);

/** Writes the files, of which the first is the main one, and gives the ways to run them. */
export async function programOf(files, data = {}) {
  const cwd = fs.mkdtempSync(join(folder, "program"));
  for (const [name, text] of Object.entries({ ...files, ...data })) {
    fs.mkdirSync(dirname(join(cwd, name)), { recursive: true });
    fs.writeFileSync(join(cwd, name), text);
  }
  const { language, project } = await gatherProject([join(cwd, Object.keys(files)[0])]);
  const given = new Map(Object.entries(data).map(([name, text]) => [name, Buffer.from(text)]));
  const whole = { ...project, data: given, isTraced: true };
  const build = () => buildProject(language, whole, () => {});
  return {
    cwd,
    build,
    async inWorker() {
      const { bytes, error } = await build();
      if (error) throw new Error(error);
      return remoteProgram({ kind: "module", url: moduleUrl(bytes), name: "program" }, spawn);
    },
    marked: async () => (await buildOwn(language, whole)).program({ isTraced: true }),
  };
}
