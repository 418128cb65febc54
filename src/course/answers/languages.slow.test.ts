// Recorded answers of real programs, against fresh runs that go through none of the recorder.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { openRecorder } from "../../check/targets/table.js";
import { cli, folder, put, read } from "../../cli/cli.fixture.js";
import { stdinOf, stdoutOf } from "../../core/transcript/transcript.js";
import { findCommand } from "../../node/commands.js";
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
  const paths = await pathsOf(played(bytes));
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
      { listed: ["-5", "abc"] },
      undefined,
      { runs: 100, deepRuns: 15, bytes: 1e5 },
    );
  const { bytes, faults } = await record(command, SAMPLE);
  expect(faults).toEqual([expect.stringMatching(/"Amount:".*"abc".*NumberFormatException/)]);
  await expectTrue(bytes, command);
  const random = await record([...command, "random"], SAMPLE.replace("100", "100 [[:any 0.5]]"));
  expect(random.summary).toContain("does not repeat itself");
});

const PYTHON = `secret_sum = int(open("balance.txt").read())
print("Balance:", secret_sum)
secret_amount = int(input("Amount: "))
if secret_amount < 0: secret_amount = int(input("Amount: "))
with open("balance.txt", "w") as file: file.write(str(secret_sum - secret_amount))
print(f"{input('Note: ')}: {secret_sum - secret_amount} left")
`;

test.runIf(tool("python"))("Python, as a course publishes it", { timeout: 120_000 }, async () => {
  const bank = {
    source: put("bank.py", PYTHON),
    files: "data",
    samples: put("run.txt", SAMPLE),
    hidden: put("hidden.txt", SAMPLE.replaceAll("rent", "secret_note")),
    answers: ["-5", "abc"],
    "self-check": "paste",
  };
  put("sample-run.yaml", JSON.stringify({ out: "out", assignments: { bank } }));
  const { code, stderr } = await cli(["build"]);
  expect(stderr).toMatch(/"Amount:".*"abc".*ValueError/);
  expect(code).toBe(0);
  const published = readdirSync(`${folder}/out`, { recursive: true })
    .map((name) => `${folder}/out/${name}`)
    .filter((path) => statSync(path).isFile());
  expect(published.filter((path) => /secret_|bank\.py/.test(read(path)))).toEqual([]);
  const bytes = readFileSync(published.find((path) => path.endsWith(".answers")));
  await expectTrue(bytes, [tool("python"), "bank.py"]);
});
