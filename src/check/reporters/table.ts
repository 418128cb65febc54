// The reporters, by the name that `--reporter` takes.

import { describe, type Reporter, summaryOf } from "../../judge/result.js";
import { github } from "./github.js";
import { junit } from "./junit.js";

/** Errors are only counted here; the command line says them on stderr. */
const text: Reporter = (results, { color }) => {
  const shown = results.filter(({ status }) => status !== "error");
  return `${shown.map((result) => describe(result, color)).join("")}${summaryOf(results)}\n`;
};

/** The format has three statuses, and only "passed" says that the sample is right. */
const STATUS = {
  passed: "passed",
  updated: "passed",
  failed: "failed",
  error: "error",
  skipped: "error",
};

const json: Reporter = (results) => {
  const entries = results.map((result) => {
    const { file, line, status, message, doubts, source, score, maxScore, files } = result;
    const mark = maxScore !== undefined && { name: result.name, score, max_score: maxScore, files };
    return { file, line, status: STATUS[status], message, doubts, source, ...mark };
  });
  return `${JSON.stringify({ results: entries }, null, 2)}\n`;
};

/** Gradescope's results.json. Outside a submission, each sample has one point. */
const gradescope: Reporter = (results) => {
  const tests = results
    .filter(({ status }) => status !== "skipped")
    .map((result) => {
      const isRight = result.status === "passed" || result.status === "updated";
      return {
        name: result.name,
        score: result.score ?? Number(isRight),
        max_score: result.maxScore ?? 1,
        ...(result.isHidden && { visibility: "after_published" }),
        status: isRight ? "passed" : "failed",
        output: describe(result),
        output_format: "text",
      };
    });
  const score = tests.reduce((sum, test) => sum + test.score, 0);
  // The count of passes would tell how the hidden tests went.
  const shown = results.filter(({ isHidden }) => !isHidden);
  const about = results[0]?.isHidden ? [results[0].details] : [];
  const output = [summaryOf(shown), ...about].filter(Boolean).join("\n");
  return `${JSON.stringify({ score, output, output_format: "text", tests }, null, 2)}\n`;
};

export const REPORTERS: Readonly<Record<string, Reporter>> = {
  text,
  json,
  junit,
  github,
  gradescope,
};
