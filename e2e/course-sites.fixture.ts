// One course, as each site generator would have it. Each has a first page without samples, which links
// to a page that shows `count` of them. `tab` reveals one more.

import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildCourse, CODE, courseFile, fence, LONG, short, TABBED } from "./course.fixture.js";

const under = (prefix, text) => text.replace(/^(?=.)/gm, prefix);
const parts = (...texts) => `${texts.flatMap((text, n) => [text, `Text ${n}.`]).join("\n\n")}\n`;
const COMMON = [
  "# Tea",
  fence(LONG, "console"),
  fence(CODE, "python"),
  fence(TABBED),
  `1.  In a list:\n\n${under("    ", fence(short(1)))}`,
  under("    ", short(2)),
];
const HOME = "# Home\n\n[The assignment](tea.md)\n";

export const SITES = {
  mkdocs: {
    count: 7,
    tab: "Second",
    isInstant: true,
    build(site) {
      const run = buildCourse(site, "mkdocs", {
        "sample-run.yaml": courseFile("docs/sample-run", "docs/tea.md"),
        "mkdocs.yml": `site_name: Course
site_url: ${site.url}mkdocs/site/
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, toggle: { icon: material/lightbulb, name: Dark } }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, toggle: { icon: material/lightbulb, name: Light } }
markdown_extensions:
  - admonition
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
extra_javascript:
  - sample-run/course.js
`,
        "docs/index.md": HOME,
        "docs/tea.md": parts(
          ...COMMON,
          `!!! example\n\n${under("    ", fence(short(4), 'text linenums="1"'))}`,
          fence(short(5), 'text title="A run"'),
          `=== "First"\n\n${under("    ", fence(short(6)))}\n\n=== "Second"\n\n${under("    ", fence(short(8)))}`,
        ),
      });
      run("mkdocs", "build", "--quiet");
      return { home: "/mkdocs/site/", page: "/mkdocs/site/tea/" };
    },
  },
  jekyll: {
    count: 6,
    build(site) {
      const run = buildCourse(site, "jekyll", {
        "sample-run.yaml": courseFile("assets/sample-run", "tea.md"),
        "_config.yml": "baseurl: /jekyll/site\npermalink: pretty\n",
        "_layouts/page.html": `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<script src="{{ '/assets/sample-run/course.js' | relative_url }}" defer></script>
<style>:root { color-scheme: light dark } body { max-width: 40em; margin: auto; padding: 1em; font: 16px/1.5 sans-serif }
pre { margin: 1em 0; padding: 12px; background: #8882; overflow: auto; font-size: 14px } pre pre { margin: 0; padding: 0 4px; background: none }
figure { margin: 0 }</style>{{ content }}`,
        "index.md": `---\nlayout: page\n---\n${HOME.replace("tea.md", "tea/")}`,
        "tea.md": `---\nlayout: page\n---\n${parts(
          ...COMMON,
          `{% highlight text linenos %}\n${short(4)}\n{% endhighlight %}`,
          `<pre>\n  Cups: <b>5</b>\n  Boil 1250 ml\n</pre>`,
        )}`,
      });
      run("jekyll", "build", "--quiet", "--disable-disk-cache", "--destination", "site");
      return { home: "/jekyll/site/", page: "/jekyll/site/tea/" };
    },
  },
  sphinx: {
    count: 5,
    build(site) {
      const run = buildCourse(site, "sphinx", {
        "sample-run.yaml": courseFile("_static/sample-run", "units/tea.rst"),
        "conf.py": 'html_static_path = ["_static"]\nhtml_js_files = ["sample-run/course.js"]\n',
        "index.rst": "Home\n====\n\n.. toctree::\n\n   The assignment <units/tea>\n",
        "units/tea.rst": parts(
          "Tea\n===",
          `.. code-block:: console\n\n${under("   ", LONG)}`,
          `.. code-block:: python\n\n   ${CODE}`,
          `Run::\n\n${under("   ", TABBED)}`,
          `.. note::\n\n   .. code-block:: text\n      :linenos:\n\n${under("      ", short(1))}`,
          `.. code-block:: text\n   :caption: A run\n\n${under("   ", short(2))}`,
          ".. parsed-literal::\n\n   Cups: **4**\n   Boil 1000 ml",
        ),
      });
      run("sphinx-build", "-q", ".", "site");
      return { home: "/sphinx/site/index.html", page: "/sphinx/site/units/tea.html" };
    },
  },
  vitepress: {
    count: 6,
    tab: "Second",
    isInstant: true,
    /** With this script, Vue takes over the page's nodes. */
    hydrator: "**/tea.md.*.js",
    build(site) {
      const run = buildCourse(site, "vitepress", {
        "sample-run.yaml": courseFile("public/sample-run", "tea.md"),
        ".vitepress/config.mjs": `export default {
  base: "/vitepress/site/",
  outDir: "site",
  head: [["script", { src: "/vitepress/site/sample-run/course.js", defer: "" }]],
};`,
        "index.md": HOME,
        "tea.md": parts(
          ...COMMON,
          `::: tip\n${fence(short(4), "text:line-numbers")}\n:::`,
          `::: code-group\n${fence(short(6), "text [First]")}\n${fence(short(8), "text [Second]")}\n:::`,
        ),
      });
      symlinkSync(resolve("node_modules"), join(site.folder, "vitepress/node_modules"), "junction");
      run(process.execPath, resolve("node_modules/vitepress/bin/vitepress.js"), "build");
      return { home: "/vitepress/site/", page: "/vitepress/site/tea.html" };
    },
  },
};
