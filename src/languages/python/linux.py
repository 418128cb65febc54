"""Makes Python do what python3 does on Linux, or tell that it does not. It runs among the names
of support.py."""

import errno

NEWS = 1023  # The descriptor that calls.ts takes for the Machine's `tell`.
ERRORS = {
    "EPERM": (1, "Operation not permitted"),
    "ENOENT": (2, "No such file or directory"),
    "EBADF": (9, "Bad file descriptor"),
    "EACCES": (13, "Permission denied"),
    "EBUSY": (16, "Device or resource busy"),
    "EEXIST": (17, "File exists"),
    "ENOTDIR": (20, "Not a directory"),
    "EISDIR": (21, "Is a directory"),
    "EINVAL": (22, "Invalid argument"),
    "ENOTEMPTY": (39, "Directory not empty"),
    "ELOOP": (40, "Too many levels of symbolic links"),
}
FILE_CALLS = """chdir chmod close listdir lstat mkdir open readlink remove rename replace rmdir
    scandir stat symlink truncate unlink utime""".split()
ON_LINUX = {"platform": "linux", "maxsize": 2**63 - 1}
# A zone file with no transitions, and one offset of 0 that is named UTC.
UTC_ZONE = b"TZif" + bytes(32) + b"\0\0\0\1\0\0\0\4" + bytes(6) + b"UTC\0"

NO_THREADS = "The program starts a thread, which works on Linux but not here."
NO_PROCESSES = "The program starts another program, which works on Linux but not here."
NO_LOCALES = "The program sets a locale. Linux may have it, and then formats numbers otherwise."
OTHER_SIZES = "sys.getsizeof gives other sizes on Linux, where Python has 64 bits and not 32."
NO_CLEARING = (
    'os.system("clear") printed nothing here, but with some autograders it prints codes that the '
    "sample lacks. Take the call out to be sure."
)

write = os.write
told = set()


def tell(*fields):
    if fields not in told:
        told.add(fields)
        write(NEWS, "\0".join(map(str, fields)).encode(errors="replace"))


def is_own(frame):
    return not frame.f_code.co_filename.startswith(NOT_OWN)


def wrap(owner, name, around):
    """Puts `around(original, ...)` in a function's place. Like one of C, it never becomes a method."""
    original = getattr(owner, name)
    wrapper = staticmethod(lambda *values, **named: around(original, *values, **named))
    wrapper.__name__ = wrapper.__qualname__ = name
    setattr(owner, name, wrapper)


def doubt(owner, name, reason):
    def around(original, *values, **named):
        tell("difference", reason)
        return original(*values, **named)

    wrap(owner, name, around)


def renumber_errors():
    """The C library has WASI's numbers, in which "No such file or directory" is 44."""
    theirs = {getattr(errno, name): error for name, error in ERRORS.items()}
    # The table from which OSError(number, ...) picks its subclass.
    [kinds] = (
        table
        for table in gc.get_referrers(FileNotFoundError)
        if type(table) is dict and errno.ENOENT in table
    )
    kinds.update({number: kinds.get(old, OSError) for old, (number, _) in theirs.items()})
    for name, (number, _) in ERRORS.items():
        setattr(errno, name, number)
        errno.errorcode[number] = name

    def renumbered(original, *values, **named):
        try:
            return original(*values, **named)
        except OSError as error:
            if error.errno not in theirs or error.args in ERRORS.values():
                raise
            fixed = OSError(*theirs[error.errno], error.filename, None, error.filename2)
        try:
            raise fixed
        finally:
            del fixed  # Its traceback would keep the caller's variables alive, and its files open.

    for name in FILE_CALLS:
        wrap(os, name, renumbered)
    wrap(io, "open", renumbered)
    sys.modules["builtins"].open = io.open
    wrap(os, "strerror", lambda original, code: dict(ERRORS.values()).get(code) or original(code))


def strftime(original, pattern, *moment):
    """Adds glibc's letters and flags. For one that it does not know, musl gives no text at all."""
    if not isinstance(pattern, str):
        return original(pattern, *moment)
    moment = moment or [time.localtime()]
    text, rest = "", pattern
    while "%" in rest:
        before, _, rest = rest.partition("%")
        after_flags = rest.lstrip("-_0^#")
        flags = rest.removesuffix(after_flags)
        after_width = after_flags.lstrip("0123456789")
        width = int(after_flags.removesuffix(after_width) or 0)
        rest = after_width.removeprefix("E").removeprefix("O")
        letter, rest = rest[:1], rest[1:]
        padding = flags.strip("^#")[-1:] or ("_" if letter in ("k", "l") else "")
        known = {"k": "H", "l": "I", "P": "p"}.get(letter, letter)
        field = original(f"%{padding}{known}", *moment) or f"%{flags}{letter}"
        if letter == "P" or "#" in flags and letter in "pZ":
            field = field.lower()
        elif flags.strip("-_0"):
            field = field.upper()
        text += before + field.rjust(width, "0" if field.isdigit() and padding in "0" else " ")
    return text + original(rest, *moment)


