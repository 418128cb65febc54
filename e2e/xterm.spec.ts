// Each place where we reach into xterm.js's insides. An upgrade that moves one fails here.

import { expect, LIVE, rowWith, SCRIPT, test } from "./fixtures.js";

test("a row can be lower than its font, which xterm.js's own options refuse", async ({ host }) => {
  const terminal = await host(LIVE);
  await terminal.enter();
  await terminal.element.locator("[part=screen]").evaluate((screen) => {
    screen.style.cssText += "font-size: 20px; line-height: 20px; width: 90%";
  });
  const height = async () => (await rowWith(terminal, "Player 1").boundingBox())?.height;
  await expect.poll(height).toBe(20);
});

test("its styles are adopted, so a policy against <style> leaves them working", async ({
  page,
  site,
}) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">`;
  await page.goto(site.page(LIVE, policy + SCRIPT));
  const rows = page.locator(".xterm-rows");
  await expect(rows).toContainText("Player 1");
  await expect(rows).toHaveCSS("white-space", "pre");
  await expect(page.locator("sample-run style")).toHaveCount(0);
});

test("the cursor shows before the terminal has ever had the focus", async ({ page, site }) => {
  await page.goto(site.page(LIVE));
  await expect(page.locator(".xterm-rows")).toContainText("Player 1");
  await expect(page.locator(".xterm-cursor-outline")).toHaveCount(1);
});

test("the fit addon fills the box, though the build renames the members that it reads", async ({
  host,
}) => {
  const terminal = await host(LIVE);
  await terminal.enter();
  const gap = () =>
    terminal.element.locator(".mount").evaluate((mount) => {
      const { offsetWidth } = mount.querySelector(".xterm-screen");
      const { columns } = mount.parentElement.dataset;
      return Math.floor((mount.clientWidth - offsetWidth) / (offsetWidth / columns));
    });
  await expect.poll(gap).toBe(0);
});
