import { expect, test } from "vitest";
import { sampleAt } from "../block.js";
import { fenced, found, script, verdicts } from "./finder.fixture.js";

const miss = (words) => expect.stringMatching(new RegExp(`^miss: .*${words}`));
const TWICE = script("Size? ", "Twice $1\n");
const RUN = "Size? [[4]]\nTwice 4\n";

async function words(io) {
  for (;;) {
    io.write("Word: ");
    const word = await io.readLine();
    if (word === null) return io.write("End\n");
    io.write(word === "hush" ? "" : `Got ${word}\n`);
  }
}

test.each([
  ["Name: Ada\nHi", ["Name: ", "Hi\n"], "Name: [[Ada]]\nHi\n"],
  ["Key:\nIn", ["Key: ", "\nIn\n"], "Key: [[:hidden]]\nIn\n"],
  ["3\n9", ["", "9\n"], "[[3]]\n9\n"],
  ["Go\n\nEnd", ["Go\n", "End\n"], "Go\n[[]]\nEnd\n"],
  ["Go\nEnd", ["Go\n", "End\n"], "Go\n[[]]\nEnd\n"],
  ["Go\n  x \nEnd", ["\n\nGo\n", "End\n\n\n"], "\n\nGo\n[[x]]\nEnd\n\n\n"],
  ["A: 1\n\nB:\n\nEnd", ["A: ", "\nB: ", "\nEnd\n"], "A: [[1]]\n\nB: [[]]\n\nEnd\n"],
  ["1.      a\nN: 1\nz", ["1.\ta \nN: ", "z"], "1.\ta \nN: [[1]]\nz[[:exit 0]]\n"],
  ["...\nb\nN: 1\n...", ["\na\nb \nN: ", "c\nd"], "\n[[:skip]]\nb \nN: [[1]]\n[[:skip]]\n"],
  ["a\n…\nN: 1\nz", ["a\nb\nc\nN: ", "z\n"], "a\n[[:skip]]\nN: [[1]]\nz\n"],
  ["a\n...\nN: 1\nz", ["a\n...\nN: ", "z\n"], "a\n...\nN: [[1]]\nz\n"],
  ["a\n--snip--\nN: 1\nz", ["a\nb\nc\nN: ", "z\n"], "a\n[[:skip]]\nN: [[1]]\nz\n"],
  ["> 1\n> 2\nz", ["> ", "> ", "z\n"], "> [[1]]\n> [[2]]\nz\n"],
  ["N:\n> 1\nGo\n> 2\nz", ["N: ", "Go\n", "z\n"], "N: [[1]]\nGo\n[[2]]\nz\n"],
  ["Hi\nN:", ["Hi\nN: ", ""], "Hi\nN: [[:wait]]\n"],
  ["Hi\nN: ^C", ["Hi\nN: ", ""], "Hi\nN: [[:wait]]\n"],
  ["N: 1\nOk", ["N: ", "Ok\nM: ", ""], "N: [[1]]\nOk\nM: [[:wait]]\n"],
  ["N: 1\na\n\nN: 2\na", ["N: ", "a\n"], "N: [[1]]\na\n+N: [[2]]\na\n"],
  ["1 1\n2 4", ["1 1\n2 4\n"], "1 1\n2 4\n"],
  ["  a\n  N: 1", ["  a\n  N: ", ""], "  a\n  N: [[1]]\n"],
])("%j is a run of a program that prints %j", async (block, texts, run) => {
  expect(await verdicts(fenced(block), script(...texts))).toEqual([run]);
});

test.each([
  "  Size? 4\n  Twice 4",
  "1  Size? 4\n2  Twice 4",
  " 1 | Size? 4\n 2 | Twice 4",
  "Size? **4**\nTwice 4",
  "Size? `4`\nTwice 4",
  "Size? [4]\nTwice 4",
  "Size? [[4]]\nTwice 4",
  "Size? 4⏎\nTwice 4",
  "Size? 4 <Enter>\nTwice 4",
  "Size? 4\nTwice 4\n$",
])("what %j adds to the run is neither printed nor typed", async (block) => {
  expect(await verdicts(fenced(block), TWICE)).toEqual([RUN]);
});

