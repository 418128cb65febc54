import {
  BANNER,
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
