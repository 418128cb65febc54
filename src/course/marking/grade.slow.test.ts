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
  sum:
    source: solutions/sum.c
    samples: sum.txt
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
  "sum.txt": "[[2]]\n4\n",
});

const cli = (...args) =>
  spawnSync(process.execPath, [CLI, ...args], { cwd: course, encoding: "utf8" });
let count = 0;
const submit = (name, files, ...args) =>
  cli("check", "--only", name, "--submission", write(`student-${++count}`, files), ...args);

describe("check --submission", { timeout: 120_000 }, () => {
  test("a right program passes, with the course's code, data and random numbers", () => {
    const { status, stdout } = submit("dice", { "p1/mine.py": DICE });
    expect(stdout).toBe("ok   Sample run 1\nok   Hidden test 1\n2 passed\n");
    expect(status).toBe(0);
  });

  test("a mistake names its line, and a hidden sample shows nothing", () => {
    const wrong = `${DICE.replace("rolled", "got")}if name != "Ada": raise ValueError(name)\n`;
    const { status, stdout, stderr } = submit("dice", { "dice.py": wrong }, "--reporter", "json");
    expect(JSON.parse(stdout).results).toMatchObject([
      { status: "failed", source: "dice.py:4", line: 7, message: expect.stringContaining('"got"') },
      { status: "failed", line: null },
    ]);
    expect(stdout + stderr).not.toMatch(/Zebedee|802/);
    expect(status).toBe(1);
  });

  test("a program that does not compile gets the compiler's message", () => {
    const files = { "sum.c": "int main(void) { return nope; }\n" };
    const [first] = JSON.parse(submit("sum", files, "--reporter", "gradescope").stdout).tests;
    expect(first).toMatchObject({ name: "sum", score: 0 });
    expect(first.output).toMatch(/sum\.c:1:\d+: error: .*nope/);
  });

  test("a command builds and runs the student's files, and not the solution", () => {
    expect(submit("greet", { "greet.sh": GREET }).stdout).toContain("2 passed");
    expect(submit("greet", { "greet.sh": "echo Hello\n" }).stdout).toContain("2 failed");
    expect(submit("greet", { "greet.sh": "if\n" }).stdout).toMatch(/greet\.sh.*syntax error/i);
    expect(submit("greet", { "other.txt": "" }).status).toBe(1);
  });

  test("a fault of the command line is an error, and no grade", () => {
    const { status, stderr } = cli("check", "--only", "greet", "--submission", "absent");
    expect(stderr).toContain("no such folder");
    expect(status).toBe(2);
    expect(cli("gradescope", "--only", "greet", "-o", "out/a.zip").stderr).toContain("hidden");
  });
});

const isRoot = process.platform === "linux" && process.getuid() === 0;

describe.runIf(isRoot)("in Gradescope's folders", { timeout: 180_000 }, () => {
  /** Unpacks the zip and runs setup.sh. Gives a function from a submission to its results.json. */
  function install(name, more = {}) {
    expect(cli("gradescope", "--only", name, "-o", `${name}.zip`).stderr).toBe("");
    const zip = unzipSync(fs.readFileSync(join(course, `${name}.zip`)));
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

  test("Python is graded, and is built and run as nobody", async () => {
    const grade = install("dice");
    const seen = new Set();
    // Starting Python takes each of these processes many times as long as this interval.
    const watch = setInterval(() => {
      const all = execFileSync("ps", ["-ewwo", "user=,args="], { encoding: "utf8" }).split("\n");
      for (const line of all.filter((line) => line.includes(top) && line.includes("relay.js")))
        seen.add(line.replace(/ .*relay\.js/, ""));
    }, 100);
    const results = await grade({ "dice.py": DICE }).finally(() => clearInterval(watch));
    expect(results).toMatchObject({
      score: 2,
      tests: [{ name: "Sample run 1" }, { name: "Hidden test 1" }],
    });
    expect([...seen]).toEqual(["nobody python", "nobody"]);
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
    expect(stderr).toContain("can read hidden/greet.txt");
    expect(status).toBe(2);
  });
});
