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
  #paintRequest: number | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly sample: Recording | undefined,
  ) {
    this.#ownSheets = [...frame.shadow.adoptedStyleSheets];
    frame.shadow.adoptedStyleSheets = [...this.#ownSheets, terminalSheet()];
  }

  /** Ends the scene on screen, and shows the one that `create` makes. */
  present<Next extends Scene>(create: (audience: Audience) => Next): Next {
    const { frame, scene: previous } = this;
    const focused = frame.shadow.activeElement;
    this.#footer ??= new Footer(frame);
    frame.screen ??= new Screen(frame, this.#footer.field, (text) =>
      frame.act((session) => session.press({ text })),
    );
    const scene: Next = create({
      paint: () => this.scene === scene && this.#paint(),
      paintSoon: () => {
        this.#paintRequest ??= requestAnimationFrame(() => this.#paint());
      },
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
    this.frame.render(status);
    renderControls(this.frame, status);
  }

  async drawn(): Promise<void> {
    this.#paint();
    await this.frame.screen?.drawn();
  }

  text(): Promise<string> | undefined {
    this.#paint();
    return this.frame.screen?.text();
  }

  dispose(): void {
    const { frame, scene } = this;
    const wasTyping = frame.shadow.activeElement?.matches("textarea, .field *");
    cancelAnimationFrame(this.#paintRequest ?? 0);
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

  #paint(): void {
    cancelAnimationFrame(this.#paintRequest ?? 0);
    this.#paintRequest = undefined;
    if (this.scene) this.frame.screen?.show(this.scene.picture);
  }
}
