import {
  BANNER,
  button,
  call,
  expect,
  inputsOf,
  sample,
  screenOf,
  status,
  test,
} from "./fixtures.js";

for (const name of ["sample-run-1", "sample-run-2", "sample-run-3"]) {
  test(`${name} matches the whole screen @firefox`, async ({ game }) => {
    await expect(game).toMatchTranscript(sample(name));
    expect(await game.screenText()).toBe(screenOf(name));
  });
}

test("the game has the focus, and keys typed at once are not lost", async ({ page }) => {
  await page.goto("/");
  await page.keyboard.type(`${inputsOf("sample-run-1").join("\n")}\n`);
  const screen = () => page.locator("sample-run").evaluate((element) => element.screenText());
  await expect.poll(screen).toBe(screenOf("sample-run-1"));
});

const MENU =
  "\n\nMenu Options\n------------\n1) Play rock, paper, scissors\n2) Play rock, paper, scissors, lizard, spock\n3) Quit\n\nChoice --> ";
const DASHES = "-".repeat(40);
const CLOSER = `\n${DASHES}\n           Thanks for playing           \n          Rock-Paper-Scissors!          \n${DASHES}\n\n`;
const AT_MENU = `${BANNER}A\n\nPlayer 2, enter your name: B\n\n${MENU}`;
const [A, B] = ["A, enter your move: ", "B, enter your move: "];
const ILLEGAL = "\nERROR: Illegal move given, using default\n";
const INVALID = `\nInvalid menu choice\n${MENU}`;
const [B_WINS, DRAW] = ["B wins the round!\n\n", "This round is a draw!\n\n"];

// What is typed after the names, and what the screen then shows after the first menu.
const INPUT_RULES = [
  [["", "", "1", "", "r"], `\n\n1\n\n${A}\nr\n\n${B}`],
  [["1", "r p"], `1\n\n${A}r p\n\n${B}\n${B_WINS}${A}`],
  [["1", "rp"], `1\n\n${A}rp\n\n${B}\n${B_WINS}${A}`],
  [["1 r p"], `1 r p\n\n${A}\n${B}\n${B_WINS}${A}`],
  [["1", "rock"], `1\n\n${A}rock\n\n${B}${ILLEGAL}${DRAW}${A}${ILLEGAL}${B}${ILLEGAL}${DRAW}${A}`],
  [["+1"], `+1\n\n${A}`],
  [["01"], `01\n\n${A}`],
  [["1.5"], `1.5\n\n${A}${ILLEGAL}${B}${ILLEGAL}${DRAW}${A}`],
  [["1abc"], `1abc\n\n${A}${ILLEGAL}${B}${ILLEGAL}${DRAW}${A}${ILLEGAL}${B}`],
  [["0", "-1", "4"], `0\n${INVALID}-1\n${INVALID}4\n${INVALID}`],
  [
    ["quit now 3", "-", "99999999999 3"],
    `quit now 3\n${INVALID}-\n${INVALID}99999999999 3\n${INVALID}`,
  ],
  [["1", "é", "😀"], `1\n\n${A}é\n${ILLEGAL}${B}😀\n${ILLEGAL}${DRAW}${A}`],
  [[null], `\n${CLOSER}`],
  [["1", null], `1\n\n${A}\n${CLOSER}`],
];

test("input reads as cin does", async ({ game }) => {
  for (const [inputs, screen] of INPUT_RULES) {
    await call(game, "start", ["A", "B"]);
    await game.enter(...inputs);
    expect(await game.screenText(), JSON.stringify(inputs)).toBe(AT_MENU + screen);
  }
});

test("a name is the whole line, and equal names score apart", async ({ game }) => {
  await game.enter(" Al  B ", " Al  B ", "1", "rs", "sr", "rr");
  expect(await game.screenText()).toContain("\n Al  B  wins the round!\n");
  expect(await game.screenText()).toContain("No winner!");
});

test("the end of input at a name ends with code 1, and Restart starts afresh", async ({
  game,
  page,
}) => {
  await game.enter(null);
  expect(await game.screenText()).toBe(`${BANNER}\n${CLOSER}`);
  await expect(status(game)).toHaveText("The program ended with exit code 1.");
  await button(game, "Restart").click();
  await page.keyboard.type("Ada");
  expect(await game.screenText()).toBe(`${BANNER}Ada`);
  await expect(status(game)).toHaveText("");
});

test("lizard-Spock can be picked, and the page shows its rules", async ({ game, page }) => {
  await expect(page.locator("#moves li")).toHaveText([/rock beats scissors$/, /paper/, /scissors/]);
  await page.getByRole("button", { name: "Lizard-Spock" }).click();
  await expect(page.locator("#moves li").last()).toHaveText("k Spock beats rock and scissors");
  await expect(game).toMatchTranscript(sample("smore"));
});

const LAUNCHER = `${"-".repeat(31)}\nEECS 183 Project 2 Menu Options\n${"-".repeat(31)}\n1) Execute testing functions in test.cpp\n2) Execute rps() function to play game\nChoice --> `;

test("the launcher starts the game, runs the suite, or ends silently", async ({ game, page }) => {
  const launch = async (...inputs) => {
    await page.getByRole("button", { name: "Launcher" }).click();
    await game.enter(...inputs);
    return game.screenText();
  };
  expect(await launch("2", ...inputsOf("sample-run-2"))).toBe(
    `${LAUNCHER}2\n${screenOf("sample-run-2")}`,
  );
  expect(await launch("7")).toBe(`${LAUNCHER}7\n`);
  const suite = await launch("1");
  expect(suite).toContain(
    `${LAUNCHER}1\n\nExecuting your test cases\nNow testing function isMoveGood()\n'r': Expected: 1, Actual: 1\n'q': Expected: 0, Actual: 0\n`,
  );
  expect(suite.match(/(?<=Now testing function )\w+/g)).toEqual([
    "isMoveGood",
    "isRoundWinner",
    "announceRoundWinner",
    "announceWinner",
  ]);
});