def shell(original, command):
    status = original(command)
    if status == 1 << 8:
        tell("difference", NO_CLEARING)
    elif status and command.strip().lower() not in ("cls", "pause"):
        tell("difference", f"os.system({command!r}) did nothing here, but on Linux it may run a command.")
    return status


def describe_linux():
    """Only to the program: the library must go on knowing where it really runs."""
    real = {name: vars(sys).pop(name) for name in ON_LINUX}

    def look_up(name):
        if name not in real:
            raise AttributeError(f"module 'sys' has no attribute {name!r}")
        return (ON_LINUX if is_own(sys._getframe(1)) else real)[name]

    sys.__getattr__ = look_up


def report_error(kind, error, frames):
    show_error(kind, error, frames)
    if isinstance(error, ModuleNotFoundError) and error.name in sys.stdlib_module_names:
        tell("difference", f"Python on Linux has the module {error.name}, which is missing here.")
    # A __str__ of the program's own may print or fail, and must not run a second time.
    built_in = next(base for base in kind.__mro__ if base.__module__ == "builtins")
    places, words = [], built_in.__str__(error)
    while frames:
        if is_own(frames.tb_frame) and not frames.tb_frame.f_code.co_filename.startswith("<"):
            places.append(f"{frames.tb_frame.f_code.co_filename}:{frames.tb_lineno}")
        frames = frames.tb_next
    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        places, words = [f"{error.filename}:{error.lineno}"], error.msg
    tell("uncaught", f"{kind.__name__}: {words}".removesuffix(": ").replace("\0", ""), *places)


def import_cache_in_python():
    """The @cache that is written in C recurses on the browser's stack, which has room for few calls."""
    import _functools

    del _functools._lru_cache_wrapper
    import functools

    def uncounted(original, function, *rest):
        def call(*values, **named):
            # This frame and the cache's own must not count against the limit of recursion.
            sys.setrecursionlimit(min(sys.getrecursionlimit() + 2, 2**31 - 1))
            try:
                return function(*values, **named)
            finally:
                sys.setrecursionlimit(sys.getrecursionlimit() - 2)

        return original(call, *rest)

    wrap(functools, "_lru_cache_wrapper", uncounted)


def load_zone(key):
    if key in ("UTC", "Etc/UTC"):
        return io.BytesIO(UTC_ZONE)
    tell("difference", f"The time zone {key} is not known here, but it may be on Linux.")
    raise sys.modules["zoneinfo"].ZoneInfoNotFoundError(f"No time zone found with key {key}: only UTC is known here")


def preload(modules):
    """Imports these modules of the library. All programs that use the same ones share the result."""
    if "functools" in modules and "functools" not in sys.modules:
        import_cache_in_python()
    for module in modules:
        try:
            __import__(module)
        except Exception:
            pass  # The run reports it, if it gets that far.
    if "zoneinfo" in modules:
        sys.modules["zoneinfo._common"].load_tzdata = load_zone
    if "threading" in sys.modules:
        doubt(sys.modules["threading"], "_start_joinable_thread", NO_THREADS)
    if "subprocess" in sys.modules:
        popen = sys.modules["subprocess"].Popen
        popen.__new__ = lambda kind, *_, **__: tell("difference", NO_PROCESSES) or object.__new__(kind)
    if "csv" in modules:
        # Programs pass it sys.maxsize, which is now more than it can take.
        wrap(sys.modules["csv"], "field_size_limit", lambda limit, *new: limit(*(min(n, sys.maxsize) for n in new)))
    if "platform" in modules:
        sys.modules["platform"].system = lambda: "Linux"
    if "locale" in modules:
        doubt(sys.modules["locale"], "setlocale", NO_LOCALES)


renumber_errors()
describe_linux()
wrap(time, "strftime", strftime)
wrap(os, "system", shell)
doubt(sys, "getsizeof", OTHER_SIZES)
sys.excepthook = report_error
