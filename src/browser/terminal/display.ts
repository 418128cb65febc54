// Shows one Scene at a time: on the terminal, in the controls, and to a screen reader.

import type { Recording } from "../../transcript/recording.js";
import type { Frame } from "../element/frame.js";
import { renderControls } from "./controls.js";
import { Footer } from "./footer.js";
import { closeMenu } from "./menu.js";
import type { Audience, Scene } from "./scene.js";
import { Screen } from "./screen.js";
import { terminalSheet } from "./xterm.js";

export class Display {
  scene: Scene | undefined;
  readonly #ownSheets: CSSStyleSheet[];
  #footer: Footer | undefined;
  #isDisposed = false;
  #isPaintDue = false;

  constructor(
    private readonly frame: Frame,
    private readonly sample: Recording | undefined,
  ) {
    this.#ownSheets = [...frame.shadow.adoptedStyleSheets];
    frame.shadow.adoptedStyleSheets = [...this.#ownSheets, terminalSheet()];
  }

  /** Ends the scene on screen, and shows the one that `create` makes. */
  present<Next extends Scene>(create: (audience: Audience) => Next): Next {
    if (this.#isDisposed) throw new Error("the element was changed or removed meanwhile");
    const { frame, scene: previous } = this;
    const focused = frame.shadow.activeElement;
    this.#footer ??= new Footer(frame);
    frame.screen ??= new Screen(frame, this.#footer.field, (text) =>
      frame.act((session) => session.press({ text })),
    );
    const scene: Next = create({
      paint: () => this.scene === scene && this.#paint(),
      report: () => this.scene === scene && this.report(),
      announce: (output) => this.scene === scene && this.#footer?.announce(output),
    });
    this.scene = scene;
    previous?.stop();
    this.#footer.clearLog();
    frame.say(scene.recording.cast?.notice ?? "");
    this.#paint();
    this.report();
    frame.screen.fit();
    // The focus must not be lost with a control or a text that this scene hides.
    const isHidden = focused === frame.poster || focused?.getClientRects().length === 0;
    if (isHidden || focused === frame.catcher) frame.focus();
    return scene;
  }

  report(): void {
    const { scene, sample } = this;
    if (!scene) return;
    const { status } = scene;
    this.#footer?.render(status, !!sample && scene.recording !== sample);
    renderControls(this.frame, status);
    this.frame.render(status);
  }

  async drawn(): Promise<void> {
    // Lets a paint that is due go first.
    await undefined;
    await this.frame.screen?.drawn();
  }

  dispose(): void {
    const { frame, scene } = this;
    const wasTyping = frame.shadow.activeElement?.matches("textarea, .field *");
    this.#isDisposed = true;
    this.scene = undefined;
    scene?.stop();
    this.#footer?.dispose();
    frame.screen?.dispose();
    frame.screen = undefined;
    frame.shadow.adoptedStyleSheets = this.#ownSheets;
    renderControls(frame);
    closeMenu(frame);
    if (wasTyping) frame.focus();
  }

  /** A burst of writes is painted once. */
  #paint(): void {
    if (this.#isPaintDue) return;
    this.#isPaintDue = true;
    queueMicrotask(() => {
      this.#isPaintDue = false;
      if (this.scene) this.frame.screen?.show(this.scene.picture);
    });
  }
}
