// Safari's engine, as WebKitGTK, spoken to in plain WebDriver. It has no JSPI.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { tool } from "../scripts/tools.mjs";
import {
  BANNER,
  expect as hastily,
  inputsOf,
  SCRIPT,
  sample,
  screenAt,
  screenOf,
  snippet,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const [ENTER, RIGHT, CONTROL] = ["\ue007", "\ue014", "\ue009"];
const expect = hastily.configure({ timeout: 60_000 });

let driver = { pid: Number.NaN };
let address = "";

async function command(path, body, method = "POST") {
  const response = await fetch(address + path, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

/** Runs the function in the page, with the first element and the arguments. */
const evaluate = (action, ...args) =>
  command("/execute/sync", {
    script: `return (${action})(document.querySelector("sample-run"), ...arguments)`,
    args,
  });
const screen = () => evaluate((element) => element?.screenText?.());
const message = () => evaluate(({ shadowRoot }) => shadowRoot.querySelector(".foot p").textContent);
const top = () => evaluate(() => document.querySelector("h2").getBoundingClientRect().y + scrollY);

const perform = (type, actions) => command("/actions", { actions: [{ type, id: type, actions }] });
const stroke = (value) => [
  { type: "keyDown", value },
  { type: "keyUp", value },
];
const type = (text) => perform("key", [...text.replaceAll("\n", ENTER)].flatMap(stroke));

/** A real click, on what has this label or text in the element or else on the page. */
async function click(name) {
  const locate = (element, name) => {
    const found = [...(element?.shadowRoot ?? document).querySelectorAll("button, b, textarea")]
      .filter((each) => each.getClientRects().length > 0)
      .find((each) => (each.ariaLabel ?? (each.textContent || each.id)).startsWith(name));
    found?.scrollIntoView({ block: "nearest" });
    const box = found?.getBoundingClientRect();
    return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  };
  await expect.poll(() => evaluate(locate, name)).toBeTruthy();
  await perform("pointer", [
    { type: "pointerMove", ...(await evaluate(locate, name)) },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ]);
}

if (tool("webkit")) {
  test.describe.configure({ mode: "default", timeout: 120_000 });
  const open = (site, path) => command("/url", { url: new URL(path, site.url).href });

  test.beforeAll(async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await new Promise((done) => server.close(done));
    const args = ["-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", `--port=${port}`];
    driver = spawn("xvfb-run", args, { detached: true, stdio: "ignore" });
    address = `http://127.0.0.1:${port}`;
    await expect.poll(() => command("/status", undefined, "GET").catch(() => {})).toBeTruthy();
    address += `/session/${(await command("/session", { capabilities: {} })).sessionId}`;
  });

  test.afterAll(async () => {
    await command("", undefined, "DELETE").finally(() => process.kill(-driver.pid));
  });

  test("WebKit plays the game, copies its link, and opens that", async ({ site }) => {
    await open(site, "/");
    await expect.poll(screen).toBe(BANNER);
    await type(`${inputsOf(RUN).join("\n")}\n`);
    await expect.poll(screen).toBe(screenOf(RUN));
    await click("More");
    await click("Copy link");
    await expect.poll(message).toContain("Link copied.");

    await open(site, site.page('<textarea id="pasted"></textarea>', ""));
    await click("pasted");
    const paste = [{ type: "keyDown", value: CONTROL }, ...stroke("v")];
    await perform("key", [...paste, { type: "keyUp", value: CONTROL }]);
    const pasted = () => evaluate(() => document.querySelector("textarea").value);
    await expect.poll(pasted).toContain("/embed.html#v=1");
    await open(site, await pasted());
    await expect.poll(screen).toBe(screenOf(RUN));
  });

  test("WebKit replays and takes over a snippet, which keeps its size", async ({ site }) => {
    const body = `<p>Above</p>${snippet(sample(RUN))}<h2>Below</h2>`;
    await open(site, site.page(body, ""));
    const bare = await top();
    await open(site, site.page(body, SCRIPT));
    await click("Next prompt");
    await type(RIGHT);
    await expect.poll(screen).toBe(screenAt(RUN, 2));
    expect(await top()).toBeCloseTo(bare, -1);
    await click("Whole text");
    await click("David Cao");
    await type("Bo");
    await expect.poll(screen).toBe(`${screenAt(RUN, 1)}Bo`);
    expect(await top()).toBeCloseTo(bare, -1);
  });

  test("WebKit runs WebAssembly and Python", async ({ site }) => {
    const examples = "sample-run-examples";
    await open(site, `/embed.html?program=${examples}/todo.wasm&src=${examples}/todo.txt`);
    await click("Buy oat milk");
    await type("Nap\n\n");
    await expect.poll(screen).toMatch(/^\$ \.\/todo home\.txt\n.*: Nap\n.*home\.txt: 3\n$/s);

    await open(site, `/embed.html?program=${site.put("hi.py", 'print("Hi,", input("Name: "))')}`);
    await expect.poll(screen).toBe("Name: ");
    await type("Ada\n");
    await expect.poll(screen).toBe("Name: Ada\nHi, Ada\n");
  });

  test("WebKit gives compare.html's verdict", async ({ site }) => {
    await open(site, `/compare.html?src=${site.put("sum.txt", "A: [[1]]\nSum 1\n")}`);
    const text = (id) => evaluate((_, id) => document.getElementById(id).textContent, id);
    await expect.poll(() => text("inputs")).toBe("1\n");
    await click("output");
    await type("A: 1\nSum  1\n");
    await expect.poll(() => text("verdict")).toContain("extra space");
  });
}
