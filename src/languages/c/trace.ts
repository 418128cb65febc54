// What a traced build has beyond others. The program itself keeps track of its line, its loops and
// its arrays, by calls of support/trace.c, so all of this is the same in every engine.

import type { Project } from "../language.js";
import type { Edited, IrEditor } from "./edit.js";
import { type IrFunction, SCALAR, type SourcePosition, valuesIn } from "./ir.js";

/** A variable that has no value yet is filled with the byte F5, as in support/trace.c. */
const UNSET: Readonly<Record<string, string>> = {
  i8: "u0xF5",
  i16: "u0xF5F5",
  i32: "u0xF5F5F5F5",
  i64: "u0xF5F5F5F5F5F5F5F5",
  float: "bitcast (i32 u0xF5F5F5F5 to float)",
  double: "0xF5F5F5F5F5F5F5F5",
  ptr: "inttoptr (i32 u0xF5F5F5F5 to ptr)",
};

/** Nothing can come before these in their block. */
const FIRST_IN_BLOCK = /^(?:label|phi|catchswitch|catchpad|cleanuppad|alloca)$/;
const LOADS = new RegExp(
  `= (?:load (${SCALAR}),|(?:call|invoke) .*?\\b(${SCALAR}) (?:\\(.*?\\) )?@)`,
);
const READS_INPUT = /scanf$|basic_istream\w+rs/;
const FILLS_ARRAY = /^(?:strn?c(?:py|at)|strtok|sprintf|f?gets|[fs]?scanf)$/;
const NO_LINE = "ptr null";
const FRAME = "ptr %sample_run.frame";

const sizeOf = (type: string): string =>
  `i32 ptrtoint (ptr getelementptr (${type}, ptr null, i32 1) to i32)`;

