const each = (lines, spell) => lines.map(spell).join("\n");

/** Each way in which built pages show lines without a <pre>. All have the class "run". */
export const LAID_OUT = {
  "a line block of Sphinx": (lines) =>
    `<div class="line-block run">\n${each(lines, (line) => `<div class="line">${line || "<br />"}</div>`)}\n</div>`,
  "a paragraph with breaks": (lines) => `<p class="run">${lines.join("<br />\n")}</p>`,
  "indented HTML": (lines) => `<p class="run">\n    ${lines.join("\n    <br>\n    ")}\n  </p>`,
  paragraphs: (lines) =>
    `<blockquote class="run">\n${each(lines, (line) => `<p>${line || "&nbsp;"}</p>`)}\n</blockquote>`,
  "a box that keeps its spaces": (lines) =>
    `<div class="run" style="white-space: pre">${lines.join("\n")}</div>`,
};
