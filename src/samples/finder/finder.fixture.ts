import { formatTranscript } from "../../core/transcript/text.js";
import { programTarget } from "../../judge/target.js";
import { readPage } from "../pages/page.js";
import { findSamples } from "./find.js";

/** Prints these texts, and reads a line between each two. `$1` is the first input. */
export const script =
  (...texts) =>
  async (io) => {
    const inputs = [];
    for (const [index, text] of texts.entries()) {
      if (text === "throw") throw new Error("boom");
      io.write(text.replace(/\$(\d)/g, (_, n) => inputs[n - 1]).replace("ARGS", io.argv.slice(1)));
      if (index < texts.length - 1) inputs.push(await io.readLine({ hidden: text === "Key: " }));
    }
  };

export const fenced = (text) => `\`\`\`\n${text}\n\`\`\`\n`;

export async function found(text, program, file = "page.md", options = {}) {
  const page = readPage(file, text);
  return { page, ...(await findSamples(page, programTarget(program), options)) };
}

/** Of each block: its samples, or those that differ but may be written, or why it is none. */
export async function verdicts(...args) {
  const spelt = (runs) => runs.map(({ transcript }) => formatTranscript(transcript)).join("+");
  return (await found(...args)).findings.map(({ runs, certain, misses }) => {
    if (runs[0]) return spelt(runs);
    if (certain) return `differs: ${spelt(certain)}`;
    return misses[0] ? `miss: ${misses[0].reason}` : "listing";
  });
}
