// Runs that are in no <pre>.

import markdownIt from "markdown-it";
import { LAID_OUT } from "../src/samples/pages/laid-out.fixture.js";
import { buildCourse, courseFile, expectLive, short, shown } from "./course.fixture.js";
import { expect, test } from "./fixtures.js";

const headOf = (name) => `<script src="/${name}/out/course.js"></script>`;
const linesOf = (cups) => ["$ ./tea Ada", "Tea for Ada", "", ...short(cups).split("\n")];

test("a <sample-output> is live", async ({ page, site }) => {
  const run = linesOf(3).join("\n").replace("3", "**3**");
  const source = `Above\n\n<sample-output>\n\n${run}\n\n</sample-output>\n\nBelow\n`;
  buildCourse(site, "output", { "sample-run.yaml": courseFile("out", "a.md"), "a.md": source });
  await page.goto(site.page(markdownIt({ html: true }).render(source), headOf("output")));
  await expect(shown(page).getByText("Boil 750 ml").filter({ visible: true })).toBeInViewport();
  await expectLive(page, shown(page));
});

test("what `blocks` selects is live @firefox", async ({ page, site }) => {
  const blocks = Object.values(LAID_OUT).map((wrap, index) => wrap(linesOf(index + 1)));
  const html = blocks.map((block) => `${block}<h2>Next</h2>`).join("\n");
  buildCourse(site, "selected", {
    "sample-run.yaml": `${courseFile("out", "a.md")}    built: _site/a.html\n    blocks: .run\n`,
    "a.md": "# Tea\n",
    "_site/a.html": html,
  });
  await page.goto(site.page(html, headOf("selected")));
  await expect(shown(page)).toHaveCount(blocks.length);
  for (const [index, element] of (await shown(page).all()).entries()) {
    const gapBelow = async () => {
      const frame = await element.getByRole("group", { name: "Sample run" }).boundingBox();
      return (await page.locator("h2").nth(index).boundingBox()).y - frame.y - frame.height;
    };
    await expect.poll(gapBelow, "it hides no text").toBeGreaterThanOrEqual(0);
  }
  await expectLive(page, shown(page).first());
});
