import { answers } from "../../languages/answers/language.js";
import type { PlayerState } from "../../player/state.js";

/** Whether the program of that name is recorded answers, which take only what was recorded. */
export function isRecorded(program: string): boolean {
  const path = program.replace(/[?#].*/, "");
  return !!answers.programs?.endings.some((ending) => path.endsWith(ending));
}

export function takesEndOfInput({ answers }: PlayerState): boolean {
  return answers?.includes(null) ?? true;
}
