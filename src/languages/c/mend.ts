// Changes a Unit so that it does what g++ would make of its source, or says where it does not.

import type { IrEditor, IrSpot } from "./edit.js";
import { type Argument, callIn, type IrFunction } from "./ir.js";

const STRING = "St3__212basic_stringIc\\w+?EEE";

/** Calls that go to support/ instead, by the callee. The library's own calls stay as they are. */
const REPLACED: readonly (readonly [callee: RegExp, name?: string])[] = [
  [/^(?:strerror|perror|getopt|atol|strtol|strtoul|strtoll|strtod|strtof)$/],
  [/^_ZNSt3__213basic_istreamIc\w+rsERl$/, "read_long"],
  [/^_ZNSt3__213basic_istreamIc\w+rsERm$/, "read_unsigned_long"],
  [new RegExp(`^_ZNK${STRING}7compare(?:B\\w+)?ERKS5_$`), "compare_strings"],
  [new RegExp(`^_ZNK${STRING}7compare(?:B\\w+)?EPKc$`), "compare_with_text"],
];

/** On Linux these crash when given a null pointer. Here address 0 is ordinary memory. */
const FOLLOWS_POINTERS = new RegExp(
  "^(?:strlen|strn?(?:cpy|cat|cmp)|strr?chr|strstr|ato[fil]|puts|f(?:gets|scanf|close|eof)" +
    `|_ZN${STRING}C[12]\\w*EPKc)$`,
);

export const PRINTS = /^(?:f|s|sn)?printf$|^_ZNSt3__2(?:13basic_ostreamIc\w+lsE|9to_stringE)\w+$/;

/** The calls of the library that throw for a position that is out of range. */
const POSITIONS = new RegExp(
  `^_ZNK?(?:${STRING}\\d(at|substr|erase|insert|replace|compare)(?:B\\w+?)?Em(?!mc$)` +
    "|St3__2\\d(vector|array)I\\w+E2at(?:B\\w+)?Em$)",
);

