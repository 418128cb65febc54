import { expect, test } from "vitest";
import { exposedIn } from "./publish.js";

test.each([
  ["sample-run", "p1.md", "solutions/a.py", true],
  ["sample-run", "p1.md", "_solutions/a.py", false],
  ["docs/sample-run", "docs/p1.md", "docs/_solutions/a.py", true],
  ["docs/sample-run", "docs/p1.md", "solutions/a.py", false],
  ["_static/sample-run", "p1.rst", "solutions/a.py", false],
])("with out %s and the page %s, is %s among the pages? %s", (out, page, path, isExposed) => {
  for (const key of ["source", "hidden"]) {
    const assignment = { pages: [page], source: [], hidden: [], [key]: [path] };
    const warnings = exposedIn({ root: ".", out }, assignment);
    expect(warnings).toEqual(isExposed ? [expect.stringContaining(path)] : []);
  }
});