test.each(["^D\nEnd", "<Ctrl+D>\nEnd", "(presses Ctrl-D)End", "[EOF]End"])(
  "%j is the end of input",
  async (note) => {
    expect(await verdicts(fenced(`Word: a\nGot a\nWord: ${note}`), words)).toEqual([
      "Word: [[a]]\nGot a\nWord: [[:eof]]End\n",
    ]);
  },
);

test.each([
  ["N: 1\ny", ["N: ", "z\n"], "N: [[1]]\ny\n"],
  ["N:1\nz", ["N: ", "z\n"], "N:[[1]]\nz\n"],
  ["a\nc\nd\n1\nz", ["a\nb\nc\nd \n", "z\n"], "a\nc\nd \n[[1]]\nz\n"],
  ["a\nnew\nb\n1\nz", ["a\nb \n", "z\n"], "a\nnew\nb \n[[1]]\nz\n"],
  ["Hello you\nN: 1\nz", ["Welcome\nN: ", "z\n"], "Hello you\nN: [[1]]\nz\n"],
  ["a\nb\nc\nd\nN: 1\nz", ["a\nb\nN: ", "z\n"], "a\nb\nc\nd\nN: [[1]]\nz\n"],
])("%j differs from %j, but its inputs are certain", async (block, texts, run) => {
  expect(await verdicts(fenced(block), script(...texts))).toEqual([`differs: ${run}`]);
});

test.each([
  ["Name: you\nDate\nTerm", script("Name: ", "Hi\n"), "most of its lines"],
  ["Name: Ada\nHi", script("Name: ", "throw"), "boom"],
  ["Word: a\nGot a\nOnce more? (y/n) n", words, 'in place of "Once more.*asks "Word:"'],
  ["Word: a\nGot a\nWord: End", words, "not sure that .End. was typed"],
  ["Word: a\nGot a\nWord: hush", words, "show the end of input as \\^D"],
  ["Sums\n1\n2\nSum: 3", script("Sums\n", "", "", "", ""), "not sure that .Sum: 3."],
  ["Size? 9\nToo big\nSize? 2\nTwice 2", TWICE, "Size. 2. may show an input"],
  ["Size? 4\nUnit? cm\nTwice 4", TWICE, "Unit. cm. may show an input"],
  ["Size? 4   <-- you type this\nOk", script("Size? ", "Ok\n"), "not sure"],
  ["Go on? (y/n) n\nOk", script("Go on? ", "Ok\n"), "not sure"],
  ["Size? <size>\nTwice <size>", TWICE, "not sure"],
  ["Size?\n(in cm)\n4\nOk", script("Size?\n", "Ok\n"), "not sure that .\\(in cm"],
  ["Twice 4\nand so on", TWICE, null],
  ["Size? Twice 4\nBye", script("Size? ", "Twice 0\nBye\n"), "not sure that .Twice 4"],
  ["A: B: 3\nBye", script("A: ", "Oh\nBye\n"), "not sure that .B: 3"],
  ["Name:\nAda\nHi Ada", script("Name: ", "Hi $1\n"), "not sure that Enter alone"],
  ["$ a 'b\nTwice 4", TWICE, "not closed"],
  ["$ diff a b\nSize? 4\nTwice 4", TWICE, "runs another program"],
  ["$ ./a < in.txt\nTwice 4", TWICE, "needs a shell"],
  ["$ ./a 'b\nTwice 4", TWICE, "not closed"],
  ["$ ./a 1\nSum 1", script("Usage\n"), '"Usage" in place of "Sum 1".* of ./a 1'],
  ["Size? ^CStopped", TWICE, "after Ctrl\\+C"],
  ["Size? 4\nTwice 4\n^C\nBye", TWICE, "after Ctrl\\+C"],
  ["Word: a\nGot a\nWord:\nEnd", words, "end of input as \\^D"],
])("%j is no sample, and is not written", async (block, program, reason) => {
  const [verdict] = await verdicts(fenced(block), program);
  expect(verdict).toEqual(reason ? miss(reason) : expect.stringMatching(/^(miss|listing)/));
});

test.each([
  ["int main() {}", TWICE],
  ['print("Size? ")', TWICE],
  ["Size?", TWICE],
  ["$ ./size", TWICE],
  ["$ cat a.txt\nhello", TWICE],
  ["[[4]]", TWICE],
  ["3", script("", "")],
  ["x = 1\n...", script("", "Error\n")],
])("%j is a listing", async (block, program) => {
  const [verdict] = await verdicts(fenced(block), program);
  expect(verdict).toEqual("listing");
});

