"""Migrations, which carry a game's old saves over a change to its records or actions.

List them in `Game(migrations=[...])`, oldest first. Only ever add to the end of the list, because
the game's version is 1 plus their number, and a save gets those that came after its own version.

A migration works on plain data, and uses the names that were current when it was written. Records,
undo and redo steps, a waiting roll, triggers, remembered values and the roster all follow it. A new
record class, a new action, a new field with a default and a renamed class need no migration.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from hackdeck.rules.records import GameError
from hackdeck.rules.state import RecordKey
from hackdeck.rules.words import script_name

T = TypeVar("T")
Fields = dict[str, Any]  # as JSON holds them: a tuple is a list, and a nested dataclass is a dict
RosterEntry = dict[str, str]  # a hacker's values as a script line gives them: {"max-hp": "12"}
REMEMBERED, ROSTER_CHANGE, TRIGGER = "deck.remembered", "deck.roster-change", "deck.trigger"


class SavedRecord(NamedTuple):
    """A record as a save holds it. In an undo step, `fields` is None if there was no record."""

    tag: str
    key: RecordKey
    fields: Fields | None


def _same(value: T) -> T:
    return value


@dataclass(frozen=True)
class Migration:
    """One change, to the records with `tag` or to the action `verb`. A new name of None drops."""

    tag: str = ""
    new_tag: str | None = None
    key: Callable[[RecordKey], RecordKey] = _same
    fields: Callable[[Fields], Fields] = _same
    roster: Callable[[RosterEntry], RosterEntry] | None = _same
    verb: str = ""
    new_verb: str | None = None
    argument: str = ""
    new_argument: str | None = None
    text: Callable[[str], str] = _same
    answers: Callable[[list[Fields]], list[Fields]] = _same


def rename_tag(old: str, new: str) -> Migration:
    return Migration(old, new)


def drop_tag(tag: str) -> Migration:
    """Forget every record that has this tag."""
    return Migration(tag, None)


def rename_field(tag: str, old: str, new: str) -> Migration:
    """Rename a field of a record. Both names are spelled as in Python."""
    return change_fields(tag, _renaming(old, new), _renaming(script_name(old), script_name(new)))


def drop_field(tag: str, name: str) -> Migration:
    return change_fields(tag, _renaming(name, None), _renaming(script_name(name), None))


def change_fields(
    tag: str,
    change: Callable[[Fields], Fields],
    roster: Callable[[RosterEntry], RosterEntry] | None = None,
) -> Migration:
    """Give each record with this tag the fields that `change` returns for its old ones.

    A field that was added later, with a default, is absent from the saves made before that.
    The roster holds hackers as text, so a change to the hacker's record must also give `roster`,
    which makes the same change to an entry such as {"name": "Kim", "max-hp": "12"}.
    """
    return Migration(tag, tag, fields=change, roster=roster)


def change_keys(tag: str, change: Callable[[RecordKey], RecordKey]) -> Migration:
    """File each record with this tag under the key that `change` returns for its old one."""
    return Migration(tag, tag, key=change)


def rename_action(old: str, new: str) -> Migration:
    """Rename an action. Actions and their arguments are spelled as in a script line."""
    return Migration(verb=old, new_verb=new)


def drop_action(verb: str) -> Migration:
    """Forget an action's remembered values, and its roll if that is waiting."""
    return Migration(verb=verb, new_verb=None)


def rename_argument(verb: str, old: str, new: str) -> Migration:
    return Migration(verb=verb, new_verb=verb, argument=old, new_argument=new)


def drop_argument(verb: str, name: str) -> Migration:
    return Migration(verb=verb, new_verb=verb, argument=name, new_argument=None)


def change_argument(verb: str, name: str, change: Callable[[str], str]) -> Migration:
    """Change an argument's value, which is text as in a script line."""
    return Migration(verb=verb, new_verb=verb, argument=name, new_argument=name, text=change)


def change_answers(verb: str, change: Callable[[list[Fields]], list[Fields]]) -> Migration:
    """Change what has been entered so far for this action's waiting roll.

    There is an answer for each roll or choice, with `asked`, `faces`, `called` and `choice`.
    """
    return Migration(verb=verb, new_verb=verb, answers=change)


def _renaming(old: str, new: str | None) -> Callable[[Fields], Fields]:
    def rename(fields: Fields) -> Fields:
        if old in fields and new in fields and new != old:
            raise GameError(f'"{old}" cannot become "{new}", which is there already')
        renamed = {new if name == old else name: value for name, value in fields.items()}
        return {name: value for name, value in renamed.items() if name is not None}

    return rename


class Upgrade:
    """Applies a run of migrations. `hacker_tag` is the hacker's tag after the last of them."""

    def __init__(self, migrations: Sequence[Migration], hacker_tag: str | None) -> None:
        self._migrations = migrations
        self.of_hackers: list[Migration] = []
        for migration in reversed(migrations):
            if hacker_tag and migration.new_tag == hacker_tag:
                self.of_hackers.insert(0, migration)
                hacker_tag = migration.tag

    def record(self, record: SavedRecord) -> SavedRecord | None:
        tag, key, fields = record
        if tag == REMEMBERED:
            return self._remembered(record)
        if tag == TRIGGER and fields:
            lines = (self.waiting_roll(line | {"answers": []}) for line in fields["lines"])
            kept = [{"verb": line["verb"], "args": line["args"]} for line in lines if line]
            fields = fields | {"lines": kept}
        if tag == ROSTER_CHANGE and fields:
            fields = fields | {end: self.roster_entry(fields[end]) for end in ("before", "after")}
        for migration in self._migrations:
            if migration.tag == tag:
                if migration.new_tag is None:
                    return None
                tag, key = migration.new_tag, tuple(migration.key(key))
                fields = None if fields is None else dict(migration.fields(fields))
        return SavedRecord(tag, key, fields)

    def roster_entry(self, entry: RosterEntry) -> RosterEntry:
        for migration in self.of_hackers:
            if entry and migration.roster:
                entry = migration.roster(entry)
        return entry

    def waiting_roll(self, roll: Fields) -> Fields | None:
        verb, args, answers = roll["verb"], roll["args"], roll["answers"]
        for migration in self._migrations:
            if migration.verb == verb:
                if migration.new_verb is None:
                    return None
                if args.get(migration.argument) is not None:
                    args = args | {migration.argument: migration.text(args[migration.argument])}
                args = _renaming(migration.argument, migration.new_argument)(args)
                verb, answers = migration.new_verb, answers and migration.answers(answers)
        return roll | {"verb": verb, "args": args, "answers": answers}

    def _remembered(self, record: SavedRecord) -> SavedRecord | None:
        """A remembered value changes just as it would as the only argument of a waiting roll."""
        verb, name, owner = record.key
        args = {name: record.fields and record.fields["value"]}
        roll = self.waiting_roll({"verb": verb, "args": args, "answers": []})
        if not (roll and roll["args"]):
            return None
        [(name, value)] = roll["args"].items()
        fields = record.fields and {"value": value}
        return SavedRecord(REMEMBERED, (roll["verb"], name, owner), fields)
