import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base } from "@playwright/test";
import { expect, openTerminal } from "sample-run/playwright";

export { expect, openTerminal };

export const sample = (name) => `web/samples/${name}.txt`;
/** A sample's screen and inputs, read without the parser under test. */
export const screenOf = (name) => readFileSync(sample(name), "utf8").replace(/\[\[(.*)\]\]/g, "$1");
export const inputsOf = (name) =>
  [...readFileSync(sample(name), "utf8").matchAll(/\[\[(.*)\]\]/g)].map((m) => m[1]);
/** The screen of a sample with `count` lines typed. */
export const screenAt = (name, count) =>
  readFileSync(sample(name), "utf8")
    .split("[[")
    .slice(0, count + 1)
    .join("")
    .replaceAll("]]", "");

export const BANNER = screenAt("sample-run-1", 0);
export const SCRIPT = '<script src="/sample-run.js" defer></script>';
export const LIVE = '<sample-run program="rps"></sample-run>';
export const REPLAY = '<sample-run program="rps" src="/samples/sample-run-1.txt"></sample-run>';

export const cli = (...args) =>
  execFileSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8" });
export const snippet = (file = sample("sample-run-1")) =>
  cli("convert", file, "--to", "html", "--program", "rps");

export const html = (body, head = SCRIPT) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Host</title>${head}<body>${body}</body></html>`;

/** Calls a method of the element, or reads a property. */
export const call = (terminal, name, ...args) =>
  terminal.element.evaluate(
    (element, [name, args]) =>
      typeof element[name] === "function" ? element[name](...args) : element[name],
    [name, args],
  );
export const button = (terminal, name) => terminal.element.getByRole("button", { name });
export const status = (terminal) => terminal.element.getByRole("status");

/** Puts a JavaScript program with this body on the site, and gives its URL. */
export const script = (site, name, body) =>
  site.put(name, `export default async (io) => { ${body} };`);
export const inline = (program, text, more = "") =>
  `<sample-run program="${program}" ${more}><pre>${text}</pre></sample-run>`;
export const rowWith = (terminal, hasText) =>
  terminal.element.locator(".xterm-rows > div", { hasText });

/** Pastes as a user does, through the clipboard. */
export async function paste(page, text) {
  await page.evaluate((text) => {
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", write, { once: true, capture: true });
    document.execCommand("copy");
  }, text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function drop(locator, name, bytes) {
  const dataTransfer = await locator.page().evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await locator.dispatchEvent("drop", { dataTransfer });
}

/** How long a person's click or tap lasts. What is replaced meanwhile gets no click at all. */
const PRESS_MS = 100;
let isHuman = false;

/** Gives every click and tap of every test that length. Playwright's own take no time. */
function pressAsPeopleDo(page) {
  if (isHuman) return;
  isHuman = true;
  const [locator, mouse, touchscreen] = [page.locator("body"), page.mouse, page.touchscreen].map(
    Object.getPrototypeOf,
  );
  for (const name of ["click", "dblclick"]) {
    const [onElement, atPoint] = [locator[name], mouse[name]];
    locator[name] = function (options) {
      return onElement.call(this, { delay: PRESS_MS, ...options });
    };
    mouse[name] = function (x, y, options) {
      return atPoint.call(this, x, y, { delay: PRESS_MS, ...options });
    };
  }
  locator.tap = async function (options) {
    let box = null;
    // xterm.js may replace the element between the two.
    await expect(async () => {
      await this.scrollIntoViewIfNeeded();
      box = await this.boundingBox();
      expect(box).not.toBeNull();
    }).toPass();
    const { x, y, width, height } = box;
    const offset = options?.position ?? { x: width / 2, y: height / 2 };
    await tap(this.page(), x + offset.x, y + offset.y);
  };
  touchscreen.tap = function (x, y) {
    return tap(this._page, x, y);
  };
}

/** Playwright cannot hold a finger down, so this speaks each browser's own protocol. */
async function tap(page, x, y) {
  if (page.context().browser().browserType().name() === "firefox") {
    const session = page._connection.toImpl(page).delegate._session;
    const actions = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
      { type: "pointerDown", button: 0 },
      { type: "pause", duration: PRESS_MS },
      { type: "pointerUp", button: 0 },
    ];
    const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
    await session.send("input.performActions", { context: session.sessionId, actions: [finger] });
    return;
  }
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await new Promise((done) => setTimeout(done, PRESS_MS));
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export const test = base.extend({
  /** `sample-run serve` on a folder that tests put their pages and files in. */
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from this pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "site-"));
      const server = spawn(process.execPath, ["dist/cli.js", "serve", folder, "--port", "0"]);
      const url = /http:\S+/.exec(String(await once(server.stdout, "data")))[0];
      let pages = 0;
      const put = (path, content) => {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), content);
        return `/${path}`;
      };
      const page = (body, head) => put(`page-${pages++}.html`, html(body, head));
      await use({ url, otherOrigin: url.replace("127.0.0.1", "localhost"), folder, put, page });
      server.kill();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  /** For a test whose program is meant to throw: a pattern for the message of that error. */
  ownError: [undefined, { option: true }],
  /** No test may leave any other uncaught error in its page. */
  page: async ({ page, ownError }, use) => {
    pressAsPeopleDo(page);
    const errors = [];
    page.on("pageerror", ({ message, stack }) => ownError?.test(message) || errors.push(stack));
    await use(page);
    expect(errors).toEqual([]);
  },
  /** The demo page's game. */
  game: async ({ page }, use) => use(await openTerminal(page, "/")),
  /** Opens a host page with this body. */
  host: ({ page, site }, use) => use((body, head) => openTerminal(page, site.page(body, head))),
});