test("code that begins as the program does is not written", async () => {
  const page = (last) => `~~~yaml\nName: Ada\n${last}\n~~~\n`;
  const program = script("Name: ", "Hi\n");
  expect(await verdicts("~~~php\n$name = 1;\necho $name;\n~~~", program)).toEqual(["listing"]);
  expect(await verdicts(page("Ho"), program)).toEqual([miss("Ho")]);
  expect(await verdicts(page("Hi"), program)).toEqual(["Name: [[Ada]]\nHi\n"]);
});

test.each([
  ["$ ./a\nSize? 4\nTwice 4\n$ ./a\nSize? 4\nTwice 5", [0, 3], 7],
  ["$ ./a\nSize? 4\nWhat\n$ ./a\nSize? 4\nTwice 4", [3, 6], 4],
  ["Size? 4\nTwice 5\n\nSize? 4\nTwice 4", [3, 5], 3],
])("the run that differs in %j does not cost the other", async (block, range, line) => {
  const [{ runs, misses }] = (await found(fenced(block), TWICE)).findings;
  expect(runs.map(({ from, to }) => [from, to])).toEqual([range]);
  expect(misses).toMatchObject([{ line, isFollowed: true }]);
});

test.each([
  ["Size? 4\nTwice 5", TWICE, true],
  ["Size? 4\nOk", script("Size? ", "throw"), true],
  ["4\nTwice 5", script("", "Twice $1\n"), true],
  ["Size (cm): 4\nTwice 4", TWICE, false],
  ["$ ./a 1\nSum 2", script("Sum ARGS\n"), false],
])("whether the program follows %j", async (block, program, isFollowed) => {
  expect((await found(fenced(block), program)).findings[0].misses).toMatchObject([{ isFollowed }]);
});

test("a program that prints nothing is no run of the block below its command", async () => {
  const page = `${fenced("java Wave Kim")}\n${fenced("Hello Kim")}`;
  expect(await verdicts(page, async () => 1)).toEqual(["listing", "listing"]);
});

test.each([
  ["$ cargo run\n   Compiling a v0.1.0\n     Running `target/debug/a`\nSum", "cargo run"],
  ["$ cargo run --release -- 1\nSum 1", "cargo run --release -- 1"],
  ["$ go run . 1\nSum 1", "go run . 1"],
  ["$ uv run python sum.py 1\nSum 1", "uv run python sum.py 1"],
  ["java-introcs Sum 1\nSum 1", "java-introcs Sum 1"],
  ["$ cs101 sum.py 1\nSum 1", "sum.py 1"],
  ["$ cs101 run sum 1\nSum 1", "sum 1"],
  ["$ total sum.txt\nSum sum.txt", "total sum.txt"],
  ["$ python other.py 1\nSum 1", undefined],
])("%j is a run of the command %j", async (block, argv) => {
  const programs = { own: ["sum"], others: ["other"] };
  const { findings } = await found(fenced(block), script("Sum ARGS\n"), "a.md", { programs });
  expect(findings[0].runs[0]?.transcript.argv).toBe(argv);
  expect(findings[0].misses).toEqual([]);
});

test("a program is not run on the blocks of a page's other programs", async () => {
  let runs = 0;
  const page = [1, 2, 3, 4].map((n) => fenced(`Size ${n}? 4\nTwice 4`)).join("\n");
  const program = (io) => ++runs && script("Size 1? ", "Twice $1\n")(io);
  await found(page, program, "a.md", { programs: { own: ["a"], others: ["b"] } });
  // Its opening, its own block, and that again.
  expect(runs).toBe(3);
});

test("a traceback's frames are only an example", async () => {
  const trace = (frames) => `Traceback (most recent call last):\n${frames}\nValueError: no`;
  const program = script("N: ", `${trace('  File "/a.py", line 2\n    f()\n    ^^^')}\n`);
  expect(await verdicts(fenced(`N: x\n${trace('  File "a.py", line 1')}`), program)).toEqual([
    `N: [[x]]\n${trace("[[:skip]]")}\n`,
  ]);
});

