"""Gives the builder maps that note what it looks for in them, and that can stand in for objects."""

from __future__ import annotations

import sys
import types
import typing
from typing import Any, Callable

from .call import names_in
from .notes import absent, copied


def as_result(value: Any, caller: types.FrameType) -> Any:
    """Makes what a method returns awaitable, if its caller is about to await it."""
    import dis

    async def later() -> Any:
        return value

    following = next(step for step in dis.get_instructions(caller.f_code) if step.offset > caller.f_lasti)
    return later() if following.opname == "GET_AWAITABLE" else value


def watched(value: Any, path: list[str], attributes: set[str]) -> Any:
    """Returns a value whose maps note the keys that they lack. With any attributes, they stand in for objects that have at least those."""
    if isinstance(value, list):
        return [watched(item, [*path, str(i)], attributes) for i, item in enumerate(value)]
    if not isinstance(value, dict):
        return value

    class Watched(typing.Dict[str, Any]):
        def __contains__(self, key: object) -> bool:
            if not super().__contains__(key) and isinstance(key, str):
                absent.append([*path, key])
            return super().__contains__(key)

        def __missing__(self, key: str) -> Any:
            absent.append([*path, str(key)])
            raise KeyError(key)

        def __iter__(self) -> typing.Iterator[str]:
            copied.append(path)
            return super().__iter__()

        def keys(self) -> Any:
            copied.append(path)
            return super().keys()

        def get(self, key: str, default: Any = None) -> Any:
            return self[key] if key in self else default

        def __getattr__(self, key: str) -> Any:
            if key + "()" in names_in(self):
                return lambda *_, **__: as_result(self[key + "()"], sys._getframe(1))
            if attributes and not key.startswith("__") and (key in self or key in attributes):
                return self.get(key)
            raise AttributeError(f"'dict' object has no attribute '{key}'")

    return Watched({key: watched(item, [*path, key], attributes) for key, item in value.items()})


def answer(run: Callable[[dict[str, Any]], Any], params: dict[str, Any], explore: bool) -> Any:
    """JSON has only maps, so where the code expects objects it is called again. An attribute that they lack is None, as a param is."""
    attributes: set[str] = set()
    while True:
        try:
            return run(watched(params, [], attributes) if explore or attributes else params)
        except AttributeError as error:
            name = str(error).partition("'dict' object has no attribute '")[2].rstrip("'")
            if not name or name in attributes:
                raise
            attributes.add(name)
