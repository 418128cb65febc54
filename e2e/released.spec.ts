// The promises that need a browser. released/ has the files and the rest.

import { readFileSync } from "node:fs";
import { MARKED, STORED, storedPath } from "../released/released.fixture.js";
import { call, cli, expect, openTerminal, test } from "./fixtures.js";

const stored = (name, release) => readFileSync(storedPath(name, release), "utf8");

test.beforeEach(({ site }) => {
  site.put("times-table.mjs", readFileSync("examples/times-table.mjs"));
  for (const name of ["table.txt", "table.cast"]) site.put(name, stored(name));
});

test("stored snippets open whole", async ({ host }) => {
  for (const [name, transcript] of Object.entries(STORED)) {
    expect(await call(await host(stored(`${name}.html`)), "transcript")).toEqual(transcript);
  }
  for (const name of ["marked.html", "marked.md"]) {
    expect(await call(await host(stored(name, "a41076d")), "transcript")).toEqual(MARKED);
  }
});

test("stored links open at the same screen", async ({ page, site }) => {
  cli("build", "released/notes.c", "-o", `${site.folder}/notes.wasm`);
  const links = ["deebac9", "a41076d"].flatMap((each) => JSON.parse(stored("links.json", each)));
  for (const { link, screen } of links) {
    await page.goto("about:blank");
    const terminal = await openTerminal(page, link);
    await expect.poll(() => terminal.screenText()).toBe(screen);
  }
});

test("the element has its released members, parts and event", async ({ host }) => {
  const terminal = await host(stored("table.html"));
  const seen = await terminal.element.evaluate(async (element) => {
    const states = [element.state];
    element.addEventListener("statechange", () => states.push(element.state));
    await element.seek(1);
    const isTimed = element.currentTime > 0 && element.currentTime < element.duration;
    await element.play();
    element.pause();
    await element.takeOver();
    await element.start(["21", "49", "63"], 5);
    const screen = await element.screenText();
    const link = await element.shareUrl();
    await element.restart();
    const parts = ["frame", "controls", "menu", "static", "screen", "status", "field"];
    const absent = parts.filter((part) => !element.shadowRoot.querySelector(`[part~=${part}]`));
    return { states: [...new Set(states)], isTimed, screen, link, absent };
  });
  expect(seen).toEqual({
    states: expect.arrayContaining(["static", "paused", "playing", "waiting", "ended"]),
    isTimed: true,
    screen: "The 7 times table\n3 x 7 = 21\n7 x 7 = 49\n9 x 7 = 63\n3 of 3 right.\n",
    link: expect.stringContaining("/embed.html#v="),
    absent: [],
  });
});

test("the pages take their released queries", async ({ page }) => {
  const query = "program=times-table.mjs&src=table.txt&speed=2&rows=9&theme=dark";
  const { element } = await openTerminal(page, `/embed.html?${query}`);
  for (const [name, value] of Object.entries({ speed: "2", rows: "9", theme: "dark" })) {
    await expect(element).toHaveAttribute(name, value);
  }
  await page.goto("/compare.html?src=table.txt");
  await expect(page.locator("#inputs")).toHaveText("21\n48\n63");
});
