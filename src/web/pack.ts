// A value in a URL: its JSON, deflated, in base64url.

const MAX_JSON = 4 * 2 ** 20;
/** Characters in the fragment of a link. */
const MAX_FRAGMENT = 65_536;

/** Undefined if the value is too large for a link. */
export async function pack(value: unknown): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MAX_JSON) return undefined;
  const bytes = await transform(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length + "#v=1&run=".length > MAX_FRAGMENT ? undefined : packed;
}

/** Throws a message for the visitor unless the text holds a value that `isValid`. */
export async function unpack<T>(packed: string, isValid: (value: T) => boolean): Promise<T> {
  // Deflate packs at most 1,032 to 1, so what passes this check fits in memory.
  if (packed.length > MAX_FRAGMENT) throw new Error("this link is over the limit of 64 KB");
  try {
    const base64 = packed.replaceAll("-", "+").replaceAll("_", "/");
    const deflated = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const bytes = await transform(new Blob([deflated]), new DecompressionStream("deflate"));
    const value: T = bytes.length <= MAX_JSON && JSON.parse(new TextDecoder().decode(bytes));
    if (value && isValid(value)) return value;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Error("this link is damaged or too large; perhaps only a part of it was copied");
}

async function transform(data: Blob, stream: GenericTransformStream): Promise<Uint8Array> {
  return new Uint8Array(await new Response(data.stream().pipeThrough(stream)).arrayBuffer());
}
