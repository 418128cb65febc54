// marks.csv.

import { stringify } from "csv-stringify/sync";
import { inert } from "../../core/text/controls.js";
import type { GradedClass } from "./record.js";
import { scoreOf } from "./record.js";

/** Where the list separator is a semicolon, Excel starts a new cell after each one. */
const asText = (text: string): string =>
  inert(text.replace(/\s+/g, " ").trim()).replace(/;(?=[ "]*[=+\-@])/g, ";'");

export function sheetOf({ tests, maxScore, students }: GradedClass): string {
  const head = ["student", "id", "score", "max_score", ...tests.map(({ name }) => name), "note"];
  const rows = students.map((student) => {
    const { name, id, scores, reason, notes } = student;
    const note = [reason ?? [], notes].flat().join(". ");
    return [name, id, scoreOf(student), maxScore, ...scores, note];
  });
  const cells = [head, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "string" ? asText(cell) : cell)),
  );
  // Only with its byte-order mark does Excel read a file as UTF-8.
  return stringify(cells, { bom: true, record_delimiter: "windows", escape_formulas: true });
}
