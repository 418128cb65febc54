import AxeBuilder from "@axe-core/playwright";
import {
  BANNER,
  button,
  call,
  expect,
  inputsOf,
  LIVE,
  paste,
  REPLAY,
  screenAt,
  screenOf,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const field = (terminal) => terminal.element.getByRole("textbox", { name: "Input", exact: true });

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
      await page.getByRole("textbox").fill(screenOf(RUN).replace("draw", "tie"));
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

test("the field plays the game, and each output is announced once", async ({ host, page }) => {
  const terminal = await host(LIVE);
  await expect(field(terminal)).toHaveAttribute("autocapitalize", "off");
  await expect(field(terminal)).toHaveAttribute("autocorrect", "off");
  await field(terminal).focus();
  await page.keyboard.type("Rana Makki\n");
  const tree = await terminal.element.ariaSnapshot();
  expect(tree).toMatch(
    /log "Program output".*EECS 183 Rock-Paper-Scissors Player 1, enter your name: Player 2, enter your name:/,
  );
  expect(tree.match(/Player 2/g)).toHaveLength(1);
  await paste(page, "David Cao\r\n1\r\nr");
  await expect(field(terminal)).toHaveValue("r");
  expect(await terminal.screenText()).toBe(screenAt(RUN, 3));
});

test("Tab visits every control with a visible focus, and leaves", async ({ host, page }) => {
  const terminal = await host(`${REPLAY}<a href="#">after</a>`);
  await call(terminal, "seek", 1);
  const visited = [];
  for (let stop = 0; stop < 10; stop++) {
    await page.keyboard.press("Tab");
    const [name, ring] = await terminal.element.evaluate(
      ({ shadowRoot: { activeElement: focused } }) => {
        const { outlineStyle, boxShadow } = getComputedStyle(focused.closest(".screen") ?? focused);
        return [focused.ariaLabel ?? (focused.textContent || "Input"), outlineStyle + boxShadow];
      },
    );
    expect(ring).not.toBe("nonenone");
    visited.push(name.split(/[ :]/)[0]);
  }
  expect(visited.join(" ")).toBe(
    "Play Previous Next Speed More Restart Position Try Terminal Input",
  );
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link")).toBeFocused();
  await expect(terminal.element.getByRole("log")).toHaveText(/Player 2, enter your name:$/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("text is 11 px or more, and no page scrolls sideways", async ({ page, site }) => {
    const wide = site.put(
      "wide.cast",
      `{"version":2,"width":200,"height":5}\n[1,"o","${"wide ".repeat(40)}"]`,
    );
    for (const url of ["/", `/embed.html?src=${wide}&autoplay`, "/compare.html"]) {
      await page.goto(url);
      if (url === "/compare.html")
        await page.getByRole("textbox").fill(screenOf(RUN).replace("draw", "tie"));
      const text = page.locator(".xterm-rows, td").first();
      await expect(text).toHaveCSS("font-size", "11px");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });

  test("a tap opens the field, and a swipe scrolls the terminal", async ({
    host,
    page,
    context,
  }) => {
    const terminal = await host(LIVE);
    await terminal.element.locator(".screen").tap();
    await expect(field(terminal)).toBeFocused();
    expect(await terminal.screenText()).toBe(BANNER);
    await page.keyboard.type(`${inputsOf(RUN).join("\n")}\n`);
    const rows = terminal.element.locator(".xterm-rows");
    await expect(rows).toContainText("Thanks for playing");

    const session = await context.newCDPSession(page);
    const touch = (type, y) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 150, y }] : [] });
    await touch("touchStart", 110);
    for (let y = 130; y < 420; y += 20) await touch("touchMove", y);
    await touch("touchEnd");
    await expect(rows).toContainText("This round is a draw!");
    await expect(rows).not.toContainText("Thanks for playing");
  });
});
