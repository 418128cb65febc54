// The script inside the page that `grade` writes. That page is one file, so it holds the parts too.

import { create, find } from "../dom.js";
import type { LoadPart } from "../element/loader/contract.js";
import { register } from "../element/loader/element.js";
import { PART_EVENT } from "../parts.js";

const parts: Record<string, string> = JSON.parse(find(document, "#parts").textContent);
const loaded = new Map<string, Promise<unknown>>();

function runPart(name: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = create("script", { text: parts[name] ?? "" });
    script.dataset.build = BUILD;
    script.addEventListener(PART_EVENT, (event) => resolve((event as CustomEvent).detail));
    document.head.append(script);
    if (!parts[name]) reject(new Error("this page can only replay a run"));
  });
}

register(((name) => loaded.get(name) ?? loaded.set(name, runPart(name)).get(name)) as LoadPart);

const templateOf = (row: Element | null): HTMLTemplateElement | null | undefined =>
  row?.querySelector(":scope > template");

/** Draws a row when it is first opened. A group shows the first failure of its first student. */
function draw(row: HTMLDetailsElement): void {
  if (row.dataset.drawn) return;
  row.dataset.drawn = "yes";
  const { like } = row.dataset;
  const content = templateOf(like ? document.getElementById(like) : row)?.content;
  const shown = like ? [...(content?.children ?? [])].slice(0, 2) : [content ?? []].flat();
  row.append(...shown.map((node) => document.importNode(node, true)));
}

const search = find<HTMLInputElement>(document, "#find");
const rows = document.querySelectorAll<HTMLDetailsElement>("#students > details");

function filter(): void {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows)
    row.hidden = !find(row, ".name").textContent.toLowerCase().includes(wanted);
}

function openLinked(): void {
  const row = document.getElementById(location.hash.slice(1));
  if (!(row instanceof HTMLDetailsElement)) return;
  search.value = "";
  filter();
  row.open = true;
  row.scrollIntoView();
}

document.addEventListener("toggle", ({ target }) => draw(target as HTMLDetailsElement), true);
search.oninput = filter;
addEventListener("hashchange", openLinked);
openLinked();
