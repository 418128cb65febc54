import { execFileSync, spawn } from "node:child_process";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { folder, put } from "../../cli/cli.fixture.js";
import { formatTranscript, record } from "../../index.js";
import { inParallel } from "../jobs.js";
import { environment, typedProgram, unbuffered } from "./command.js";
import { ASK, ORDER, pythonWays, SHELL_AND_NODE } from "./recording.fixture.js";

const C = `#include <cstdio>
#include <unistd.h>
int main() { int n; char s[9]; printf("Si"); usleep(30000); printf("ze: "); scanf("%d", &n);
  printf("Kind: "); scanf("%8s", s); printf("%d of %s\\n", n, s); }`;
const CPP = `#include <iostream>
int main() { int n; std::string s; std::cout << "Size: "; std::cin >> n;
  std::cout << "Kind: "; std::cin >> s; std::cout << n << " of " << s << "\\n"; }`;
const JAVA = `public class Order { public static void main(String[] args) throws Exception {
  var in = new java.util.Scanner(System.in); System.out.print("Si"); Thread.sleep(400);
  System.out.print("ze: "); var n = in.nextLine(); System.out.print("Kind: ");
  System.out.println(n + " of " + in.nextLine()); } }`;

test("100 recordings beside two busy processes are all right", { timeout: 240_000 }, async () => {
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder });
  run(tool("cpp"), put("c.cpp", C), "-o", "c");
  run(tool("cpp"), put("cpp.cpp", CPP), "-o", "cpp");
  run("javac", put("Order.java", JAVA));
  const commands = [
    [`${folder}/c`],
    [`${folder}/cpp`],
    ["java", "-cp", folder, "Order"],
    ["bash", "-c", ASK],
    ...Object.values({ ...SHELL_AND_NODE, ...pythonWays(tool("python")) }),
  ];
  const busy = [0, 1].map(() => spawn("timeout", ["240", "sh", "-c", "while :; do :; done"]));
  try {
    const runs = await inParallel([...Array(100).keys()], 6, async (n) => {
      const command = commands[n % commands.length];
      const tty = n % 5 === 0;
      const env = tty ? environment() : unbuffered(environment());
      const place = () => ({ command, cwd: folder });
      const program = typedProgram({ place, env, tty, onStderr() {} }, [], []);
      return [n, formatTranscript(await record(program, ["2", "tea", null]))];
    });
    expect(runs.filter(([, text]) => text !== ORDER)).toEqual([]);
  } finally {
    for (const each of busy) each.kill();
  }
});
