import { readdirSync, readFileSync } from "node:fs";

export type Activity = "reading" | "busy" | "unknown";

/** Where Linux parks a thread that reads from a pipe or a socket. */
const READING = /^(?:unix_stream_(?:read_generic|data_wait)|(?:anon_)?pipe_(?:read|wait))/;

/** What a process and its descendants are doing, where Linux's /proc tells. */
export function activityOf(pid: number): Activity {
  const seen: Activity[] = [];
  try {
    for (const task of readdirSync(`/proc/${pid}/task`)) {
      const read = (name: string): string =>
        readFileSync(`/proc/${pid}/task/${task}/${name}`, "utf8");
      const place = read("wchan");
      if (/\) [RD] /.test(read("stat")) || place.includes("nanosleep")) seen.push("busy");
      else if (READING.test(place)) seen.push("reading");
      for (const child of read("children").match(/\d+/g) ?? [])
        seen.push(activityOf(Number(child)));
    }
  } catch {
    // No /proc here, or the process has just ended.
  }
  return seen.includes("busy") ? "busy" : seen.includes("reading") ? "reading" : "unknown";
}
