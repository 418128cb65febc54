/** A terminal escape sequence: CSI, a control string such as OSC, or a short one. */
export const ESCAPE =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;

/** Every control character but tab and line feed. */
export const CONTROL = /[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text that a terminal cannot take as a command: control characters become symbols, as ␛. */
export function inert(text: string): string {
  return text.replace(/[\0-\x08\n-\x1f\x7f-\x9f]/g, (control) => {
    const code = control.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/** What output leaves on a screen, as far as that can be told one line at a time. */
export function plainText(output: string): string {
  return output
    .replace(/[\0\x01]/g, "")
    .replace(ESCAPE, (sequence) => ERASERS[sequence] ?? "")
    .replace(/[^\n]+/g, (line) => (/[\r\x08\0\x01]/.test(line) ? overstrike(line) : line))
    .replace(CONTROL, "");
}

const [ERASE_REST, ERASE_ALL] = ["\0", "\x01"];
const ERASERS: Readonly<Record<string, string>> = {
  "\x1b[K": ERASE_REST,
  "\x1b[0K": ERASE_REST,
  "\x1b[2K": ERASE_ALL,
};

function overstrike(line: string): string {
  const cells: string[] = [];
  let column = 0;
  for (const character of line) {
    if (character === "\r") column = 0;
    else if (character === "\b") column = Math.max(0, column - 1);
    else if (character === ERASE_REST) cells.length = column;
    else if (character === ERASE_ALL) cells.fill(" ").length = column;
    else if (character !== "\x07") cells[column++] = character;
  }
  return cells.join("");
}