test("a run may be nothing but marked input", async () => {
  expect(await verdicts("<pre><b>stop</b></pre>", script("", ""), "a.html")).toEqual([
    "[[stop]]\n",
  ]);
});

test("the files that a block shows after a run are a part of it, at the page's lines", async () => {
  const text =
    "$ ./a\nSize? 4\nTwice 4\n\n$ cat a.txt\none\ntwo\nC:\\>type b.txt\nthree\n$ ls\na.txt";
  const [{ block, runs }] = (await found(fenced(text), TWICE)).findings;
  const files = [
    { name: "a.txt", output: "one\ntwo\n" },
    { name: "b.txt", output: "three\n" },
  ];
  expect(runs).toMatchObject([{ from: 0, to: 9, transcript: { files } }]);
  expect([3, 4, 5, 6, 7, 8].map(sampleAt("a.md", block, runs[0]).lineOf)).toEqual([
    4, 6, 7, 8, 9, 10,
  ]);
});

test.each([
  ["Size? <kbd>4</kbd>\n<b>Twice 4</b>", RUN],
  ['<span class="o">Size? <span class="i">4</span>\nTwice 4</span>', RUN],
  ["<b>Size?</b> 4\n<b>Twice 4</b>", RUN],

  ["Size (cm)? <u>4</u>\nTwice 4", "differs: Size (cm)? [[4]]\nTwice 4\n"],
  ["Size? Size? <b>4</b>\nTwice 4", "differs: Size? Size? [[4]]\nTwice 4\n"],
  ["Size? 1<b>4</b>\nTwice 14", miss('reads "14", where the page marks "4"')],
  ["Size? <b>4</b>\nTwice <b>4</b>", miss('page marks "4" as typed')],
  ["Size? 4\nTwice <kbd>4</kbd>", miss('page marks "4" as typed')],
  ["Size? <b>4</b>\nTwice 4\nSize? 5\nTwice 5", `${RUN}+${RUN.replaceAll("4", "5")}`],
])("the marks in %j", async (html, verdict) => {
  expect(await verdicts(`<pre>${html}</pre>`, TWICE, "a.html")).toEqual([verdict]);
});

test("a page that marks one input must mark all, and a highlighter marks none", async () => {
  const program = script("A: ", "B: ", "Sum 3\n");
  const html = "<pre>A: <span class=n>1</span>\nB: 2\nSum <span class=n>3</span></pre>";
  expect(await verdicts(html, program, "a.html")).toEqual([miss("marks nothing as typed")]);
  expect(await verdicts(`<div class=highlight>${html}</div>`, program, "a.html")).toEqual([
    "A: [[1]]\nB: [[2]]\nSum 3\n",
  ]);
});

test.each([
  [fenced("$ make a\nada@lab:~$ ./a 'x y' # so\nSum x y\n$ ./a\nSum\n$"), ["./a 'x y'", "./a"]],
  [fenced("PS C:\\p2> .\\a.exe 1\nSum 1"), [".\\a.exe 1"]],
  [fenced("./a 1\nSum 1\n./a 2\nSum 2"), ["./a 1", "./a 2"]],
  [fenced("python3 a.py 1\nSum 1"), ["python3 a.py 1"]],
  [`${fenced("javac A.java\njava A 1")}prints\n${fenced("Sum 1")}`, ["java A 1"]],
  [`${fenced("java A 1")}\n${fenced("Sum")}`, [undefined]],
  [fenced("Example 1\nSum 1"), []],
])("the command lines of %j", async (text, commands) => {
  const { findings } = await found(text, script("Sum ARGS\n"));
  expect(findings.flatMap(({ runs }) => runs).map((run) => run.transcript.argv)).toEqual(commands);
});

test("what looks like a command may be printed, or typed", async () => {
  const shop = script("Item: ", "$ cost\nMore?\n", "Bye $2\n");
  expect(await verdicts(fenced("$ ./shop\nItem: tea\n$ cost\nMore?\n$no\nBye $no"), shop)).toEqual([
    "[[:argv ./shop]]\nItem: [[tea]]\n$ cost\nMore?\n[[$no]]\nBye $no\n",
  ]);
  expect(await verdicts(fenced("$ ls\nno ls"), script("$ ", "no $1\n"))).toEqual([
    "$ [[ls]]\nno ls\n",
  ]);
});

