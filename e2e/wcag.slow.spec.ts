// What a machine can check of WCAG 2.1 AA, in both colour schemes.

import AxeBuilder from "@axe-core/playwright";
import { button, expect, screenOf, test } from "./fixtures.js";

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
    .analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
}

/** WCAG's contrast ratio of two rgb() colours. */
function contrast(...colors) {
  const [light, dark] = colors
    .map((color) =>
      color.match(/\d+/g).map((byte) => (byte <= 10 ? byte / 3294 : (byte / 269 + 0.0521) ** 2.4)),
    )
    .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
    .sort((left, right) => right - left);
  return light / dark;
}

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test("axe finds nothing on the pages", async ({ game, page }) => {
      await game.enter("Ada", null);
      await button(game, "More").click();
      await page.getByText("Embed", { exact: true }).click();
      await page.getByRole("button", { pressed: true }).hover();
      await expectNoViolations(page);
      await page.goto("/embed.html?program=rps&src=samples/smore.txt");
      await expect(page.getByText("Congratulations")).toBeVisible();
      await expectNoViolations(page);
      await page.goto("/compare.html");
      await page.getByRole("textbox").fill(screenOf("sample-run-1").replace("draw", "tie"));
      await expectNoViolations(page);
    });

    test("the terminal's text has a contrast of 4.5", async ({ game }) => {
      await game.enter("Ada");
      const style = (locator, name) =>
        locator.evaluate((element, name) => getComputedStyle(element)[name], name);
      const background = await style(game.element.locator(".frame"), "backgroundColor");
      for (const text of ["Ada", "Player 2"]) {
        const color = await style(game.element.locator(".xterm-rows").getByText(text), "color");
        expect(contrast(color, background)).toBeGreaterThan(4.5);
      }
    });
  });
}
