import { MAX_ROWS } from "../../../core/text/limits.js";

// Server-side rendering imports this file where there is no DOM.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

type Reader = (value: string | null) => unknown;

const asText: Reader = (value) => value ?? "";
const asFlag: Reader = (value) => value !== null;

const READERS: Readonly<Record<string, Reader>> = {
  program: asText,
  src: asText,
  theme: asText,
  flags: asText,
  check: asText,
  edit: asFlag,
  isolate: asFlag,
  autoplay: asFlag,
  speed: (value) => (Number(value) > 0 && Number(value) < Infinity ? Number(value) : 1),
  rows: (value) => Math.max(0, Math.min(Math.floor(Number(value)) || 0, MAX_ROWS)),
};

/** An element with a property for each attribute of `<sample-run>`. */
export class WithAttributes extends Base {
  declare program: string;
  declare src: string;
  declare theme: string;
  declare flags: string;
  declare check: string;
  declare edit: boolean;
  declare isolate: boolean;
  declare autoplay: boolean;
  declare speed: number;
  /** 0 if it is not set. */
  declare rows: number;
  /** @internal Set by a page that keeps a run of another program, for "Back to your run". */
  declare wayBack: (() => void) | undefined;
  /** @internal The script came so late that the visitor may be reading the element's own text. */
  declare wasRead: boolean | undefined;

  /** A property that was set before the script arrived hides the one above. */
  protected adoptEarlyProperties(): void {
    for (const [name, value] of Object.entries(this)) {
      if (name in READERS && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
  }
}

for (const [name, read] of Object.entries(READERS)) {
  Object.defineProperty(WithAttributes.prototype, name, {
    get(this: Element) {
      return read(this.getAttribute(name));
    },
    set(this: Element, value: unknown) {
      if ((value ?? false) === false) this.removeAttribute(name);
      else this.setAttribute(name, value === true ? "" : String(value));
    },
  });
}
