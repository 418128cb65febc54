// What the page's address asks the student to match: an assignment, some samples or, by default, the game.

import { messageOf, naming } from "../../core/text/errors.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import {
  isGameRun,
  PROVIDED_CODE,
  withOptionalSmore,
  withStartMenu,
} from "../../game/assignment.js";
import type { Sample } from "../../judge/sample.js";
import type { Files } from "../../languages/machine/folder.js";
import {
  assignmentPath,
  PUBLISHED_VERSION,
  type Published,
  type PublishedFile,
} from "../course/published.js";
import { download, fetchFile } from "../files.js";
import { ownName } from "../link.js";
import { unpack } from "../pack.js";
import { loadPart } from "../parts.js";

export interface Task {
  readonly samples: readonly Sample[];
  /** Why any other samples could not be read. */
  readonly errors: readonly string[];
  readonly assignment?: Published;
  readonly isGame?: boolean;
}

const NONE =
  "This address names no sample. Use the link on your course's page, or open a transcript.";

export async function loadTask(): Promise<Task> {
  const task = await loadNamed();
  return { ...task, samples: task.samples.map((sample) => withStarterCode(sample, task)) };
}

/** The game's samples may come by any address. A course that lists the S'more requires it. */
export function withStarterCode(sample: Sample, { assignment }: Task): Sample {
  return withStartMenu(assignment ? sample : withOptionalSmore(sample));
}

/** The course's code and data. They are fetched only when a student's files are checked. */
export async function loadGiven(
  { assignment }: Task,
  samples: readonly Sample[],
): Promise<[provided: Files, data: Files]> {
  if (assignment) return Promise.all([loadFiles(assignment.provide), loadFiles(assignment.files)]);
  const isGame = samples.some(({ transcript }) => isGameRun(transcript));
  const code = Object.entries(isGame ? PROVIDED_CODE : {});
  return [new Map(code.map(([name, text]) => [name, new TextEncoder().encode(text)])), new Map()];
}

async function loadNamed(): Promise<Task> {
  const query = new URLSearchParams(location.search);
  const name = query.get("assignment");
  if (name !== null) {
    return loadAssignment(name).catch((error: unknown) => ({
      samples: [],
      errors: [`Could not open the assignment "${name}": ${messageOf(error)}`],
    }));
  }
  const sources = [...new Set(query.getAll("src"))];
  const inline = new URLSearchParams(location.hash.slice(1)).getAll("sample");
  return sources.length + inline.length > 0 ? loadSamples(sources, inline) : loadGame();
}

async function loadFiles(list: readonly PublishedFile[]): Promise<Files> {
  const entries = list.map(
    async ({ path, url }) => [path, await naming(path, () => download(url, afresh(url)))] as const,
  );
  return new Map(await Promise.all(entries));
}

/** Staff may have mended a sample since the student was last here. */
function afresh(url: string): Promise<Response> {
  return fetch(url, { cache: "no-cache" });
}

function sampleOf(name: string, text: string): Promise<Sample> {
  return naming(name, () => ({ file: name, name, transcript: parseTranscript(text) }));
}

async function loadAssignment(name: string): Promise<Task> {
  const url = assignmentPath(encodeURIComponent(name));
  const assignment = await fetchFile<Published>(url, JSON.parse, afresh(url));
  if (assignment.version !== PUBLISHED_VERSION) throw new Error("it needs a newer Sample Run");
  const samples = assignment.samples.map(({ name, transcript }) => sampleOf(name, transcript));
  return { samples: await Promise.all(samples), errors: [], assignment };
}

async function loadGame(): Promise<Task> {
  const game = await loadPart<Record<string, string>>("game-samples").catch(() => undefined);
  if (!game) return { samples: [], errors: [NONE] };
  const samples = Object.entries(game).map(([name, text]) => sampleOf(name, text));
  return { samples: await Promise.all(samples), errors: [], isGame: true };
}

async function loadSamples(sources: string[], inline: string[]): Promise<Task> {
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
  return sampleOf(name, text);
}
