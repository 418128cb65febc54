// The element beside asciinema-player and bare xterm.js.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { cli, interleaved, put, row } from "./harness.mjs";
import { bareXterm, gzippedSize, LIVE_TERMINAL, PLAYER } from "./sizes.mjs";

const SAMPLE = resolve("web/samples/sample-run-1.txt");
const OURS = '<!doctype html><meta charset="utf-8"><script src="sample-run.js" defer></script>';
const NO_SCRIPT = '<!doctype html><meta charset="utf-8">';
const THEIRS = '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="player.css">';
const PEER = "asciinema-player";

put("player.js", readFileSync(`${PLAYER}.min.js`));
put("player.css", readFileSync(`${PLAYER}.css`));
export const LIVE = put("live.html", `${OURS}<sample-run program="rps" autofocus></sample-run>`);

function playerPage(name, count, cast, options) {
  const create = `window.player = AsciinemaPlayer.create("${cast}", div, ${JSON.stringify(options)})`;
  const script = `for (const div of document.querySelectorAll("div")) ${create}`;
  return put(
    name,
    `${THEIRS}${"<div></div>".repeat(count)}<script src="player.js"></script><script>${script}</script>`,
  );
}

export function sizes() {
  const [loader, live] = [gzippedSize(LIVE_TERMINAL[0]), gzippedSize(...LIVE_TERMINAL)];
  const player = gzippedSize(`${PLAYER}.min.js`);
  row(
    "Script loaded up front, gzipped",
    loader / 1000,
    PEER,
    player / 1000,
    "KB",
    +(10_000 / player).toFixed(3),
  );
  row(
    "All bytes for a live terminal",
    live / 1000,
    "bare xterm.js",
    gzipSync(bareXterm()).length / 1000,
    "KB",
    1.35,
  );
}

/** In the page: the time of the first frame that shows the banner, and the long tasks. */
function watchLoad() {
  window.longTasks = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longTasks += duration;
  }).observe({ type: "longtask", buffered: true });
  window.firstText = new Promise((done) => {
    const look = () => {
      const roots = [document.body, document.querySelector("sample-run")?.shadowRoot];
      const isShown = roots.some((root) =>
        [...(root?.querySelectorAll("pre, .ap-term") ?? [])].some((each) =>
          /EECS.183/.test(each.textContent),
        ),
      );
      if (isShown) setTimeout(() => done(performance.now()));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

export async function loading(browser, url) {
  const slowly = (name, read) => async () => {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    const network = {
      offline: false,
      latency: 150,
      downloadThroughput: 200_000,
      uploadThroughput: 200_000,
    };
    await session.send("Network.enable");
    await session.send("Network.emulateNetworkConditions", network);
    await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await session.send("Performance.enable");
    await page.addInitScript(watchLoad);
    await page.goto(url + name, { waitUntil: "networkidle" });
    await page.evaluate("firstText");
    const { metrics } = await session.send("Performance.getMetrics");
    const taskTime = 1000 * metrics.find((metric) => metric.name === "TaskDuration").value;
    const result = read === "taskTime" ? taskTime : await page.evaluate(read);
    await page.close();
    return result;
  };
  const snippet = cli("convert", SAMPLE, "--to", "html", "--program", "rps");
  const cast = put("run.cast", cli("convert", SAMPLE, "--to", "cast"));
  // A poster given as text is the player's quickest: it needs no fetch.
  const poster = `data:text/plain,${readFileSync(SAMPLE, "utf8").split("\n").slice(0, 23).join("\r\n")}`;
  const pages = [
    put("inline.html", OURS + snippet),
    put("src.html", `${OURS}<sample-run src="samples/sample-run-1.txt"></sample-run>`),
    playerPage("player.html", 1, cast, { poster }),
    put("pre.html", NO_SCRIPT + snippet),
  ];
  const [inline, fetched, player, bare] = await interleaved(
    7,
    ...pages.map((name) => slowly(name, "firstText")),
  );
  row("First text of an embedded sample", inline, PEER, player, "ms", 0.4);
  row("The same", inline, "a bare `<pre>`", bare, "ms", 1.1);
  row("The same through `src`", fetched, PEER, player, "ms");

  const tens = [
    put("ten.html", OURS + snippet.repeat(10)),
    playerPage("players.html", 10, cast, { poster }),
    put("pres.html", NO_SCRIPT + snippet.repeat(10)),
  ];
  const [ours, theirs] = await interleaved(
    7,
    ...tens.slice(0, 2).map((name) => slowly(name, "longTasks")),
  );
  row("Long tasks on a page with ten samples", ours, PEER, theirs, "ms", 0.2);
  const [busy, idle] = await interleaved(
    7,
    slowly(tens[0], "taskTime"),
    slowly(tens[2], "taskTime"),
  );
  row("All tasks on that page", busy, "ten bare `<pre>`", idle, "ms", 1.2);
}

export async function open(browser, url, selector) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.waitForSelector(selector);
  return page;
}

/** Milliseconds from a key's event to the terminal's rows matching `pattern`. */
export async function keyToScreen(page, key, pattern) {
  await page.locator(".xterm-rows").evaluate((rows, pattern) => {
    window.drawn = new Promise((done) => {
      let start;
      addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), {
        capture: true,
        once: true,
      });
      const observer = new MutationObserver(() => {
        if (!start || !new RegExp(pattern).test(rows.textContent)) return;
        done(performance.now() - start);
        observer.disconnect();
      });
      observer.observe(rows, { childList: true, subtree: true });
    });
    // Lets each key fall at another point of a frame.
    return new Promise((done) => setTimeout(done, 20 + 17 * Math.random()));
  }, pattern);
  await page.keyboard.press(key);
  return page.evaluate("drawn");
}

