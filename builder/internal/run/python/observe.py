"""Watches which files the builder reads, what it writes and connects to, and which of its strings it evaluates."""

from __future__ import annotations

import builtins
import importlib.machinery
import os
import sys
from typing import Any

from .notes import attempts, evaluated, files


def note_file(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(args[0], (str, os.PathLike)) and "w" not in (args[1] or ""):
        path = os.path.abspath(args[0])
        if not path.endswith(".pyc"):
            files.add(path)
    elif event in ("os.listdir", "os.scandir") and isinstance(args[0], (str, os.PathLike)) and not is_importing():
        files.add(os.path.abspath(args[0]))


def is_importing() -> bool:
    """Python lists each folder in which it looks for a module, or for a package's metadata."""
    caller = sys._getframe(3).f_code.co_filename
    return "importlib" in caller and "resources" not in caller


def written_by(event: str, args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Returns the paths that an audited call would change."""
    if event == "open":
        return args[:1] if args[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT) else ()
    if event in ("os.mkdir", "os.remove", "os.rmdir"):
        has_work = args[-1] in (-1, None) and os.path.lexists(args[0]) != (event == "os.mkdir")
        return args[:1] if has_work else ()
    return {"os.rename": args[:2], "os.link": args[1:2], "os.symlink": args[1:2], "os.truncate": args[:1], "shutil.rmtree": args[:1]}.get(event, ())


def note_attempt(event: str, args: tuple[Any, ...]) -> None:
    for path in written_by(event, args):
        if not isinstance(path, int):
            attempts.append({"write": os.path.abspath(os.fsdecode(path))})
    address = args[1] if event in ("socket.connect", "socket.sendto") else args if event == "socket.getaddrinfo" and args[0] and args[1] else None
    if address:
        attempts.append({"connect": f"{address[0]}:{address[1]}" if isinstance(address, tuple) else os.fsdecode(address)})


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event.startswith(("open", "os.", "shutil.", "socket.")):
        note_file(event, args)
        note_attempt(event, args)


def trace_strings(marks: set[str]) -> None:
    """Has the files whose marks these are report each string that they evaluate."""
    import ast

    class Marker(ast.NodeTransformer):
        def __init__(self, prefix: str) -> None:
            self.prefix = prefix

        def visit_Constant(self, n: ast.expr) -> ast.expr:
            if not isinstance(getattr(n, "value", ""), str):
                return n
            mark = ast.Constant(f"{self.prefix}:{n.lineno}:{n.col_offset}")
            return ast.copy_location(ast.Call(ast.Name("_promptscope_ran", ast.Load()), [mark, n], []), n)

        def visit_JoinedStr(self, n: ast.JoinedStr) -> ast.expr:
            for hole in n.values:
                if isinstance(hole, ast.FormattedValue):
                    hole.value = self.visit(hole.value)
            return self.visit_Constant(n)

        def visit_Expr(self, n: ast.Expr) -> ast.AST:
            return n if isinstance(n.value, ast.Constant) else self.generic_visit(n)

        def visit_MatchValue(self, node: ast.AST) -> ast.AST:
            return node

        visit_MatchMapping = visit_arg = visit_MatchValue

    def ran(mark: str, value: str) -> str:
        evaluated.add(mark)
        return value

    def get_code(loader: Any, name: str) -> Any:
        prefix = os.path.realpath(loader.path).encode().hex()
        if prefix not in marks:
            return usual(loader, name)
        tree = Marker(prefix).visit(ast.parse(loader.get_data(loader.path), loader.path))
        return compile(ast.fix_missing_locations(tree), loader.path, "exec", dont_inherit=True)

    usual = importlib.machinery.SourceFileLoader.get_code
    vars(builtins)["_promptscope_ran"] = ran
    type.__setattr__(importlib.machinery.SourceFileLoader, "get_code", get_code)
