// Text that only a site's generator puts into a page. No run in it can be found in the source.

import type { Page } from "./page.js";
import { rowsOf } from "./rows.js";

/** As Liquid, Hugo, mdBook, MkDocs, Sphinx, MyST and VitePress write it. */
const INCLUDE =
  /\{(?:%-?|\{[<%#]?)\s*(?:include|render|readfile)|-8<-|^\s*\.\. +(?:literal)?include::|\{(?:literal)?include\}|^\s*<<< |<!--\s*@include:/i;
const SHORTCODE = /\{\{[<%]\s*(?!highlight\b|(?:rel)?ref\b)\w/;

/** Names the first include or else shortcode of a page's source, and says how to reach its runs. */
export function generatedTextHint({ file, text }: Page): string | undefined {
  const rows = rowsOf(text);
  const include = rows.find((row) => INCLUDE.test(row.text));
  const row = include ?? rows.find((row) => SHORTCODE.test(row.text));
  const what = include ? "an include" : "a shortcode";
  return (
    row &&
    `${file}:${row.number} has ${what}, which only the site's generator fills in. If that holds a run, name the generator's HTML under "built", with a selector under "blocks" if the run is in no <pre>`
  );
}
