// Gradescope's results.json, with one point for each sample.

import { describe, type Reporter, summaryOf } from "../../../judge/result.js";

export const gradescope: Reporter = (results) => {
  const tests = results
    .filter(({ status }) => status !== "skipped")
    .map((result) => {
      const isRight = result.status === "passed" || result.status === "updated";
      return {
        name: result.name,
        score: Number(isRight),
        max_score: 1,
        status: isRight ? "passed" : "failed",
        output: describe(result),
        output_format: "text",
      };
    });
  const score = tests.reduce((sum, test) => sum + test.score, 0);
  return `${JSON.stringify({ score, output: summaryOf(results), output_format: "text", tests }, null, 2)}\n`;
};
