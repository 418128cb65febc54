/** From the first click's release to the second one's press. */
const DOUBLE_CLICK_MS = 300;

/** Holds back what a click does until it is known not to be the first half of a double click. */
export class SingleClick {
  #action: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(area: HTMLElement) {
    area.addEventListener("mousedown", () => this.cancel(), true);
  }

  hold(action: () => void): void {
    this.#action = action;
    this.#timer = setTimeout(() => this.flush(), DOUBLE_CLICK_MS);
  }

  /** Acts now, so that whatever the visitor does next comes after the click. */
  flush(): void {
    const action = this.#action;
    this.cancel();
    action?.();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#action = undefined;
  }
}
