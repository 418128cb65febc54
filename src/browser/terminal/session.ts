// All that a visitor or a script can do with an element, as changes of its Scene.

import { countUpTo } from "../../run/sorted.js";
import type { Input, Program } from "../../stdio/stdio.js";
import { parseRecording, type Recording } from "../../transcript/recording.js";
import { inputsOf, prefixOf, type Transcript } from "../../transcript/transcript.js";
import type { Frame } from "../element/frame.js";
import type { Press } from "../element/keys.js";
import type { Parts } from "../element/parts.js";
import { readFile } from "../files.js";
import { writeLink } from "../link.js";
import { Display } from "./display.js";
import { divergence } from "./divergence.js";
import { Live } from "./live.js";
import { pageProgram } from "./load-program.js";
import { toggleMenu } from "./menu.js";
import { Replay } from "./replay.js";

const NO_PROGRAM = "this recording has no program to run; set the program attribute";

export class Session {
  readonly #display: Display;
  #program: Program | undefined;
  /** Whether the scene is the visitor's own run, live or replayed. */
  #isOwn = false;
  #isDisposed = false;

  constructor(
    readonly frame: Frame,
    private readonly parts: Parts,
    private readonly sample: Recording | undefined,
    /** Why there is no sample, if the element names one. */
    private readonly failure: unknown,
  ) {
    this.#display = new Display(frame, sample);
  }

  get recording(): Recording | undefined {
    return this.#display.scene?.recording ?? this.sample;
  }

  /** What an element does by itself on coming into view, unless it has been used already. */
  begin(): void {
    if (this.#display.scene) return;
    if (this.failure) throw this.failure;
    if (this.sample) this.play();
    else this.#goLive([]);
  }

  play(): void {
    if (this.frame.duration > 0 || this.sample) this.#replay().play();
    else this.begin();
  }

  pause(): void {
    if (this.frame.state !== "playing") return;
    this.#replay().stop();
    this.#display.report();
  }

  toggle(): void {
    if (this.frame.state === "playing") this.pause();
    else this.play();
  }

  /** A live run stays live unless the time is in its past. */
  setTime(time: number): void {
    if (!this.recording) this.begin();
    const { scene } = this.#display;
    if (this.#arrival)
      this.#arrival.then(() => this.#display.scene === scene && this.setTime(time));
    else if (scene instanceof Live && time >= scene.status.time) this.#display.report();
    else this.#replay().setTime(time);
  }

  async seek(count: number): Promise<void> {
    if (this.#arrival) await this.#arrival;
    if (this.#isDisposed) return;
    const stop = this.frame.stops[Math.max(0, Math.floor(count) || 0)];
    this.pause();
    this.setTime(stop ?? Infinity);
    await this.#display.drawn();
  }

  previous(): Promise<void> {
    const { stops, time } = this.frame;
    const current = countUpTo(stops, time) - 1;
    // While playing, the clock has always just left a prompt, which would be landed on again.
    return this.seek(
      stops[current] === time || this.frame.state === "playing" ? current - 1 : current,
    );
  }

  next(): Promise<void> {
    return this.seek(countUpTo(this.frame.stops, this.frame.time));
  }

  first(): Promise<void> {
    return this.seek(0);
  }

  last(): Promise<void> {
    return this.seek(Infinity);
  }

  /** The visitor's own run starts afresh; any other recording rewinds. */
  restart(): void {
    if (this.#isOwn || !this.recording) {
      this.#goLive([]);
      this.frame.focus();
    } else this.setTime(0);
  }

  /** Back to how the element began. */
  async reset(): Promise<void> {
    if (!this.sample) return this.start([]);
    if (this.recording !== this.sample) this.#show(this.sample);
    this.setTime(0);
    await this.#display.drawn();
  }

  async start(inputs: readonly Input[], seed?: number): Promise<void> {
    const live = this.#goLive(inputs, seed);
    await this.#settled(live);
  }

  async takeOver(): Promise<void> {
    const live = this.#takeOver();
    this.frame.focus();
    await this.#settled(live);
  }

  /** Typing into a replay takes it over. */
  press(key: Press): void {
    const isTyping = typeof key === "object" || key === "eof";
    if (this.#display.scene instanceof Live) this.#display.scene.press(key);
    else if (this.frame.program && (isTyping || !this.recording)) this.#takeOver().press(key);
  }

  async open(file: File): Promise<void> {
    const recording = await readFile(file, parseRecording);
    if (this.#isDisposed) return;
    this.#show(recording).setTime(Infinity);
    const notice = recording.cast?.notice;
    this.frame.say(notice ? `${file.name}: ${notice}` : `Opened ${file.name}.`);
  }

  toggleMenu(): void {
    toggleMenu(this);
  }

  screenText(): Promise<string> | undefined {
    return this.#display.text();
  }

  async shareUrl(): Promise<string> {
    await this.#arrival;
    const { program, host, time } = this.frame;
    const src = this.recording === this.sample && host.getAttribute("src");
    const shown = this.#shown();
    const run = { program, inputs: shown ? inputsOf(shown) : [], seed: shown?.seed };
    return writeLink(!program && src ? { src, time } : run, this.parts.home);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#display.dispose();
  }

  /** While a run that was just taken over is on its way to the point shown, its arrival there. */
  get #arrival(): Promise<void> | undefined {
    const { scene } = this.#display;
    return scene instanceof Live && scene.isCatchingUp ? scene.settled() : undefined;
  }

  /** The run up to the point on screen. */
  #shown(): Transcript | undefined {
    const transcript = this.recording?.transcript;
    return transcript && prefixOf(transcript, this.#display.scene?.turnsShown ?? 0);
  }

  #replay(): Replay {
    const { scene } = this.#display;
    if (scene instanceof Replay) return scene;
    if (!this.recording) throw new Error("there is nothing to replay yet");
    return this.#show(this.recording, this.#isOwn);
  }

  #show(recording: Recording, isOwn = false): Replay {
    this.#isOwn = isOwn;
    return this.#display.present((audience) => new Replay(recording, audience, this.frame));
  }

  #goLive(inputs: readonly Input[], seed?: number): Live {
    const name = this.frame.program;
    if (!name) throw this.failure ?? new Error(NO_PROGRAM);
    this.#program ??= pageProgram(name, this.parts);
    const program = this.#program;
    this.#isOwn = true;
    return this.#display.present((audience) => new Live(program, inputs, seed, audience));
  }

  #takeOver(): Live {
    const { scene } = this.#display;
    if (scene instanceof Live) return scene;
    const shown = this.#shown();
    const live = this.#goLive(shown ? inputsOf(shown) : [], shown?.seed);
    live.settled().then(() => {
      if (!shown || this.#display.scene !== live || live.status.state === "failed") return;
      const difference = divergence(shown, live.recording.transcript);
      if (difference) this.frame.say(difference, true);
    });
    return live;
  }

  async #settled(live: Live): Promise<void> {
    await live.settled();
    await this.#display.drawn();
  }
}
