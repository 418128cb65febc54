import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { CLI, folder } from "./cli.fixture.js";

export const fenced = (...blocks) => blocks.map((block) => `\`\`\`\n${block}\n\`\`\`\n`).join("\n");

/** A new course's folder with these files, and the ways in which staff work in it. */
export function courseWith(files) {
  const root = fs.mkdtempSync(join(folder, "course "));
  const at = (name) => join(root, name);
  const course = {
    root,
    at,
    read: (name) => fs.readFileSync(at(name), "utf8"),
    has: (name) => fs.existsSync(at(name)),
    remove: (name) => fs.rmSync(at(name), { recursive: true }),
    put(name, content) {
      fs.mkdirSync(dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), content);
    },
    replace(name, old, now) {
      if (!course.read(name).includes(old)) throw new Error(`${name} lacks ${old}`);
      course.put(name, course.read(name).replace(old, now));
    },
    /** What `describe` gives for each file in a folder, by its path. */
    all(name = ".", describe = (path) => fs.readFileSync(path, "latin1")) {
      const paths = fs.readdirSync(at(name), { recursive: true });
      const files = paths.filter((path) => fs.statSync(join(at(name), path)).isFile());
      return Object.fromEntries(files.map((path) => [path, describe(join(at(name), path))]));
    },
    /** `said` is stdout and then stderr. */
    run(line, cwd = ".", env = {}) {
      const options = { cwd: at(cwd), env: { ...process.env, ...env } };
      const child = spawn(process.execPath, [CLI, ...line.split(" ")], options);
      const texts = [child.stdout, child.stderr].map(async (stream) =>
        (await stream.toArray()).join(""),
      );
      return new Promise((resolve) =>
        child.on("close", async (code) => {
          const [stdout, stderr] = await Promise.all(texts);
          resolve({ code, stdout, said: stdout + stderr });
        }),
      );
    },
    /** Runs a command that must end with this code, and gives what it said. */
    async expect(code, line, cwd) {
      const ran = await course.run(line, cwd);
      if (ran.code !== code)
        throw new Error(`${line} exited ${ran.code}, not ${code}:\n${ran.said}`);
      return ran.said;
    },
  };
  for (const [name, content] of Object.entries(files)) course.put(name, content);
  return course;
}

/** A shell script stands for any language that needs `run`. */
export const DOUBLER =
  'secret_name=2\nprintf "Number: "\nread n\necho "Twice is $((n * secret_name))"\n';
export const DOUBLER_JS = `export default async (io) => {
  const secretName = 2;
  io.write("Number: ");
  io.write(\`Twice is \${secretName * (await io.readLine())}\\n\`);
};
`;

export const PAGE = `# Doubling\n\n${fenced("Number: 4\nTwice is 8", "some = code()", "Number: 21\nTwice is 42")}`;

export const doubling = (keys = "    live: program\n") => ({
  "sample-run.yaml": `out: site/run\nassignments:\n  twice:\n    pages: docs/*.md\n    source: sol/twice.mjs\n${keys}`,
  "docs/a.md": PAGE,
  "sol/twice.mjs": DOUBLER_JS,
});
