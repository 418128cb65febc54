import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { expect } from "./fixtures.js";

const CLI = resolve("dist/cli.js");

export const SOLUTION = `export default async (io) => {
  io.write(io.argv[1] ? "Tea for " + io.argv[1] + "\\n\\nCups: " : "Cups: ");
  const cups = await io.readLine();
  io.write(cups === "0" ? "Cups\\tml\\n0\\t0\\n" : "Boil " + cups * 250 + " ml\\n");
};`;
export const short = (cups) => `Cups: ${cups}\nBoil ${cups * 250} ml`;
export const LONG = `$ ./tea Ada\nTea for Ada\n\n${short(3)}`;
export const TABBED = "Cups: 0\nCups\tml\n0\t0";
export const CODE = 'print("Cups: ")';
export const fence = (text, info = "text") => `\`\`\`${info}\n${text}\n\`\`\``;

export const courseFile = (out, pages, names = ["tea"]) =>
  `out: ${out}\nassignments:\n${names
    .map(
      (name, index) =>
        `  ${name}:\n    pages: ${[pages].flat()[index]}\n    source: _solutions/tea.mjs\n    live: program\n`,
    )
    .join("")}`;

/** Writes the files into a folder of the site, builds the course there, and gives a way to run more. */
export function buildCourse(site, name, files) {
  for (const [path, text] of Object.entries({ "_solutions/tea.mjs": SOLUTION, ...files }))
    site.put(`${name}/${path}`, text);
  const run = (command, ...args) =>
    execFileSync(command, args, { cwd: join(site.folder, name), encoding: "utf8", stdio: "pipe" });
  run(process.execPath, CLI, "build");
  return run;
}

export const shown = (page) => page.locator("sample-run").filter({ visible: true });

/** Where each paragraph and heading is. */
export const layoutOf = (page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const tops = [...document.querySelectorAll("p, h1, h2")].map(
      (each) => `${each.textContent} ${Math.round(each.getBoundingClientRect().top + scrollY)}`,
    );
    return { tops, width: document.documentElement.scrollWidth };
  });

/** Opens the page without course.js and then with it. `count` samples must show, and nothing may move. */
export async function expectStill(page, url, count) {
  await page.route("**/course.js", (route) => route.fulfill({ body: "" }), { times: 1 });
  await page.goto(url);
  const plain = await layoutOf(page);
  await page.reload();
  await expect(shown(page)).toHaveCount(count);
  await expect.poll(() => layoutOf(page)).toEqual(plain);
}

/** Answers the first prompt anew, as a student does. */
export async function expectLive(page, element) {
  await element.getByRole("button", { name: /^\d$/ }).click({ delay: 100 });
  await expect(element).toHaveJSProperty("state", "waiting");
  await page.keyboard.press("ControlOrMeta+u");
  await page.keyboard.type("7\n");
  await expect.poll(() => element.evaluate((each) => each.screenText())).toContain(short(7));
}
