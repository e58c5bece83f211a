"""The worker behind --builder for Python. Its first line of input is the set-up."""

from __future__ import annotations

import builtins
import collections.abc
import dataclasses
import datetime
import enum
import importlib
import importlib.machinery
import importlib.util
import inspect
import json
import os
import pathlib
import sys
import types
import typing
from typing import Any, Callable, Collection

# The protocol keeps its own copies of both streams; the builder prints to stderr.
questions = os.fdopen(os.dup(0), encoding="utf-8")
answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr

SETUP = json.loads(questions.readline())
FILE: str = SETUP["file"]
KNOWN = set(SETUP["params"] or [])
NOT_OURS = (os.path.dirname(os.__file__) + os.sep, "<")
sys.argv = [FILE]
files: set[str] = {FILE}
evaluated: set[str] = set()
absent: list[list[str]] = []
copied: list[list[str]] = []
attempts: list[dict[str, str]] = []


class Refusal(Exception):
    """A fault that needs no traceback."""


def note_file(event: str, args: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(args[0], (str, os.PathLike)) and "w" not in (args[1] or ""):
        path = os.path.abspath(args[0])
        if not path.endswith(".pyc"):
            files.add(path)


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


def load(root: str) -> types.ModuleType:
    sys.path.insert(0, root)
    parts = os.path.splitext(os.path.relpath(FILE, root))[0].split(os.sep)
    try:
        if len(parts) > 1:
            return importlib.import_module(".".join(part for part in parts if part != "__init__"))
        # By path, because the file's name may be that of a module that is loaded already.
        spec: Any = importlib.util.spec_from_file_location(parts[0].replace(".", "_"), FILE)
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(spec.name, module)
        spec.loader.exec_module(module)
        return module
    except ImportError as error:
        if "relative import" not in str(error) or root == os.path.dirname(root):
            raise
        sys.path.append(sys.path.pop(0))
        return load(os.path.dirname(root))  # a package needs no __init__.py


def pick(module: types.ModuleType) -> str:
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
    name: str = SETUP["name"] or (offered[0] if len(offered) == 1 else "")
    if name and hasattr(module, name.split(".")[0]) and ("." not in name or hasattr(getattr(module, name.split(".")[0]), name.split(".")[1])):
        return name
    cause = "it has no function " + name if name else "name the function to call, as FILE#NAME"
    raise Refusal(cause + "; its functions are: " + (", ".join(offered) or "none"))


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
    if takes_any and SETUP["explore"]:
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


def build(module: types.ModuleType, name: str, params: dict[str, Any]) -> Any:
    known, functions = KNOWN | names_in(params), takers(module, name)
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
    if inspect.isawaitable(result):
        import asyncio

        loops.extend([] if loops else [asyncio.new_event_loop()])
        result = loops[0].run_until_complete(result)
    if not isinstance(result, (str, dict, list, tuple)) and not hasattr(result, "content"):
        raise Refusal("the function returned " + type(result).__name__ + ", which is no prompt")
    return result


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


def answer(run: Callable[[dict[str, Any]], Any], params: dict[str, Any]) -> Any:
    """JSON has only maps, so where the code expects objects it is called again. An attribute that they lack is None, as a param is."""
    attributes: set[str] = set()
    while True:
        try:
            return run(watched(params, [], attributes) if SETUP["explore"] or attributes else params)
        except AttributeError as error:
            name = str(error).partition("'dict' object has no attribute '")[2].rstrip("'")
            if not name or name in attributes:
                raise
            attributes.add(name)


def as_message(value: Any) -> Any:
    if hasattr(value, "content"):  # as the message classes of agent frameworks have
        return {"role": getattr(value, "role", None) or getattr(value, "type", ""), "content": value.content}
    raise Refusal("the answer holds a " + type(value).__name__ + ", which JSON cannot")


def failure(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return json.dumps({"error": str(error)})
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    lines = traceback.format_exception_only(type(error), error) + traceback.format_list(frames)
    return json.dumps({"error": "".join(lines).rstrip()})


def send(line: str) -> None:
    answers.write("\x1epromptscope\x1e" + line + "\n")
    answers.flush()


def main() -> None:
    sys.path[:0] = SETUP["roots"][1:]
    sys.path.append(os.path.dirname(FILE))
    sys.addaudithook(audit)
    if SETUP["twins"]:
        trace_strings(set(SETUP["twins"]))
    notes: dict[str, Any] = {}
    broken, first, reported, modules_seen = "", None, {""}, 0
    try:
        module = load(SETUP["roots"][0])
        notes["entry"] = name = pick(module)
        if SETUP["explore"]:
            notes["signature"] = [field for function in takers(module, name) for field in fields(function)]
    except Exception as error:
        broken = failure(error)
    at_load = attempts[:]
    attempts.clear()
    for question in questions:
        try:
            result = None if broken else answer(lambda params: build(module, name, params), json.loads(question))
            notes["repeats"], first = first is not None and result is first, result if first is None else first
            line = broken or json.dumps(result, default=as_message)
        except Exception as error:
            line = failure(error)
        if modules_seen != len(sys.modules):
            modules_seen = len(sys.modules)
            files.update(str(vars(m).get("__file__") or "") for m in list(sys.modules.values()) if hasattr(m, "__dict__"))
        new = sorted(path for path in files - reported if not path.startswith(NOT_OURS))
        reported.update(files)
        notes.update({"attempts": at_load} if broken else {"attempts": attempts, "attemptsAtLoad": at_load})
        send("notes " + json.dumps({**notes, "files": new, "evaluated": " ".join(evaluated), "absent": absent, "copied": copied}))
        send(line)
        for used in (notes, evaluated, absent, copied, attempts):
            used.clear()
    sys.stderr.flush()
    os._exit(0)  # the builder's threads must not keep it alive


loops: list[Any] = []
main()
