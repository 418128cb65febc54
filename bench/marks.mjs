// Marking, beside a shell loop of the compiler, the program and diff.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { dirname, join } from "node:path";
import { CLI, folder, interleaved, row } from "./harness.mjs";
import { mutantsOf } from "./mutants.mjs";

const PROGRAMS = {
  "fare.c": `#include <stdio.h>
int main(void) {
  int age, stops, rides[8], total = 0;
  printf("Your age: ");
  scanf("%d", &age);
  printf("How many stops? ");
  scanf("%d", &stops);
  int fare = 120 + 35 * stops;
  if (stops > 10 && age >= 18) fare = fare - 2 * (stops - 10);
  if (age < 6 || age >= 80) fare = 0;
  else if (age < 18 || age >= 65) fare = fare / 2 + fare % 2;
  for (int day = 0; day < 7; day++) rides[day] = day >= 5 ? 1 : 2;
  for (int day = 0; day < 7; day++) total += rides[day] * fare;
  if (total > 4000) total = 4000 + (total - 4000) / 4;
  if (fare == 0) printf("You ride free.\\n");
  else printf("One ride costs %d.%02d, and a week %d.%02d\\n", fare / 100, fare % 100, total / 100, total % 100);
  for (int left = stops; left > 0; left -= 5) printf("Change trains with %d to go\\n", left);
  return 0;
}
`,
  "fare.py": `age = int(input("Your age: "))
stops = int(input("How many stops? "))
fare = 120 + 35 * stops
if stops > 10 and age >= 18:
    fare = fare - 2 * (stops - 10)
if age < 6 or age >= 80:
    fare = 0
elif age < 18 or age >= 65:
    fare = int(fare / 2) + fare % 2
rides = [1 if day >= 5 else 2 for day in range(7)]
total = 0
for day in range(7):
    total += rides[day] * fare
if total > 4000:
    total = 4000 + int((total - 4000) / 4)
if fare == 0:
    print("You ride free.")
else:
    print("One ride costs %d.%02d, and a week %d.%02d" % (fare / 100, fare % 100, total / 100, total % 100))
for left in range(stops, 0, -5):
    print("Change trains with", left, "to go")
`,
};
const TESTS = ["5 3", "6 1", "17 12", "18 11", "30 10", "40 20", "64 2", "65 7", "79 15", "80 0"];

/** Prints a 1 or a 0 for each test of the submission in $1. */
const PLAIN = {
  "fare.c": 'gcc "$1/fare.c" -o plain 2>/dev/null || rm -f plain; run=./plain',
  "fare.py": 'run="$PYTHON $1/fare.py"',
};
const loop = (name, limit = "") =>
  `${PLAIN[name]}; for n in 0 1 2 3 4 5 6 7 8 9; do ${limit} $run < in$n > got 2>/dev/null && diff -q got out$n >/dev/null && printf 1 || printf 0; done`;

/** A course with ten tests of that program, and the same tests as files for diff. */
export function fareCourse(name) {
  const cwd = join(folder, `marks-${name}`);
  const put = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"]).stdout;
  const env = { ...process.env, PYTHON: String(python).trim() };
  const call = (command, ...args) =>
    spawnSync(command, args, { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  put(`_sol/${name}`, PROGRAMS[name]);
  put("_sol/expected.py", PROGRAMS["fare.py"]);
  TESTS.forEach((test, n) => {
    const [age, stops] = test.split(" ");
    put(`in${n}`, `${age}\n${stops}\n`);
    const { stdout } = call("sh", "-c", `$PYTHON _sol/expected.py < in${n} | tee out${n}`);
    put(
      `${n < 3 ? "samples" : "_hidden"}/${n}.txt`,
      stdout.replace(": ", `: [[${age}]]\n`).replace("? ", `? [[${stops}]]\n`),
    );
  });
  put(
    "sample-run.yaml",
    `out: site/run\nassignments:\n  fare: { source: _sol/${name}, samples: samples, hidden: _hidden, flags: "" }\n`,
  );
  return { cwd, put, call, source: PROGRAMS[name], loop: (limit) => loop(name, limit) };
}

/** Of the whole machine, since a process is not charged for what its waiting shells run. */
function cpuOf(action, times = 10) {
  const busy = () =>
    cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  const before = busy();
  for (let count = 0; count < times; count++) action();
  return (busy() - before) / times;
}

export async function submission() {
  const { put, call, source, loop } = fareCourse("fare.c");
  put("ada/fare.c", source);
  const ours = () => call(process.execPath, CLI, "check", "--submission", "ada");
  const plain = () => call("sh", "-c", loop(), "sh", "ada");
  if (ours().status !== 0 || plain().stdout !== "1".repeat(10))
    throw new Error("a right program fails");
  const [own, peer] = await interleaved(
    5,
    () => cpuOf(ours),
    () => cpuOf(plain),
  );
  row(
    "A right C submission with 10 tests, in CPU time",
    own,
    "gcc, its runs and diff",
    peer,
    "ms",
    10,
  );
}

export async function agreement() {
  for (const name of Object.keys(PROGRAMS)) {
    const { put, call, source, loop } = fareCourse(name);
    const all = mutantsOf(source);
    const differing = all.filter((mutant) => {
      put(`ada/${name}`, mutant);
      const args = "check --submission ada --timeout 1 --reporter json".split(" ");
      const ours = JSON.parse(call(process.execPath, CLI, ...args).stdout)
        .results.map(({ score }) => score)
        .join("");
      const plain = call("sh", "-c", `ulimit -f 9999; ${loop("timeout 1")}`, "sh", "ada").stdout;
      const changed = mutant.split("\n").find((line) => !source.split("\n").includes(line));
      if (ours !== plain) console.error(`${ours}, but ${plain} with diff: ${changed}`);
      return ours !== plain;
    });
    console.log(
      `| Mutants of ${name} with the same marks as from diff | ${all.length - differing.length} | of ${all.length} | | all, but for a stated reason |`,
    );
  }
}
