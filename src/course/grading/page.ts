// index.html: the class, for staff. It is one file, with its scripts and styles inside.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inert } from "../../core/text/controls.js";
import { escapeHtml } from "../../core/transcript/html.js";
import { counted } from "../../judge/explain/words.js";
import { WEB } from "../../node/site.js";
import css from "./page.css";
import type { Graded, GradedClass } from "./record.js";
import { scoreOf } from "./record.js";

/** What a replay may load. */
const PARTS = ["terminal", "menu", "unicode", "files"];
/** With more different scores than this, the spread is shown in tenths. */
const MAX_BARS = 13;
/** No request leaves the page, whatever a student has printed. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

const text = (given: string): string => escapeHtml(given.replace(/[^\n\t]+/g, inert));
const asset = (name: string): string => readFileSync(join(WEB, name), "utf8");
/** Nothing in it can end the script that holds it. */
const asJson = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");

/** The page, a piece at a time. */
export function* classPage(all: GradedClass): Iterable<string> {
  const { title, students, strays } = all;
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Marks · ${text(title)}</title>
<style>${css}</style>
<header><h1>${text(title)}</h1><p>${summaryOf(all)} This page shows hidden tests, so it is for staff only.</p></header>
<main>
${strays[0] ? `<p class="strays">These files belong to no student: ${text(strays.join(", "))}</p>` : ""}
<div class="charts">
<section><h2>Marks</h2>${bars(spreadOf(all))}</section>
<section><h2>Tests that fail most</h2>${bars(failuresOf(all))}</section>
</div>
<section id="mistakes"><h2>By first mistake</h2>\n`;
  const groups = groupsOf(students);
  if (!groups[0]) yield "<p>Every student passes every test.</p>";
  for (const [mistake, members] of groups) {
    const links = members.map(
      (index) => `<a href="#s${index}">${text(students[index]?.name ?? "")}</a>`,
    );
    const head = `<b>${counted(members.length, "student").replace(/^a /, "1 ")}</b> <span>${text(mistake)}</span>`;
    yield `<details data-like="s${members[0]}"><summary>${head}</summary><p class="names">${links.join(" ")}</p></details>\n`;
  }
  yield `</section>
<section id="students"><h2>Students</h2>
<p><label>Find a name <input type="search" id="find"></label></p>\n`;
  for (const [index, student] of students.entries()) yield rowOf(student, index, all);
  const parts = Object.fromEntries(PARTS.map((name) => [name, asset(`sample-run-${name}.js`)]));
  yield `</section></main>
<script type="application/json" id="parts">${asJson(parts)}</script>
<script>${asset("sample-run-class.js")}</script>
</html>\n`;
}

export function summaryOf({ students, maxScore }: GradedClass): string {
  const scores = students.flatMap((each) => scoreOf(each) ?? []).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const median = ((scores[Math.floor(middle)] ?? 0) + (scores[Math.ceil(middle)] ?? 0)) / 2;
  const parts = [
    `${students.length} ${students.length === 1 ? "student" : "students"}`,
    `${scores.filter((score) => score === maxScore).length} with full marks`,
    ...(scores.length < students.length
      ? [`${students.length - scores.length} without a mark`]
      : []),
  ];
  return `${parts.join(", ")}.${scores.length > 0 ? ` The median is ${median} of ${maxScore}.` : ""}`;
}

type Bar = readonly [label: string, count: number];

function bars(all: readonly Bar[]): string {
  const most = Math.max(1, ...all.map(([, count]) => count));
  const rows = all.map(
    ([label, count]) =>
      `<tr><th scope="row">${text(label)}<td><i style="width:${((85 * count) / most).toFixed(1)}%"></i> ${count}`,
  );
  return all[0] ? `<table class="bars">${rows.join("")}</table>` : "<p>None.</p>";
}

function spreadOf({ students, maxScore }: GradedClass): Bar[] {
  const scores = students.flatMap((each) => scoreOf(each) ?? []);
  const values = [...new Set(scores)].sort((one, other) => other - one);
  const countOf = (isIn: (score: number) => boolean): number => scores.filter(isIn).length;
  const spread: Bar[] =
    values.length <= MAX_BARS
      ? values.map((value) => [`${value} of ${maxScore}`, countOf((score) => score === value)])
      : [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0].map((tenth) => [
          tenth === 10 ? "100%" : `${10 * tenth}–${10 * tenth + 9}%`,
          countOf((score) => Math.floor((10 * score) / maxScore) === tenth),
        ]);
  const unmarked = students.length - scores.length;
  return unmarked > 0 ? [...spread, ["No mark", unmarked]] : spread;
}

function failuresOf({ tests, students }: GradedClass): Bar[] {
  const hasFailed = ({ passes, scores }: Graded, index: number): boolean =>
    !passes[index] && scores[index] !== null;
  return tests
    .map(({ name }, index): Bar => [name, students.filter((each) => hasFailed(each, index)).length])
    .filter(([, count]) => count > 0)
    .sort((one, other) => other[1] - one[1]);
}

/** The indexes of the students with each first mistake, the largest group first. */
function groupsOf(students: readonly Graded[]): [string, number[]][] {
  const groups = new Map<string, number[]>();
  for (const [index, { firstMistake }] of students.entries()) {
    if (firstMistake === undefined) continue;
    if (!groups.has(firstMistake)) groups.set(firstMistake, []);
    groups.get(firstMistake)?.push(index);
  }
  return [...groups].sort((one, other) => other[1].length - one[1].length);
}

/** What is in the template is drawn only when its row is opened. */
function rowOf(student: Graded, index: number, { maxScore }: GradedClass): string {
  const { name, id, notes, firstMistake = "" } = student;
  const { details, failures } = student.record();
  const score = scoreOf(student);
  const kind = score === null ? "unmarked" : firstMistake ? "partial" : "full";
  const mark = score === null ? "No mark" : `${score} of ${maxScore}`;
  const tests = failures.map(
    ({ report, replay }) =>
      `<div class="failure"><pre tabindex="0">${coloured(report.trimEnd())}</pre>${replay && `<details><summary>Replay this run</summary><template>${replay}</template></details>`}</div>`,
  );
  return `<details id="s${index}" class="${kind}"><summary><span class="name">${text(name)} <small>${text(id)}</small></span> <b>${mark}</b> <span>${text([...notes, firstMistake].filter(Boolean).join("; "))}</span></summary><template>${details && `<pre class="used" tabindex="0">${text(details)}</pre>`}${tests.join("")}</template></details>\n`;
}

/** A report's own colours. It shows every escape of a program's as text, so none is left of those. */
function coloured(report: string): string {
  return report
    .split(/\x1b\[(\d+)m/)
    .map((part, index, parts) => {
      if (index % 2 === 1) return "";
      const codes: string[] = [];
      for (let at = index - 1; at > 0 && parts[at] !== "0"; at -= 2) codes.push(`c${parts[at]}`);
      return part && codes[0]
        ? `<span class="${codes.join(" ")}">${text(part)}</span>`
        : text(part);
    })
    .join("");
}
