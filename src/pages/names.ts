const MARKDOWN = /\.(?:md|markdown|mdx|[qr]md)$/i;
const HTML_START = /^\s*(?:<div>\s*)?<(?:sample-run[\s>]|!doctype html|html[\s>])/i;

export function isMarkdown(file: string): boolean {
  return MARKDOWN.test(file);
}

/** A file that is named as a page, or starts as a snippet or a document does. */
export function isPage(file: string, text: string): boolean {
  return isMarkdown(file) || /\.x?html?$/i.test(file) || HTML_START.test(text);
}
