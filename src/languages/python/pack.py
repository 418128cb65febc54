"""Python's half of builder.ts. It runs among the names of support.py."""

import _ast
from importlib.util import find_spec

HAVE_DOCSTRINGS = _ast.ClassDef, _ast.FunctionDef, _ast.AsyncFunctionDef


def tree_of(path):
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)


def all_imports(path):
    return imports_in(code_of(path))


def certain_imports(path):
    """Those at the top level, which no `if` or `try` can keep from happening."""
    for node in tree_of(path).body:
        if isinstance(node, _ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, _ast.ImportFrom) and not node.level:
            yield node.module


def with_imported(paths, imports_of):
    """These files and all that they import. At a syntax error, prints its fields and gives none."""
    for path in paths:
        try:
            code_of(path)
        except SyntaxError as error:
            place = path, error.lineno or 1, error.offset or 1
            print("refused", *place, type(error).__name__, error.msg, error.text or "", sep="\0")
            return []
        found = sorted({file for module in imports_of(path) for file in files_of(module)})
        paths += [file for file in found if file not in paths and file.endswith(".py")]
    return paths


def check(main):
    # Of a package, only some files may ever be imported.
    with_imported([main], lambda path: (name for name in certain_imports(path) if not os.path.isdir(name.partition(".")[0])))


def is_text(node):
    return isinstance(node, _ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def drop_docstrings(node):
    """Python's own -OO would drop each assert too."""
    if isinstance(node, HAVE_DOCSTRINGS) and is_text(node.body[0]):
        node.body[0] = _ast.Pass(lineno=node.body[0].lineno, col_offset=0)
    for part in "body", "orelse", "finalbody", "handlers", "cases":
        for child in getattr(node, part, []):
            drop_docstrings(child)


def pack(main, roots):
    """Writes the bytecode of each source that is needed beside it, and prints any advice."""
    paths = with_imported(roots, all_imports)
    for path in paths:
        tree = tree_of(path)
        # Not even `pass` may come before a `from __future__`.
        while tree.body and is_text(tree.body[0]):
            del tree.body[0]
        drop_docstrings(tree)
        code = compile(tree, path, "exec", dont_inherit=True)
        with open(path + "c", "wb") as file:
            file.write(MAGIC_NUMBER + bytes(BYTECODE_HEADER - 4) + marshal.dumps(code))
    for module in sorted({module.partition(".")[0] for module in outside_imports(main) if paths}):
        if not find_spec(module):
            print(f"warning: a page cannot import {module}: {why_missing(module)}")
        elif module == "zoneinfo":
            print("warning: in a page, zoneinfo knows only UTC")
