import { checkFileSize } from "../text/limits.js";

/** Stops at the size limit, whether or not the server announces a size. */
export async function readResponse(
  response: Response,
  onChunk?: (size: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  if (!response.ok) {
    throw new Error(
      `${response.status === 404 ? "not found" : "refused"} (HTTP ${response.status})`,
    );
  }
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    checkFileSize(Number(response.headers.get("content-length")));
    for (let size = 0; ; checkFileSize(size)) {
      const chunk = (await reader?.read())?.value;
      if (!chunk) break;
      onChunk?.(chunk.length);
      chunks.push(chunk);
      size += chunk.length;
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