/** `program` has the functions of all sources. With `catches`, an exception may be caught. */
export function mend(
  editor: IrEditor,
  program: ReadonlyMap<string, IrFunction>,
  catches: boolean,
): string {
  for (const spot of editor.functions.flatMap(({ body }) => body)) {
    // An autograder does not optimise, so a mistake must not become the optimiser's licence.
    spot.text = spot.text.replace(
      /(?<=\b(?:add|sub|mul|shl|getelementptr))(?: nuw| nsw| inbounds)+/g,
      "",
    );
    const [, dividend] = /= u(?:div|rem) (i32 [^,]+)/.exec(spot.text) ?? [];
    if (dividend) editor.guard(spot, "divide_unsigned", dividend);
    if (spot.operation === "unreachable") editor.guard(spot, "missing_return");
    if (spot.callee && !program.has(spot.callee)) mendCall(spot, editor);
  }
  return (
    String(editor)
      // The check's arguments would put the names of files and types into the module.
      .replace(
        /(call void @__ubsan_handle_type_mismatch_v1_abort)\([^)]*\)/g,
        "$1(ptr null, i32 0)",
      )
      .replace(/^(@\d+ = .*\{ ptr )@\.src[.\d]*/gm, "$1null")
      // The library's headers throw through support/, which has g++'s words.
      .replace(
        /^(?!define)(.*)@_ZNSt3__220__throw_(out_of_range|length_error)B\w+/gm,
        "$1@sample_run_$2",
      )
      .concat(
        "declare void @sample_run_out_of_range(ptr)\ndeclare void @sample_run_length_error(ptr)\n",
      )
      // C takes a function that was not declared to give an int. Here a call must have the true type.
      .replace(/^declare .*i32 @(\w+)\(\.\.\.\).*/gm, (line, name: string) => {
        const found = /void @\w+\(.*\)/.exec(program.get(name)?.head ?? "");
        return found ? `declare ${found[0]}` : line;
      })
      .replace(/^attributes #\d+ = \{/gm, catches ? "$&" : "$& nounwind")
      // With no version, the line tables are dropped.
      .replace('"Debug Info Version", i32 3', '"Debug Info Version", i32 0')
  );
}

function mendCall(spot: IrSpot, editor: IrEditor): void {
  const { callee, args } = spot;
  const guard = (name: string, ...values: string[]): void => editor.guard(spot, name, ...values);
  if (FOLLOWS_POINTERS.test(callee)) {
    const pointers = args.filter(({ type, value }) => type === "ptr" && value.startsWith("%"));
    for (const { value } of pointers) guard("follow", `ptr ${value}`);
  }
  if (PRINTS.test(callee)) {
    for (const { type, value } of args) {
      if (type === "double" || type === "float") guard(`print_${type}`, `${type} ${value}`);
    }
    if (callee.endsWith("Em")) guard("print_unsigned_long", `i32 ${args.at(-1)?.value}`);
    if (callee.endsWith("printf")) fitToFormat(spot, editor);
  }

  const [, method, container] = POSITIONS.exec(callee) ?? [];
  if (method || container) {
    // What support/ needs to work out the size: an array's length, or that of a vector's items.
    const size =
      container === "array"
        ? /Lm(\d+)EE2at/.exec(callee)
        : /able(?:_or_null)?\((\d+)\) ptr @/.exec(spot.text);
    const [object, position] = args.filter(({ text }) => !text.includes("sret("));
    const name = editor.string(method ?? container ?? "");
    guard("position", name, `${object?.text}`, `${position?.text}`, `i32 ${size?.[1] ?? 0}`);
  }

  const row = REPLACED.find(([pattern]) => pattern.test(callee));
  // gcc works this out as it compiles, and then gives only the sign.
  const isFolded = callee === "strcmp" && args.every(({ value }) => editor.unit.strings.has(value));
  if (row || isFolded) editor.redirect(spot, row?.[1] ?? callee);
}

/**
 * On Linux each integer takes 64 bits among printf's arguments, so "%d" with a `long long` does not
 * shift the later ones. Here each is given the width that the format expects.
 */
function fitToFormat(spot: IrSpot, editor: IrEditor): void {
  const at = ["printf", "fprintf", "snprintf"].indexOf(spot.callee.replace("sp", "fp"));
  const written = editor.unit.strings.get(spot.args[at]?.value ?? "") ?? "";
  // glibc prints the sign of "100%\n" as it is.
  const format = written.replace(/%%|%(?=\\0A|[,;:!?)])/g, "%%");
  const conversions = (format.match(/%[^a-zA-Z%]*(?:[hljztL]*[a-zA-Z]|%)/g) ?? [])
    .filter((conversion) => !conversion.endsWith("%"))
    .flatMap((conversion) => [...(conversion.match(/\*/g) ?? []), conversion]);
  const fitted = ({ text, type, value }: Argument, index: number): string => {
    if (index === at && format !== written) {
      const size = format.replace(/\\(?:\\|..)/g, " ").length + 1;
      return `ptr ${editor.constant(`[${size} x i8] c"${format}\\00"`)}`;
    }
    const conversion = conversions[index - at - 1] ?? "";
    const wanted = /ll|j/.test(conversion) ? "i64" : "i32";
    if (!/[cdiouxX*]$/.test(conversion) || !/^i(?:32|64)$/.test(type)) return text;
    const isLong = /[lz][ouxX]$/.test(conversion);
    if (type === "i32" && isLong) editor.guard(spot, "print_unsigned_long", text);
    if (type === wanted) return text;
    const name = editor.local();
    const isNarrowed = type === "i64" && /[lz]/.test(conversion);
    if (isNarrowed) editor.guard(spot, "print_as_long", text);
    spot.before.push(
      `${name} = ${type === "i64" ? "trunc" : "sext"} ${type} ${value} to ${wanted}`,
    );
    return `${wanted} ${name}`;
  };
  // A traced build has changed them since the Unit was read.
  const { args } = callIn(spot.text);
  const given = args.map(({ text }) => text).join(", ");
  spot.text = spot.text.replace(`(${given})`, () => `(${args.map(fitted).join(", ")})`);
}
