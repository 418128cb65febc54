import type { Reporter } from "../../../judge/result.js";

/** The format has three statuses, and only "passed" says that the sample is right. */
const STATUS = {
  passed: "passed",
  updated: "passed",
  failed: "failed",
  error: "error",
  skipped: "error",
};

export const json: Reporter = (results) => {
  const entries = results.map(({ file, line, status, message, doubts, source }) => ({
    file,
    line,
    status: STATUS[status],
    message,
    doubts,
    source,
  }));
  return `${JSON.stringify({ results: entries }, null, 2)}\n`;
};
