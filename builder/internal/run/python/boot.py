"""Is passed on the command line, and runs the module that its argument names.

The first line of input has the source of each of our modules, so that none is written to disk.
"""

# ruff: noqa: E402
from __future__ import annotations

import sys

# A file of the project must not stand in for a module that we import.
working_dir = sys.path.pop(0) if sys.path[0] == "" else None

import importlib
import importlib.machinery
import json
import os
import types

PACKAGE = "_promptscope"

# The protocol keeps its own copies of both streams; the user's code prints to stderr.
questions = os.fdopen(os.dup(0), encoding="utf-8")
answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
sources: dict[str, str] = json.loads(questions.readline())


class Importer:
    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != PACKAGE:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        source = sources[module.__name__.partition(".")[2] or "__init__"]
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))


def send(line: str) -> None:
    answers.write("\x1epromptscope\x1e" + line + "\n")
    answers.flush()


sys.meta_path.insert(0, Importer())
main = importlib.import_module(f"{PACKAGE}.{sys.argv[1]}").main
if working_dir is not None:
    sys.path.insert(0, working_dir)
main(json.loads(questions.readline()), questions, send)
