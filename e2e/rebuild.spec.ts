// A course that is built again while students have its pages and links.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildCourse, courseFile, SOLUTION, short, shown } from "./course.fixture.js";
import { button, call, expect, html, openTerminal, script, status, test } from "./fixtures.js";

function teaCourse(site, name) {
  const run = buildCourse(site, name, {
    "sample-run.yaml": courseFile("run", "a.html"),
    "a.html": html(`<pre>${short(3)}</pre>`, '<script src="run/course.js" defer></script>'),
  });
  return (old, now) => {
    site.put(`${name}/_solutions/tea.mjs`, SOLUTION.replace(old, now));
    run(process.execPath, resolve("dist/cli.js"), "build");
  };
}

test("a page that was open during a rebuild says to reload", async ({ page, site }) => {
  const rebuild = teaCourse(site, "open");
  await page.goto("/open/a.html");
  await expect(shown(page)).toHaveAttribute("program", /program\.mjs\?sample-run=\w+$/);
  rebuild("export", "// A comment.\nexport");
  await shown(page).getByRole("button", { name: "3" }).click();
  await expect(shown(page).getByRole("status")).toContainText("reload the page");
});

test("a link opens after a rebuild, and says so only if the output has changed", async ({
  page,
  site,
}) => {
  const rebuild = teaCourse(site, "linked");
  await page.goto("/linked/a.html");
  await expect(shown(page)).toHaveCount(1);
  const terminal = await openTerminal(page);
  await terminal.enter("7");
  const link = await call(terminal, "shareUrl");
  const open = async () => {
    await page.goto("about:blank");
    const linked = await openTerminal(page, link);
    await expect(linked.element).toHaveJSProperty("state", "ended");
    return linked.screenText();
  };
  rebuild("export", "// A comment.\nexport");
  expect(await open()).toContain(short(7));
  await expect(page.locator("#link-error")).toBeEmpty();
  rebuild("* 250", "* (cups > 5 ? 200 : 250)");
  expect(await open()).toContain("Boil 1400 ml");
  await expect(page.locator("#link-error")).toContainText("has changed");
});

test("a link and a download stop before the visitor's password", async ({ host, page, site }) => {
  const body =
    'await io.readLine(); io.write("Password: "); await io.readLine({ hidden: true }); io.write("Next: "); await io.readLine();';
  const terminal = await host(
    `<sample-run program="${script(site, "vault.js", body)}"></sample-run>`,
  );
  await terminal.enter("Ada", "s3cret");
  await button(terminal, "More").click();
  const downloading = page.waitForEvent("download");
  await button(terminal, "Download transcript").click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toBe(
    "[[Ada]]\nPassword: [[:wait]]\n",
  );
  await expect(status(terminal)).toContainText("download stops before your password");
  const link = await call(terminal, "shareUrl");
  await expect(status(terminal)).toContainText("link stops before your password");
  const linked = await openTerminal(page, link);
  await expect.poll(() => linked.screenText()).toBe("Ada\nPassword: ");
  await expect(page.locator("#link-error")).toBeEmpty();
});
