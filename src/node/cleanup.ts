// What must not outlast this process: a child, a temporary folder, a half-written file.

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 };
const pending = new Set<() => void>();
let isListening = false;
/** A turn of the event loop that takes longer has done some work, and a signal may have come meanwhile. */
const IDLE_TURN_MS = 1;

/** The latest first, so that a command is ended before its folder is removed. */
function onExit(): void {
  for (const cleanUp of [...pending].reverse()) cleanUp();
}

function onSignal(signal: keyof typeof EXIT_CODES): void {
  // A program that uses this as a library may have plans of its own for the signal.
  if (process.listenerCount(signal) === 1) process.exit(EXIT_CODES[signal]);
}

/** Only while there is a need: with a listener, Ctrl+C cannot stop a long computation. */
function listenIfNeeded(): void {
  if (isListening === pending.size > 0) return;
  isListening = !isListening;
  const method = isListening ? "on" : "off";
  process[method]("exit", onExit);
  for (const signal of Object.keys(EXIT_CODES)) process[method](signal, onSignal);
}

/** Node drops a signal that has come but is not yet heard, so the listeners go only after an idle turn. */
function relaxWhenIdle(): void {
  const since = performance.now();
  setImmediate(() => (performance.now() - since > IDLE_TURN_MS ? relaxWhenIdle : listenIfNeeded)());
}

/**
 * Gives a function that calls `cleanUp`, once. If the process ends first, by Ctrl+C too, it is called
 * then. Meanwhile a signal does not interrupt synchronous code, but waits for its end.
 */
export function beforeExit(cleanUp: () => void): () => void {
  const once = (): void => {
    if (!pending.delete(once)) return;
    if (pending.size === 0) setImmediate(relaxWhenIdle);
    cleanUp();
  };
  pending.add(once);
  listenIfNeeded();
  return once;
}
