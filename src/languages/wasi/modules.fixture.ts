// Small WASI modules, assembled from text so that no C++ compiler is needed.

import wabt from "wabt";

const { parseWat } = await wabt();

const imported = (name, parameters, result = "(result i32)") =>
  `(import "wasi_snapshot_preview1" "${name}" (func $${name} (param ${parameters}) ${result}))`;

/** `text` is at address 100. $print writes memory; $read reads to 1000 and gives the length. */
export function wasiModule(body, text = "", extra = "") {
  const wat = `(module ${extra}
    ${imported("fd_write", "i32 i32 i32 i32")} ${imported("fd_read", "i32 i32 i32 i32")}
    ${imported("proc_exit", "i32", "")} ${imported("random_get", "i32 i32")}
    ${imported("clock_time_get", "i32 i64 i32")} ${imported("poll_oneoff", "i32 i32 i32 i32")}
    ${imported("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32")}
    ${imported("sock_send", "i32 i32 i32 i32 i32")} ${imported("fd_prestat_get", "i32 i32")}
    ${imported("fd_pwrite", "i32 i32 i32 i64 i32")} ${imported("fd_filestat_get", "i32 i32")}
    (memory (export "memory") 1) (data (i32.const 100) "${text}")
    (func $write (param $fd i32) (param $at i32) (param $length i32)
      (i32.store (i32.const 0) (local.get $at)) (i32.store (i32.const 4) (local.get $length))
      (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))
    (func $print (param i32 i32) (call $write (i32.const 1) (local.get 0) (local.get 1)))
    (func $read (param $room i32) (result i32)
      (i32.store (i32.const 0) (i32.const 1000)) (i32.store (i32.const 4) (local.get $room))
      (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (i32.load (i32.const 8)))
    (func $hex (param $at i32) (param $count i32)
      (loop
        (i32.store8 (i32.const 50) (i32.add (i32.const 97) (i32.and (i32.load8_u (local.get $at)) (i32.const 15))))
        (call $print (i32.const 50) (i32.const 1))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if 0 (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))
    (func $main (export "_start") (local $n i32) ${body}))`;
  return parseWat("test.wat", wat, { exceptions: true }).toBinary({}).buffer;
}

const ECHO_LOOP = `(loop (call $print (i32.const 100) (i32.const 2))
  (if (i32.eqz (local.tee $n (call $read (i32.const 500)))) (then (call $proc_exit (i32.const 7))))
  (call $print (i32.const 1000) (local.get $n)) (br 0))`;
const RANDOM =
  "(drop (call $random_get (i32.const 200) (i32.const 12))) (call $hex (i32.const 200) (i32.const 12))";

export const MODULES = {
  /** Prompts with "> " and repeats each line; exits with 7 at the end of input. */
  echo: wasiModule(ECHO_LOOP, "> "),
  /** Twelve random letters, then as echo. */
  random: wasiModule(`${RANDOM} ${ECHO_LOOP}`, "> "),
  spin: wasiModule("(call $print (i32.const 100) (i32.const 4)) (loop (br 0))", "hmm\\n"),
  flood: wasiModule(
    "(loop (call $print (i32.const 100) (i32.const 20)) (br 0))",
    "Invalid menu choice\\n",
  ),
  trap: wasiModule("(call $print (i32.const 100) (i32.const 4)) unreachable", "hmm\\n"),
  foreign: wasiModule("", "", '(import "env" "alert" (func))'),
};
