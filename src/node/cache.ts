// Results that only save time. Any of them may be missing, so nothing else may depend on one.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeAtomically } from "./files.js";

export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "sample-run");

/** `key` is a fingerprint of all that the value is made from. */
export function readCache<T>(key: string): T | undefined {
  try {
    return deserialize(gunzipSync(readFileSync(join(CACHE, key))));
  } catch {
    return undefined;
  }
}

/** Gives the value, which must be plain data. */
export function writeCache<T>(key: string, value: T): T {
  try {
    writeAtomically(join(CACHE, key), gzipSync(serialize(value)));
  } catch {
    // Without a place to keep it, it is just made again next time.
  }
  return value;
}

/** What `make` gives, or gave before for this key. */
export async function cached<T>(key: string, make: () => Promise<T>): Promise<T> {
  return readCache<T>(key) ?? writeCache(key, await make());
}
