"""A game's state: frozen records, filed by class and key, and drafts that change a copy of it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar

R = TypeVar("R")
RecordKey = tuple[int | str, ...]
Place = tuple[type, RecordKey]
State = Mapping[type, Mapping[RecordKey, Any]]
Changes = dict[Place, Any]  # None stands for no record

_EMPTY: Mapping[RecordKey, Any] = {}
_blank: Callable[[Any], Any] = cache(lambda kind: kind())  # records are frozen, so one will do


class Draft:
    """A changeable copy of a state. It copies only the classes that it writes to."""

    def __init__(self, state: State) -> None:
        self.base = state
        self.state: dict[type, Mapping[RecordKey, Any]] = dict(state)
        self._copied: dict[type, dict[RecordKey, Any]] = {}
        self._touched: set[Place] = set()

    def find(self, kind: type[R], *key: int | str) -> R | None:
        return self.state.get(kind, _EMPTY).get(key)

    def get(self, kind: type[R], *key: int | str) -> R:
        """Return the record, or a blank one with its defaults if there is none."""
        record: R = self.state.get(kind, _EMPTY).get(key) or _blank(kind)
        return record

    def each(self, kind: type[R]) -> Iterator[tuple[RecordKey, R]]:
        """List the records of a class, sorted by key, which for ids is oldest first."""
        return iter(sorted(self.state.get(kind, _EMPTY).items(), key=itemgetter(0)))

    def put(self, record: object, *key: int | str) -> None:
        self._writable(type(record), key)[key] = record

    def drop(self, kind: type, *key: int | str) -> None:
        self._writable(kind, key).pop(key, None)

    def changes(self) -> Changes:
        """Return the records that now differ from the state that this began with."""
        return {
            place: record
            for place in self._touched
            if (record := at(self.state, place)) != at(self.base, place)
        }

    def _writable(self, kind: type, key: RecordKey) -> dict[RecordKey, Any]:
        self._touched.add((kind, key))
        if kind not in self._copied:
            self.state[kind] = self._copied[kind] = dict(self.state.get(kind, _EMPTY))
        return self._copied[kind]


def at(state: State, place: Place) -> Any:
    return state.get(place[0], _EMPTY).get(place[1])


def changed(state: State, changes: Changes) -> State:
    draft = Draft(state)
    for (kind, key), record in changes.items():
        if record is None:
            draft.drop(kind, *key)
        else:
            draft.put(record, *key)
    return draft.state
