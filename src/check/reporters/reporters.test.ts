import { execFileSync } from "node:child_process";
import { check } from "sample-run";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, put } from "../../cli/cli.fixture.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import { textOutcome } from "../../judge/outcome.js";
import { resultOf } from "../../judge/result.js";
import { REPORTERS } from "./table.js";

const NASTY = ']]><b>&"%0A\x1b[31m\x01\n::error::made up\n##[error]made up';
const ODD = "a,b:%\x1b<.txt";
const files = [put("good.txt", "a\nb\n"), put(ODD, "[[:seed 1]]\na\n[[x]]\nc\n"), "gone.txt"];
const program = put(
  "p.mjs",
  `export default async (io) => { io.write("a\\n");
  io.write(io.ahead().length ? ${JSON.stringify(NASTY)} : "b\\n"); }`,
);
const reported = async (name) => {
  const { code, stdout, stderr } = await cli([
    "check",
    ...files,
    "--reporter",
    name,
    "--program",
    program,
  ]);
  expect([code, /[\0-\x08\x0b-\x1f]/.test(stdout + stderr)]).toEqual([2, false]);
  return stdout;
};

test("json has one result for each file, in their order, with the line", async () => {
  expect(JSON.parse(await reported("json"))).toEqual({
    results: [
      { file: "good.txt", line: null, status: "passed", message: "" },
      { file: ODD, line: 4, status: "failed", message: expect.stringMatching(/^line 4: /) },
      {
        file: "gone.txt",
        line: null,
        status: "error",
        message: expect.stringContaining("no such"),
      },
    ],
  });
});

test.runIf(tool("python"))("junit is XML in which a program's output stays text", async () => {
  const script = `import sys, json, xml.etree.ElementTree as xml
suite, = xml.parse(sys.stdin).getroot()
print(json.dumps([suite.attrib, [[(inner.tag, inner.text) for inner in case] for case in suite]]))`;
  const input = await reported("junit");
  expect(JSON.parse(execFileSync(tool("python"), ["-c", script], { input }))).toEqual([
    {
      name: "sample-run",
      tests: "3",
      failures: "1",
      errors: "1",
      skipped: "0",
      time: expect.stringMatching(/^\d+\.\d+$/),
    },
    [[], [["failure", expect.stringContaining(']]><b>&"')]], [["error", expect.any(String)]]],
  ]);
});

test("github has one command for each fault, and no line that a program could write", async () => {
  expect((await reported("github")).split("\n")).toEqual([
    expect.stringMatching(/^::error file=a%2Cb%3A%25␛<\.txt,line=4,title=[^:]*::FAIL .*%250A/),
    expect.stringMatching(/^::error file=gone.txt,title=gone.txt::/),
    "1 passed, 1 failed, 1 could not be checked",
    "",
  ]);
});

test("gradescope gives one point for each sample, also if the program does not start", async () => {
  const { score, tests } = JSON.parse(await reported("gradescope"));
  const points = tests.map((each) => [each.score, each.max_score, each.output_format]);
  expect([score, points]).toEqual([1, [1, 0, 0].map((got) => [got, 1, "text"])]);
  const { stdout } = await cli(["check", "goo*.txt", "--reporter", "gradescope", "--", "./absent"]);
  expect(JSON.parse(stdout).tests).toMatchObject([{ name: "good.txt", score: 0, max_score: 1 }]);
});

test("the library's check gives the same results", async () => {
  const file = `${folder}/good.txt`;
  expect(await check([file], { command: ["printf", "a\\nB\\n"] })).toMatchObject([
    { file, line: 2, status: "failed", message: expect.stringContaining("capitals") },
  ]);
  const lenient = await check([file], { command: ["printf", "a\\nB\\n"], ignoreCase: true });
  expect(lenient).toMatchObject([{ status: "passed" }]);
});

test("every reporter keeps an unsure verdict, and json the line of source", () => {
  const sample = { file: "t.txt", name: "t.txt", transcript: parseTranscript("a\n") };
  const origins = [{ at: 0, source: { file: "a.py", line: 14 } }];
  const results = [
    { ...textOutcome("a\n", "stdout", 0), differences: ["g++ refuses this."] },
    { ...textOutcome("b\n", "stdout", 0), origins },
  ].map((outcome) => ({ ...resultOf(sample, outcome, {}), seconds: 0.25 }));
  const print = (name) => REPORTERS[name](results, { color: false });
  for (const name of Object.keys(REPORTERS))
    expect(print(name), name).toContain("g++ refuses this.");
  expect(JSON.parse(print("json")).results).toMatchObject([
    { status: "passed", doubts: ["g++ refuses this."] },
    { status: "failed", source: "a.py:14" },
  ]);
  expect(print("text")).toContain("1 passed (1 unsure), 1 failed");
  expect(print("junit")).toContain('file="t.txt" line="1" time="0.250"');
});
