// A whole class, beside a shell loop of the compiler, the program and diff.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, row, timed } from "./harness.mjs";
import { fareCourse } from "./marks.mjs";
import { mutantsOf } from "./mutants.mjs";

const PEAK =
  'process.on("exit", () => require("fs").writeFileSync("peak", "" + process.resourceUsage().maxRSS))';

/** Every third student has a fault. No two files are the same, so each is marked. */
export function classOf(count) {
  const course = fareCourse("fare.c");
  const { cwd, put, call, source } = course;
  // A loop that never ends would measure only the time limit.
  const faulty = mutantsOf(source).filter(
    (text) =>
      /left > 0; left -= 5.*/.test(text) && /day < 7; day\+\+.*\n.*day < 7; day\+\+/.test(text),
  );
  for (const name of ["_class", "_marks"])
    rmSync(join(cwd, name), { recursive: true, force: true });
  for (let index = 0; index < count; index++) {
    const text = index % 3 === 0 ? faulty[(index / 3) % faulty.length] : source;
    put(`_class/student-${index}/fare.c`, `${text}// ${index}\n`);
  }
  put("peak.cjs", PEAK);
  const grade = async () => {
    const time = await timed(() => {
      const { status, stderr } = call(
        process.execPath,
        "-r",
        "./peak.cjs",
        CLI,
        "grade",
        "_class",
        "-o",
        "_marks",
      );
      if (status !== 0) throw new Error(stderr);
    });
    return { time, memory: readFileSync(join(cwd, "peak"), "utf8") / 1024 };
  };
  return { ...course, grade };
}

export async function grade() {
  const { call, loop, grade } = classOf(500);
  const { time } = await grade();
  const script = `one() { ${loop()}; }; for each in _class/*; do one $each; done`;
  const peer = await timed(() => call("sh", "-c", script));
  row(
    "`grade` of 500 C submissions, 10 tests each",
    time / 1000,
    "a shell loop",
    peer / 1000,
    "s",
    1.5,
  );
}

export async function gradeMemory() {
  const { memory } = await classOf(500).grade();
  const large = await classOf(5000).grade();
  row("`grade` of 5,000: peak memory", large.memory, "of 500", memory, "MB", 2);
}
