// One program that holds many cases, since each program costs a start. Its first input names one.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const py = String.raw;

/** Each must do just what python3 does: its source, and what is typed. */
export const AS_NATIVE = {
  prompts: [
    py`print("a", end="", flush=True); print("b", "c", sep="-", end="!\n")
name = input("Näme 😀: ")
print("warning", file=sys.stderr)
print(name.upper(), len(name), repr(input()), repr(sys.stdin.readline()))`,
    "żółw 日本 🐢",
    "",
    " two words ",
  ],
  stdin: [py`for line in sys.stdin: print(len(line))`, "one", "three", null],
  bare: [
    py`total = 0
while total < 5:
    try: total += int(input("Number: "))
    except: print("Try again")
    finally: print("Total", total)`,
    "2",
    "x",
    "3",
  ],
  eof: [
    py`try: input("> ")
except EOFError as error: print(error)`,
    null,
  ],
  exit: [py`sys.exit(int(input()))`, "259"],
  message: [py`sys.exit("No such file")`],
  quit: [py`print(__name__, os.path.basename(__file__)); quit()`],
  seeded: [
    py`random.seed(5)
cards = list(range(9)); random.shuffle(cards)
print(random.random(), random.randint(1, 6), random.choice("abc"), cards)`,
  ],
  files: [
    py`with open("out.csv", "w", newline="") as file: csv.writer(file).writerow(["é", "a,b"])
with open("out.csv", "a") as file: file.write(input() + "\n")
print(json.dumps(list(csv.reader(open("out.csv")))), input())
print(open(os.path.join(os.path.dirname(__file__), "out.csv")).read())
try: open("nothing.txt")
except OSError as error: print(type(error).__name__, error.strerror)`,
    "1,2",
    "go",
  ],
  sibling: [py`helper.count += 1; print(helper.greet(input()), helper.count)`, "Ada"],
  leftovers: [
    py`print(helper.count, os.path.exists("left.txt"), os.environ.get("LEFT"), abs(-2), hasattr(json, "left"))
helper.count = json.left = 7; open("left.txt", "w"); os.environ["LEFT"] = "1"
__builtins__.abs = lambda value: 99
input()`,
    "",
  ],
  ending: [
    py`import atexit
class Noisy:
    def __del__(self): print("deleted")
noisy = Noisy(); atexit.register(print, "at exit"); input()`,
    "",
  ],
  dates: [
    py`day = datetime.datetime.strptime(input(), "%Y-%m-%d")
print(f"{day + datetime.timedelta(30):%A %d %B}")
before = time.time(); time.sleep(0.02); print(time.time() - before >= 0.02)`,
    "2024-02-10",
  ],
  depth: [
    py`def down(n): return n and 1 + down(n - 1)
print(down(900))
try: down(-1)
except RecursionError: print("too deep")`,
  ],
};

/** For these python3 is no measure. */
const OTHERS = {
  chance: py`class Card: pass
cards = [Card() for _ in range(9)]
for _ in range(2):
    print(random.random(), os.urandom(4), datetime.datetime.now(), time.time())
    print(set("abcdefgh"), [cards.index(card) for card in set(cards)], Card())
    input()`,
  date: "print(datetime.datetime.now().replace(microsecond=0), time.strftime('%H %Z'))",
  password: `import getpass; print(len(getpass.getpass()), input("Name: "))`,
  screens: `print(1); time.sleep(1.5); os.system("clear"); os.system("cls"); os.system("pause"); print(os.system("dir /w"))`,
  arguments: `import argparse
parser = argparse.ArgumentParser(); parser.add_argument("n", type=int); parser.add_argument("--word")
print(sys.argv[1:], parser.parse_args())`,
  traceback: "helper.parse(input())",
  unclosed: `file = open("notes.txt", "w"); file.write("kept")`,
  missing: "__import__(input())",
  loop: `print("looping")\nwhile True:\n    try: pass\n    except: pass`,
  recursion: "def again(): again()\nagain()",
  attribute: "class A:\n    def __getattr__(self, name): return self.other\nA().x",
  flood: `while True:\n    try: print("y" * 999)\n    except: pass`,
  memory: "kept = []\nwhile True:\n    try: kept.append(bytes(10**8))\n    except: pass",
  disk: `file = open("log.txt", "w")\nwhile True: file.write("y" * 99999)`,
};

const sources = { ...OTHERS };
for (const [name, [source]] of Object.entries(AS_NATIVE)) sources[name] = source;

export const FILES = {
  "main.py": `import csv, datetime, json, os, random, sys, time\nimport helper\ncase = input("Case: ")\n${Object.entries(
    sources,
  )
    .map(([name, source]) => `if case == "${name}":\n${source.replace(/^/gm, "    ")}\n`)
    .join("")}`,
  "helper.py": `import json
from words import HELLO
count = 0
def greet(name): return f"{HELLO}, {name}!"
def parse(text): return json.loads(text)
`,
  "words.py": `HELLO = "Hello"\n`,
};

export const inputsOf = (name) => [name, ...AS_NATIVE[name].slice(1)];

/** Gives python3 one line at a time, and echoes it as a terminal does. */
const ECHOING = `import io, os, sys
class Typed(io.RawIOBase):
    def readable(self): return True
    def readinto(self, buffer):
        line = sys.__stdin__.buffer.readline()
        buffer[:len(line)] = line
        return os.write(1, line)
sys.stdin = io.TextIOWrapper(io.BufferedReader(Typed()), "utf-8")
os.dup2(1, 2)
__file__ = os.path.abspath("main.py")
exec(open(__file__).read())
`;

/** The screen and the exit code of a case on the computer's own Python. */
export function native(python, name) {
  const cwd = mkdtempSync(join(tmpdir(), "python-"));
  for (const [path, text] of Object.entries(FILES)) writeFileSync(join(cwd, path), text);
  const input = inputsOf(name).map((line) => (line === null ? "" : `${line}\n`));
  const options = { cwd, input: input.join(""), encoding: "utf8" };
  const { stdout, status } = spawnSync(python, ["-uXutf8", "-c", ECHOING], options);
  rmSync(cwd, { recursive: true });
  return { screen: stdout, code: status };
}
