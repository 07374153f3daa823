"""The source has no circle of imports, not even among those that only the type checker reads."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def modules():
    for top in (ROOT / "controller", ROOT / "simulator"):
        for path in top.rglob("*.py"):
            parts = path.relative_to(top).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), path


def imported(path, known):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            members = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (member if member in known else node.module for member in members)


def test_no_module_imports_itself_by_way_of_others():
    known = dict(modules())
    graph = {name: set(imported(path, known)) & known.keys() for name, path in known.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(known) > 100
