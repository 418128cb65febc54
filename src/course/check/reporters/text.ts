import { describe, type Reporter, summaryOf } from "../../../judge/result.js";

/** Errors are only counted here; the command line says them on stderr. */
export const text: Reporter = (results, { color }) => {
  const shown = results.filter(({ status }) => status !== "error");
  return `${shown.map((result) => describe(result, color)).join("")}${summaryOf(results)}\n`;
};
