// Awkward submissions. The numbers of a seed are those that the page draws for it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, test, vi } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { CLI, isAlive } from "../../cli/cli.fixture.js";
import { FACTORIAL, factorials, GREET, greetings, marked } from "./marking.fixture.js";

const cpp = (body, headers = "iostream") =>
  `${headers
    .split(" ")
    .map((name) => `#include <${name}>\n`)
    .join("")}using namespace std;\nint main() {\n${body}\n}\n`;
/** An assignment with one sample and no solution to check. */
const sampled = (name, sample, keys = [], files = {}) =>
  marked([`source: _absent/${name}`, "samples: 1.txt", ...keys], { "1.txt": sample, ...files });

describe("C and C++", () => {
  test("what g++ refuses gets nothing, and is told in its words", async () => {
    const code = cpp("vector<int> v; sort(v.begin(), v.end());", "iostream vector");
    const { results } = await sampled("main.cpp", "Hi\n").mark({ "main.cpp": code });
    expect(results[0]).toMatchObject({
      score: 0,
      message: expect.stringMatching(/main\.cpp:5.*sort/),
    });
  });

  test.each([
    ["a variable", 'int sum; printf("%d\\n", sum);'],
    ["new memory", 'free(calloc(1, 4)); printf("%d\\n", *(int *)malloc(4));'],
  ])("%s without a value is never 0 by luck", async (_, body) => {
    const code = `#include <stdio.h>\n#include <stdlib.h>\nint main() { ${body} }`;
    expect((await sampled("a.c", "0\n").mark({ "a.c": code })).results[0].message).toContain(
      '"-16843010"',
    );
  });

  test.each([
    ["a null pointer", "int *p = 0;\n*p = 1;", /segmentation fault/],
    ["an exception", "string s;\ns.at(1);", /uncaught exception std::out_of_range/],
    ["a loop", "int n = 0;\nfor (;;) n++;", /timed out/],
    ["a flood", 'int n = 0;\nfor (;;) cout << string(999, n) << "x";', /endless output/],
  ])("%s is named at its line", async (_, body, message) => {
    const { results } = await sampled("a.cpp", "Hi\n").mark(
      { "a.cpp": cpp(body) },
      { more: "--trust --timeout 2" },
    );
    expect(results[0]).toMatchObject({
      score: 0,
      message: expect.stringMatching(message),
      source: "a.cpp:5",
    });
  });

  test.each([
    ["cin", "string a, b; cin >> a >> b; cout << b << a << endl;"],
    [
      "cin out of step",
      "ios::sync_with_stdio(false); string a, b; cin >> a >> b; cout << b << a << endl;",
    ],
    [
      "fflush(stdin)",
      'char a[9], b[9]; scanf("%s", a); fflush(stdin); scanf("%s", b); printf("%s%s\\n", b, a);',
    ],
    ["wcin", "wstring a, b; wcin >> a >> b; wcout << b << a << endl;"],
  ])("%s reads each line", async (_, body) => {
    expect(
      (await sampled("a.cpp", "[[x]]\n[[y]]\nyx\n").mark({ "a.cpp": cpp(body, "iostream cstdio") }))
        .scores,
    ).toEqual([1]);
  });

  test("the clock, rand() and the program's name are the sample's, and no sleep is waited for", async () => {
    const code = `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>
int main(int n, char **w) { srand(time(0)); sleep(100); printf("%s %s %d %ld\\n", w[0], w[1], rand(), time(0)); }`;
    const course = sampled("a.c", "[[:seed 5]]\n[[:argv ./roll 2]]\n./roll 2 590011675 105\n");
    expect((await course.mark({ "a.c": code })).scores).toEqual([1]);
  });

  test("an old copy, a test and the student's own main() give way to the course's driver", async () => {
    const course = sampled("twice.c", "4\n", ["provide: driver.c"], {
      "driver.c": '#include <stdio.h>\nint twice(int);\nint main() { printf("%d\\n", twice(2)); }',
    });
    const { results } = await course.mark({
      "twice.c": "int twice(int n) { return 2 * n; }\nint main() { return 1; }",
      "old/twice.c": "int twice(int n) { return n; }",
      "test.cpp": "int main() { oops }",
    });
    expect(results[0]).toMatchObject({ score: 1, files: ["twice.c"] });
  });

  test("a binary that is handed in is neither run nor taken for up to date", async () => {
    const course = marked(
      ["source: _sol/main.c", "provide: Makefile", "build: make", "run: ./f", "samples: 1.txt"],
      {
        Makefile: "f: _sol/main.c\n\tgcc -o f _sol/main.c\n",
        "_sol/main.c": FACTORIAL,
        "1.txt": "n: [[5]]\n120\n",
      },
    );
    const { results } = await course.mark({
      "main.c": FACTORIAL.replace("f = 1", "f = 2"),
      f: readFileSync("/bin/true"),
    });
    expect(results[0].message).toContain('"240"');
  });
});

