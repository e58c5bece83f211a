"""The worker behind --builder for Python."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, Callable, Iterable

from .call import build, takers
from .load import load, pick
from .notes import Refusal, absent, attempts, copied, evaluated, files
from .observe import audit, trace_strings
from .result import encode
from .shapes import fields
from .watch import answer

NOT_OURS = (os.path.dirname(os.__file__) + os.sep, "<")


def failure(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return json.dumps({"error": str(error)})
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    lines = traceback.format_exception_only(type(error), error) + traceback.format_list(frames)
    return json.dumps({"error": "".join(lines).rstrip()})


def main(setup: dict[str, Any], questions: Iterable[str], send: Callable[[str], None]) -> None:
    file, declared = setup["file"], set(setup["params"] or [])
    sys.argv = [file]
    files.add(file)
    sys.path[:0] = setup["roots"][1:]
    sys.path.append(os.path.dirname(file))
    sys.addaudithook(audit)
    if setup["twins"]:
        trace_strings(set(setup["twins"]))
    notes: dict[str, Any] = {}
    broken, first, reported, modules_seen = "", None, {""}, 0
    try:
        module = load(file, setup["roots"][0])
        notes["entry"] = name = pick(module, setup["name"])
        if setup["explore"]:
            notes["signature"] = [field for function in takers(module, name) for field in fields(function)]
    except Exception as error:
        broken = failure(error)
    at_load = attempts[:]
    attempts.clear()
    send("loaded")
    for question in questions:
        try:
            result = None if broken else answer(lambda params: build(module, name, params, declared), json.loads(question), setup["explore"])
            notes["repeats"], first = first is not None and result is first, result if first is None else first
            line = broken or encode(result)
        except Exception as error:
            line = failure(error)
        if modules_seen != len(sys.modules):
            modules_seen = len(sys.modules)
            files.update(str(vars(m).get("__file__") or "") for m in list(sys.modules.values()) if hasattr(m, "__dict__"))
        new = sorted(path for path in files - reported if not path.startswith(NOT_OURS))
        reported.update(files)
        notes.update({"broken": True, "attempts": at_load} if broken else {"attempts": attempts, "attemptsAtLoad": at_load})
        send("notes " + json.dumps({**notes, "files": new, "evaluated": " ".join(evaluated), "absent": absent, "copied": copied}))
        send(line)
        for used in (notes, evaluated, absent, copied, attempts):
            used.clear()
    sys.stderr.flush()
    os._exit(0)  # the builder's threads must not keep it alive
