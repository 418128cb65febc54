export const MB = 2 ** 20;

/** Bytes in a transcript, cast, program or saved output. */
export const MAX_FILE = 64 * MB;
/** Characters that one run may print. */
export const MAX_OUTPUT = 16 * MB;
/** Bytes in one paste. */
export const MAX_PASTE = MB;
/** Rows on a terminal's screen. */
export const MAX_ROWS = 500;
/** Rows that a terminal keeps above its screen. */
export const SCROLLBACK = 5000;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE) throw new Error(`larger than the limit of ${MAX_FILE / MB} MB`);
}
