// Finds the calls whose result depends on the order in which their arguments are worked out. That
// is from left to right here, and from right to left with g++ on x86.

import { type Instruction, type IrFunction, type SourcePosition, valuesIn } from "./ir.js";

/** Each is of the `@globals`, the `%variables`, what those point to (`*%name`), IO and RANDOM. */
interface Effects {
  readonly writes: ReadonlySet<string>;
  readonly reads: ReadonlySet<string>;
}

const IO = "@the terminal";
const RANDOM = "@random numbers";
/** In the Effects of a whole function: whatever its arguments point to. */
const ARGUMENTS = "arguments";
const NONE: Effects = { writes: new Set(), reads: new Set() };

/** What a function of the library changes; ARGUMENTS stands for its first pointer. */
const LIBRARY: readonly (readonly [callee: RegExp, writes: string])[] = [
  [/^(?:scanf|printf|getchar|putchar|puts|gets|fgetc|getc|fgets|fscanf|fprintf)$/, IO],
  [/^rand(?:om)?$/, RANDOM],
  [/^strtok$/, "@strtok"],
  [/^_ZNSt3__2\w*?(?:\d(?:push|pop|insert|erase|get)|(?:rs|ls|cl)[BE])/, ARGUMENTS],
];
const STREAM = /^@_ZNSt3__2\dc(?:in|out)E$/;
/** Of the operators that a class can have, these leave the order of their two sides open. */
const UNORDERED_OPERATOR = /^_Z(?:NSt3__2)?(?:pl|mi|ml|eq|ne|lt|gt)/;

const joined = (all: readonly Effects[]): Effects => ({
  writes: new Set(all.flatMap(({ writes }) => [...writes])),
  reads: new Set(all.flatMap(({ reads }) => [...reads])),
});

const clash = (one: Effects, other: Effects): boolean =>
  [...one.writes].some((name) => other.writes.has(name) || other.reads.has(name));

/** The calls in which one argument changes what another uses. */
export function unorderedCalls(program: ReadonlyMap<string, IrFunction>): SourcePosition[] {
  const found: SourcePosition[] = [];
  const known = new Map<string, Effects>();

  function effectsOf(name: string): Effects {
    const own = program.get(name);
    if (own && !known.has(name)) {
      // For a call of itself.
      known.set(name, NONE);
      known.set(name, follow(own));
    }
    const writes = LIBRARY.find(([callee]) => callee.test(name))?.[1];
    return known.get(name) ?? (writes ? { ...NONE, writes: new Set([writes]) } : NONE);
  }

  function follow({ body }: IrFunction): Effects {
    /** The variable that each pointer leads into, and what each pointer variable was last set to. */
    const roots = new Map<string, string>();
    const rootOf = (value = ""): string => (STREAM.test(value) ? IO : (roots.get(value) ?? value));
    /** For each value and temporary object, the Effects of working it out. */
    const costs = new Map<string, { effects: Effects; place: SourcePosition | undefined }>();
    const all: Effects[] = [];

    for (const instruction of body) {
      const { text, result, operation, callee, args, place } = instruction;
      const values = valuesIn(text.slice(result.length));
      const pointer = /, ptr [^%@]*(?:%[^@]*, ptr )?([%@][^ ,)]+)/.exec(text)?.[1];
      const pointers = args.flatMap(({ type, value }) => (type === "ptr" ? rootOf(value) : []));
      let own = NONE;
      if (operation === "getelementptr") roots.set(result, rootOf(pointer));
      else if (operation === "load") {
        own = { ...NONE, reads: new Set([rootOf(pointer)]) };
        const target = rootOf(pointer).replace(/^%/, "*%");
        if (text.includes("load ptr")) roots.set(result, roots.get(target) ?? target);
      } else if (operation === "store") {
        const root = rootOf(pointer);
        if (text.startsWith("store ptr") && roots.has(values[0] ?? ""))
          roots.set(`*${root}`, rootOf(values[0]));
        all.push({ ...NONE, writes: new Set([root]) });
      } else if (callee) {
        const { writes, reads } = effectsOf(callee);
        const changed = program.has(callee) ? pointers : pointers.slice(0, 1);
        own = {
          writes: new Set([...writes].flatMap((name) => (name === ARGUMENTS ? changed : name))),
          reads: new Set([...reads, ...pointers]),
        };
        if (result && pointers[0]) roots.set(result, pointers[0]);
        if (place && hasClash(instruction, place)) found.push(place);
      }
      all.push(own);
      const effects = joined([own, ...values.map((value) => costs.get(value)?.effects ?? NONE)]);
      const temporary = args[0]?.value ?? (operation === "store" ? pointer : "") ?? "";
      if (result && operation !== "alloca") costs.set(result, { effects, place });
      if (temporary.includes(".tmp") && !costs.has(temporary))
        costs.set(temporary, { effects, place });
    }

    function hasClash({ callee, args }: Instruction, call: SourcePosition): boolean {
      // What stands before the call's name or operator is its object, which always comes first.
      const isArgument = (place = call): boolean =>
        UNORDERED_OPERATOR.test(callee) ||
        (place.line - call.line || place.column - call.column) >= 0;
      const each = args.flatMap(({ value }) => {
        const cost = costs.get(value);
        return cost && isArgument(cost.place) ? cost.effects : [];
      });
      return each.some((one, index) => each.some((other, at) => at !== index && clash(one, other)));
    }

    const { writes, reads } = joined(all);
    const outside = (name: string): string | never[] =>
      name.startsWith("@") ? name : /^\*%.*\.addr$/.test(name) ? ARGUMENTS : [];
    return {
      writes: new Set([...writes].flatMap(outside)),
      reads: new Set([...reads].filter((name) => name.startsWith("@"))),
    };
  }

  for (const name of program.keys()) effectsOf(name);
  return found;
}
