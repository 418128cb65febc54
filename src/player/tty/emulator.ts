/** The part of xterm.js, in a page or headless, that the screen is drawn with. */
export interface Emulator {
  readonly cols: number;
  readonly rows: number;
  readonly buffer: {
    readonly active: {
      readonly cursorX: number;
      readonly cursorY: number;
      readonly baseY: number;
      readonly length: number;
      getLine(row: number): BufferRow | undefined;
    };
  };
  write(text: string, done: () => void): void;
  input(text: string, wasUserInput: boolean): void;
  hasSelection?(): boolean;
  registerMarker(): Marker | undefined;
}

interface BufferRow {
  readonly isWrapped: boolean;
  translateToString(trimRight: boolean): string;
}

/** Follows a row as the buffer scrolls. Its line is -1 once the row is gone. */
export interface Marker {
  readonly line: number;
  dispose(): void;
}

/** The buffer's text down to the cursor or the last text, with wrapped rows joined. */
export function bufferText({ buffer: { active } }: Emulator): string {
  const lines: string[] = [];
  let kept = 0;
  for (let index = 0; index < active.length; index++) {
    const row = active.getLine(index);
    const text = row?.translateToString(true) ?? "";
    lines.push(row?.isWrapped ? (lines.pop() ?? "") + text : text);
    if (text !== "" || index <= active.baseY + active.cursorY) kept = lines.length;
  }
  return lines.slice(0, kept).join("\n");
}
