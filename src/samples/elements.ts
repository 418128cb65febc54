// The samples that a page holds as <sample-run> elements.

import { dirname, join } from "node:path";
import { LineError, messageOf } from "../core/text/errors.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import { isBuiltIn } from "../languages/load.js";
import { readText, withFile } from "../node/files.js";
import { fileSample } from "./file.js";
import type { Home, StoredSample } from "./home.js";
import { attributeOf, type Element, lineOf, type Page, readPage } from "./pages/page.js";
import { snippetIn } from "./pages/snippet.js";

/** One for each <sample-run> that shows a sample. One with only a program has nothing to check. */
export function pageSamples(
  file: string,
  text: string,
  root?: string,
): (StoredSample | Unreadable)[] {
  const page = withFile(file, () => readPage(file, text));
  const elements = page.elements.filter(({ tagName }) => tagName === "sample-run");
  return elements.flatMap((element): StoredSample | Unreadable | [] => {
    try {
      return sampleOf(element, page, file, root) ?? [];
    } catch (error) {
      const { line, message } =
        error instanceof LineError ? error : new LineError(lineOf(element), messageOf(error));
      return { file, name: `${file}:${line}`, lineOf: () => line, error: `${file}: ${message}` };
    }
  });
}

function sampleOf(
  element: Element,
  page: Page,
  file: string,
  root?: string,
): StoredSample | undefined {
  const pathOf = (name: "program" | "src", url: string): string => {
    if (/\{[{%]/.test(url))
      throw new Error(`only the site's generator can fill in ${name}="${url}"`);
    if (/^(?:[a-z][\w+.-]*:|\/\/)/i.test(url))
      throw new Error(`${name}="${url}" is not a file here`);
    const path = decodeURIComponent(url.replace(/[?#].*/, ""));
    return join(path.startsWith("/") ? (root ?? ".") : dirname(file), path);
  };
  const place = { file, line: lineOf(element), program: attributeOf(element, "program") };
  const name = `${file}:${place.line}`;
  let program: Sample["program"] = place.program || undefined;
  try {
    if (program && !isBuiltIn(program)) program = pathOf("program", program);
  } catch (error) {
    program = new Error(`${messageOf(error)}; check the built site, or give --program`);
  }

  const src = attributeOf(element, "src");
  if (src) {
    const path = pathOf("src", src);
    const sample = fileSample(
      path,
      readText(path, (text) => text),
    );
    return { ...sample, name: `${name} (${path})`, program, page: place };
  }
  const snippet = snippetIn(element, page);
  if (!snippet && !program) throw new Error("this <sample-run> has no program, src or <pre>");
  if (!snippet) return undefined;
  const { transcript, lineOf: pageLineOf, range, spell } = snippet;
  const home: Home = {
    file,
    text: page.text,
    start: range[0],
    rewrite: ([run = transcript]) => ({ range, text: spell(run) }),
  };
  const slots = [{ home, index: 0 }];
  return { file, name, program, page: place, transcript, lineOf: pageLineOf, slots };
}
