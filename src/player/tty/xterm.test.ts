import headless from "@xterm/headless";
import { expect, test } from "vitest";

// The painter and `drawnText` rely on this to draw a key in the same frame. It is not documented.
test("xterm.js parses a write at once if it follows user input", () => {
  const terminal = new headless.Terminal({ allowProposedApi: true });
  terminal.input("", true);
  terminal.write("now");
  expect(terminal.buffer.active.getLine(0).translateToString(true)).toBe("now");
});
