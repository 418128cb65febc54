// What must stay readable on a phone: its type, and the prompt above a footer.

import { button, call, expect, SCRIPT, status, test } from "./fixtures.js";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

const gap = (pixels) => `<div style="height: ${pixels}px"></div>`;
const sample = (program, text) =>
  `<sample-run program="${program}"><pre>${text}</pre></sample-run>`;
const script = (site, body) => site.put("phone.js", `export default async (io) => { ${body} };`);
const rowWith = (terminal, hasText) => terminal.element.locator(".xterm-rows > div", { hasText });

/** Pixels between a row and the footer, which are negative if that covers it. */
async function roomBelow(terminal, text) {
  const row = await rowWith(terminal, text).boundingBox();
  const foot = await terminal.element.locator(".foot").boundingBox();
  return Math.round(foot.y - row.y - row.height);
}

test("a snippet keeps the type of its <pre>", async ({ host }) => {
  const css = "<style>pre { font-size: 15px }</style>";
  const terminal = await host(sample("rps", "Name: [[Ada]]\n"), css + SCRIPT);
  await expect(terminal.element.locator(".poster")).toHaveCSS("font-size", "15px");
  await call(terminal, "seek", 0);
  await expect(terminal.element.locator(".xterm-rows")).toHaveCSS("font-size", "15px");
});

test("a footer that grows at the window's edge leaves the prompt in view", async ({
  host,
  site,
}) => {
  const program = script(
    site,
    `io.write("1\\n2\\n3\\nPick: ");
    await io.readLine({ answers: Array.from({ length: 30 }, (_, n) => "no. " + n) });`,
  );
  const terminal = await host(gap(520) + sample(program, "1\n2\n3\nPick: [[no. 1]]\n"));
  await button(terminal, "no. 1").tap();
  await expect(button(terminal, "no. 29")).toBeAttached();
  await expect.poll(() => roomBelow(terminal, "Pick:")).toBeGreaterThanOrEqual(0);
  await expect(rowWith(terminal, "Pick:")).toBeInViewport();
});

test.describe("with a mouse", () => {
  test.use({ hasTouch: false, isMobile: false });

  test("the footer of a run that is coming into view leaves its text alone", async ({
    host,
    site,
  }) => {
    const program = script(site, 'io.write("Hello\\n");');
    const terminal = await host(`${gap(560)}<sample-run program="${program}"></sample-run>`);
    await expect(status(terminal)).toContainText("exit code 0");
    await expect(rowWith(terminal, "Hello")).toBeVisible();
    expect(await roomBelow(terminal, "Hello")).toBeGreaterThanOrEqual(0);
  });

  test("tight rows cut no underscore @firefox", async ({ host }) => {
    const picture = async (line) => {
      const terminal = await host(`<sample-run><pre>${line}\nx\nx\nx\n</pre></sample-run>`);
      await call(terminal, "seek", 99);
      return terminal.element.locator(".mount").screenshot();
    };
    expect((await picture("a____b")).equals(await picture("a    b"))).toBe(false);
  });
});

test("Ctrl+A and Ctrl+C in the Input field do not stop the run", async ({ game, page }) => {
  await game.element.locator(".screen").tap();
  for (const key of ["Control+a", "Control+c"]) await page.keyboard.press(key);
  await game.enter("Ada");
  await expect(rowWith(game, "Player 2")).toBeVisible();
  await page.keyboard.press("Control+c");
  await expect(status(game)).toContainText("Interrupted");
});
