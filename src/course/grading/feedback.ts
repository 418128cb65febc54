// The text that a student gets back.

import { inert } from "../../core/text/controls.js";
import type { Graded, GradedClass } from "./record.js";
import { scoreOf } from "./record.js";
import type { Student } from "./students.js";

/** Characters of a name. Even of four bytes each, they fit into a file's name. */
const MAX_NAME = 50;

/** A path for each student, which any system takes, and no two of which differ only in letter case. */
export function feedbackNames(students: readonly Student[]): string[] {
  const taken = new Set<string>();
  return students.map(({ name, id }) => {
    const plain = [...name.normalize().replace(/[^\p{L}\p{M}\p{N} _-]|^[ -]/gu, "_")];
    const stem = [plain.slice(0, MAX_NAME).join(""), id].filter(Boolean).join("_");
    // Windows keeps these names for its devices.
    let free = stem.replace(/^(?:con|prn|aux|nul|(?:com|lpt)\d|)$/i, "$&_");
    for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${stem}-${count}`;
    taken.add(free.toLowerCase());
    return `feedback/${free}.txt`;
  });
}

export function feedbackOf({ title, maxScore }: GradedClass, student: Graded): string {
  const score = scoreOf(student);
  const mark = score === null ? "no mark yet" : `${score} of ${maxScore} points`;
  return `${inert(title)}\n${inert(student.name)}: ${mark}\n\n${student.record().feedback.trimEnd()}\n`;
}
