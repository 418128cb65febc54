// What --update writes and what it leaves, on a target that runs in this process.

import { expect, test } from "vitest";
import { folder, put, read } from "../cli/cli.fixture.js";
import { outcomeOf } from "../judge/outcome.js";
import { repeating } from "../judge/target.js";
import { readSamples } from "../samples/read.js";
import { update } from "./update.js";

const ask = (io, prompt) => {
  io.write(prompt);
  return io.readLine();
};
const greet = async (io) => io.write(`Hello, ${await ask(io, "Name: ")}\n`);
const [OLD, NEW] = ["Hi", "Hello"].map((word) => `Name: [[Ada]]\n${word}, Ada\n`);

/** With `piped`, the check saw that program's stdout, and `program` is typed into afterwards. */
async function updated(name, text, program, { piped, others = [], changed } = {}) {
  const file = `${folder}/${put(name, text)}`;
  const target = {
    record: async (drive) => outcomeOf(await drive(program, {})),
    command: piped && { changedFiles: () => changed },
  };
  const checked = [];
  for (const sample of await readSamples([file])) {
    const outcome = outcomeOf(await repeating(sample.transcript)(piped ?? program, {}));
    const seen = piped ? "stdout" : "turns";
    checked.push({ result: { file, status: "failed" }, sample, outcome: { ...outcome, seen } });
  }
  const rest = others.map((status) => ({ result: { file, status }, sample: { file } }));
  const results = await update([...checked, ...rest], target, 1);
  const [{ status, message, warnings }] = results;
  expect(results.slice(checked.length)).toEqual(rest.map(({ result }) => result));
  return { status, message, warnings: warnings?.join("\n"), text: read(name) };
}

test.each([
  ["a transcript", "a.txt", OLD, NEW],
  ["one with CRLF", "a.txt", OLD.replaceAll("\n", "\r\n"), NEW.replaceAll("\n", "\r\n")],
  ["one of another name", "a.expected", OLD, NEW],
  ["one that ended badly", "a.TXT", `${OLD}[[:exit 3]]\n`, NEW],
  [
    "a page",
    "a.html",
    `a<sample-run><pre>${OLD}</pre></sample-run>b`,
    `a<sample-run><pre>${NEW}</pre></sample-run>b`,
  ],
])("%s is renewed", async (_, name, old, text) => {
  const done = { status: "updated", message: "", warnings: "", text };
  expect(await updated(name, old, greet)).toEqual(done);
  expect(await updated(name, old, greet, { piped: greet })).toEqual(done);
});

test.each([
  ["a.txt", "five\n", "error"],
  ["a.txt", "five\n[[:exit 0]]\n", "updated"],
  ["a.log", "five[[:exit 0]]\n", "updated"],
  ["a.toml", "[[bin]]\n", "error"],
  ["script", "#!/bin/sh\n[[ -f a ]]\n", "error"],
])("%s with %j: %s", async (name, old, status) => {
  const text = status === "error" ? old : "Five\n[[:exit 0]]\n";
  expect(await updated(name, old, async (io) => io.write("Five\n"))).toMatchObject({
    status,
    text,
  });
});

const endingWith = (code) => async (io) => greet(io).then(() => code);

test.each([
  [endingWith(3), "exit code 3; if that is right"],
  [endingWith(139), "SIGSEGV"],
  [() => Promise.reject(new Error("boom")), "it was not written: boom"],
  [async () => 3, "exit code 3 and 1 of its inputs unread"],
  [async (io) => greet(io).then(() => ask(io, "Age: ")), 'waits for more input, after "Age:"'],
])("a bad run leaves the file: %#", async (program, cause) => {
  const message = expect.stringContaining(cause);
  expect(await updated("a.txt", OLD, program)).toMatchObject({
    status: "failed",
    message,
    text: OLD,
  });
});

