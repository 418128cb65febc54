// What only shows at a person's pace, on a slow line or with second thoughts. Each test in this folder
// runs in Chromium and in Firefox, at 1280 px with a mouse and at 360 px with a finger.

import { deflateSync } from "node:zlib";
import { test as base, call, expect, inline, script } from "../fixtures.js";

export * from "../fixtures.js";

export const RUN = "sample-run-1";
export const TERMINAL = "**/sample-run-terminal.js";
export const GREETING = "Name: [[Ada]]\nAge: [[]]\nTown: [[Ur]]\nBye\n";
export const GREET = `for (const prompt of ["Name: ", "Age: ", "Town: "]) {
  io.write(prompt); const line = await io.readLine();
  if (line === "loop") for (;;);
  if (line === "nap") await io.sleep(600);
} io.write("Bye\\n");`;

export const greeting = (site, more = "") =>
  inline(script(site, "greet.js", GREET), GREETING, `isolate ${more}`);
export const link = (value) =>
  `/embed.html#v=1&run=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
export const gap = (pixels) => `<div style="height: ${pixels}px"></div>`;

/** Resolves with the next request for this URL, which then waits to be continued. */
export const hold = (page, url) =>
  new Promise((held) => page.context().route(url, held, { times: 1 }));
export const rows = (terminal) => terminal.element.locator(".xterm-rows");
export const field = (terminal) =>
  terminal.element.getByRole("textbox", { name: "Input", exact: true });
export const expectScreen = (terminal, text) =>
  expect.poll(() => call(terminal, "screenText")).toBe(text);

export const isTouch = () => base.info().project.name.endsWith("touch");

/** A phone takes two taps that come sooner, even a row apart, for one double tap. */
const SECOND_THOUGHT_MS = 500;
let thought = Promise.resolve();

export async function press(locator, options) {
  if (!isTouch()) return locator.click(options);
  await thought;
  await locator.tap(options);
  thought = new Promise((done) => setTimeout(done, SECOND_THOUGHT_MS));
}

/** Puts the focus on a live run, and types these lines. */
export async function answer(terminal, ...lines) {
  await expect(rows(terminal)).toBeVisible();
  // The far corner of the first row holds no typed line.
  const screen = terminal.element.locator(".screen");
  const position = { x: (await screen.boundingBox()).width - 30, y: 12 };
  await press(screen, { position });
  await terminal.element.page().keyboard.type(lines.map((line) => `${line}\n`).join(""));
}

/** With SHOTS set to a folder, saves a picture to look at. */
export const shoot = (page, name) =>
  process.env.SHOTS &&
  page.screenshot({ path: `${process.env.SHOTS}/${name}-${base.info().project.name}.png` });

export const test = base.extend({
  // Firefox reports as uncaught errors what a policy blocks, and the end of a busy worker.
  ownError: ({ browserName }, use) =>
    use(browserName === "firefox" ? /settings blocked|undefined$/ : undefined),
});
