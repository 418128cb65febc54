import { resolve } from "node:path";

export const storedPath = (name) => resolve("src/released/deebac9", name);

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
