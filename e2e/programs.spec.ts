// A course's own program in the page: an ES module, or WebAssembly.

import { readFileSync } from "node:fs";
import { MODULES } from "../src/languages/wasi/modules.fixture.js";
import { button, call, expect, openTerminal, SCRIPT, status, test } from "./fixtures.js";

const element = (program) => `<sample-run autofocus program="${program}"></sample-run>`;
const policy = (text) => `<meta http-equiv="Content-Security-Policy" content="${text}">${SCRIPT}`;

test("an ES module runs with its transcript's seed", async ({ host, site }) => {
  site.put("times-table.mjs", readFileSync("examples/times-table.mjs"));
  await expect(await host(element("./times-table.mjs"))).toMatchTranscript(
    "examples/times-table.txt",
  );
});

test("a WASI module blocks on its reads, and gives its exit code @firefox", async ({
  host,
  site,
}) => {
  const terminal = await host(element(site.put("echo.wasm", MODULES.echo)));
  await terminal.enter("é😀", "two", null);
  expect(await terminal.screenText()).toBe("> é😀\né😀\n> two\ntwo\n> ");
  await expect(status(terminal)).toContainText("exit code 7");
});

test("chance is new in each run, and the same after a rewind or a link", async ({
  host,
  site,
  page,
}) => {
  const script = `<script src="/sample-run.js"></script>`;
  const terminal = await host(element(site.put("random.wasm", MODULES.random)), script);
  const first = await terminal.screenText();
  await button(terminal, "Restart").click();
  const second = await terminal.screenText();
  expect(second).not.toBe(first);
  await terminal.enter("a");
  await call(terminal, "seek", 0);
  await terminal.enter("b");
  expect(await terminal.screenText()).toBe(`${second}b\nb\n> `);
  const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
  expect(await reopened.screenText()).toBe(`${second}b\nb\n> `);
});

test("WebAssembly runs with the script on another origin, and under a policy that allows it", async ({
  host,
  site,
}) => {
  const body = element(site.put("echo.wasm", MODULES.echo));
  const heads = [
    `<script src="${site.otherOrigin}sample-run.js"></script>`,
    policy("default-src 'self' 'wasm-unsafe-eval'"),
  ];
  for (const head of heads) expect(await (await host(body, head)).screenText()).toBe("> ");
});

test("a program's files are asked for side by side", async ({ page, site }) => {
  const waits = [
    ["**/sample-run-terminal.js", /sample-run-programs\.js/],
    ["**/echo.wasm", /sample-run-worker\.js/],
  ];
  for (const [held, other] of waits) {
    const asked = page.context().waitForEvent("request", (request) => other.test(request.url()));
    await page.route(held, (route) => asked.then(() => route.continue()));
  }
  await page.goto(site.page(element(site.put("echo.wasm", MODULES.echo))), { waitUntil: "commit" });
  await expect(page.locator(".xterm-rows")).toContainText(">");
});

test("a silent endless loop is ended by Ctrl+C, Restart or removal", async ({ page, site }) => {
  await page.goto(site.page(element(site.put("spin.wasm", MODULES.spin))));
  const expectWorkers = (count) => expect.poll(() => page.workers().length).toBe(count);
  await expect(page.locator(".xterm-rows")).toContainText("hmm");
  await page.keyboard.press("Control+c");
  await expect(page.getByRole("status")).toContainText("Interrupted");
  await expectWorkers(0);
  for (const _ of [1, 2]) await page.getByRole("button", { name: "Restart" }).click();
  await expect(page.locator(".xterm-rows")).toContainText("hmm");
  await expectWorkers(1);
  await page.locator("sample-run").evaluate((found) => found.remove());
  await expectWorkers(0);
});

for (const [name, content, message, head] of [
  ["flood.wasm", MODULES.flood, "endless output: stopped after 16 MB"],
  ["trap.wasm", MODULES.trap, "trap: unreachable"],
  ["text.wasm", "int main() {}", "text.wasm: not a WebAssembly file"],
  ["foreign.wasm", MODULES.foreign, "imports env.alert"],
  ["forbidden.wasm", MODULES.echo, "add 'wasm-unsafe-eval'", policy("default-src 'self'")],
  ["no-worker.wasm", MODULES.echo, "worker-src", policy("worker-src 'none'")],
  ["throws.js", 'export default () => { throw new Error("<b>boom"); };', "<b>boom"],
  ["flood.js", 'export default (io) => { for (;;) io.write("again\\n"); };', "endless output"],
  ["bare.js", "export const x = 1;", "default export"],
  ["chess", "", "chess: no such program"],
]) {
  test(`${name} fails with its cause, and offers Restart`, async ({ host, site }) => {
    site.put(name, content);
    const terminal = await host(element(name), head);
    await expect(status(terminal)).toContainText(message, { timeout: 20_000 });
    await expect(button(terminal, "Restart")).toBeVisible();
    expect(await terminal.screenText()).not.toContain(message);
  });
}
