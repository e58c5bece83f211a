"""Turns Python source into the tree of builder/internal/reach/code. It runs none of that source."""

from __future__ import annotations

import ast
import importlib.util
import json
import os
import sys
from typing import Any, Callable, Dict, Iterable

Tree = Dict[str, Any]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def node(kind: str, name: str = "", *kids: Tree) -> Tree:
    return {"kind": kind, "name": name, "kids": kids}


def group(*kids: Tree) -> Tree:
    return node("group", "", *kids)


def aside(tree: Tree, *unlinked: Tree) -> Tree:
    """Adds what only the wide net reads."""
    return {**tree, "aside": unlinked}


def definitions(block: Tree) -> list[Tree]:
    """Returns what a block defines, in any of its branches."""
    if block["kind"] in ("group", "if"):
        return [found for kid in block["kids"] for found in definitions(kid)]
    return [block] if block["kind"] == "define" else []


def others(block: Tree) -> Tree:
    """Returns a block without its definitions."""
    if block["kind"] in ("group", "if"):
        return {**block, "kids": [others(kid) for kid in block["kids"]]}
    return group() if block["kind"] == "define" else block


def package_path(name: str) -> str:
    """Returns where a top-level module is, with no extension, or "" if it is not the project's."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return ""
    places = list(spec.submodule_search_locations or [os.path.splitext(spec.origin or "")[0]]) if spec else [""]
    installed = "-packages" + os.sep in places[0] or places[0].startswith(os.path.dirname(os.__file__) + os.sep)
    return places[0] if os.path.isabs(places[0]) and not installed else ""


class Reader:
    def __init__(self, path: str, source: str) -> None:
        self.path, self.lines = path, source.encode().split(b"\n")
        self.names: dict[str, str] = {}
        self.in_function = False
        self.docs: list[Tree] = []
        self.file_mark = path.encode().hex()

    def read(self, tree: ast.AST | None) -> Tree:
        return getattr(self, "visit_" + type(tree).__name__, self.generic_visit)(tree) if tree else group()

    def all(self, trees: Iterable[ast.AST | None]) -> list[Tree]:
        return [self.read(tree) for tree in trees]

    def generic_visit(self, n: ast.AST) -> Tree:
        return group(*self.all(kid for kid in ast.iter_child_nodes(n) if not isinstance(kid, (ast.expr_context, ast.operator))))

    def branch(self, written: Any, condition: Tree, then: Tree, otherwise: Tree) -> Tree:
        lines = self.lines[written.lineno - 1 : written.end_lineno] or [b""]
        lines[-1] = lines[-1][: written.end_col_offset]
        return node("if", b" ".join(lines)[written.col_offset :].decode(errors="replace"), condition, then, otherwise)

    def text(self, n: ast.expr, values: list[str], *holes: Tree) -> Tree:
        mark = f"{self.file_mark}:{n.lineno}:{n.col_offset}" if self.in_function else ""
        return {**node("text", "", *holes), "values": values, "at": [n.lineno, n.col_offset], "mark": mark}

    def visit_Constant(self, n: ast.Constant) -> Tree:
        if isinstance(n.value, str):
            return self.text(n, [n.value])
        if isinstance(n.value, bytes):
            return aside(group(), self.text(n, [n.value.decode(errors="replace")]))
        return node("number", str(n.value)) if type(n.value) in (int, float) else group()

    def visit_JoinedStr(self, n: ast.JoinedStr) -> Tree:
        values, holes = [""], []
        for part in n.values:
            if isinstance(part, ast.FormattedValue):
                values.append("")
                holes.append(self.read(part.value))
            elif isinstance(part, ast.Constant):
                values[-1] += str(part.value)
        return self.text(n, values, *holes)

    def visit_Expr(self, n: ast.Expr) -> Tree:
        if not isinstance(n.value, ast.Constant):
            return self.read(n.value)
        self.note_docs(n.value)
        return aside(group(), node("group", "doc", self.read(n.value))) if " " not in str(n.value.value) else group()

    def note_docs(self, tree: ast.AST) -> None:
        """Keeps the words of a docstring or an annotation, of which a framework may make a description."""
        for n in ast.walk(tree):
            if isinstance(n, ast.Constant) and isinstance(n.value, str) and " " in n.value:
                self.docs.append({**node("doc"), "values": [n.value], "at": [n.lineno, n.col_offset]})

    def visit_Module(self, n: ast.Module) -> Tree:
        statements = self.all(n.body)
        return group(*statements, *self.docs)

    def visit_Name(self, n: ast.Name) -> Tree:
        if n.id in ("self", "cls", "super") and self.in_function:
            return node("self")
        return node("name", self.names.get(n.id, n.id))

    def visit_Attribute(self, n: ast.Attribute) -> Tree:
        return node("member", n.attr, self.read(n.value))

    def visit_Subscript(self, n: ast.Subscript) -> Tree:
        key = self.read(n.slice)
        return node("index", "", self.read(n.value), key["kids"][0] if len(key["kids"]) == 1 and key["kind"] == "group" else key)

    def visit_Call(self, n: ast.Call) -> Tree:
        if getattr(n.func, "attr", getattr(n.func, "id", "")) == "import_module" and n.args and isinstance(n.args[0], ast.Constant):
            name = str(n.args[0].value)
            return self.module(name.lstrip("."), len(name) - len(name.lstrip(".")))
        if getattr(n.func, "id", "") == "getattr" and len(n.args) > 1:
            return group(node("index", "", *self.all(n.args[:2])), *self.all(n.args[2:]))
        args = [node("entry", "...", self.read(arg)) if isinstance(arg, ast.Starred) else self.read(arg) for arg in n.args]
        named = [node("entry", keyword.arg or "...", self.read(keyword.value)) for keyword in n.keywords]
        if getattr(n.func, "id", "") == "dict" and not args:
            return node("table", "", *(entry["kids"][0] if entry["name"] == "..." else entry for entry in named))
        return node("call", "", self.read(n.func), *args, *named)

    def visit_Dict(self, n: ast.Dict) -> Tree:
        entries = []
        for key, value in zip(n.keys, self.all(n.values)):
            name = key.value if isinstance(key, ast.Constant) else getattr(key, "attr", None)
            entries.append(value if name is None else node("entry", str(name), value))
        return node("table", "", *entries)

    def visit_BinOp(self, n: ast.BinOp) -> Tree:
        sides = self.all([n.left, n.right])
        if isinstance(n.op, ast.Add):
            return node("group", "+", *sides)
        if isinstance(n.op, ast.BitAnd):
            return node("call", "", node("member", "intersection", sides[0]), sides[1])
        return node("call", "", node("name", "Path"), *sides) if isinstance(n.op, ast.Div) else group(*sides)

    def visit_Compare(self, n: ast.Compare) -> Tree:
        return node("test", "in" if isinstance(n.ops[0], (ast.In, ast.NotIn)) else "==", *self.all([n.left, *n.comparators]))

    def visit_UnaryOp(self, n: ast.UnaryOp) -> Tree:
        return node("test", "!", self.read(n.operand))

    def visit_BoolOp(self, n: ast.BoolOp) -> Tree:
        rest = self.read(n.values[-1])
        for value in reversed(n.values[:-1]):
            if isinstance(n.op, ast.And):
                rest = self.branch(value, self.read(value), rest, group())
            else:
                rest = node("or", "", self.branch(value, self.read(value), group(), rest))
        return rest

    def visit_IfExp(self, n: ast.IfExp) -> Tree:
        return self.branch(n.test, *self.all([n.test, n.body, n.orelse]))

    def visit_If(self, n: ast.If | ast.While) -> Tree:
        return self.branch(n.test, self.read(n.test), group(*self.all(n.body)), group(*self.all(n.orelse)))

    visit_While = visit_If

    def loop(self, target: ast.expr, over: ast.expr, body: Tree) -> Tree:
        return group(self.bind(target, node("each", "", self.read(over))), self.branch(over, node("each", "", self.read(over)), body, group()))

    def visit_For(self, n: ast.For | ast.AsyncFor) -> Tree:
        return self.loop(n.target, n.iter, group(*self.all(n.body + n.orelse)))

    visit_AsyncFor = visit_For

    def visit_ListComp(self, n: Any) -> Tree:
        body = group(*self.all([n.key, n.value] if isinstance(n, ast.DictComp) else [n.elt]))
        for generator in reversed(n.generators):
            for test in reversed(generator.ifs):
                body = self.branch(test, self.read(test), body, group())
            body = self.loop(generator.target, generator.iter, body)
        return body

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Match(self, n: Any) -> Tree:
        tests = [node("test", "==", *self.all([n.subject, case.pattern, case.guard])) for case in n.cases]
        cases = [self.branch(case.pattern, test, group(*self.all(case.body)), group()) for case, test in zip(n.cases, tests)]
        return group(*(group({**case, "name": "case " + case["name"]}) for case in cases))

    def visit_ExceptHandler(self, n: ast.ExceptHandler) -> Tree:
        handler = node("group", "#catch", node("if", "an error is caught", group(), group(*self.all(n.body)), group()))
        return aside(handler, node("define", n.name or "", group()))

    def visit_Try(self, n: ast.AST) -> Tree:
        return {**self.generic_visit(n), "name": "#try"}

    visit_TryStar = visit_Try

    def visit_Return(self, n: ast.Return) -> Tree:
        return node("leave", "", self.read(n.value))

    def visit_Raise(self, n: ast.stmt) -> Tree:
        return aside(node("leave"), self.generic_visit(n))

    visit_Continue = visit_Break = visit_Raise

    def visit_Assert(self, n: ast.Assert) -> Tree:
        return aside(node("test", "", self.read(n.test)), aside(node("leave"), self.read(n.msg)))

    def bind(self, target: ast.expr | None, value: Tree) -> Tree:
        if isinstance(target, ast.Name):
            return node("define", self.names.get(target.id, target.id), value)
        if isinstance(target, (ast.Tuple, ast.List)):
            return group(*(self.bind(item, value) for item in target.elts))
        return node("store", "", self.read(target), value) if target else value

    def visit_Assign(self, n: ast.Assign) -> Tree:
        first = n.targets[0]
        if len(n.targets) == 1 and isinstance(first, ast.Tuple) and isinstance(n.value, ast.Tuple) and len(first.elts) == len(n.value.elts):
            return group(*map(self.bind, first.elts, self.all(n.value.elts)))
        bound = [self.bind(target, self.read(n.value)) for target in n.targets]
        return bound[0] if len(bound) == 1 else group(*bound)

    def visit_AugAssign(self, n: ast.AugAssign | ast.AnnAssign) -> Tree:
        return self.bind(n.target, self.read(n.value))

    def visit_AnnAssign(self, n: ast.AnnAssign) -> Tree:
        self.note_docs(n.annotation)
        return aside(self.visit_AugAssign(n), node("group", "doc", self.read(n.annotation)))

    def visit_NamedExpr(self, n: ast.NamedExpr) -> Tree:
        return group(self.bind(n.target, self.read(n.value)), self.read(n.target))

    def visit_withitem(self, n: ast.withitem) -> Tree:
        return self.bind(n.optional_vars, self.read(n.context_expr))

    def visit_Lambda(self, n: ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef) -> Tree:
        outer, was_in_function = self.names, self.in_function
        params = n.args.posonlyargs + n.args.args
        rest = [n.args.vararg] if n.args.vararg else []
        defaults = [None] * (len(params) - len(n.args.defaults)) + self.all([*n.args.defaults, *(None for _ in rest), *n.args.kw_defaults])
        params += rest + n.args.kwonlyargs + ([n.args.kwarg] if n.args.kwarg else [])
        below = list(ast.walk(n))
        own = {name.id for name in below if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)}
        own |= {inner.name for inner in ast.iter_child_nodes(n) if isinstance(inner, (ast.FunctionDef, ast.AsyncFunctionDef))}
        own |= {alias.asname or alias.name for inner in below if isinstance(inner, ast.ImportFrom) for alias in inner.names}
        own -= {name for shared in below if isinstance(shared, (ast.Global, ast.Nonlocal)) for name in shared.names}
        own |= {param.arg for param in params}
        self.names, self.in_function = {**outer, **{name: f"{name}#{n.lineno}" for name in own}}, True
        declared = [
            node("rest" if param in rest else "param", self.names[param.arg], default or group(), node("test", "", self.read(param.annotation)))
            for param, default in zip(params, defaults + [None])
            if param.arg not in ("self", "cls")
        ]
        body = group(*self.all(n.body if isinstance(n.body, list) else [n.body]))
        self.names, self.in_function = outer, was_in_function
        return node("func", "", *declared, body)

    def visit_FunctionDef(self, n: ast.FunctionDef | ast.AsyncFunctionDef) -> Tree:
        function = self.visit_Lambda(n)
        function["kids"] += self.decorators(n)
        return node("define", self.names.get(n.name, n.name), function)

    visit_AsyncFunctionDef = visit_FunctionDef

    def decorators(self, n: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> tuple[Tree, ...]:
        return tuple(node("entry", "@", decorator) for decorator in self.all(n.decorator_list))

    def visit_ClassDef(self, n: ast.ClassDef) -> Tree:
        bases = self.all(base.value if isinstance(base, ast.Subscript) else base for base in n.bases)
        body = group(*self.all(n.body))
        return aside(self.class_of(n, bases, definitions(body)), others(body), *self.all(n.keywords))

    def class_of(self, n: ast.ClassDef, bases: list[Tree], defined: list[Tree]) -> Tree:
        members = [{**member, "name": member["name"].partition("#")[0]} for member in defined]
        if not any(base["name"].endswith("Enum") for base in bases):
            return node("define", n.name, node("class", "", *bases, *members, *self.decorators(n)))
        # An enum's members are looked up by value too, so they are a table.
        methods = [member for member in members if member["kids"][0]["kind"] == "func"]
        table = node("define", n.name, node("table", "", *({**member, "kind": "entry"} for member in members if member not in methods)))
        return group(table, node("define", n.name, node("class", "", *methods))) if methods else table

    def module(self, name: str, level: int = 0) -> Tree:
        parts = name.split(".") if name else []
        top = os.path.normpath(os.path.join(self.path, *[".."] * level)) if level else package_path(parts.pop(0))
        return node("import", top and os.path.join(top, *parts))

    def visit_Import(self, n: ast.Import) -> Tree:
        names = [(alias.asname, alias.name) if alias.asname else (alias.name.split(".")[0],) * 2 for alias in n.names]
        return group(*(node("define", name, self.module(module)) for name, module in names))

    def visit_ImportFrom(self, n: ast.ImportFrom) -> Tree:
        module = self.module(n.module or "", n.level)
        values = {a.asname or a.name: module if a.name == "*" else node("member", a.name, module) for a in n.names}
        return group(*(node("define", self.names.get(name, name), value) for name, value in values.items()))


def main(setup: dict[str, Any], questions: Iterable[str], send: Callable[[str], None]) -> None:
    sys.setrecursionlimit(5000)
    sys.path[:] = setup["roots"] + sys.path[1:]
    for line in questions:
        path, source = json.loads(line)
        sys.path.append(os.path.dirname(path))
        try:
            tree = Reader(path, source).read(ast.parse(source))
        except (SyntaxError, ValueError, RecursionError) as error:
            tree = {"error": getattr(error, "msg", str(error)), "at": [getattr(error, "lineno", 1) or 1, 0]}
        sys.path.pop()
        send(json.dumps(json.dumps(tree)))
