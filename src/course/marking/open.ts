import { type Assignment, type Course, secretsOf } from "../assignment.js";
import { proven } from "./fairness.js";
import { Marker, type MarkOptions } from "./marker.js";
import { openRunner, type RunnerOptions } from "./runner.js";
import { schemeOf } from "./scheme.js";

export type MarkingOptions = MarkOptions & Omit<RunnerOptions, "secrets">;

/** The Marker of an assignment. Rejects for any fault of the course, or of this machine's tools. */
export async function openMarker(
  course: Course,
  assignment: Assignment,
  options: MarkingOptions,
): Promise<Marker> {
  const scheme = await schemeOf(course, assignment);
  const runner = await openRunner(scheme, {
    ...options,
    secrets: secretsOf(assignment).map(({ path }) => path),
    privateFolders: [course.root, ...(options.privateFolders ?? [])],
  });
  return new Marker(await proven(scheme, assignment, runner, options), runner, options);
}
