import { expect, test } from "vitest";
import { generatedTextHint } from "./generated.js";
import { readPage } from "./page.js";

const hintOf = (line) => generatedTextHint(readPage("a.md", `Run:\n\n${line}\n`));

test.each([
  ['<pre>{% include "run.txt" %}</pre>', "an include"],
  ['--8<-- "run.txt"', "an include"],
  [".. literalinclude:: run.txt", "an include"],
  ["```{literalinclude} run.txt\n```", "an include"],
  ["<<< @/run.txt", "an include"],
  ["{{#include run.txt}}", "an include"],
  ["{{< terminal >}}", "a shortcode"],
])("%j is named as %s", (line, what) => {
  expect(hintOf(line)).toMatch(new RegExp(`^a.md:3 has ${what}, .*"built".*"blocks"`));
});

test.each([
  "#include <stdio.h>",
  '[A]({{< ref "a" >}})',
  "{{< highlight c >}}\n{{< /highlight >}}",
])("%j hides no run", (line) => expect(hintOf(line)).toBeUndefined());
