"""The worker behind --builder for Python."""
import importlib
import importlib.util
import json
import os
import sys
from types import FunctionType

FILE, NAME = os.environ["PROMPTSCOPE_FILE"], os.environ["PROMPTSCOPE_NAME"]

# The protocol keeps its own copies of both streams; the builder prints to stderr.
questions = os.fdopen(os.dup(0), encoding="utf-8")
answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
sys.argv = [FILE]


class Refusal(Exception):
    """A fault that needs no traceback."""


def send(line):
    answers.write("\x1epromptscope\x1e" + line + "\n")
    answers.flush()


def import_root():
    """Returns the folder above FILE's outermost package, so that relative imports work."""
    folder = os.path.dirname(FILE)
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder = os.path.dirname(folder)
    if folder == os.path.dirname(FILE):  # a package needs no __init__.py
        with open(FILE, encoding="utf-8", errors="replace") as source:
            imports = [line.split()[1] for line in source if line.lstrip().startswith("from .")]
        for _ in range(max([len(name) - len(name.lstrip(".")) for name in imports], default=0)):
            folder = os.path.dirname(folder)
    return folder


def load():
    root = import_root()
    project = root
    while project != os.path.dirname(project) and not any(
        os.path.exists(os.path.join(project, mark)) for mark in ("pyproject.toml", "setup.py", ".git")
    ):
        project = os.path.dirname(project)
    sys.path[:0] = [root] + ([project] if project != os.path.dirname(project) else [])
    sys.path.append(os.path.dirname(FILE))
    parts = os.path.splitext(os.path.relpath(FILE, root))[0].split(os.sep)
    if len(parts) > 1:
        return importlib.import_module(".".join(part for part in parts if part != "__init__"))
    # By path, because the file's name may be that of a module that is loaded already.
    spec = importlib.util.spec_from_file_location(parts[0].replace(".", "_"), FILE)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    spec.loader.exec_module(module)
    return module


def pick(module):
    listed = getattr(module, "__all__", None)
    names = [
        name
        for name, value in vars(module).items()
        if isinstance(getattr(value, "__wrapped__", value), FunctionType)
        and (name in listed if listed else not name.startswith("_") and value.__module__ == module.__name__)
    ]
    chosen = getattr(module, NAME or (names[0] if len(names) == 1 else ""), None)
    if callable(chosen):
        return chosen
    cause = "it has no function " + NAME if NAME else "name the function to call, as FILE#NAME"
    raise Refusal(cause + "; its functions are: " + (", ".join(names) or "none"))


def caller(function):
    import inspect

    declared = list(inspect.signature(function).parameters.values())
    lone = declared[0] if len(declared) == 1 and declared[0].kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD else None
    # A variant may leave a param out, so the pack's names decide, not one variant's.
    known = os.environ.get("PROMPTSCOPE_PARAMS", "").split("\n")
    loops = []

    def call(params):
        whole = lone and lone.name not in params and lone.name not in known
        result = function(params) if whole else function(**params)
        if inspect.isawaitable(result):
            import asyncio

            if not loops:
                loops.append(asyncio.new_event_loop())
            result = loops[0].run_until_complete(result)
        if not isinstance(result, (str, dict)):
            raise Refusal("the function returned " + type(result).__name__ + ", which is no prompt")
        return result

    return call


def failure(error):
    if isinstance(error, Refusal):
        return json.dumps({"error": str(error)})
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith("<")]
    lines = traceback.format_exception_only(type(error), error) + traceback.format_list(frames)
    return json.dumps({"error": "".join(lines).rstrip()})


reported, modules_seen = set(), 0


def send_imports():
    global modules_seen
    if modules_seen == len(sys.modules):
        return
    modules_seen = len(sys.modules)
    library = os.path.dirname(os.__file__) + os.sep
    files = {FILE} | {vars(module).get("__file__") for module in list(sys.modules.values()) if hasattr(module, "__dict__")}
    own = {f for f in files - reported if isinstance(f, str) and f.endswith(".py") and not f.startswith(library) and "-packages" + os.sep not in f}
    reported.update(own)
    send("imports " + json.dumps(sorted(os.path.abspath(f) for f in own)))


build = broken = None
try:
    build = caller(pick(load()))
except Exception as error:
    broken = failure(error)

for question in questions:
    try:
        answer = broken or json.dumps(build(json.loads(question)))
    except Exception as error:
        answer = failure(error)
    send_imports()
    send(answer)
sys.stderr.flush()
os._exit(0)  # the builder's threads must not keep it alive
