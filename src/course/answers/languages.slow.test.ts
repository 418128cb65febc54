// Recorded answers of real programs, against fresh runs that go through none of the recorder.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, put, read } from "../../cli/cli.fixture.js";
import { stdinOf, stdoutOf } from "../../core/transcript/transcript.js";
import { findCommand } from "../../node/commands.js";
import { openRecorder } from "../check/targets/table.js";
import { pathsOf, played, samplesOf, textOf } from "./answers.fixture.js";
import { recordAnswers } from "./record.js";

const SAMPLE = `Balance: 100
Amount: [[30]]
Note: [[rent]]
rent: 70 left
`;
const JAVA = `import java.nio.file.*;
public class SecretBank {
  public static void main(String[] args) throws Exception {
    var secretIn = new java.util.Scanner(System.in);
    int secretSum = Integer.parseInt(Files.readString(Path.of("balance.txt")).trim());
    System.out.println("Balance: " + secretSum + (args.length > 0 ? " " + Math.random() : ""));
    int amount;
    do {
      System.out.print("Amount: ");
      amount = Integer.parseInt(secretIn.nextLine());
    } while (amount < 0);
    Files.writeString(Path.of("balance.txt"), "" + (secretSum - amount));
    System.out.print("Note: ");
    System.out.println(secretIn.nextLine() + ": " + (secretSum - amount) + " left");
  }
}`;
mkdirSync(`${folder}/data`);
put("data/balance.txt", "100");

/** `bytes` holds "abc" at no amount, and otherwise only what the command really prints. */
async function expectTrue(bytes, [file, ...args]) {
  const paths = await pathsOf(await played(bytes));
  expect(paths.map(stdinOf)).toEqual(expect.arrayContaining(["30\nabc\n", "-5\n30\nrent\n"]));
  expect(paths.map(stdinOf).filter((input) => input.startsWith("abc"))).toEqual([]);
  for (const path of paths) {
    put("balance.txt", "100");
    const { stdout } = spawnSync(file, args, { cwd: folder, input: stdinOf(path) });
    expect(stdoutOf(path)).toBe(String(stdout));
  }
  expect(textOf(bytes)).not.toMatch(/secret/i);
  expect(read("data/balance.txt")).toBe("100");
}

test.runIf(findCommand(["javac"]))("Java", { timeout: 120_000 }, async () => {
  execFileSync("javac", ["-d", "classes", put("SecretBank.java", JAVA)], { cwd: folder });
  const command = ["java", "-cp", "classes", "SecretBank"];
  const record = async (command, sample) =>
    recordAnswers(
      await openRecorder({ command, cwd: folder, files: `${folder}/data` }),
      samplesOf(sample),
      ["-5", "abc"],
      undefined,
      { runs: 100, deepRuns: 15, bytes: 1e5 },
    );
  const { bytes, faults } = await record(command, SAMPLE);
  expect(faults).toEqual([expect.stringMatching(/"Amount:".*"abc".*NumberFormatException/)]);
  await expectTrue(bytes, command);
  const random = await record([...command, "random"], SAMPLE.replace("100", "100 [[:any 0.5]]"));
  expect(random.summary).toContain("does not repeat itself");
});
