// Python in the page beside bare Pyodide in a worker, and many checks beside one.

import { cpSync, readFileSync } from "node:fs";
import { cli, folder, interleaved, median, put, row, timed } from "./harness.mjs";

const PROGRAM = `import json, random, time
from dataclasses import dataclass

@dataclass
class Roll:
    guess: str
    die: int

rolls = []
while (guess := input(f"Guess {len(rolls) + 1}: ")) != "quit":
    rolls.append(Roll(guess, random.randint(1, 6)))
    print(json.dumps(vars(rolls[-1])))
`;

/** Runs the same program as far as its first prompt. */
const BARE_WORKER = `import { loadPyodide } from "./bare/pyodide.js";
const pyodide = await loadPyodide();
pyodide.setStdin({ stdin: () => (postMessage("prompt"), "quit") });
pyodide.runPython(await (await fetch("dice.py")).text());`;

const BARE_PAGE = `<script>window.prompted = new Promise((done) => {
  new Worker("bare-worker.js", { type: "module" }).onmessage = () => done(performance.now());
})</script>`;

/** In the page: gives the time at which the terminal next shows this as its last text. */
export function watchScreen() {
  window.shown = (text) =>
    new Promise((done) => {
      const look = () => {
        const rows = document.querySelector("sample-run")?.shadowRoot?.querySelector(".xterm-rows");
        if (rows?.textContent.trimEnd().endsWith(text)) done(performance.now());
        else if (!rows) requestAnimationFrame(look);
        else {
          const observer = new MutationObserver(() => {
            observer.disconnect();
            look();
          });
          observer.observe(rows, { childList: true, subtree: true });
        }
      };
      look();
    });
  addEventListener(
    "keydown",
    ({ timeStamp }) => Object.assign(window, { pressed: timeStamp }),
    true,
  );
}

function writeSites() {
  put("dice.py", PROGRAM);
  for (const jspi of ["with", "without"]) {
    cli("site", jspi, "--python");
    const element = '<sample-run autofocus program="dice.py"></sample-run>';
    put(`${jspi}.html`, `<!doctype html><script src="${jspi}/sample-run.js"></script>${element}`);
  }
  const worker = readFileSync("dist/web/sample-run-worker.js", "utf8");
  put("without/sample-run-worker.js", `delete WebAssembly.Suspending;${worker}`);
  cpSync("node_modules/pyodide", `${folder}/bare`, { recursive: true, dereference: true });
  put("bare/pyodide.js", readFileSync("node_modules/pyodide/pyodide.mjs"));
  put("bare-worker.js", BARE_WORKER);
  put("bare.html", BARE_PAGE);
}

export async function pythonInPage(browser, url) {
  writeSites();
  const open = async (name) => {
    const page = await browser.newPage();
    await page.addInitScript(watchScreen);
    await page.goto(`${url}${name}.html`, { waitUntil: "commit" });
    return page;
  };
  const start = (name, until) => async () => {
    const page = await open(name);
    await page.waitForLoadState();
    const time = await page.evaluate(until);
    await page.close();
    return time;
  };
  const [first, bare] = await interleaved(
    5,
    start("with", () => shown("Guess 1:")),
    start("bare", () => prompted),
  );
  row("Python: first prompt", first, "bare Pyodide", bare, "ms", 1.15);

  for (const jspi of ["with", "without"]) {
    const page = await open(jspi);
    await page.evaluate(() => shown("Guess 1:"));
    const jump = (method, argument, prompt) =>
      page.evaluate(
        async ([method, argument, prompt]) => {
          const before = performance.now();
          document.querySelector("sample-run")[method](argument);
          return (await shown(prompt)) - before;
        },
        [method, argument, prompt],
      );
    const enter = async (next) => {
      await page.keyboard.type("3");
      await page.evaluate(
        (text) => void Object.assign(window, { answered: shown(text) }),
        `Guess ${next}:`,
      );
      await page.keyboard.press("Enter");
      return page.evaluate(async () => (await answered) - pressed);
    };
    const [enters, backs, restarts] = [[], [], []];
    for (let round = 0; round < 11; round++) {
      await jump("start", Array(99).fill("3"), "Guess 100:");
      enters.push(await enter(101));
      backs.push(await jump("seek", 99, "Guess 100:"));
      restarts.push(await jump("start", [], "Guess 1:"));
    }
    row(`Python ${jspi} JSPI: Restart`, median(restarts), "its first prompt", first, "ms", 0.1);
    row(`Python ${jspi} JSPI: a step back`, median(backs), "its first prompt", first, "ms", 0.1);
    row(`Python ${jspi} JSPI: Enter at input 100`, median(enters), "the limit", 50, "ms", 1);
    await page.close();
  }
}

export async function pythonChecks() {
  put("dice.py", PROGRAM);
  cli("record", "dice.txt", "--input", put("dice.in", "1\n2\n3\nquit\n"), "--program", "dice.py");
  const text = readFileSync(`${folder}/dice.txt`);
  const files = Array.from({ length: 100 }, (_, n) => put(`dice-${n}.txt`, text));
  const [hundred, one] = await interleaved(
    5,
    () => timed(() => cli("check", ...files, "--program", "dice.py")),
    () => timed(() => cli("check", files[0], "--program", "dice.py")),
  );
  row("`check` of 100 transcripts, Python", hundred, "one", one, "ms", 2);
}
