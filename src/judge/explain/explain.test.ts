import { expect, test } from "vitest";
import { parseTranscript } from "../../core/transcript/recording.js";
import { compare } from "../verdict/compare.js";
import { textOutcome } from "../verdict/outcome.js";
import { pythonError } from "./explain.js";

test("a Python error is told with its place in the student's file", () => {
  const syntax =
    "  File \"/app/a.py\", line 2\n    print(\n         ^\nSyntaxError: '(' was never closed\n";
  expect(pythonError(syntax)).toBe("SyntaxError: '(' was never closed (a.py, line 2)");
  const frames =
    '  File "a.py", line 7, in <module>\n  File "/lib/python313.zip/random.py", line 9\n';
  expect(pythonError(`${frames}IndexError: empty\n`)).toBe("IndexError: empty (a.py, line 7)");
  expect(pythonError("warning\n")).toBeUndefined();
});

test("a run that matches only on a terminal is unsure", () => {
  const kindOf = (sample) =>
    compare(parseTranscript(sample), {
      ...textOutcome("Bye\n", "stdout", 0),
      onTerminal: textOutcome("warning\nBye\n", "stdout", 0),
    }).kind;
  expect(["Bye\n", "warning\nBye\n", "other\nBye\n"].map(kindOf)).toEqual([
    "match",
    "unsure",
    "differs",
  ]);
});