export function trace(
  editor: IrEditor,
  program: ReadonlyMap<string, IrFunction>,
  { root = "", provided = [] }: Project,
): void {
  // A student cannot change the course's code, so what happens there is put down to their call of it.
  const pointerTo = ({ file, line }: SourcePosition): string =>
    provided.includes(file)
      ? NO_LINE
      : `ptr ${editor.constant(`{ ptr, i32 } { ${editor.string(root + file)}, i32 ${line} }`)}`;
  for (const each of editor.functions) {
    each.head = each.head.replace(/ #\d+/, " noinline$&");
    const [entry] = each.body;
    entry?.after.push("%sample_run.frame = alloca [2 x i32]", editor.call(entry, "enter", [FRAME]));
    markLines(each, editor, pointerTo);
    watchUnset(each, editor, program);
    watchIndexes(each, editor);
    for (const spot of each.body) {
      if (spot.operation === "ret") editor.guard(spot, "leave", FRAME);
    }
  }
}

function markLines(
  { body }: Edited,
  editor: IrEditor,
  pointerTo: (place: SourcePosition) => string,
): void {
  let current = "";
  /** The program's own labels so far. A goto back to one is a loop too. */
  const labels = new Set<string>();
  for (const spot of body) {
    if (spot.operation === "label") current = "";
    labels.add(/^(?!cleanup)(\w+):/.exec(spot.text)?.[1] ?? "entry");
    if (FIRST_IN_BLOCK.test(spot.operation) || spot.funclet === undefined) continue;
    const pointer = spot.place && spot.operation !== "br" ? pointerTo(spot.place) : current;
    if (pointer !== current && pointer !== NO_LINE)
      spot.before.push(`store volatile ${pointer}, ptr ${editor.variable("line")}`);
    current = pointer;
    const isGoto = labels.has(/^br label %([\w.]+)/.exec(spot.text)?.[1] ?? "");
    const loop = spot.loop ?? (isGoto ? spot.place : undefined);
    if (loop) editor.guard(spot, "loop", FRAME, pointerTo(loop));
  }
}

/** Fills each variable with UNSET, and looks for that in each value that is really used. */
function watchUnset(
  { body }: Edited,
  editor: IrEditor,
  program: ReadonlyMap<string, IrFunction>,
): void {
  /** The values that may be unset, with their types. */
  const suspects = new Map<string, string>();
  for (const spot of body) {
    const { result, operation, callee } = spot;
    // clang's own variables have a dot in their names.
    const [, variable] = /^%[^.]+ = alloca (.+), align/.exec(spot.text) ?? [];
    if (variable && UNSET[variable])
      spot.after.push(`store ${variable} ${UNSET[variable]}, ptr ${result}`);
    else if (variable && !/, i\d+ %/.test(variable))
      spot.after.push(editor.call(spot, "unset", [`ptr ${result}`, sizeOf(variable)]));

    // Passing a value on does no harm, and one that is unset is hardly ever a menu's 4 or 'q'.
    const isHarmless =
      /^(?:store|ret|phi)$/.test(operation) ||
      program.has(callee) ||
      /icmp (?:eq|ne) i32 \S+, (?![01],)-?\d/.test(spot.text);
    for (const value of isHarmless || spot.funclet === undefined
      ? []
      : new Set(valuesIn(spot.text))) {
      const type = suspects.get(value);
      // Of the bytes, only a bool has no F5 among its values.
      if (!type || (type === "i8" && !result.startsWith("%loadedv"))) continue;
      const checked = editor.local();
      spot.before.push(
        `${checked} = ${editor.call(spot, `use_${type}`, [`${type} ${value}`], type)}`,
      );
      spot.text = spot.text.replace(/%[\w.]+/g, (name) => (name === value ? checked : name));
    }
    const [, loaded, returned] = LOADS.exec(spot.text) ?? [];
    const type = loaded ?? (program.has(callee) ? returned : undefined);
    if (type && UNSET[type] && !spot.text.includes("%this")) suspects.set(result, type);
  }
}

/**
 * clang checks an index only where it sees the array. For one that is reached through a pointer,
 * support/ is told of each array, and of each access with the pointer that it started from.
 */
function watchIndexes({ body }: Edited, editor: IrEditor): void {
  const starts = new Map<string, string>();
  for (const [index, spot] of body.entries()) {
    const { result, operation, callee, args } = spot;
    const check = (name: string, ...values: string[]): void => editor.guard(spot, name, ...values);
    const [, array] = /^%[^.]+ = alloca (\[.+\]), align/.exec(spot.text) ?? [];
    if (array) {
      // The gap after it shows an overrun, and keeps its end from being the next one's start.
      spot.text = spot.text.replace(array, () => `<{ ${array}, [2 x i8] }>`);
      spot.after.push(editor.call(spot, "local_array", [`ptr ${result}`, sizeOf(array)]));
    }
    for (const { value } of args) {
      const type = editor.unit.arrays.get(value);
      if (type) check("global_array", `ptr ${value}`, sizeOf(type));
    }
    if (/^(?:malloc|calloc|_Znam)$/.test(callee)) editor.redirect(spot, callee);
    if (FILLS_ARRAY.test(callee)) {
      // An invoke ends its block, and goes on in the next.
      const next = operation === "call" ? spot : body[index + 1];
      if (next?.funclet !== undefined) next.after.push(editor.call(next, "check_gaps", []));
      if (/^str/.test(callee)) check("change", `ptr ${args[0]?.value}`);
    }

    if (operation === "getelementptr") {
      const base = /, ptr ([%@][^ ,]+)/.exec(spot.text)?.[1] ?? "";
      const start = starts.get(base) ?? (result.startsWith("%arrayidx") ? base : undefined);
      if (start) starts.set(result, start);
    }
    const accessed = /^(?:load|store)$/.test(operation)
      ? valuesIn(spot.text).slice(-1)
      : args.flatMap(({ value }) => (READS_INPUT.test(callee) ? value : []));
    for (const pointer of accessed.filter((each) => starts.has(each))) {
      check("access", `ptr ${starts.get(pointer)}`, `ptr ${pointer}`);
      if (operation === "store") check("change", `ptr ${pointer}`);
    }
  }
}