test("an exit code or a wait that the sample had is kept", async () => {
  const [exit, wait] = ["[[:exit 3]]\n", "Age: [[:wait]]\n"];
  expect((await updated("a.txt", OLD + exit, endingWith(3))).text).toBe(NEW + exit);
  const waits = (io) => greet(io).then(() => ask(io, "Age: "));
  expect((await updated("a.txt", OLD + wait, waits)).text).toBe(NEW + wait);
});

test("a page with an error in it is left, and one with other samples is not", async () => {
  const page = `<sample-run><pre>${OLD}</pre></sample-run>`;
  const left = await updated("a.html", page, greet, { others: ["error"] });
  expect([left.text, left.message]).toEqual([page, "it was not written: its page has an error"]);
  const both = await updated("a.html", page + page, greet, { others: ["passed"] });
  expect(both.text).toBe(page.replace(OLD, NEW).repeat(2));
});

test("doubts are told: another piped run, two new prompts", async () => {
  const piped = async (io) => io.write("Name: Yo, Ada\n");
  expect(await updated("a.txt", OLD, greet, { piped })).toMatchObject({
    status: "failed",
    message: expect.stringMatching(/^it was written, but check will fail/),
    text: NEW,
  });
  const swapped = async (io) =>
    void (await ask(io, "Your age: ").then(() => ask(io, "Your name: ")));
  expect((await updated("a.txt", "Name: [[Ada]]\nAge: [[5]]\n", swapped)).warnings).toContain(
    '"Name:" is now "Your age:", "Age:" is now "Your name:"',
  );
});

test("a hole is kept where its line is, and never placed by a guess", async () => {
  const kept = await updated("a.txt", "Who: [[Ada]]\nHello, [[:any Bo]]\n", greet);
  expect(kept.text).toBe("Name: [[Ada]]\nHello, [[:any Bo]]\n");
  const old = "Name: [[Ada]]\nYou rolled [[:any 4]]!\n";
  expect(await updated("a.txt", old, greet)).toMatchObject({
    message: expect.stringContaining("their places are not known"),
    text: old,
  });
});

test("a file that changed beside the runs stops an update only if they differ", async () => {
  const changed = "todo.db changed";
  expect((await updated("a.txt", OLD, greet, { piped: greet, changed })).text).toBe(NEW);
  const piped = async (io) => io.write("Name: Yo, Ada\n");
  expect(await updated("a.txt", OLD, greet, { piped, changed })).toMatchObject({
    message: expect.stringContaining(changed),
    text: OLD,
  });
});

test.each([
  ["a.txt", OLD],
  ["a.html", `<sample-run><pre>${OLD}</pre></sample-run>`],
])("an edit of %s that is saved during the run is kept", async (name, old) => {
  const edited = old.replace("Hi", "My edit");
  expect(
    await updated(name, old, (io) => greet(io).then(() => void put(name, edited))),
  ).toMatchObject({
    message: expect.stringContaining("changed meanwhile"),
    text: edited,
  });
});

test.each([
  ["Name: [[:hidden Ada]]\nHi\n", greet, "is a password"],
  [OLD, async (io) => void (await io.readLine()), "would now answer no prompt"],
])("%j loses neither its secret nor its prompt", async (old, program, cause) => {
  const message = expect.stringContaining(cause);
  expect(await updated("a.txt", old, program)).toMatchObject({ message, text: old });
});

test("an end of input that is no longer read is no loss, and a prompt that was last may not move", async () => {
  expect((await updated("a.txt", `${OLD}[[:eof]]`, greet)).text).toBe(NEW);
  const early = (io) => ask(io, "Age: ").then(() => ask(io, "Town: "));
  expect((await updated("a.txt", `${OLD}Age: [[:wait]]\n`, early)).message).toContain(
    'would now answer "Age:"',
  );
});

test("a new question in an old one's place is pointed out", async () => {
  const warningsFor = async (prompt) =>
    (await updated("a.txt", "Age: [[19]]\n", async (io) => void (await ask(io, prompt)))).warnings;
  expect(await warningsFor("City: ")).toContain('"Age:" is now "City:"');
  expect(await warningsFor("Age: ")).toBe("");
});
