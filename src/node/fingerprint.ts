import { createHash } from "node:crypto";

/** A short hash. Each part is a text, bytes, or plain data. */
export function fingerprintOf(...parts: unknown[]): string {
  const hash = createHash("sha256");
  for (const part of parts) {
    const content = part instanceof Uint8Array ? part : (JSON.stringify(part) ?? "");
    hash.update(`${content.length}:`).update(content);
  }
  return hash.digest("hex").slice(0, 16);
}

/** Git on Windows checks text out with other line ends, which changes no program. */
export const withoutCr = (bytes: Uint8Array): string =>
  Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n");
