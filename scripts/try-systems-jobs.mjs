// The command line's main jobs, on whichever Node runs this. try-systems.mjs starts it in a folder
// with a space and an accent in its name, where the package is installed. All files have CRLF.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";

const IS_WINDOWS = process.platform === "win32";
const PACKAGE = resolve("node_modules/sample-run");
const CLI = join(PACKAGE, "dist/cli.js");
// So that each system compiles for itself.
process.env.XDG_CACHE_HOME = resolve("cache");

const read = (file) => fs.readFileSync(file, "utf8");
const crlf = (text) => text.replace(/\r?\n/g, "\r\n");

function put(file, text) {
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, crlf(text));
  return file;
}

/** Gives stdout and stderr. */
function cli(words, { code = 0, input = "" } = {}) {
  const args = Array.isArray(words) ? words : words.split(" ");
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { input });
  assert.equal(status, code, `sample-run ${args.join(" ")}\n${stdout}${stderr}`);
  return `${stdout}${stderr}`;
}

const HELLO = 'name = input("Name: ")\nprint(f"Hello, {name} ✓")\n';
const GREETING = "Name: [[Zoë]]\nHello, Zoë ✓\n";

const JOBS = {
  "play, check and convert"() {
    const sample = put("run 1.txt", read(join(PACKAGE, "dist/web/samples/sample-run-1.txt")));
    const to = (format) => cli(["convert", sample, "--to", format]);
    assert.equal(cli("play", { input: crlf(to("stdin")) }), to("stdout"));
    cli(["check", sample, "--", process.execPath, CLI, "play"]);
    cli("check *.txt --program rps");
  },

  "record and --update, with piped Python"() {
    put("hello.py", HELLO);
    cli(`record run.txt --input ${put("lines.in", "Zoë\n")} -- python3 hello.py`);
    assert.equal(read("run.txt"), GREETING);
    put("run.txt", GREETING.replace("Hello", "Hi"));
    assert.match(cli("check run.txt -- python3 hello.py", { code: 1 }), /line 2/);
    cli("check run.txt --update -- python3 hello.py");
    assert.equal(read("run.txt"), crlf(GREETING));
  },

  "--files"() {
    put("données/été/liste é.txt", "milk\n");
    put("master.txt", "tea\n");
    if (IS_WINDOWS) put("données/link.txt", "tea\n");
    else fs.symlinkSync("../master.txt", "données/link.txt");
    const add = 'with open(name, "r+") as file: print(file.read(), end=""); file.write("eggs")';
    put("add.py", `for name in "été/liste é.txt", "link.txt":\n  ${add}\n`);
    cli(`check ${put("run.txt", "milk\ntea\n")} run.txt --files données -- python3 add.py`);
    assert.equal(read("données/été/liste é.txt") + read("master.txt"), crlf("milk\ntea\n"));
  },

  "a hang, and a command that is not there"() {
    put("run.txt", GREETING);
    const hang = `check run.txt --timeout 1 -- python3 ${put("hang.py", "while True: pass")}`;
    assert.match(cli(hang, { code: 1 }), /timed out/);
    assert.match(cli("check run.txt -- absent", { code: 2 }), /cannot start absent/);
  },

  "--tty"() {
    const command = `check ${put("run.txt", GREETING)} --tty -- python3 ${put("hello.py", HELLO)}`;
    if (IS_WINDOWS) assert.match(cli(command, { code: 2 }), /--tty does not work on Windows/);
    else cli(command);
  },

  "printf's prompts"() {
    const library = IS_WINDOWS ? "cdll.msvcrt" : "CDLL(None)";
    const calls = 'c.printf(b"Name: "); input(); c.printf(b"Hi\\n"); c.fflush(None)';
    // Python would turn off the buffer of its own C library.
    put("c.py", `import ctypes\nc = ctypes.${library}\n${calls}\n`);
    const said = cli(`record run.txt --input ${put("lines.in", "Ada\n")} -- python3 -E c.py`);
    if (IS_WINDOWS) assert.match(said, /fflush\(stdout\)/);
    else assert.equal(read("run.txt"), "Name: [[Ada]]\nHi\n");
    if (IS_WINDOWS) assert.doesNotMatch(said, /--tty/);
  },

  "build, import, site and serve": async () => {
    cli(`build ${put("hello.py", HELLO)} -o public/hello.pyz`);
    put("public/page.md", `Run it:\n\n\`\`\`\n${GREETING.replace(/\[\[|\]\]/g, "")}\`\`\`\n`);
    cli("import public/page.md --write --program public/hello.pyz");
    assert.match(cli("check public/page.md"), /1 passed/);
    cli("site public --no-game");
    const server = spawn(process.execPath, [CLI, "serve", "public", "--port", "0"]);
    try {
      const [, port] = /:(\d+)\//.exec(await once(server.stdout, "data"));
      // Under Wine, Node can listen but not connect.
      const get = `import http.client, sys; c = http.client.HTTPConnection("127.0.0.1", ${port}); c.request("GET", "/page.md"); sys.stdout.buffer.write(c.getresponse().read())`;
      assert.equal(String(spawnSync("python3", ["-c", get]).stdout), read("public/page.md"));
    } finally {
      server.kill();
    }
  },

  "the example course, from build to check --update"() {
    const example = join(PACKAGE, "examples/course");
    for (const file of fs.readdirSync(example, { recursive: true })) {
      if (fs.statSync(join(example, file)).isFile()) put(file, read(join(example, file)));
    }
    const hasJava = !spawnSync("javac", ["-version"]).error;
    if (!hasJava) console.log("       its Java assignment is left out, for want of javac");
    const only = hasJava ? "" : " --only grades --only cafe --only dice";
    assert.match(cli(`build${only}`), /can answer differently/);
    const page = read("p1.md");
    put("_solutions/grades.py", read("_solutions/grades.py").replace("Your grade", "The grade"));
    assert.match(cli(`check${only}`, { code: 1 }), /FAIL p1.md/);
    cli("check --only grades --update");
    assert.equal(read("p1.md"), page.replaceAll("Your grade", "The grade"));
    cli("check --only grades");
  },
};

console.log(`Node ${process.version} on ${process.platform}`);
const home = process.cwd();
const only = process.env.JOB;
for (const [index, [name, job]] of Object.entries(JOBS).entries()) {
  if (only && !name.includes(only)) continue;
  const started = Date.now();
  process.chdir(fs.mkdtempSync(join(home, `job ${index} `)));
  try {
    await job();
    console.log(`  ok   ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
  } catch (error) {
    process.exitCode = 1;
    console.log(`  FAIL ${name}: ${error.message}`, error.cause ?? "");
  }
}
