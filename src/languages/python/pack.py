"""Python's half of pack.ts: turns each source into bytecode. It runs among support.py's names."""

import ast
import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER
from importlib.util import find_spec

HAVE_DOCSTRINGS = ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef


def bytecode_of(path):
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    # Python's own -OO would drop each assert too.
    for node in ast.walk(tree):
        if isinstance(node, HAVE_DOCSTRINGS) and ast.get_docstring(node) is not None:
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    code = compile(tree, path, "exec", dont_inherit=True)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack(main, paths):
    for path in paths:
        try:
            code_of(path)
            bytecode = bytecode_of(path)
        except SyntaxError as error:
            sys.exit(f"{path}:{error.lineno or 1}: {type(error).__name__}: {error.msg}")
        with open(path + "c", "wb") as file:
            file.write(bytecode)
    for module in sorted({module.partition(".")[0] for module in outside_imports(main)}):
        if not find_spec(module):
            print(f"warning: a page cannot import {module}: {why_missing(module)}")
