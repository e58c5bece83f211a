"""Calls the builder with params that came as JSON."""

from __future__ import annotations

import collections.abc
import datetime
import enum
import inspect
import os
import pathlib
import types
import typing
from typing import Any, Collection

from .notes import Refusal, copied
from .result import finish
from .shapes import choices, fields, is_a, is_record, signature, stores_only


def accepts(function: Any, names: set[str]) -> bool:
    declared = signature(function).parameters
    return {name for name, p in declared.items() if p.default is p.empty} <= names <= set(declared)


def names_in(params: dict[str, Any]) -> set[str]:
    """Returns the keys in a way that a watched map does not take for being copied."""
    return set(dict.keys(params))


def convert(value: Any, annotation: Any, owner: Any) -> Any:
    """Gives a JSON value the type that is asked for."""
    kinds = choices(annotation, owner)
    if value is None or type(value) in kinds:
        return value
    for kind in kinds:
        inner = (typing.get_args(kind) or [Any])[0]
        if is_a(kind, pathlib.PurePath, os.PathLike) and isinstance(value, str):
            return pathlib.Path(value)
        if is_a(kind, datetime.date) and isinstance(value, str):
            moment = datetime.datetime.fromisoformat(value.replace("Z", "+00:00"))
            return moment if is_a(kind, datetime.datetime) else moment.date()
        if is_a(kind, enum.Enum):
            return next((member for member in kind if value in (member.value, member.name)), None) or kind(value)
        if isinstance(value, dict) and (is_record(kind) or stores_only(kind) and accepts(kind, names_in(value))):
            return call(kind, value, names_in(value))
        if is_a(kind, collections.abc.Collection) and not is_a(kind, str, collections.abc.Mapping) and isinstance(value, list):
            container = frozenset if is_a(kind, frozenset) else set if is_a(kind, collections.abc.Set) else list
            return container(convert(item, inner, owner) for item in value)
    return value


def takes_keywords(function: Any) -> bool:
    return any(p.kind == p.VAR_KEYWORD for p in signature(function).parameters.values())


def call(function: Any, params: dict[str, Any], known: set[str], shared: bool = False, used: Collection[str] = ()) -> Any:
    """Matches params by name. Shared params are also another function's, which may take the rest, or has used some."""
    declared = signature(function).parameters
    named = {name: p for name, p in declared.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    lone = next(iter(named.values())) if len(declared) == len(named) == 1 else None
    if lone and not known and isinstance(lone.default, (str, int, float)):
        lone = None  # an empty map must not replace such a default
    # A variant may leave a param out, so the pack's names decide, not one variant's.
    if lone and lone.kind != lone.KEYWORD_ONLY and lone.name not in known and not (shared and lone.default is not lone.empty):
        return function(convert(params, lone.annotation, function))
    takes_any = takes_keywords(function) and not (shared and isinstance(function, type))
    if takes_any:
        copied.append([])
    given = {name: None for name, p in named.items() if p.default is p.empty and name in known}
    given.update((name, value) for name, value in params.items() if name in named or takes_any and name not in used)
    faults = [f"it takes no param {name}" for name in sorted(names_in(params)) if name not in given and not shared]
    faults += [f"it needs the param {name}" for name, p in named.items() if p.default is p.empty and name not in given]
    if faults:
        raise Refusal(f"{faults[0]}; its signature is {getattr(function, '__qualname__', '')}{signature(function)}")
    given.update((name, convert(given[name], p.annotation, function)) for name, p in named.items() if name in given)
    leading = [given.pop(name, p.default) for name, p in named.items() if p.kind == p.POSITIONAL_ONLY]
    return function(*leading, **given)


def takers(module: types.ModuleType, name: str) -> list[Any]:
    """Returns what takes params: the function, or a class and its method."""
    owner, _, method = name.partition(".")
    found = getattr(module, owner)
    if not method or not isinstance(found, type):
        found = getattr(found, method) if method else found
        return [found] if callable(found) else []
    member = inspect.getattr_static(found, method)
    if isinstance(member, (staticmethod, classmethod)):
        return [getattr(found, method)]
    return [found, types.MethodType(member, found)] if isinstance(member, types.FunctionType) else [found]


def build(module: types.ModuleType, name: str, params: dict[str, Any], declared: set[str]) -> Any:
    known, functions = declared | names_in(params), takers(module, name)
    owner, _, method = name.partition(".")
    if not functions:
        result = getattr(getattr(module, owner), method) if method else getattr(module, owner)
    elif method and isinstance(functions[0], type):
        taken = {field["name"] for function in functions for field in fields(function)}
        if names_in(params) - taken and names_in(params) & taken and not any(map(takes_keywords, functions[1:])):
            signatures = " and ".join(f"{function.__name__}{signature(function)}" for function in functions)
            raise Refusal(f"it takes no param {min(names_in(params) - taken)}; its signatures are {signatures}")
        result = getattr(call(functions[0], params, known, shared=True), method)
        result = call(result, params, known, shared=True, used=signature(functions[0]).parameters) if callable(result) else result
    else:
        result = call(functions[0], params, known)
    return finish(result)
