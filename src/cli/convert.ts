import { isSource } from "../compile/names.js";
import { readText } from "../node/files.js";
import { isBuiltIn, loaderOf } from "../run/load.js";
import { FORMATS, type Format } from "../transcript/formats.js";
import { escapeHtml } from "../transcript/html.js";
import { parseRecording } from "../transcript/recording.js";
import { warn } from "./warn.js";

/** Liquid's and Jinja's expressions, which a site's generator replaces with the real URL. */
const TEMPLATE = /\{\{.*\}\}|\{%.*%\}/;

export function convert(file: string, { to, program }: { to: string; program?: string }): void {
  if (!Object.hasOwn(FORMATS, to)) {
    throw new Error(`--to ${to}: no such format; use ${Object.keys(FORMATS).join(", ")}`);
  }
  if (to === "html" && program) checkProgram(program);
  const recording = readText(file, parseRecording);
  if (recording.cast?.notice) warn(`${file}: ${recording.cast.notice}`);
  const text = FORMATS[to as Format](recording, program);
  const isTemplate = to === "html" && program && TEMPLATE.test(program);
  process.stdout.write(isTemplate ? text.replace(escapeHtml(program), () => program) : text);
}

/** A snippet with a program that cannot load would give students a button that fails. */
function checkProgram(program: string): void {
  if (isBuiltIn(program) || TEMPLATE.test(program)) return;
  const refuse = (advice: string): never => {
    throw new Error(`--program ${program}: no page can run this; ${advice}`);
  };
  if (/^(?:file:|[a-z]:[\\/]|~\/)/i.test(program)) refuse("give its URL as seen from the page");
  if (isSource(program)) refuse("make a .wasm of it with sample-run build");
  try {
    loaderOf(program);
  } catch {
    refuse("name a .wasm, .py, .pyz or .js file, or leave --program out for a replay");
  }
}
