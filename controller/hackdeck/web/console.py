"""The GM's console: what it is told after each change, and what it can ask for."""

from typing import TYPE_CHECKING, Any

from hackdeck.table.table import Table

if TYPE_CHECKING:
    from starlette.routing import Route


def gm_state(table: Table) -> dict[str, Any]:
    return {"number": table.number}


def routes(call: Any) -> "list[Route]":
    return []
