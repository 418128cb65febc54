// A run of a Java program, beside the same class under a bare `java`.

import { tool } from "../scripts/tools.mjs";
import { cli, interleaved, put, row, run, timed } from "./harness.mjs";

const HELLO = `public class Hello {
  public static void main(String[] args) {
    System.out.print("Name: ");
    String name = new java.util.Scanner(System.in).nextLine();
    System.out.println("Hello, " + name + ": " + new java.util.Random().nextInt(1));
  }
}`;
const RUNS = 20;

export async function java() {
  if (!tool("java")) return console.log("| Java: left out, for want of javac |");
  run("javac", [put("Hello.java", HELLO)]);
  const samples = Array.from({ length: RUNS + 1 }, (_, index) =>
    put(`hello-${index}.txt`, `Name: [[${index}]]\nHello, ${index}: 0\n`),
  );
  const check = (files) => () =>
    timed(() => cli("check", ...files, "--jobs", "1", "--program", "Hello.java"));
  const bare = () =>
    timed(() => {
      for (let count = 0; count < RUNS; count++) run("java", ["Hello"], "Ada\n");
    });
  const [one, all, peer] = await interleaved(3, check(samples.slice(0, 1)), check(samples), bare);
  row("Java: one more run", (all - one) / RUNS, "bare `java`", peer / RUNS, "ms", 1.2);
}
