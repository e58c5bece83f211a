"""Finishes what the builder has returned, and makes JSON of it."""

from __future__ import annotations

import collections.abc
import contextlib
import inspect
import json
from typing import Any, Awaitable

from .notes import Refusal

loops: list[Any] = []


def wait_for(work: Awaitable[Any]) -> Any:
    import asyncio

    loops.extend([] if loops else [asyncio.new_event_loop()])
    return loops[0].run_until_complete(work)


async def drain_async(stream: Any) -> None:
    async with contextlib.AsyncExitStack() as stack:
        if not isinstance(stream, collections.abc.AsyncIterable):
            stream = await stack.enter_async_context(stream)
        async for _ in stream:
            pass


def drain(result: Any) -> None:
    """Reads a stream, or a web framework's response that holds one, since an SDK may send its request only then."""
    stream = next((getattr(result, name) for name in ("body_iterator", "streaming_content", "response") if hasattr(result, name)), result)
    if isinstance(stream, (collections.abc.AsyncIterable, contextlib.AbstractAsyncContextManager)):
        wait_for(drain_async(stream))
    elif isinstance(stream, collections.abc.Iterable):
        collections.deque(stream, maxlen=0)
    elif isinstance(stream, contextlib.AbstractContextManager):
        with stream as opened:
            collections.deque(opened if isinstance(opened, collections.abc.Iterable) else (), maxlen=0)


def finish(result: Any) -> Any:
    if inspect.isawaitable(result):
        result = wait_for(result)
    if isinstance(result, (str, dict, list, tuple)) or hasattr(result, "content"):
        return result
    drain(result)
    raise Refusal("the function returned " + type(result).__name__ + ", which is no prompt")


def as_json(value: Any) -> Any:
    if isinstance(value, type) and hasattr(value, "model_json_schema"):  # a pydantic model
        return value.model_json_schema()
    if isinstance(value, type) and hasattr(value, "schema"):  # one of pydantic 1
        return value.schema()
    if hasattr(value, "content"):  # as the message classes of agent frameworks have
        return {"role": getattr(value, "role", None) or getattr(value, "type", ""), "content": value.content}
    raise Refusal("the answer holds a " + type(value).__name__ + ", which JSON cannot")


def encode(result: Any) -> str:
    return json.dumps(result, default=as_json)
