import { type Recorder, repeating } from "../../../judge/target.js";
import { type Outcome, outcomeOf, runAs, stderrOf } from "../../../judge/verdict/outcome.js";
import { type NativeCommand, pipedProgram, typedProgram } from "../../../node/native/command.js";

const STDERR_KEPT = 4000;
/** So much of a recorded run's stderr is passed on. */
const STDERR_SHOWN = 65_536;

export function commandTarget({
  timeout,
  ...command
}: Omit<NativeCommand, "onStderr"> & { timeout: number }): Recorder {
  /** Runs the command, and adds the end of its stderr to the outcome. */
  const withStderr = async (
    isShown: boolean,
    run: (command: NativeCommand) => Promise<Outcome>,
  ): Promise<Outcome> => {
    let end = "";
    let room = isShown ? STDERR_SHOWN : -1;
    const onStderr = (text: string): void => {
      end = (end + text).slice(-STDERR_KEPT);
      if (room >= 0)
        process.stderr.write(
          text.length > room ? `${text.slice(0, room)}\n(the rest of stderr is left out)\n` : text,
        );
      room -= text.length;
    };
    const outcome = await run({ ...command, onStderr });
    return { ...outcome, stderr: stderrOf(end.replaceAll("\t", "  ")) };
  };

  const record: Recorder["record"] = (drive, { expected, isWatched = false } = {}) =>
    withStderr(isWatched, async (command) => {
      let guesses: readonly number[] = [];
      const prompts = expected?.turns.map(({ output }) => output) ?? [];
      const program = typedProgram(command, prompts, (found) => {
        guesses = found;
      });
      const outcome = outcomeOf(await drive(program, { timeout }));
      return { ...outcome, guesses };
    });

  return {
    isNative: true,
    record,
    async run({ transcript }) {
      // A pipe would end the input where the transcript waits, so there the input is kept open.
      const outcome = await (command.tty || transcript.ending === "wait"
        ? record(repeating(transcript), { expected: transcript })
        : withStderr(false, (command) => runAs(transcript, pipedProgram(command), { timeout })));
      return command.tty ? outcome : { ...outcome, seen: "stdout" };
    },
  };
}
