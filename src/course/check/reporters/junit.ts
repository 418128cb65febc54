// JUnit XML, within the schema that Jenkins reads.

import { countOf, describe, type Reporter, type Result } from "../../../judge/result.js";

const TAGS: Partial<Record<Result["status"], string>> = { failed: "failure", error: "error" };
/** XML 1.0 cannot hold these at all, even as references. */
const FORBIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

function escapeXml(text: string): string {
  return text
    .replace(FORBIDDEN, "\ufffd")
    .replace(/[&<>"\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}

function testCase(result: Result): string {
  const { file, name, status, message } = result;
  const tag = TAGS[status];
  const inner = tag
    ? `<${tag} message="${escapeXml(message)}">${escapeXml(describe(result))}</${tag}>`
    : status === "skipped"
      ? `<skipped>${escapeXml(message)}</skipped>`
      : "";
  return `    <testcase name="${escapeXml(name)}" classname="${escapeXml(file)}">${inner}</testcase>\n`;
}

export const junit: Reporter = (results) => {
  const counts = `tests="${results.length}" failures="${countOf(results, "failed")}" errors="${countOf(results, "error")}"`;
  return (
    `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n` +
    `  <testsuite name="sample-run" ${counts} skipped="${countOf(results, "skipped")}">\n` +
    `${results.map(testCase).join("")}  </testsuite>\n</testsuites>\n`
  );
};
