// As much of Node's Buffer as console programs use.

import { joinBytes } from "../../../../core/bytes.js";

const CODECS: Record<string, { decode(text: string): number[]; encode(bytes: number[]): string }> =
  {
    hex: {
      decode: (text) => (text.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16)),
      encode: (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    },
    base64: {
      decode: (text) => Array.from(atob(text), (letter) => letter.charCodeAt(0)),
      encode: (bytes) => btoa(bytes.map((byte) => String.fromCharCode(byte)).join("")),
    },
  };

class Bytes extends Uint8Array {
  override toString(encoding = "utf8", start?: number, end?: number): string {
    const part = this.subarray(start, end);
    const text = CODECS[encoding]?.encode([...part]);
    return text ?? new TextDecoder(encoding, { ignoreBOM: true }).decode(part);
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `<Buffer ${this.toString("hex").replace(/..(?!$)/g, "$& ")}>`;
  }
}

function from(data: string | ArrayLike<number>, encoding = "utf8"): Bytes {
  if (typeof data !== "string") return new Bytes(data);
  return new Bytes(CODECS[encoding]?.decode(data) ?? new TextEncoder().encode(data));
}

export const PageBuffer = Object.assign(Bytes, {
  from,
  concat: (parts: readonly Uint8Array[]) => new Bytes(joinBytes(parts).buffer),
  alloc: (size: number) => new Bytes(size),
  isBuffer: (value: unknown) => value instanceof Bytes,
  byteLength: (text: string) => from(text).length,
}) as unknown as typeof Buffer;
