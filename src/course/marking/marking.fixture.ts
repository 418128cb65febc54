import { courseWith } from "../../cli/course.fixture.js";

/** A course of one assignment, whose `keys` are lines of the course file. */
export function marked(keys, files) {
  const yaml = `out: site/run\nassignments:\n  a:\n${keys.map((line) => `    ${line}\n`).join("")}`;
  const course = courseWith({ "sample-run.yaml": yaml, ...files });
  let count = 0;
  return Object.assign(course, {
    /** Hands these files in. `--trust` changes nothing where there is a box. */
    async mark(own, { more = "--trust", env, path = "" } = {}) {
      const folder = `student-${++count}`;
      for (const [name, content] of Object.entries(own)) course.put(`${folder}/${name}`, content);
      const line = `check --submission ${folder}${path} --reporter json ${more}`.trim();
      const { code, stdout, said } = await course.run(line, ".", env);
      const results = stdout ? JSON.parse(stdout).results : [];
      return { code, said, results, scores: results.map(({ score }) => score) };
    },
  });
}

export const FACTORIAL = `#include <stdio.h>
int main(void) {
  int n; long f = 1;
  printf("n: "); scanf("%d", &n);
  for (int i = 2; i <= n; i++) f *= i;
  printf("%ld\\n", f);
}
`;

export const factorials = () =>
  marked(["source: _sol/main.c", "samples: five.txt", "hidden: _sol/fifteen.txt"], {
    "_sol/main.c": FACTORIAL.replace("long", "long long").replace("%ld", "%lld"),
    "five.txt": "n: [[5]]\n120\n",
    "_sol/fifteen.txt": "n: [[15]]\n1307674368000\n",
  });

export const GREET = 'print("Hello, " + input("Name: ") + "!")\n';

export const greetings = (keys = [], files = {}) =>
  marked(["source: _sol/greet.py", "samples: ada.txt", "hidden: _sol/zed.txt", ...keys], {
    "_sol/greet.py": `# THE SOLUTION\n${GREET}`,
    "ada.txt": "Name: [[Ada]]\nHello, Ada!\n",
    "_sol/zed.txt": "Name: [[Zebedee]]\nHello, Zebedee!\n",
    ...files,
  });
