import fc from "fast-check";
import { expect, test } from "vitest";
import { reportSplitter } from "./reporting.js";

test("reports are taken out of the output, wherever the chunks are cut", () => {
  const output = fc
    .constantFrom("a", "é\n", "\0x", "\0sample-x", "\0\0y")
    .map((text) => ({ text }));
  const report = fc.stringMatching(/^[a-zé :]{0,9}$/).map((place) => ({ place }));
  fc.assert(
    fc.property(
      fc.array(fc.oneof(output, report)),
      fc.integer({ min: 1, max: 30 }),
      (parts, size) => {
        const bytes = Buffer.from(
          parts.map(({ text, place }) => text ?? `\0sample-run:printing ${place}\0`).join(""),
        );
        const seen = [];
        const split = reportSplitter(
          (chunk) => seen.push(chunk),
          (_, place) => seen.push(Buffer.from(`<${place}>`)),
        );
        for (let at = 0; at < bytes.length; at += size) split(bytes.subarray(at, at + size));
        split();
        expect(String(Buffer.concat(seen))).toBe(
          parts.map(({ text, place }) => text ?? `<${place}>`).join(""),
        );
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
