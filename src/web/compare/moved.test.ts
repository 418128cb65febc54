import { expect, test } from "vitest";
import { movedLine } from "./moved.js";

// Each letter is a line. The line that is followed is X, or Y once it has been changed.
test.each([
  ["abXc", "abXc"],
  ["abXc", "nnabXc"],
  ["abXc", "Xc"],
  ["abXc", "abXnnc"],
  ["abXc", "nabXcn"],
  ["abXc", "nabYcn"],
  ["abXc", "abYc"],
  ["a}X}c", "nna}X}"],
])("from %s to %s", (before, after) => {
  expect(movedLine([...before], [...after], before.indexOf("X"))).toBe(after.search(/[XY]/));
});