async function guess(io) {
  const secret = ((io.seed() * 37) % 100) + 1;
  for (;;) {
    io.write("Try: ");
    const tried = Number(await io.readLine());
    if (tried === secret) return io.write("Hit\n");
    io.write(tried < secret ? "Up\n" : "Down\n");
  }
}
const GAME = "Try: 25\nUp\nTry: 38\nDown\nTry: 33\nHit";
const gameWith = (seed) => `[[:seed ${seed}]]\n${GAME.replace(/\d+/g, "[[$&]]")}\n`;

test("a game gets the first seed that gives its run, from the given one on", async () => {
  // 36 * 37 is 1332. With the seed 1, the game would be over at the second try.
  expect(await verdicts(fenced(GAME), guess)).toEqual([gameWith(36)]);
  expect(await verdicts(fenced(GAME), guess, "a.md", { seed: 100 })).toEqual([gameWith(136)]);
  expect(await verdicts(fenced(`${GAME}\n\n${GAME}`), guess)).toEqual([
    `${gameWith(36)}+${gameWith(36)}`,
  ]);
});

test("the search for a seed ends, and is short where the seed changes nothing", async () => {
  let runs = 0;
  const counting = (program) => (io) => ++runs && io.seed() && program(io);
  const [impossible] = (await found(fenced("Try: 5\nDown\nTry: 9\nHit"), guess)).findings;
  expect(impossible.misses[0].reason).toContain("none of 5000 seeds");
  const [typo] = (await found(fenced("Size? 4\nTwise 4"), counting(TWICE))).findings;
  expect(typo.misses[0].reason).not.toContain("seeds");
  expect(runs).toBeLessThan(400);
});

test.each([
  ["before it asks for a seed", false, 20],
  ["in a line that no seed changes", true, 400],
])("no seed is sought for a block that differs %s", async (_, isSeededFirst, most) => {
  let runs = 0;
  const dice = async (io) => {
    runs++;
    if (isSeededFirst) io.seed();
    io.write("Dice game\n");
    io.write(`Roll ${io.seed() % 6}\n`);
  };
  expect(await verdicts(fenced("Dice gaem\nRoll 3"), dice)).toEqual([
    "differs: Dice gaem\nRoll 3\n",
  ]);
  expect(runs).toBeLessThan(most);
});

test("a match by chance is no sample", async () => {
  let runs = 0;
  const coin = async (io) => io.write(`Toss\n${++runs === 2 ? "Heads" : "Tails"}\n`);
  const { findings } = await found(fenced("Toss\nHeads"), coin);
  expect(findings[0].runs).toEqual([]);
  expect(findings[0].misses[0].reason).toContain("a second run differs");
});

test("flags count, and the page's text is kept", async () => {
  const flags = { ignoreCase: true };
  expect(await verdicts(fenced("Size? 4\ntwice 4"), TWICE, "a.md", { flags })).toEqual([
    "Size? [[4]]\ntwice 4\n",
  ]);
});

test("prompts that come only after the input are named as the cause", async () => {
  expect(await verdicts(fenced("Size? 4\nTwice 4"), script("", "Size? Twice 0\n"))).toEqual([
    miss("fflush"),
  ]);
});

test("printed text outside any block is mentioned, once for each stretch", async () => {
  const text = `Ask with \`Size?\`.\n\n{{% run %}}\nSize? \`4\`\nTwice 4\n\n<p>A<br>Size? <b>5</b></p>\n\n${fenced("Size? 4\nTwice 4")}`;
  expect((await found(text, TWICE)).outside.map(({ line }) => line)).toEqual([4, 7]);
});

test("a sample's lines are the page's, whatever the page lacks or adds", async () => {
  const text = `# A\n${fenced("$ ./a\nN:\n> 1\n\nb\nc")}`;
  const [{ block, runs }] = (await found(text, script("\n\nN: ", "\nb\nc\n"))).findings;
  const { name, lineOf } = sampleAt("a.md", block, runs[0]);
  expect(name).toBe("a.md:2");
  expect([4, 6, 7].map(lineOf)).toEqual([4, 7, 8]);
});

test("a later part of a run is a near miss", async () => {
  const text = fenced("Size? 4\nTwice 4") + fenced("Twice 4");
  expect(await verdicts(text, TWICE)).toEqual([RUN, miss('not the start of a run.*"Size\\?"')]);
});
