// From a class's download to its marks, its page and each student's feedback.

import { availableParallelism } from "node:os";
import { reasonOf } from "../../node/files.js";
import { fingerprintOf } from "../../node/fingerprint.js";
import type { Entry, HandedIn } from "../../node/handed-in.js";
import { inParallel } from "../../node/jobs.js";
import type { Marker } from "../marking/marker.js";
import { feedbackNames, feedbackOf } from "./feedback.js";
import type { MarksFolder } from "./folder.js";
import { classPage } from "./page.js";
import { type GradedClass, type MarksRecord, recordOf, sumOf } from "./record.js";
import { sheetOf } from "./sheet.js";
import type { Class, Student } from "./students.js";

export interface Grading {
  readonly folder: MarksFolder;
  readonly jobs?: number | undefined;
  /** It is called only once the folder is known to be free. */
  openMarker(): Promise<Marker>;
  onProgress(done: number, total: number): void;
}

/** Rejects only for a fault of the course, the tools or the folder. */
export async function gradeClass(
  { students, strays }: Class,
  grading: Grading,
): Promise<GradedClass> {
  const { folder } = grading;
  const feedbacks = feedbackNames(students);
  folder.requireWritable(["marks.csv", "index.html", ...feedbacks]);
  const marker = await grading.openMarker();
  const keys = new Set<string>();
  let done = 0;
  // A box waits for the system about as long as it computes.
  const jobs = grading.jobs ?? 2 * availableParallelism();
  const graded = await inParallel(students, jobs, async ({ entries, ...student }) => {
    const { key, record, isNew } = await marksOf(entries, marker, folder);
    keys.add(key);
    grading.onProgress(++done, students.length);
    const { scores, passes, firstMistake, reason } = record;
    const summary = { scores, passes, firstMistake, reason };
    return { ...student, ...summary, isNew, record: reader(folder, key) };
  });

  const tests = marker.scheme.tests.map(({ name, points }) => ({ name, points }));
  const maxScore = sumOf(tests.map(({ points }) => points));
  const all: GradedClass = {
    title: marker.scheme.title,
    tests,
    maxScore,
    students: graded,
    strays,
  };
  const files = new Map<string, () => Iterable<string>>([
    ...graded.map(
      (each, index) => [feedbacks[index] ?? "", () => [feedbackOf(all, each)]] as const,
    ),
    ["index.html", () => classPage(all)],
    ["marks.csv", () => [sheetOf(all)]],
  ]);
  folder.write(files, keys);
  return all;
}

/** Marks one student's files, unless the folder has their record. */
async function marksOf(
  entries: Student["entries"],
  marker: Marker,
  folder: MarksFolder,
): Promise<{ key: string; record: MarksRecord; isNew: boolean }> {
  const recorded = async (handedIn: HandedIn | Error): ReturnType<typeof marksOf> => {
    const key = fingerprintOf(marker.fingerprint, ...contentOf(handedIn));
    const old = folder.record(key);
    const record = old ?? recordOf(await marker.mark(handedIn));
    if (!old) folder.keep(key, record);
    return { key, record, isNew: !old };
  };
  // Files that cannot even be laid out, as for too long a name, cost only that student's mark.
  return recorded(marker.read(await entries().then((found) => () => found, failing))).catch(
    (error: unknown) => recorded(new Error(reasonOf(error))),
  );
}

const failing = (error: unknown) => (): Entry[] => {
  throw error;
};

function contentOf(handedIn: HandedIn | Error): unknown[] {
  return handedIn instanceof Error
    ? [handedIn.message]
    : [handedIn.tooLarge, ...[...handedIn.files].flat()];
}

/** It is made here so that it holds nothing of the student's files. */
function reader(folder: MarksFolder, key: string): () => MarksRecord {
  return () => {
    const record = folder.record(key);
    if (record) return record;
    throw new Error(`${folder.path} was changed meanwhile; run grade again`);
  };
}
