/** A terminal escape sequence: CSI, a control string such as OSC, or a short one. */
export const ESCAPE =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;

/** Every control character but tab and line feed. */
export const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** What clears the screen. */
export const CLEAR = /(?:\x1b\[[\d;]*H)?\x1b\[2J|\x1b\[H\x1b\[J|\x1bc/g;

export function withoutControls(output: string): string {
  return output.replace(ESCAPE, "").replace(CONTROL, "");
}

/** Text that a terminal cannot take as a command: control characters become symbols, as ␛. */
export function inert(text: string): string {
  return text.replace(/[\0-\x08\n-\x1f\x7f-\x9f]/g, (control) => {
    const code = control.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** Moves the cursor in its line, or erases, inserts or deletes there. */
const IN_LINE = /^\x1b\[(\d{0,3})([CDGKP@])$/;
/** No terminal is wider, so neither moving nor inserting makes a line longer. */
const WIDEST = 1000;

/** What output leaves on a screen, as far as that can be told one line at a time. */
export function plainText(output: string): string {
  return output
    .replace(ESCAPE, (sequence) => (IN_LINE.test(sequence) ? sequence : ""))
    .replace(/[^\n]+/g, (line) => (/[\r\x08\x1b]/.test(line) ? overstrike(line) : line))
    .replace(CONTROL, "");
}

function overstrike(line: string): string {
  const cells: string[] = [];
  let column = 0;
  for (const [step] of line.matchAll(new RegExp(`${ESCAPE.source}|[^]`, "gu"))) {
    const [, digits, action = step === "\b" ? "D" : step === "\r" ? "G" : ""] =
      IN_LINE.exec(step) ?? [];
    const count = Number(digits) || 1;
    if (action === "C") column = Math.max(column, Math.min(column + count, WIDEST));
    else if (action === "D") column = Math.max(0, column - count);
    else if (action === "G") column = count - 1;
    else if (action === "P") cells.splice(column, count);
    else if (action === "@") cells.splice(column, 0, ..." ".repeat(cells[WIDEST] ? 0 : count));
    else if (action === "K") cells.length = Number(digits) ? 0 : Math.min(column, cells.length);
    else if (step >= " " || step === "\t") cells[column++] = step;
  }
  return Array.from(cells, (cell) => cell ?? " ").join("");
}
