/**
 * What an element is doing. A sample that nobody has used yet is "static"; a replay is "paused"
 * or "playing"; a live program is "running", "waiting" for input, "ended" or "failed".
 */
export type Phase =
  "loading" | "static" | "paused" | "playing" | "running" | "waiting" | "ended" | "failed";
