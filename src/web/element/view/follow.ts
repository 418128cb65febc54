import { create } from "../../dom.js";
import type { Frame } from "../loader/frame.js";

/** Scrolls the page so that the current line stays in view, unless the visitor has scrolled away. */
export class Follower {
  /** Undefined while the element only plays by itself, and so must leave the page alone. */
  #isInView: boolean | undefined;
  #isAsked = false;
  #row = 0;
  readonly #line = create("div", { className: "line" });
  readonly #sight = new IntersectionObserver((entries) => this.#see(entries));
  /** The footer sticks to the window's edge, and would cover the line as it grows. */
  readonly #footSize = new ResizeObserver(([foot]) => {
    this.#line.style.setProperty("--foot", `${foot?.contentRect.height}px`);
    if (this.#isInView && this.frame.focused) this.#reveal();
  });

  constructor(private readonly frame: Frame) {
    frame.find(".mount").append(this.#line);
    this.#sight.observe(this.#line);
    this.#footSize.observe(frame.find(".foot"));
  }

  /** The visitor has done something, and wants to see what comes of it. */
  ask(): void {
    this.#isAsked = true;
  }

  /** The cursor is in this row of the terminal. */
  follow(row = this.#row): void {
    // The visitor may have scrolled away in this very frame.
    this.#see(this.#sight.takeRecords());
    const [isAsked, hasMoved] = [this.#isAsked, row !== this.#row];
    this.#isAsked = false;
    this.#row = row;
    if (!hasMoved && (!isAsked || this.#isInView)) return;
    const mount = this.frame.find(".mount");
    mount.style.setProperty("--line", String(row));
    if (isAsked) {
      const { top, bottom } = mount.getBoundingClientRect();
      this.#isInView = bottom > 0 && top < innerHeight;
    }
    if (this.#isInView) this.#reveal();
    else mount.scrollTop = this.#line.offsetTop + this.#line.offsetHeight - mount.clientHeight;
  }

  dispose(): void {
    this.#sight.disconnect();
    this.#footSize.disconnect();
  }

  #see(entries: IntersectionObserverEntry[]): void {
    if (this.#isInView !== undefined)
      this.#isInView = entries.at(-1)?.isIntersecting ?? this.#isInView;
  }

  #reveal(): void {
    this.#line.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}
