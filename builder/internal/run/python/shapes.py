"""Reads what types a function asks for."""

from __future__ import annotations

import ast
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
        if sys.version_info < (3, 9) and name in ("list", "set", "frozenset", "tuple", "dict"):  # which take no [] there
            return getattr(typing, name.title().replace("set", "Set"))
        return next((getattr(source, name) for source in (builtins, typing, pathlib, datetime) if hasattr(source, name)), Any)


class Unions(ast.NodeTransformer):
    """Spells A | B in a way that every version of Python can evaluate."""

    def visit_BinOp(self, n: ast.BinOp) -> ast.AST:
        self.generic_visit(n)
        return ast.Call(ast.Name("_union", ast.Load()), [n.left, n.right], []) if isinstance(n.op, ast.BitOr) else n


def evaluate(annotation: str, owner: Any) -> Any:
    names = getattr(inspect.unwrap(owner), "__globals__", None) or vars(sys.modules.get(owner.__module__, builtins))
    tree = ast.fix_missing_locations(Unions().visit(ast.parse(annotation, mode="eval")))
    return eval(compile(tree, "<annotation>", "eval"), {}, Lenient(names, _union=lambda *both: typing.Union[both]))


def unwrapped(annotation: Any, owner: Any) -> Any:
    """Returns what a string, an Annotated, a NewType or an alias stands for."""
    if isinstance(annotation, (str, typing.ForwardRef)):
        return evaluate(getattr(annotation, "__forward_arg__", str(annotation)), owner)
    if hasattr(annotation, "__metadata__"):
        return annotation.__origin__
    return getattr(annotation, "__supertype__", getattr(annotation, "__value__", annotation))


def choices(annotation: Any, owner: Any) -> list[Any]:
    """Returns the types that an annotation allows, but for None."""
    try:
        found = unwrapped(annotation, owner)
        if found is not annotation:
            return choices(found, owner)
    except Exception:  # it names what only a type checker has, or itself
        return [Any]
    if typing.get_origin(annotation) in (typing.Union, getattr(types, "UnionType", typing.Union)):
        return [one for arg in typing.get_args(annotation) for one in choices(arg, owner)]
    return [] if annotation is type(None) else [annotation]


def own_signature(function: Any) -> inspect.Signature:
    if sys.version_info >= (3, 14):  # where annotations are lazy, and may name what is not there
        import annotationlib

        return inspect.signature(function, annotation_format=annotationlib.Format.STRING)
    return inspect.signature(function)


def takes_keywords(function: Any) -> bool:
    return any(p.kind == p.VAR_KEYWORD for p in own_signature(function).parameters.values())


def signature(function: Any) -> inspect.Signature:
    """A class that takes **kwargs also takes what its bases name."""
    own = own_signature(function)
    if not isinstance(function, type) or is_record(function) or not takes_keywords(function):
        return own
    *named, rest = own.parameters.values()
    constructors = [vars(base).get("__init__") for base in function.__mro__]
    for constructor in filter(inspect.isfunction, constructors):
        for p in list(own_signature(constructor).parameters.values())[1:]:
            if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY) and all(p.name != other.name for other in [*named, rest]):
                # It is optional, since the class may give it itself.
                named.append(p.replace(kind=p.KEYWORD_ONLY, default=None if p.default is p.empty else p.default))
        if not takes_keywords(constructor):
            break
    return own.replace(parameters=[*named, rest])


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


def may_be_map(p: inspect.Parameter, owner: Any) -> bool:
    kinds = choices(type(p.default) if p.annotation is p.empty else p.annotation, owner)
    return not kinds or any(shape(kind, owner).get("kind", "object") == "object" for kind in kinds)


def fields(function: Any, depth: int = 0) -> list[dict[str, Any]]:
    described = []
    for p in signature(function).parameters.values():
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            known = shape(p.annotation, function, depth) or shape(type(p.default), function, depth)
            described.append({**known, "name": p.name, "required": p.default is p.empty, "on": p.default is True})
    return described
