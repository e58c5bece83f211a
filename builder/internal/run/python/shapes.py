"""Reads what types a function asks for."""

from __future__ import annotations

import builtins
import collections.abc
import dataclasses
import datetime
import enum
import inspect
import os
import pathlib
import sys
import types
import typing
from typing import Any


class Lenient(typing.Dict[str, Any]):
    """Names for an annotation, where one that is imported only for a type checker means anything."""

    def __missing__(self, name: str) -> Any:
        return next((getattr(source, name) for source in (builtins, typing, pathlib, datetime) if hasattr(source, name)), Any)


def choices(annotation: Any, owner: Any) -> list[Any]:
    """Returns the types that an annotation allows, but for None."""
    if isinstance(annotation, (str, typing.ForwardRef)):
        names = getattr(inspect.unwrap(owner), "__globals__", None) or vars(sys.modules.get(owner.__module__, builtins))
        try:
            found = eval(str(getattr(annotation, "__forward_arg__", annotation)), {}, Lenient(names))
        except Exception:
            return [Any]
        return [Any] if found == annotation else choices(found, owner)
    if typing.get_origin(annotation) in (typing.Union, getattr(types, "UnionType", typing.Union)):
        return [one for arg in typing.get_args(annotation) for one in choices(arg, owner)]
    return [] if annotation is type(None) else [annotation]


def signature(function: Any) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # where annotations are lazy, and may name what is not there
        import annotationlib

        return inspect.signature(function, annotation_format=annotationlib.Format.STRING)
    return inspect.signature(function)


def is_a(kind: Any, *bases: Any) -> bool:
    kind = typing.get_origin(kind) or kind
    return isinstance(kind, type) and issubclass(kind, bases)


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (dataclasses.is_dataclass(kind) or hasattr(kind, "model_fields") or hasattr(kind, "_fields"))


def stores_only(kind: Any) -> bool:
    """Whether a class's constructor names nothing but its parameters, and so cannot open or fetch anything."""
    code = getattr(inspect.getattr_static(kind, "__init__"), "__code__", None) if isinstance(kind, type) else None
    return code is not None and bool(code.co_names) and {name.lstrip("_") for name in code.co_names} <= set(code.co_varnames)


KINDS = {"bool": bool, "number": (int, float), "string": str, "path": os.PathLike, "date": datetime.date, "object": collections.abc.Mapping}


def options_of(kind: Any) -> list[Any]:
    if is_a(kind, enum.Enum):
        return [member.value if isinstance(member.value, str) else member.name for member in kind]
    return list(typing.get_args(kind)) if typing.get_origin(kind) is typing.Literal else []


def shape(annotation: Any, owner: Any, depth: int = 0) -> dict[str, Any]:
    """Describes a type to init. Of a union it takes the first, and the names that any of them allows."""
    kinds = choices(annotation, owner) if depth < 4 else []
    options = [option for kind in kinds for option in options_of(kind) if isinstance(option, str)]
    for kind in kinds:
        if options_of(kind):
            return {"kind": "string", "options": options}
        if is_record(kind) or stores_only(kind):
            return {"kind": "object", "fields": fields(kind, depth + 1)}
        for name, bases in KINDS.items():
            if is_a(kind, bases):
                return {"kind": name, "options": options if name == "bool" else []}
        if is_a(kind, collections.abc.Iterable):
            item = (typing.get_args(kind) or [Any])[0]
            return {"kind": "list", "item": shape(item, owner, depth if any(map(is_record, choices(item, owner))) else depth + 1)}
    return {}


def fields(function: Any, depth: int = 0) -> list[dict[str, Any]]:
    described = []
    for p in signature(function).parameters.values():
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            known = shape(p.annotation, function, depth) or shape(type(p.default), function, depth)
            described.append({**known, "name": p.name, "required": p.default is p.empty, "on": p.default is True})
    return described
