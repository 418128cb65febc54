// Each file of an assignment has a fingerprint of its content in its address. So no cache can give an
// old one, and a page can tell when a later build has put another file at that path.

const VERSION = /\?sample-run=([\da-z]+)$/;

/** FNV-1a. It skips each CR, since git on Windows changes the line ends of a checkout. */
export function checksumOf(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (const byte of bytes) if (byte !== 13) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

export const withVersion = (url: string, bytes: Uint8Array): string =>
  `${url}?sample-run=${checksumOf(bytes)}`;

export const hasVersion = (url: string): boolean => VERSION.test(url);

export const withoutVersion = (url: string): string => url.replace(VERSION, "");

/** Throws if the address has a fingerprint, and these bytes, or their absence, do not fit it. */
export function requireVersion(url: string, bytes: Uint8Array | undefined): void {
  const wanted = VERSION.exec(url)?.[1];
  if (wanted && wanted !== (bytes && checksumOf(bytes)))
    throw new Error("the course has changed since this page was opened; reload the page");
}
