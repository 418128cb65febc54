import { put } from "../../cli/cli.fixture.js";

export const ORDER = "Size: [[2]]\nKind: [[tea]]\n2 of tea\n";
export const LINES = put("order.in", "2\ntea\n");
export const ASK = 'printf "Size: "; read a; printf "Kind: "; read b; echo "$a of $b"';

const PYTHON = (wait) => `import os, select, sys, threading, time
def ask(prompt):
    print(prompt[:2], end=""); time.sleep(0.05); print(prompt[2:], end="")
    ${wait}
    return sys.stdin.readline().strip()
threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
print(ask("Size: "), "of", ask("Kind: "))`;
const NODE = `const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const ask = async (prompt) => {
  process.stdout.write(prompt.slice(0, 2));
  await new Promise((go) => setTimeout(go, 400));
  process.stdout.write(prompt.slice(2));
  return (await lines.next()).value;
};
(async () => { console.log(await ask("Size: "), "of", await ask("Kind: ")); process.exit(); })();`;

/** Programs that all give ORDER, each waiting in another way. */
export const SHELL_AND_NODE = {
  "a wrapper that first reads a pipe of its own": ["sh", "-c", `v=$(sleep 0.4; echo 1); ${ASK}`],
  "a helper that sleeps": ["sh", "-c", `sleep 60 & ${ASK}`],
  "a filter after the program": ["sh", "-c", `(${ASK}) | cat`],
  "/dev/stdin and /dev/stdout": ["sh", "-c", `exec </dev/stdin >/dev/stdout; ${ASK}`],
  "a read with a time limit": ["bash", "-c", ASK.replaceAll("read ", "read -t 2.5 ")],
  "an event loop with timers": [process.execPath, "-e", NODE],
};
export const pythonWays = (python) => ({
  "Python's read": [python, "-c", PYTHON("pass")],
  select: [python, "-c", PYTHON("select.select([0], [], [])")],
  poll: [python, "-c", PYTHON("p = select.poll(); p.register(0); p.poll()")],
});
