"""Python's half of pack.ts: turns each source of the folder into bytecode."""

import ast
import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER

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


def pack(paths):
    for path in paths:
        try:
            bytecode = bytecode_of(path)
        except SyntaxError as error:
            sys.exit(f"{path}:{error.lineno or 1}: {type(error).__name__}: {error.msg}")
        with open(path + "c", "wb") as file:
            file.write(bytecode)
