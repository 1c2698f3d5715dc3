"""Whether an answer hands its work to the course's own code.

It follows the answer back through the statements that made it. So comparing your function with a
helper, in the same cell or any other, is not borrowing: calling the helper inside it is.
"""

import ast
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from types import ModuleType
from typing import Any

THE_WORK = ("helpers.models.", "helpers.evaluation.", "helpers.classroom.")
FREE = {"Recommender", "RatingPredictor", "split", "make_folds", "check", "hint"}
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def borrowed(name: str, namespace: dict[str, Any], allow: Collection[str]) -> str | None:
    """The name of a helper that `name` was made with, if there is one that is not allowed."""
    for thing in ingredients(name, namespace):
        if isinstance(thing, ModuleType):
            owners = [(thing.__name__, thing.__name__)] if "classroom" in thing.__name__ else []
        else:
            kinds = [thing, *(thing if isinstance(thing, type) else type(thing)).__mro__]
            owners = [(getattr(k, "__module__", ""), getattr(k, "__name__", "")) for k in kinds]
        for module, helper in owners:
            if not (isinstance(helper, str) and helper and str(module).startswith(THE_WORK)):
                continue
            if helper in FREE or helper in allow:
                break
            return helper
    return None


def ingredients(name: str, namespace: dict[str, Any]) -> Iterator[Any]:
    """The functions, classes and modules that went into making `name`."""
    if callable(namespace[name]):
        yield namespace[name]
    for statement in reversed(recipe(name, namespace)):
        yield from _mentions(statement, namespace)


def recipe(name: str, namespace: dict[str, Any]) -> list[ast.stmt]:
    """The statements that made `name`, in the order in which they were run."""
    # IPython keeps the source of every cell that was run in `_ih`.
    history = [statement for cell in namespace.get("_ih", []) for statement in _parse(cell)]
    written = [_writes(statement) for statement in history]
    waiting, seen = [(name, len(history))], set()
    while waiting:
        wanted, before = waiting.pop()
        for place in reversed(range(before)):
            if wanted not in written[place]:
                continue
            statement = history[place]
            if place not in seen:
                seen.add(place)
                # A function looks its names up when it is called, not where it is defined.
                until = len(history) if isinstance(statement, DEFINITIONS) else place
                waiting += [(read, until) for read in _reads(statement)]
            if _replaces(statement, wanted):
                break
    return [history[place] for place in sorted(seen)]


@lru_cache(maxsize=1000)
def _parse(cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(cell).body
    except (SyntaxError, ValueError):
        return []


def _writes(statement: ast.stmt) -> set[str]:
    """The names that a statement gives a value to, or fills in as `name[key] = ...` does."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in statement.names}
    names = set()
    for node in ast.walk(statement):
        adds = isinstance(node, ast.Attribute) and node.attr in {"append", "extend", "update"}
        if adds or isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            names.add(getattr(node, "id", ""))
    return names - _private(statement)


def _private(statement: ast.stmt) -> set[str]:
    """The names that exist only inside the statement: arguments, and local variables."""
    nodes = list(ast.walk(statement))
    scopes = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    inner = (
        nodes if isinstance(statement, DEFINITIONS) else [n for s in scopes for n in ast.walk(s)]
    )
    stored = {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _reads(statement: ast.stmt) -> set[str]:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)} - _private(statement)
    # A loop sets its own variables before it reads them.
    return read - _writes(statement) if isinstance(statement, ast.For) else read


def _replaces(statement: ast.stmt, name: str) -> bool:
    """Whether the name's earlier values no longer matter after this statement."""
    if isinstance(statement, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
        return True
    return any(
        isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        for node in ast.walk(statement)
    ) and not isinstance(statement, ast.AugAssign)


def _mentions(statement: ast.stmt, namespace: dict[str, Any]) -> Iterator[Any]:
    """The functions, classes and modules that a statement names or imports."""
    known = {name: namespace.get(name) for name in _reads(statement)}
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            for alias in node.names:
                root = alias.name if alias.asname else alias.name.partition(".")[0]
                known[alias.asname or root] = sys.modules.get(root)
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith(
            "helpers.classroom"
        ):
            yield ModuleType(node.module or "")
        elif isinstance(node, ast.ImportFrom) and isinstance(statement, DEFINITIONS):
            module = sys.modules.get(node.module or "")
            known |= {a.asname or a.name: getattr(module, a.name, None) for a in node.names}

    def resolve(node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute) and isinstance(owner := resolve(node.value), ModuleType):
            with suppress(AttributeError):
                return getattr(owner, node.attr)
        return known.get(node.id) if isinstance(node, ast.Name) else None

    things = [*known.values(), *map(resolve, ast.walk(statement))]
    yield from (thing for thing in things if callable(thing) or isinstance(thing, ModuleType))
