"""Estimators as Python that runs without this package: our own parts come with their source."""

import ast
import inspect
import re
import symtable
import sys
import textwrap
from collections.abc import Iterator
from functools import cache, partial
from importlib.metadata import version
from itertools import takewhile
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline, make_pipeline

LINE_LENGTH = 100
DISTRIBUTIONS = {"sklearn": "scikit-learn"}

Parts = tuple[str, list[tuple[str, Any]], str]
"""An expression's opening, its items with the text before each, and its closing."""


class Source:
    """Spells values, and gathers the imports and definitions that the spellings rely on."""

    def __init__(self) -> None:
        self._modules = {"numpy as np", "pandas as pd", "sys"}
        self._names: dict[str, set[str]] = {}
        self._definitions: dict[str, str] = {}

    def spell(self, value: Any, indent: int = 0, before: str = "") -> str:
        """An expression that builds `value`, after the text `before`."""
        opening, items, closing = self._parts(value)
        codes = [self.spell(item, indent + 4, label) for label, item in items]
        line = f"{before}{opening}{', '.join(codes)}{closing}"
        if not codes or ("\n" not in line and indent + len(line) < LINE_LENGTH):
            return line
        margin = "\n" + " " * indent
        lines = [f"{code}," for code in codes]
        if all(isinstance(item, int | float) and not label for label, item in items):
            lines = textwrap.wrap(" ".join(lines), LINE_LENGTH - indent - 4, break_on_hyphens=False)
        return f"{before}{opening}{''.join(f'{margin}    {x}' for x in lines)}{margin}{closing}"

    def _parts(self, value: Any) -> Parts:
        def call(function: Any, *first: Any, **named: Any) -> Parts:
            items = [("", each) for each in first] + [(f"{k}=", v) for k, v in named.items()]
            return f"{self.name(function)}(", items, ")"

        match value:
            case Pipeline():
                return call(make_pipeline, *(step for _, step in value.steps))
            case partial():
                return call(partial, value.func, *value.args, **value.keywords)
            case _ if callable(value):
                return self.name(value), [], ""
            case _ if hasattr(value, "get_params"):
                return call(type(value), **_changed_parameters(value))
            case np.ndarray():
                return "np.array(", [("", value.tolist())], ")"
            case dict():
                return "{", [(f"{key!r}: ", each) for key, each in value.items()], "}"
            case list():
                return "[", [("", each) for each in value], "]"
            case (_, _, *_):
                return "(", [("", each) for each in value], ")"
        return repr(value.item() if isinstance(value, np.generic) else value), [], ""

    def name(self, function: Any) -> str:
        """Of a function or class, which the script then has."""
        self._provide(function.__module__, function.__name__)
        return str(function.__name__)

    def _provide(self, module: str, name: str) -> None:
        if not module.startswith("aliquot."):
            public = takewhile(lambda part: not part.startswith("_"), module.split("."))
            self._names.setdefault(".".join(public), set()).add(name)
            return
        match _statements(module).get(name):
            case ast.ImportFrom(module=str(origin)):
                self._provide(origin, name)
            case ast.alias() as imported:
                self._modules.add(ast.unparse(imported))
            case str(code):
                for needed in _global_names(symtable.symtable(code, module, "exec")):
                    if needed != name:
                        self._provide(module, needed)
                if self._definitions.setdefault(name, code) != code:
                    raise ValueError(f"Two parts of the script define {name}.")

    @property
    def imports(self) -> str:
        lines = [f"import {module}" for module in sorted(self._modules)]
        for module, names in sorted(self._names.items()):
            lines.append(f"from {module} import {', '.join(sorted(names))}")
        return "\n".join(lines)

    @property
    def definitions(self) -> str:
        return "\n\n\n".join(self._definitions.values())

    @property
    def requirements(self) -> list[str]:
        """At today's versions, whose names and defaults the spellings follow."""
        code = f"{self.imports}\n{self.definitions}"
        imported = re.findall(r"(?m)^ *(?:import|from(?= \S+ import)) (\w+)", code)
        libraries = {DISTRIBUTIONS.get(name, name) for name in imported} - sys.stdlib_module_names
        return [f"{name}=={version(name)}" for name in sorted(libraries)]


def _changed_parameters(estimator: Any) -> dict[str, Any]:
    usual = inspect.signature(type(estimator)).parameters
    given = estimator.get_params(deep=False)
    return {name: given[name] for name in usual if repr(given[name]) != repr(usual[name].default)}


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in scope.get_symbols() if each.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


@cache
def _statements(module: str) -> dict[str, ast.ImportFrom | ast.alias | str]:
    """What binds each of a module's names: an import, or the source of a definition."""
    text = re.sub(r"  # type: ignore\S*", "", inspect.getsource(sys.modules[module]))
    found: dict[str, ast.ImportFrom | ast.alias | str] = {}
    for node in ast.parse(text).body:
        match node:
            case ast.Import():
                found |= {each.asname or each.name.split(".")[0]: each for each in node.names}
            case ast.ImportFrom():
                found |= {each.name: node for each in node.names}
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                found[name] = _without_annotations(node, text.split("\n"))
            case ast.Assign(targets=[ast.Name(id=name)]):
                found[name] = ast.unparse(node)
    return found


def _without_annotations(definition: ast.FunctionDef | ast.ClassDef, lines: list[str]) -> str:
    """Comments stay. The types are names of this package, and say little to a chemist."""
    for node in ast.walk(definition):
        if isinstance(node, ast.FunctionDef) and (returns := node.returns):
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            signature = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
            span = range(node.lineno - 1, returns.end_lineno or returns.lineno)
            lines[span.start : span.stop] = [signature] + ["\0"] * (len(span) - 1)
        elif isinstance(node, ast.AnnAssign):
            hint = f": {ast.unparse(node.annotation)} ="
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(hint, " =", 1)
    first = min(each.lineno for each in (definition, *definition.decorator_list))
    return "\n".join(line for line in lines[first - 1 : definition.end_lineno] if line != "\0")
