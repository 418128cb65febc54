const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const under = (prefix, text) =>
  text.replace(/^.*/gm, (line) => (line ? prefix + line : prefix.trimEnd()));
const fence = (text, info = "text") => `\`\`\`${info}\n${text}\n\`\`\``;

/** Each way to write a block: a file's name, and its text around the block's. */
export const DIALECTS = {
  fence: ["a.md", fence],
  tildes: ["a.mkd", (text) => `~~~~\n${text}\n~~~~`],
  indented: ["a.md", (text) => `Run:\n\n${under("    ", text)}`],
  "indented by a tab": ["a.md", (text) => `Run:\n\n${under("\t", text)}`],
  list: ["a.md", (text) => `1. Run:\n\n${under("   ", fence(text))}`],
  "first in a list": ["a.md", (text) => `- ${under("  ", fence(text)).slice(2)}`],
  "indented in a list": ["a.md", (text) => `- Run:\n\n${under("      ", text)}`],
  quotation: ["a.md", (text) => under("> ", `Run:\n${fence(text)}`)],
  "MkDocs tab": ["a.md", (text) => `=== "Run"\n\n${under("    ", fence(text))}`],
  "MkDocs box in a tab": [
    "a.md",
    (text) => `=== "Run"\n    ??? note\n${under("        ", fence(text, 'text title="x"'))}`,
  ],
  "indented in a MkDocs box": ["a.md", (text) => `!!! note\n\n    A\n\n${under("        ", text)}`],
  "Pandoc list": ["a.md", (text) => `#. A task.\n\n${under("    ", fence(text, "{.text}"))}`],
  "VitePress box": ["a.md", (text) => `::: code-group\n${fence(text, "txt [Run]")}\n:::`],
  MDX: [
    "a.mdx",
    (text) => `<Tabs>\n  <TabItem value="a">\n${under("    ", fence(text))}\n  </TabItem>\n</Tabs>`,
  ],
  details: ["a.md", (text) => `<details>\n<summary>Run</summary>\n${fence(text)}\n</details>`],
  MyST: [
    "a.md",
    (text) =>
      `\`\`\`\`{tab-item} A\n${fence(`:linenos:\n\n${text}`, "{code-block} text")}\n\`\`\`\``,
  ],
  "MyST with colons and a head of options": [
    "a.md",
    (text) => `:::{code-block} text\n---\ncaption: A\n---\n${text}\n:::`,
  ],
  Liquid: ["a.md", (text) => `{% highlight text linenos %}\n${text}\n{% endhighlight %}`],
  "Liquid in HTML": ["a.html", (text) => `{%- highlight text -%}\n${text}\n{%- endhighlight -%}`],
  Hugo: ["a.md", (text) => `{{< highlight text >}}\n${text}\n{{< /highlight >}}`],
  reST: ["a.rst", (text) => `Run::\n\n${under("  ", text)}`],
  "reST directive in a tab": [
    "a.rst",
    (text) => `.. tab:: A\n\n   .. code-block:: text\n      :linenos:\n\n${under("      ", text)}`,
  ],
  pre: ["a.html", (text) => `<pre>\n${escaped(text)}\n</pre>`],
  "pre and code": ["a.md", (text) => `<pre><code>${escaped(text)}</code></pre>`],
  "pre in a list": ["a.md", (text) => `- A\n\n${under("  ", `<pre>${escaped(text)}</pre>`)}`],
  "pre with br": ["a.html", (text) => `<pre>${escaped(text).replaceAll("\n", "<br>")}</pre>`],
  "line numbers": [
    "a.html",
    (text) => {
      const lines = escaped(text).split("\n");
      return `<pre>${lines.map((line, n) => `<span class="linenos">${n + 1}</span>${line}`).join("\n")}\n</pre>`;
    },
  ],
  "a table of line numbers": [
    "a.html",
    (text) =>
      `<table><tr><td class="linenos"><pre>1\n2</pre><td><pre>${escaped(text)}</pre></table>`,
  ],
};
