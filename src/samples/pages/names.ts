const MARKDOWN = /\.(?:md|markdown|mkdn?|mdown|mdx|[qr]md)$/i;
const SNIPPET = /^\s*(?:<div[^>]*>\s*)?<sample-run[\s>]/i;
/** A heading, a fence, a tag or front matter. */
const MARKUP = /^(?:#+ | {0,3}```|\s*<[a-z!]|---\r?$)/im;
const TYPED = /\[\[.*\]\]\s*$/m;

export function isMarkdown(file: string): boolean {
  return MARKDOWN.test(file);
}

export function isRest(file: string): boolean {
  return /\.re?st$/i.test(file);
}

/** A file that is named as a page, or starts as a snippet does. */
export function isPage(file: string, text: string): boolean {
  return isMarkdown(file) || isRest(file) || /\.x?html?$/i.test(file) || SNIPPET.test(text);
}

/** A transcript may have been saved under a page's name. */
export function isBareTranscript(text: string): boolean {
  return TYPED.test(text) && !MARKUP.test(text) && !/<sample-run/i.test(text);
}
