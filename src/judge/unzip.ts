import { unzipSync } from "fflate";

/** Windows PowerShell writes its own kind of slash. No path may lead out of the folder. */
export const safePath = (name: string): string =>
  name.replaceAll("\\", "/").replace(/(?<=^|\/)(?:\.{0,2}\/)+/g, "");

/** `admit` sees each file's size before it is unpacked. No file gets larger than that says. */
export function unzip(
  zip: Uint8Array,
  admit: (path: string, bytes: number) => boolean,
): [string, Uint8Array][] {
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => admit(safePath(name), originalSize),
  });
  return Object.entries(files).map(([name, bytes]) => [safePath(name), bytes]);
}