describe("Python", () => {
  const ROLL = "[[:seed 1]]\nYou rolled 633\n";

  test("a sample keeps its numbers and its clock", async () => {
    const code =
      'import random, datetime, time\ntime.sleep(86400)\nprint("You rolled", random.randint(1, 1000), datetime.datetime.now().day, datetime.date.today())';
    expect(
      (await sampled("a.py", ROLL.replace("633", "633 2 1970-01-02")).mark({ "a.py": code }))
        .scores,
    ).toEqual([1]);
  });

  test("numbers that are drawn in another way get another seed, and wrong ones the cause", async () => {
    const course = sampled("a.py", "[[:seed 1]]\nYou rolled 4\n");
    const roll = (how) => course.mark({ "a.py": `import random\nprint("You rolled", ${how})` });
    expect((await roll("random.choice([6, 5, 4, 3, 2, 1][::-1] * 2)")).scores).toEqual([1]);
    expect((await roll("random.randint(5, 9)")).results[0]).toMatchObject({
      score: 0,
      message: expect.stringMatching(/none of 1000 runs/),
    });
  }, 180_000);

  test("output in the order of a set fails, even if one order fits", async () => {
    const code = 'print(*set("ant bee cat dog eel fox".split()))';
    const course = sampled("a.py", "Hi\n");
    const python = spawn("python3", ["-c", code], { env: { ...process.env, PYTHONHASHSEED: "1" } });
    course.put("1.txt", (await python.stdout.toArray()).join(""));
    expect((await course.mark({ "a.py": code })).results[0]).toMatchObject({
      score: 0,
      message: expect.stringMatching(/order of a set/),
    });
  });

  test("a wildcard does not reach across a read", async () => {
    const course = sampled("a.py", "Roll [[:any 4]]: [[y]]\nDone\n");
    expect((await course.mark({ "a.py": 'input("Roll 2: "); print("Done")' })).scores).toEqual([1]);
    expect((await course.mark({ "a.py": 'input("Roll "); print("2: Done")' })).scores).toEqual([0]);
  });

  test("stderr counts only where the solution prints a part of the sample there", async () => {
    const loud = 'import sys\nsys.stderr.write("Name: ")\nprint("Hello, " + input() + "!")\n';
    const debugging = `import sys\nprint("debug", file=sys.stderr)\n${GREET}`;
    const [plain, onStderr] = [greetings(), greetings([], { "_sol/greet.py": loud })];
    expect((await plain.mark({ "greet.py": loud })).scores).toEqual([0, 0]);
    expect((await plain.mark({ "greet.py": debugging })).scores).toEqual([1, 1]);
    expect((await onStderr.mark({ "greet.py": loud })).scores).toEqual([1, 1]);
    expect((await onStderr.mark({ "greet.py": GREET })).scores).toEqual([1, 1]);
  });

  test("a virtual environment, a link out, a video and a name in Latin-1 do no harm", async () => {
    const course = greetings();
    course.put("student-1/env/pyvenv.cfg", "");
    course.put("student-1/env/bin/greet.py", "");
    course.put("student-1/demo.mp4", Buffer.alloc(40 * 2 ** 20));
    symlinkSync("/usr", course.at("student-1/usr"));
    symlinkSync("x", Buffer.concat([Buffer.from(course.at("student-1/L")), Buffer.from([0xf6])]));
    expect((await course.mark({ "deep/er/greet.py": GREET })).scores).toEqual([1, 1]);
  });
});

