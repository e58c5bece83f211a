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
from .shapes import (
    choices,
    fields,
    is_a,
    is_record,
    may_be_map,
    signature,
    stores_only,
    takes_keywords,
)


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
        if is_a(kind, collections.abc.Mapping) and isinstance(value, dict) and len(typing.get_args(kind)) == 2:
            keys, values = typing.get_args(kind)
            return type(value)({convert(key, keys, owner): convert(item, values, owner) for key, item in value.items()})
        if is_a(kind, tuple) and isinstance(value, list):
            places = [place for place in typing.get_args(kind) if place is not ...]
            items = [convert(item, place, owner) for item, place in zip(value, places + [inner] * len(value))]
            return kind(*items) if is_record(kind) else tuple(items)
        if is_a(kind, collections.abc.Collection) and not is_a(kind, str, collections.abc.Mapping) and isinstance(value, list):
            container = frozenset if is_a(kind, frozenset) else set if is_a(kind, collections.abc.Set) else list
            return container(convert(item, inner, owner) for item in value)
    return value


def whole_taker(function: Any, known: set[str], shared: bool) -> inspect.Parameter | None:
    """Returns the parameter that gets all the params as one map, if there is one."""
    declared = list(signature(function).parameters.values())
    if len(declared) != 1 or declared[0].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        return None
    lone = declared[0]
    keeps_default = lone.default is not lone.empty and (shared or not known)
    # A variant may leave a param out, so the pack's names decide, not one variant's.
    return None if keeps_default or lone.name in known or not may_be_map(lone, function) else lone


def call(function: Any, params: dict[str, Any], known: set[str], shared: bool = False, used: Collection[str] = ()) -> Any:
    """Matches params by name. Shared params are also another function's, and **kwargs gets none that it uses."""
    lone = whole_taker(function, known, shared)
    if lone:
        return function(convert(params, lone.annotation, function))
    named = {name: p for name, p in signature(function).parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    takes_any = takes_keywords(function)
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
        if names_in(params) - taken and names_in(params) & taken and not any(map(takes_keywords, functions)):
            signatures = " and ".join(f"{function.__name__}{signature(function)}" for function in functions)
            raise Refusal(f"it takes no param {min(names_in(params) - taken)}; its signatures are {signatures}")
        takes_rest = any(takes_keywords(function) or whole_taker(function, known, True) for function in functions[1:])
        result = getattr(call(functions[0], params, known, shared=True, used=known if takes_rest else taken), method)
        result = call(result, params, known, shared=True, used=signature(functions[0]).parameters) if callable(result) else result
    else:
        result = call(functions[0], params, known)
    return finish(result)
