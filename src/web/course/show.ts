// Gives each block that course.js has found its elements, and takes them away when it goes or changes.

import { create } from "../dom.js";
import type { SampleRunElement } from "../element/loader/element.js";
import { besideScript } from "../parts.js";
import { OTHER_RELEASE } from "../release.js";
import { type Cover, cover, isCovered, type Overlay, removeCopies } from "./cover.js";
import { stayBelowHeader } from "./header.js";
import { keepRun } from "./keep-run.js";
import { tidyLines } from "./key.js";
import { assignmentPath, PUBLISHED_VERSION, type Published } from "./published.js";
import { textOf } from "./text.js";

/** A block whose text is that of a sample. */
export interface Hit {
  readonly block: HTMLElement;
  readonly key: string;
  readonly assignment: string;
}

const nonce = document.currentScript?.nonce ?? "";
const assignments = new Map<string, Promise<Published | undefined>>();
const covers = new Map<HTMLElement, Cover & { key: string }>();
let latest: readonly Hit[] = [];

if (!customElements.get("sample-run"))
  document.head.append(create("script", { src: besideScript("sample-run.js").href, nonce }));
addEventListener("scroll", stayBelowHeader, { passive: true });

/** `hits` are all that the page has now. Where anything fails to load, the block stays as it is. */
export async function show(hits: readonly Hit[]): Promise<void> {
  latest = hits;
  removeCopies();
  for (const [block, { key, isInPlace, remove }] of covers) {
    if (isInPlace() && hits.some((hit) => hit.block === block && hit.key === key)) continue;
    remove();
    covers.delete(block);
  }
  const loading = Promise.all(hits.map(({ assignment }) => load(assignment)));
  await customElements.whenDefined("sample-run");
  const loaded = await loading;
  if (hits !== latest) return;

  const count = (name: string): number => hits.filter((hit) => hit.assignment === name).length;
  const choices = hits.flatMap((hit, index) => {
    const published = loaded[index];
    const own = published?.samples.find(({ block }) => block?.key === hit.key)?.block;
    if (!published || !own) return [];
    // Two assignments may have the same block. The page's name tells, or else its other blocks.
    return {
      ...hit,
      published,
      rank: (isHere(own.page) ? hits.length : 0) + count(hit.assignment),
    };
  });
  for (const choice of choices.sort((left, right) => right.rank - left.rank)) {
    const { block, key } = choice;
    if (block.isConnected && !isCovered(block))
      covers.set(block, { key, ...cover(block, piecesOf(choice, choice.published)) });
  }
  stayBelowHeader();
}

function load(name: string): Promise<Published | undefined> {
  const url = besideScript(assignmentPath(encodeURIComponent(name)));
  const fetchIt = async (): Promise<Published> => {
    // It must be as new as the page, whose blocks it describes.
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const published: Published = await response.json();
    if (published.version !== PUBLISHED_VERSION) throw new Error(OTHER_RELEASE);
    return published;
  };
  const loading =
    assignments.get(name) ??
    fetchIt().catch((error) => void console.warn(`Sample Run cannot load ${url}: ${error}`));
  assignments.set(name, loading);
  return loading;
}

/** Whether this page's address ends as that of the source would: docs/a2.md at /a2/, or at /a2.html. */
function isHere(source: string): boolean {
  const nameOf = (path: string): string | undefined =>
    path
      .replace(/\.\w+$/, "")
      .replace(/\/(?:index|README)?$/, "")
      .split("/")
      .at(-1);
  return nameOf(location.pathname) === encodeURI(nameOf(source) ?? "");
}

/** An element for each of the block's runs, and the lines between them. */
function piecesOf({ block, key, assignment }: Hit, published: Published): Overlay[] {
  const lines = tidyLines(textOf(block));
  const pieces: Overlay[] = [];
  let at = 0;
  const addText = (to: number): void => {
    const own = tidyLines(lines.slice(at, to).join("\n"));
    // A shell's last prompt is not worth a box.
    if (own[1] !== undefined || /[^$%>]$/.test(own[0] ?? ""))
      pieces.push({ node: create("div", {}, own.join("\n")), lines: own.length });
  };
  const runs = published.samples.flatMap(({ transcript, block }) =>
    block?.key === key ? { ...block, transcript } : [],
  );
  for (const { from, to, transcript } of runs.sort((left, right) => left.from - right.from)) {
    if (from < at) continue;
    addText(from);
    const node = elementOf(transcript, assignment, published);
    keepRun(node, `${latest.findIndex((hit) => hit.block === block)} ${key} ${from}`);
    pieces.push({ node, lines: to - from });
    at = to;
  }
  addText(lines.length);
  return pieces;
}

function elementOf(transcript: string, name: string, published: Published): SampleRunElement {
  const { program, flags, selfCheck } = published;
  const element = document.createElement("sample-run");
  const attributes = {
    program: program && besideScript(program).href,
    // A loop in the program must not freeze the page.
    isolate: program && "isolate",
    flags,
    // A link to a run leads back here.
    "data-page": location.origin + location.pathname,
    check: selfCheck && besideScript(`compare.html?assignment=${encodeURIComponent(name)}`).href,
  };
  for (const [name, value] of Object.entries(attributes))
    if (value) element.setAttribute(name, value);
  element.append(create("pre", {}, transcript));
  element.firstElementChild?.setAttribute("data-variant", "legacy");
  return element;
}
