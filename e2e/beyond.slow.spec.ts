// `counterexamples: true`, as a student meets it.

import { buildCourse } from "./course.fixture.js";
import { expect, test } from "./fixtures.js";

const fare = (test) => `age = int(input("Age: "))\nprint("Senior" if ${test} else "Adult")\n`;

test("once the samples match, the simplest run that differs is shown, and changes no verdict", async ({
  page,
  site,
}) => {
  test.setTimeout(180_000);
  const keys = "{ source: _solutions/fare.py, samples: adult.txt, counterexamples: true }";
  buildCourse(site, "beyond", {
    "sample-run.yaml": `out: run\nassignments:\n  fare: ${keys}\n`,
    "_solutions/fare.py": fare("age >= 65"),
    "adult.txt": "Age: [[30]]\nAdult\n",
  });
  await page.goto("beyond/run/compare.html?assignment=fare");
  const handIn = (code) =>
    page.setInputFiles("[name=source]", {
      name: "fare.py",
      mimeType: "",
      buffer: Buffer.from(code),
    });
  const beyond = page.locator("[data-beyond]");

  await handIn(fare("age > 65"));
  await expect(beyond).toHaveAttribute("data-beyond", "differs", { timeout: 60_000 });
  await expect(beyond).toContainText(
    /"Adult" in place of "Senior".*may not ask.*fare\.py, line 2.*Age: 65/s,
  );
  await expect(page.locator("#source [data-verdict]")).toHaveAttribute("data-verdict", "match");
  await page.screenshot({ path: test.info().outputPath("beyond.png"), fullPage: true });

  await handIn(fare("age > 64"));
  await expect(beyond).toContainText(/matches the course's on \d+ other runs/);
  await handIn(fare("age > 20"));
  await expect(page.locator("#source [data-verdict]")).toHaveAttribute("data-verdict", "differs");
  await expect(beyond).toHaveCount(0);
});
