import { execFile, execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";

const CLI = resolve("dist/cli.js");
const top = fs.mkdtempSync(join(tmpdir(), "graded "));
fs.chmodSync(top, 0o755);
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(top, folder, name);
    fs.mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (!name.endsWith("/")) fs.writeFileSync(path, content);
  }
  return join(top, folder);
}

const DICE = `import random, helper
name = input("Name: ")
print(helper.greet(name), open("motto.txt").read().strip())
print("You rolled", random.randint(1, 1000))
`;
const GREET = 'printf "Name: "; read name; echo "Hi $name"\n';
const course = write("course", {
  "sample-run.yaml": `out: out
assignments:
  dice:
    pages: dice.md
    source: solutions/dice.py
    provide: lib/helper.py
    files: data
    hidden: hidden/dice.txt
    live: false
    self-check: false
  greet:
    source: solutions/sh/*.sh
    build: sh build.sh
    run: sh made.sh
    samples: greet.txt
    hidden: hidden/greet.txt
    flags: i
`,
  "solutions/dice.py": `# THE SOLUTION\n${DICE}`,
  "solutions/sh/greet.sh": `# THE SOLUTION\n${GREET}`,
  "lib/helper.py": 'def greet(name):\n    return "Hi " + name + "!"\n',
  "data/motto.txt": "Good luck.\n",
  // The numbers are those that the last release draws for these seeds.
  "dice.md":
    "# Dice\n\n<sample-run><pre>\n[[:seed 1]]\nName: [[Ada]]\nHi Ada! Good luck.\nYou rolled 633\n</pre></sample-run>\n",
  "hidden/dice.txt": "[[:seed 2]]\nName: [[Zebedee]]\nHi Zebedee! Good luck.\nYou rolled 802\n",
  "build.sh": "sh -n solutions/sh/greet.sh && cp solutions/sh/greet.sh made.sh\n",
  "greet.txt": "Name: [[Ada]]\nHI ADA\n",
  "hidden/greet.txt": "Name: [[Zebedee]]\nHi Zebedee\n",
});

const cli = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: course, encoding: "utf8" });
let count = 0;
const submit = (name, files, ...args) =>
  cli("check", "--only", name, "--submission", write(`student-${++count}`, files), ...args);

const isRoot = process.platform === "linux" && process.getuid() === 0;

describe.runIf(isRoot)("in Gradescope's folders", { timeout: 180_000 }, () => {
  /** Unpacks the zip and runs setup.sh. Gives a function from a submission to its results.json. */
  function install(name, more = {}) {
    expect(cli("gradescope", "--only", name, "-o", `_${name}.zip`).stderr).toBe("");
    fs.rmSync(join(top, name), { recursive: true, force: true });
    const zip = unzipSync(fs.readFileSync(join(course, `_${name}.zip`)));
    const own = Object.entries(zip).filter(([path]) => !path.startsWith("node_modules"));
    expect(own.map(([, bytes]) => Buffer.from(bytes)).join()).not.toContain("THE SOLUTION");
    const root = dirname(write(`${name}/source`, zip));
    const env = { ...process.env, SAMPLE_RUN_HOME: join(top, `${name}-home`), ...more };
    fs.writeFileSync(join(root, "run_autograder"), zip.run_autograder, { mode: 0o755 });
    execFileSync("bash", [join(root, "source/setup.sh")], { env });
    return async (files) => {
      fs.rmSync(join(root, "submission"), { recursive: true, force: true });
      write(`${name}/submission`, files);
      await promisify(execFile)("./run_autograder", { cwd: root, env });
      return JSON.parse(fs.readFileSync(join(root, "results/results.json"), "utf8"));
    };
  }

  test("Python is marked by python3, as nobody, and hidden tests wait for the marks to be published", async () => {
    const grade = install("dice");
    expect(await grade({ "dice.py": DICE })).toMatchObject({
      score: 2,
      tests: [
        { name: "Sample run 1" },
        { name: "Hidden test hidden/dice", visibility: "after_published" },
      ],
    });
    const { tests } = await grade({ "dice.py": "import os\nprint(os.getuid() != 0, '\\u20ac')\n" });
    expect([tests[0].output, tests[0].visibility]).toEqual([
      expect.stringContaining("True·€"),
      undefined,
    ]);
  });

  test("the results so far are kept when time runs out", async () => {
    const grade = install("dice", { SAMPLE_RUN_SECONDS: "4" });
    const { score, tests } = await grade({ "dice.py": `${DICE}while name != "Ada": pass\n` });
    expect([score, tests[1].output]).toEqual([
      1,
      expect.stringContaining("used up the autograder's time"),
    ]);
  });

  test("a command is graded as nobody, with the Node that setup.sh fetches", async () => {
    const name = `node-v22.0.0-linux-${process.arch}`;
    const release = write("release", { [`${name}/bin/`]: "", "old/node": "#!/bin/sh\nexit 1\n" });
    fs.chmodSync(join(release, "old/node"), 0o755);
    fs.writeFileSync(
      join(release, name, "bin/node"),
      `#!/bin/sh\nexec "${process.execPath}" "$@"\n`,
      { mode: 0o755 },
    );
    execFileSync("tar", ["-czf", `${name}.tar.gz`, name], { cwd: release });
    const sum = createHash("sha256").update(fs.readFileSync(join(release, `${name}.tar.gz`)));
    fs.writeFileSync(join(release, "SHASUMS256.txt"), `${sum.digest("hex")}  ${name}.tar.gz\n`);
    const grade = install("greet", {
      NODE_RELEASE: `file://${encodeURI(release)}`,
      PATH: `${release}/old:${process.env.PATH}`,
    });
    expect((await grade({ "greet.sh": GREET })).score).toBe(2);
    const root = join(top, "greet");
    const probe = `id -un; ls "${root}/source" || echo closed; echo > "${root}/results/x" || echo closed\n`;
    expect((await grade({ "greet.sh": probe })).tests[0].output).toMatch(
      /nobody[\s\S]*closed[\s\S]*closed/,
    );
  });

  test("a user who can read a hidden sample is refused", () => {
    const { status, stderr } = submit("greet", { "greet.sh": GREET }, "--user", "nobody");
    expect(stderr).toMatch(/can read (?:hidden|solutions)\/.*greet/);
    expect(status).toBe(2);
  });
});