export async function typing(browser, url) {
  const typist = async (name) => {
    const page = await open(browser, url + name, ".xterm-rows");
    let count = 0;
    return () => keyToScreen(page, "q", `q{${++count}}`);
  };
  const [ours, bare] = await interleaved(
    301,
    await typist(LIVE),
    await typist(put("bare.html", bareXterm())),
  );
  row("Key press to character drawn", ours, "bare xterm.js", bare, "ms", 1.1);
}

export async function seeking(browser, url) {
  const stepper = async (turns, isOurs) => {
    const text = Array.from(
      { length: turns },
      (_, n) => `${`Line of output in turn ${n}\n`.repeat(9)}? [[${n}]]\n`,
    );
    const cast = put(
      `${turns}.cast`,
      cli("convert", put("long.txt", text.join("")), "--to", "cast"),
    );
    const name = isOurs
      ? put(`${turns}.html`, `${OURS}<sample-run src="${cast}"></sample-run>`)
      : playerPage("long.html", 1, cast, { preload: true });
    const page = await open(browser, url + name, isOurs ? ".poster b" : ".ap-term");
    const seek = (stop) =>
      page.evaluate(async (stop) => {
        const start = performance.now();
        if (window.player)
          await player.seek({ marker: stop }).then(() => new Promise(requestAnimationFrame));
        else await document.querySelector("sample-run").seek(stop);
        return performance.now() - start;
      }, stop);
    let stop = turns - 1;
    await seek(stop);
    return async () => {
      const time = await seek(--stop);
      await page
        .locator(".xterm-rows, .ap-term")
        .filter({ hasNotText: `turn ${stop + 1}` })
        .waitFor();
      // A visitor pauses between steps, and neither page may work during the other's turn.
      await new Promise((done) => setTimeout(done, 600));
      return time;
    };
  };
  const steppers = [
    await stepper(10_000, true),
    await stepper(10_000, false),
    await stepper(100, true),
  ];
  const [ours, player, short] = await interleaved(15, ...steppers);
  row("One step back in 100,000 lines", ours, PEER, player, "ms", 0.2);
  row("The same", ours, "at 1,000 lines", short, "ms");
}

export async function resizing(browser, url) {
  const events = Array.from({ length: 10_000 }, (_, n) => [
    [n / 100, "r", `${60 + (n % 40)}x${20 + (n % 7)}`],
    [n / 100, "o", `line ${n}\r\n`],
  ]).flat();
  const lines = [{ version: 2, width: 80, height: 24 }, ...events].map((line) =>
    JSON.stringify(line),
  );
  const cast = put("resizes.cast", lines.join("\n"));
  const seeker = (name, selector) => async () => {
    const page = await open(browser, url + name, selector);
    const time = await page.evaluate(async () => {
      const start = performance.now();
      if (window.player) await player.seek(100).then(() => new Promise(requestAnimationFrame));
      else await document.querySelector("sample-run").seek(Infinity);
      return performance.now() - start;
    });
    await page.close();
    return time;
  };
  const [ours, player] = await interleaved(
    3,
    seeker(put("resizes.html", `${OURS}<sample-run src="${cast}"></sample-run>`), ".poster"),
    seeker(playerPage("resized.html", 1, cast, { preload: true }), ".ap-term"),
  );
  row("A first seek past 10,000 resizes", ours, PEER, player, "ms", 1);
}
