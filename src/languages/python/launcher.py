"""Starts a program under python3. languages/tools.ts says what it is for.
Its arguments are the main file, the program's own files as one word, and the program's arguments."""

import _signal
import io
import os
import sys
import time

MAIN, OWN, *ARGUMENTS = sys.argv[1:]
OWN = {os.path.abspath(path): path for path in OWN.split("\n")}
SEED = int(os.environ["SAMPLE_RUN_SEED"]) % 2**32
SECOND = 10**9
# The program may close or redirect its own stdout.
reports = os.dup(1)
stdout = sys.stdout


def report(kind, text=""):
    os.write(reports, f"\0sample-run:{kind} {text[:500].replace(chr(0), '')}\0".encode(errors="replace"))


def place_of(frame):
    """The innermost line of the program's own that led to this frame."""
    while frame and frame.f_code.co_filename not in OWN:
        frame = frame.f_back
    return f"{OWN[frame.f_code.co_filename]}:{frame.f_lineno}" if frame else ""


def flush():
    if not stdout.closed:
        stdout.flush()


class Keyboard(io.RawIOBase):
    """All the input is in the pipe already, but each read gets one line."""

    name, pipe, is_in_line = "<stdin>", open(0, "rb", closefd=False), False

    def readable(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, into):
        flush()
        if not self.is_in_line:
            report("read")
        line = self.pipe.readline(len(into))
        self.is_in_line = line[-1:] not in (b"", b"\n")
        into[: len(line)] = line
        return len(line)


class TracedOutput(io.FileIO):
    # Far more than any sample has. After that the line is not sought, so a flood stays cheap.
    left = 50_000

    def write(self, data):
        self.left -= 1
        if self.left >= 0:
            report("printing", place_of(sys._getframe()) if self.left else "")
        return super().write(data)


class Machine:
    """The clock and random numbers, as machine.ts has them."""

    elapsed = count = 0
    is_seed_used = False

    def seed(self):
        if not self.is_seed_used:
            self.is_seed_used = True
            report("seed")
        return SEED

    def monotonic(self):
        self.elapsed += 10**6
        return self.elapsed

    def date(self):
        return self.monotonic() + self.seed() * SECOND

    def sleep(self, seconds):
        if not hasattr(seconds, "__float__") or seconds < 0:
            real_sleep(seconds)  # It raises the error.
        self.elapsed += int(seconds * SECOND)
        flush()
        report("sleep", str(seconds))

    def random(self, size):
        seed, made = self.seed(), bytearray()
        for count in range(self.count + 1, self.count + size + 1):
            bits = (seed + count * 0x9E3779B9) % 2**32
            bits = (bits ^ bits >> 16) * 0x85EBCA6B % 2**32
            bits = (bits ^ bits >> 13) * 0xC2B2AE35 % 2**32
            made.append((bits ^ bits >> 16) & 0xFF)
        self.count += size
        return bytes(made)


machine, real_sleep = Machine(), time.sleep


def fix_time():
    for name, look in [("time", machine.date), ("monotonic", machine.monotonic), ("perf_counter", machine.monotonic)]:
        setattr(time, name, lambda look=look: look() / SECOND)
        setattr(time, f"{name}_ns", look)
    time.sleep = machine.sleep
    for name in ["localtime", "gmtime", "ctime"]:
        real = getattr(time, name)
        setattr(time, name, lambda at=None, real=real: real(time.time() if at is None else at))
    asctime, strftime = time.asctime, time.strftime
    time.asctime = lambda at=None: asctime(at or time.localtime())
    time.strftime = lambda pattern, at=None: strftime(pattern, at or time.localtime())


def fix_datetime(module):
    import gc

    # Their types are written in C, and take a new method only through their real dictionaries.
    [of_date], [of_datetime] = (gc.get_referents(vars(kind)) for kind in (module.date, module.datetime))
    of_date["today"] = classmethod(lambda kind: kind.fromtimestamp(time.time()))
    of_datetime["now"] = classmethod(lambda kind, tz=None: kind.fromtimestamp(time.time(), tz))
    of_datetime["utcnow"] = classmethod(lambda kind: kind.fromtimestamp(time.time()))
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()


def fix_random(module):
    real = module.Random.seed

    def seed(self, a=None, version=2):
        # As many bytes as Python itself takes from the system.
        real(self, int.from_bytes(machine.random(2496), "little") if a is None else a, version)

    module.Random.seed = seed
    module.seed = module._inst.seed
    module.seed()


def fix_getpass(module):
    def getpass(prompt="Password: ", stream=None):
        line = input(prompt)
        print()
        return line

    module.getpass = getpass


class Fixer:
    """Mends these modules of the library as they are imported. Few programs need them all."""

    fixes = {"datetime": fix_datetime, "random": fix_random, "getpass": fix_getpass}

    def find_spec(self, name, *_):
        fix = self.fixes.pop(name, None)
        if not fix or os.path.exists(f"{name}.py"):
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name)
        execute = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (execute(module), fix(module))
        return spec


def report_error(error):
    place, frames = "", error.__traceback__.tb_next
    error.__traceback__ = frames
    while frames:
        if frames.tb_frame.f_code.co_filename in OWN:
            place = f"{OWN[frames.tb_frame.f_code.co_filename]}:{frames.tb_lineno}"
        frames = frames.tb_next
    # A __str__ of the program's own may print or fail, and must not run a second time.
    words = next(base for base in type(error).__mro__ if base.__module__ == "builtins").__str__(error)
    if isinstance(error, SyntaxError) and error.filename in OWN:
        place, words = f"{OWN[error.filename]}:{error.lineno}", error.msg
    flush()
    report("failed", f"{place}\n{type(error).__name__}{': ' if words else ''}{words}")
    sys.excepthook(type(error), error, error.__traceback__)


sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8", "surrogateescape")
if "SAMPLE_RUN_TRACE" in os.environ or "SAMPLE_RUN_MERGED" in os.environ:
    output = (TracedOutput if "SAMPLE_RUN_TRACE" in os.environ else io.FileIO)(1, "w", False)
    stdout = sys.stdout = sys.__stdout__ = io.TextIOWrapper(output, "utf-8", "surrogateescape", write_through=True)
stdout.reconfigure(line_buffering=True)
if hasattr(_signal, "setitimer"):
    _signal.signal(_signal.SIGVTALRM, lambda _, frame: report("looping", place_of(frame)))
    _signal.setitimer(_signal.ITIMER_VIRTUAL, 0.2, 0.2)
os.urandom = machine.random
fix_time()
for name in Fixer.fixes:
    sys.modules.pop(name, None)
sys.meta_path.insert(0, Fixer())

# A run without a command line is called "program". Python names its file then.
NAME = os.environ["SAMPLE_RUN_NAME"]
sys.argv = [MAIN if NAME == "program" else NAME, *ARGUMENTS]
sys.path[0] = os.getcwd()
launcher, main = sys.modules["__main__"], type(sys)("__main__")
main.__file__ = os.path.abspath(MAIN)
sys.modules["__main__"] = main
sys.setrecursionlimit(sys.getrecursionlimit() + 2)
try:
    with open(MAIN, "rb") as file:
        source = file.read()
    exec(compile(source, main.__file__, "exec"), vars(main))
except Exception as error:
    report_error(error)
    sys.exit(1)
finally:
    if hasattr(_signal, "setitimer"):
        _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)
