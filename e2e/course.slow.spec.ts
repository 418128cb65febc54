// course.js on sites that real generators have built.

import { expectLive, expectStill, shown } from "./course.fixture.js";
import { SITES } from "./course-sites.fixture.js";
import { expect, test } from "./fixtures.js";

for (const [name, { build, count, tab, isInstant, hydrator }] of Object.entries(SITES)) {
  test(`the samples of a ${name} site are live, and its pages do not move`, async ({
    page,
    site,
  }) => {
    test.setTimeout(240_000);
    const urls = build(site);
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await expectStill(page, urls.page, count);
    }

    if (hydrator) {
      const held = new Promise((hold) => page.route(hydrator, hold, { times: 1 }));
      await page.goto(urls.page, { waitUntil: "commit" });
      await expect(shown(page), "before the framework").toHaveCount(count);
      await (await held).continue();
      await page.waitForFunction("document.querySelector('#app').__vue_app__");
      await expectLive(page, shown(page).first());
      await expect(shown(page), "after the framework").toHaveCount(count);
    }

    const loaded = [];
    page.on("request", (request) => loaded.push(...(/sample-run\/.*/.exec(request.url()) ?? [])));
    await page.goto(urls.home);
    expect(loaded, "a page without samples").toEqual(["sample-run/course.js"]);
    const link = page.getByRole("link", { name: "The assignment" }).last();
    await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));
    await link.click({ delay: 100 });
    await expect(shown(page)).toHaveCount(count);
    await page.goBack();
    await expect(page.locator("sample-run")).toHaveCount(0);
    await link.click({ delay: 100 });
    await expect(shown(page)).toHaveCount(count);
    if (isInstant)
      expect(await page.evaluate("window.isFirstLoad"), "no page was loaded").toBe(true);

    await expectLive(page, shown(page).first());
    if (tab) {
      await page.getByText(tab, { exact: true }).click({ delay: 100 });
      await expect(shown(page).last()).toContainText("Boil 2000 ml");
      await expect(shown(page)).toHaveCount(count);
    }
    await expectLive(page, shown(page).last());
    await expect(shown(page).last().getByRole("link", { name: "Check my program" })).toBeVisible();
  });
}
