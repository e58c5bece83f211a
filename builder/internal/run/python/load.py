"""Imports the builder's file, and picks the function in it."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
import types
from typing import Any

from .notes import Refusal


def load(file: str, root: str) -> types.ModuleType:
    sys.path.insert(0, root)
    parts = os.path.splitext(os.path.relpath(file, root))[0].split(os.sep)
    try:
        if len(parts) > 1:
            return importlib.import_module(".".join(part for part in parts if part != "__init__"))
        # By path, because the file's name may be that of a module that is loaded already.
        spec: Any = importlib.util.spec_from_file_location(parts[0].replace(".", "_"), file)
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
        return module
    except ImportError as error:
        if "relative import" not in str(error) or root == os.path.dirname(root):
            raise
        sys.path.append(sys.path.pop(0))
        return load(file, os.path.dirname(root))  # a package needs no __init__.py


def pick(module: types.ModuleType, wanted: str) -> str:
    listed = getattr(module, "__all__", None)
    own = {
        name: value
        for name, value in vars(module).items()
        if (name in listed if listed else not name.startswith("_") and getattr(value, "__module__", module.__name__) == module.__name__)
    }
    functions = [name for name, value in own.items() if isinstance(getattr(value, "__wrapped__", value), types.FunctionType)]
    others = [name for name, value in own.items() if isinstance(value, str)] + [
        f"{name}.{method}" for name, value in own.items() if isinstance(value, type) for method in vars(value) if not method.startswith("_")
    ]
    offered = functions or others
    name: str = wanted or (offered[0] if len(offered) == 1 else "")
    if name and hasattr(module, name.split(".")[0]) and ("." not in name or hasattr(getattr(module, name.split(".")[0]), name.split(".")[1])):
        return name
    cause = "it has no function " + name if name else "name the function to call, as FILE#NAME"
    raise Refusal(cause + "; its functions are: " + (", ".join(offered) or "none"))
