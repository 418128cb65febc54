import { resolve } from "node:path";

export const storedPath = (name, release = "deebac9") => resolve("released", release, name);

/** What the stored files of each name stand for. */
export const STORED = {
  awkward: {
    seed: 4,
    turns: [
      {
        output: '{"version": 2} [[a]] <b>&amp; {{ x }}\n\n\t\x1b[1mé😀\x1b[m \nName: ',
        input: ":x]] <i> ",
      },
      { output: "50%\r", input: "" },
      { output: "...\n$ ls\nMore? ", input: null },
    ],
    output: "bye",
    ending: 3,
  },
  waiting: { turns: [{ output: "A: ", input: "1" }], output: "B: ", ending: "wait" },
  table: {
    seed: 5,
    turns: [
      { output: "The 7 times table\n3 x 7 = ", input: "21" },
      { output: "7 x 7 = ", input: "48" },
      { output: "No, 49.\n9 x 7 = ", input: "63" },
    ],
    output: "2 of 3 right.\n",
    ending: 0,
  },
};

/** What a41076d's marked.* stand for: arguments, a hidden line, holes and a stray byte. */
export const MARKED = {
  seed: 7,
  argv: './vault 13 "two words"',
  turns: [
    { output: "Password: ", input: "s3]cret", hidden: true },
    {
      output: "\nYou rolled 4 and <b>.\n...\nAgain? ",
      holes: [
        { kind: "any", at: 12, length: 1 },
        { kind: "any", at: 18, length: 3 },
        { kind: "skip", at: 23, length: 4 },
      ],
      input: "n",
    },
  ],
  output: "bad byte \udce9\n",
  ending: 2,
};

/** Programs that a41076d built. They are no stored data, and no longer fit. */
export const BUILT = ["notes.wasm", "notes.pyz", "emscripten.wasm"];