describe.runIf(tool("box"))("the box", () => {
  const probe = async (course, lines, options) =>
    (await course.mark({ "greet.py": lines.join("\n") }, { more: "", ...options })).results[0]
      .message;
  const tries = (expression) => [
    "try:",
    `    print(${expression})`,
    "except OSError:",
    '    print("closed")',
  ];

  test("hides the course, the environment and the network, and takes no write outside", async () => {
    const course = greetings();
    const server = createServer((_, response) => response.end("SERVED"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}/`;
    for (const expression of [
      `open("${course.at("_sol/zed.txt")}").read()`,
      `open("${course.at("_sol/greet.py")}").read()`,
      `open("${course.at("left.txt")}", "w").write("x")`,
      `__import__("urllib.request").request.urlopen("${url}").read()`,
    ])
      expect(await probe(course, tries(expression))).toContain("closed");
    server.close();
    const env = { TOKEN: "SECRET" };
    expect(await probe(course, ["import os", 'print(os.environ.get("TOKEN"))'], { env })).toContain(
      "None",
    );
  });

  test("holds for a build too", async () => {
    const course = factorials();
    const { results } = await course.mark(
      { "main.c": `#include "${course.at("_sol/main.c")}"\n` },
      { more: "" },
    );
    expect(results[0]).toMatchObject({ score: 0, message: expect.stringMatching(/No such file/) });
  });

  test.each([
    ["memory", 'kept = [b"x" * 2**20 for _ in range(2000)]'],
    ["files", 'with open("log", "w") as log: [log.write("x" * 2**20) for _ in range(2000)]'],
    [
      "processes",
      '[__import__("subprocess").Popen(["sleep", "9"]) for _ in range(200)]; __import__("os").wait()',
    ],
  ])("a test that takes too much of %s spoils no other", async (what, line) => {
    const code = `name = input("Name: ")\nif name == "Ada":\n    ${line}\nprint(f"Hello, {name}!")`;
    const { results } = await greetings().mark({ "greet.py": code }, { more: "" });
    expect(results).toMatchObject([
      { score: 0, message: expect.stringContaining(what) },
      { score: 1 },
    ]);
  });

  test("a tool in a home folder works", async () => {
    const course = marked(["source: _sol/a.x", "run: greeter _sol/a.x", "samples: 1.txt"], {
      "_sol/a.x": "Ada",
      "1.txt": "Hi Ada\n",
      "tools/bin/greeter": '#!/bin/sh\necho "$(cat "$(dirname "$0")/../share/word") $(cat "$1")"',
      "tools/share/word": "Hi",
    });
    chmodSync(course.at("tools/bin/greeter"), 0o755);
    const env = { PATH: `${course.at("tools/bin")}:${process.env.PATH}` };
    expect((await course.mark({ "a.x": "Ada" }, { more: "", env })).scores).toEqual([1]);
  });
});

describe("without a box", () => {
  /** A PATH that has only these commands. */
  function withOnly(course, ...names) {
    mkdirSync(course.at("bin"));
    for (const name of names) symlinkSync(`/bin/${name}`, course.at(`bin/${name}`));
    return { more: "", env: { PATH: course.at("bin") } };
  }

  test("C runs as in the page, and a test with a doubt gets no mark", async () => {
    const course = factorials();
    const { code, results } = await course.mark({ "main.c": FACTORIAL }, withOnly(course));
    expect([code, results]).toMatchObject([
      2,
      [
        { score: 1 },
        {
          status: "error",
          score: null,
          message: expect.stringMatching(/real tools would settle it, but gcc is not installed/),
        },
      ],
    ]);
  });

  test("a command is refused, unless it is trusted", async () => {
    const course = marked(["source: _sol/a.sh", "run: sh _sol/a.sh", "samples: 1.txt"], {
      "_sol/a.sh": "echo Hi",
      "1.txt": "Hi\n",
    });
    const options = withOnly(course, "sh");
    expect(await course.mark({ "a.sh": "echo Hi" }, options)).toMatchObject({
      code: 2,
      said: expect.stringMatching(/--trust/),
    });
    expect(
      (await course.mark({ "a.sh": "echo Hi" }, { ...options, more: "--trust" })).scores,
    ).toEqual([1]);
  });
});

test.each(["SIGTERM", "SIGKILL"])("a build does not outlive %s", async (signal) => {
  const course = marked(["source: _a.sh", "build: sh slow.sh", "run: sh _a.sh", "samples: 1.txt"], {
    "_a.sh": "",
    "1.txt": "Hi\n",
  });
  course.put("slow.sh", `echo $$ > "${course.at("pid")}"; exec sleep 60`);
  const child = spawn(process.execPath, [CLI, "check"], { cwd: course.root });
  await vi.waitUntil(() => existsSync(course.at("pid")) && course.read("pid"), 30_000);
  child.kill(signal);
  await vi.waitUntil(() => !isAlive(course.read("pid").trim()), 30_000);
  expect(child.killed).toBe(true);
});
