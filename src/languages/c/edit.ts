// Changes to the program's own functions in a Unit.

import { FUNCTION, type Instruction, type IrFunction, literalOf, SCALAR, type Unit } from "./ir.js";

/** An instruction that is being changed. */
export interface IrSpot extends Instruction {
  text: string;
  readonly before: string[];
  readonly after: string[];
}

export interface Edited extends IrFunction {
  head: string;
  readonly body: readonly IrSpot[];
}

export class IrEditor {
  readonly functions: readonly Edited[];
  /** The lines that go at the end of the Unit, by the names that they declare. */
  readonly #added = new Map<string, string>();
  #count = 0;

  constructor(readonly unit: Unit) {
    this.functions = unit.functions.map((each) => ({
      ...each,
      body: each.body.map((instruction) => ({ ...instruction, before: [], after: [] })),
    }));
  }

  /** A `%name` that is not in use. */
  local(): string {
    return `%sample_run.${this.#count++}`;
  }

  /** The `@name` of a constant with this type and value. */
  constant(value: string): string {
    const line =
      this.#added.get(value) ?? `@sample_run.${this.#count++} = private constant ${value}`;
    this.#added.set(value, line);
    return line.slice(0, line.indexOf(" "));
  }

  /** An argument that points to this text. */
  string(text: string): string {
    return `ptr ${this.constant(literalOf(text))}`;
  }

  /** The `@name` of a pointer in support/. */
  variable(name: string): string {
    this.#added.set(name, `@sample_run_${name} = external global ptr`);
    return `@sample_run_${name}`;
  }

  /** Makes a call go to a function of support/ instead. */
  redirect(spot: IrSpot, name: string): void {
    const type = new RegExp(`(void|${SCALAR}) @`).exec(spot.text)?.[1];
    const types = spot.args.map((each) => each.type);
    // Where there is none, the function was not declared, and has its true type in the second try.
    if (type)
      spot.text = spot.text.replace(`@${spot.callee}(`, `${this.#declare(name, types, type)}(`);
  }

  #declare(name: string, args: readonly string[], type: string): string {
    const types = args.map((text) => text.split(" ")[0]).join();
    // Those of support/trace.h are in the Unit already.
    if (!this.#added.has(name))
      this.#added.set(
        name,
        this.unit.text.includes(`@sample_run_${name}(`)
          ? ""
          : `declare ${type} @sample_run_${name}(${types})`,
      );
    return `@sample_run_${name}`;
  }

  /** An instruction for this spot that calls a function of support/. Arguments start with their types. */
  call({ funclet }: Instruction, name: string, args: readonly string[], type = "void"): string {
    return `call ${type} ${this.#declare(name, args, type)}(${args.join()})${funclet ?? ""}`;
  }

  /** Puts such a call before the spot. */
  guard(spot: IrSpot, name: string, ...args: string[]): void {
    if (spot.funclet !== undefined) spot.before.push(this.call(spot, name, args));
  }

  toString(): string {
    const edited = new Map(this.functions.map((each) => [each.text, each]));
    const text = this.unit.text.replace(FUNCTION, (whole) => {
      const found = edited.get(whole);
      if (!found) return whole;
      const lines = found.body.flatMap(({ before, text, after }) => [...before, text, ...after]);
      return `${found.head}\n${lines.join("\n")}\n}`;
    });
    return [text, ...this.#added.values(), ""].join("\n");
  }
}
