import { report } from "../../compare/report.js";
import { visible } from "../../text/visible.js";
import type { Reporter, Result } from "../result.js";

const LABELS: Readonly<Record<Result["status"], string>> = {
  passed: "passed",
  updated: "updated",
  failed: "failed",
  error: "could not be checked",
};

/** Errors are only counted here; the command line says them on stderr. */
export const text: Reporter = (results, { color }) => {
  const reports = results.map(({ file, status, message, verdict }) => {
    if (verdict) return report(file, verdict, color);
    if (status === "error") return "";
    return status === "updated" ? `updated ${visible(file)}\n` : `FAIL ${visible(message)}\n`;
  });
  const counts = Object.entries(LABELS).flatMap(([status, label]) => {
    const { length } = results.filter((result) => result.status === status);
    return length > 0 ? `${length} ${label}` : [];
  });
  return `${reports.join("")}${counts.join(", ")}\n`;
};
