"""Python's half of runtime.ts. `prepare` does once what all runs of a program have in common.
The memory is then copied, and each `run` starts from that copy."""

import atexit
import gc
import io
import marshal
import os
import select
import sys
import time
import zipimport
from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader
from _opcode_metadata import opmap

FOLDER = os.getcwd() + "/"
BYTECODE_HEADER = 16
# Importing these does something, so it is left to the program.
NEVER_AHEAD = {"this", "antigravity"}
# What the library imports only once the program uses this name.
IMPORTED_LATE = {
    "ArgumentParser": ["shutil", "locale", "textwrap", "_colorize"],
    "strptime": ["_strptime"],
}
NOT_OWN = "/lib/", "<frozen "
NEED_A_SCREEN = {"tkinter", "turtle", "curses", "pygame"}

at_start = set(sys.modules)
compiled = {}  # (source, path): its code, and the compiler's warnings


def source_to_code(loader, source, path, **options):
    """Compiles each source once, under the short name that tracebacks show."""
    key = source, path.removeprefix(FOLDER)
    if source[:2] in (b"\xff\xfe", b"\xfe\xff"):
        raise SyntaxError("this file is UTF-16; save it as UTF-8", (key[1], 1, None, ""))
    if key not in compiled:
        stderr, sys.stderr = sys.stderr, io.StringIO()
        try:
            compiled[key] = compile(*key, "exec", dont_inherit=True), sys.stderr.getvalue()
        finally:
            sys.stderr = stderr
    code, warnings = compiled[key]
    if loader:
        sys.stderr.write(warnings)
    return code


def code_of(path, loader=None):
    with open(path, "rb") as file:
        data = file.read()
    if not path.endswith(".pyc"):
        return source_to_code(loader, data, path)
    if not data.startswith(MAGIC_NUMBER):
        version = "%d.%d" % sys.version_info[:2]
        sys.exit(f"it was built for another Python than {version}; build it again")
    return marshal.loads(data[BYTECODE_HEADER:])


def imports_in(code):
    high = dots = 0
    for operation, low in zip(code.co_code[::2], code.co_code[1::2]):
        if operation == opmap["LOAD_SMALL_INT"]:
            dots = low  # Before an import, the number of dots that make it a relative one.
        elif operation == opmap["IMPORT_NAME"] and not dots:
            yield code.co_names[high + low]
        high = (high + low) << 8 if operation == opmap["EXTENDED_ARG"] else 0
    for name in code.co_names:
        yield from IMPORTED_LATE.get(name, [])
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from imports_in(constant)


def files_of(module):
    top = module.partition(".")[0]
    inside = [f"{folder}/{name}" for folder, _, names in os.walk(top) for name in names]
    paths = [f"{top}.py", f"{top}.pyc", *(path for path in inside if "__pycache__" not in path)]
    return [path for path in paths if path.endswith((".py", ".pyc")) and os.path.isfile(path)]


def outside_imports(main):
    """The modules that the program imports and its folder lacks."""
    paths, modules = [main], set()
    for path in paths:
        try:
            found = sorted(set(imports_in(code_of(path))) - modules)
        except (SyntaxError, RecursionError, MemoryError):
            continue  # The run reports it, if it gets that far.
        modules.update(found)
        paths += [file for module in found for file in files_of(module) if file not in paths]
    return sorted(module for module in modules if not files_of(module))


def list_missing(main, with_library):
    for top in {module.partition(".")[0] for module in outside_imports(main)}:
        if with_library or top not in sys.stdlib_module_names:
            print(f"{top}.py")


def prepare(main):
    for module in outside_imports(main):
        if module.partition(".")[0] in sys.stdlib_module_names - NEVER_AHEAD:
            try:
                __import__(module)
            except Exception:
                pass  # The run reports it, if it gets that far.
    for module in set(sys.modules) - at_start:
        if files_of(module):
            del sys.modules[module]  # The program's own file of that name comes first.
    if loop := sys.modules.get("asyncio.selector_events"):
        # The loop's sockets only wake it for threads and signals, and there are none of either.
        loop.BaseSelectorEventLoop._make_self_pipe = lambda self: None
        loop.BaseSelectorEventLoop._close_self_pipe = lambda self: None
    sys.path.insert(0, FOLDER[:-1])
    gc.freeze()  # From here on, the collector sees only what a run has made.


def run(main, argv):
    # With descriptor 0 on a terminal, input() would write its prompt to stderr.
    sys.stdin = sys.__stdin__ = open("/dev/tty")
    if "random" in sys.modules:
        sys.modules["random"].seed()
    try:
        code = code_of(main, SourceFileLoader)
        sys.argv = argv or [code.co_filename]
        exec(code, new_main(FOLDER + code.co_filename))
        status = 0
    except SystemExit as leaving:
        status = 0 if leaving.code is None else leaving.code
    except BaseException as error:
        status = 130 if isinstance(error, KeyboardInterrupt) else 1
        sys.excepthook(type(error), error, error.__traceback__)
    if not isinstance(status, int):
        print(status, file=sys.stderr)
        status = 1
    finish()
    os._exit(status & 0xFF)


def new_main(path):
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__, module.__builtins__ = path, sys.modules["builtins"]
    return vars(module)


def finish():
    """What a program can see of Python's own ending, which would take longer than most runs."""
    atexit._run_exitfuncs()
    for file in [sys.stdout, *gc.get_objects()]:
        if issubclass(type(file), io.IOBase):
            try:
                file.flush()
            except (OSError, ValueError):
                pass  # It is closed.
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(FOLDER):
            del sys.modules[name]
    module = file = None
    gc.collect()


def show_error(kind, error, frames):
    import traceback

    report = traceback.TracebackException(kind, error, frames)
    parts = [report]
    for part in parts:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(NOT_OWN)]
        parts += filter(None, [part.__cause__, part.__context__, *(part.exceptions or [])])
    report.print()
    if isinstance(error, ModuleNotFoundError) and error.name:
        print(f"{error.name} cannot be used here: {why_missing(error.name)}.", file=sys.stderr)


def why_missing(module):
    if module in NEED_A_SCREEN:
        return "it needs a screen of its own, and this terminal has only lines of text"
    return "there are only the program's own files and most of the standard library"


def sleep(seconds):
    if not hasattr(seconds, "__float__"):
        raise TypeError(f"'{type(seconds).__name__}' object cannot be interpreted as an integer or float")
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    select.poll().poll(round(min(seconds, 10**6) * 1000))


def system(command):
    """A shell that knows only what beginners' programs ask of one, as linux.c does."""
    for name in command.replace(";", " ").replace("|", " ").replace("&", " ").split()[:1]:
        if os.isatty(1) and name.lower() in ("clear", "cls"):
            os.write(1, b"\x1b[H\x1b[2J\x1b[3J")
        elif name == "clear":
            os.write(2, b"TERM environment variable not set.\n")
            return 1 << 8
        elif os.isatty(1) and name.lower() == "pause":
            os.write(1, b"Press any key to continue . . . ")
            sys.stdin.readline()
        else:
            os.write(2, f"sh: 1: {name}: not found\n".encode())
            return 127 << 8
    return 0


SourceFileLoader.source_to_code = source_to_code
# Left alone, it compiles each module of the library twice.
zipimport._compile_source = lambda path, source: source_to_code(None, source, path)
sys.excepthook = show_error
time.sleep = sleep
os.system = system
