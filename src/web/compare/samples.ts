// The samples that the page's address names or, where it names none, the game's.

import { messageOf, naming } from "../../core/text/errors.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import type { Sample } from "../../judge/sample.js";
import { fetchFile } from "../files.js";
import { ownName } from "../link.js";
import { unpack } from "../pack.js";
import { loadPart } from "../parts.js";

const NONE =
  "This address names no sample. Use the link on your course's page, or open a transcript.";

export async function loadSamples(): Promise<{
  samples: Sample[];
  errors: string[];
  isGame?: true;
}> {
  const sources = [...new Set(new URLSearchParams(location.search).getAll("src"))];
  const inline = new URLSearchParams(location.hash.slice(1)).getAll("sample");
  if (sources.length + inline.length === 0) {
    const game = await loadPart<Record<string, string>>("game-samples").catch(() => undefined);
    if (!game) return { samples: [], errors: [NONE] };
    const samples = Object.entries(game).map(([name, text]) => ({
      file: name,
      name,
      transcript: parseTranscript(text),
    }));
    return { samples, errors: [], isGame: true };
  }

  const fetched = sources.map(async (src): Promise<Sample> => {
    if (!src) throw new Error("src is empty");
    const transcript = await fetchFile(ownName(src, location.href), parseTranscript);
    const isShared = sources.some((other) => other !== src && nameOf(other, 1) === nameOf(src, 1));
    return { file: src, name: nameOf(src, isShared ? 2 : 1), transcript };
  });
  const results = await Promise.allSettled([...fetched, ...inline.map(unpackSample)]);
  return {
    samples: results.flatMap((each) => (each.status === "fulfilled" ? each.value : [])),
    errors: results.flatMap((each) =>
      each.status === "rejected" ? `Could not open a sample: ${messageOf(each.reason)}` : [],
    ),
  };
}

/** "p2/sample-run-1.txt" is "sample run 1" or, in two parts, "p2: sample run 1". */
function nameOf(src: string, parts: number): string {
  const path = src
    .replace(/(?:\.\w+)?(?:[?#].*)?$/, "")
    .replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  return path.split("/").slice(-parts).join(": ").replace(/[-_]+/g, " ");
}

async function unpackSample(packed: string): Promise<Sample> {
  const { name, text } = await unpack<{ name: string; text: string }>(
    packed,
    ({ name, text }) => typeof name === "string" && typeof text === "string",
  );
  return { file: name, name, transcript: await naming(name, () => parseTranscript(text)) };
}
