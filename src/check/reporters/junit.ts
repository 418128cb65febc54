// JUnit XML, with the attributes that Jenkins, GitLab and CircleCI read.

import { countOf, describe, type Reporter, type Result } from "../../judge/result.js";

const TAGS: Partial<Record<Result["status"], string>> = { failed: "failure", error: "error" };
/** XML 1.0 cannot hold these at all, even as references. */
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

function escapeXml(text: string): string {
  return text
    .replace(FORBIDDEN, "\ufffd")
    .replace(/[&<>"\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** What stands inside a <testcase>. A pass has something to say only if it is unsure. */
function bodyOf(result: Result): string {
  const [message, text] = [result.message, describe(result)].map(escapeXml);
  const tag = TAGS[result.status];
  if (tag) return `<${tag} message="${message}">${text}</${tag}>`;
  if (result.status === "skipped") return `<skipped>${message}</skipped>`;
  return result.doubts ? `<system-out>${text}</system-out>` : "";
}

function timeOf(results: readonly Result[]): string {
  return `time="${results.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3)}"`;
}

function testCase(result: Result): string {
  const [name, file] = [result.name, result.file].map(escapeXml);
  const place = `file="${file}" line="${result.line ?? 1}"`;
  return `    <testcase name="${name}" classname="${file}" ${place} ${timeOf([result])}>${bodyOf(result)}</testcase>\n`;
}

export const junit: Reporter = (results) => {
  const counts = `tests="${results.length}" failures="${countOf(results, "failed")}" errors="${countOf(results, "error")}" ${timeOf(results)}`;
  return (
    `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n` +
    `  <testsuite name="sample-run" ${counts} skipped="${countOf(results, "skipped")}">\n` +
    `${results.map(testCase).join("")}  </testsuite>\n</testsuites>\n`
  );
};
