"""The facts of a hack, and how the GM overrules each."""

from dataclasses import replace

from hackdeck.api import Choice, Fact, Flag, Number, Scene, Several, call_off, slug
from hackdeck.games.futurepath.hacks import alert, change_stay, end_stay
from hackdeck.games.futurepath.records import HACK, SHIP, Hacker, Stay, Target
from hackdeck.games.futurepath.tables import CONSOLES, MOST_EDGES, SYSTEMS


def _set_bad_tries(scene: Scene, tries: int) -> None:
    """Overrule the count of bad tries. Lifting a bar takes back its call for a response."""
    if tries < MOST_EDGES <= HACK.get(scene).bad_tries:
        call_off(scene, scene.target(Target), ("barred", scene.hacker(Hacker).id))
    HACK.update(scene, bad_tries=tries)


def _set_status(scene: Scene, status: str) -> None:
    hack = HACK.get(scene)
    _set_bad_tries(scene, MOST_EDGES if status == "barred" else min(hack.bad_tries, MOST_EDGES - 1))
    if status == "inside":
        HACK.update(scene, stay=hack.stay or hack.last_stay or Stay())
    elif hack.stay:
        end_stay(scene)


def _set_aware(scene: Scene, aware: bool) -> None:
    if aware:
        alert(scene)
    else:
        SHIP.update(scene, aware=False)
        call_off(scene, scene.target(Target), ("aware",))


def _set_disadvantage(scene: Scene, many: int) -> None:
    if HACK.get(scene).stay:
        change_stay(scene, disadvantage=many)
    else:
        _set_bad_tries(scene, many)


def _set_repair_dc(scene: Scene, dc: int) -> None:
    faults = SHIP.get(scene).faults
    latest = tuple(replace(fault, repair_dc=dc) for fault in faults[-1:])
    SHIP.update(scene, repair_dc=dc, faults=faults[:-1] + latest)


def _gatherable(scene: Scene) -> list[str]:
    """The names that `gathered` takes. Players see this list, so it omits parts not yet found."""
    return list(dict.fromkeys((*SYSTEMS, *HACK.get_or_blank(scene).gathered)))


def _of_stay(field: str, label: str) -> Fact:
    """A number that belongs to the hacker's stay in the ship, and is 0 while they are outside."""

    def put(scene: Scene, value: int) -> None:
        if value or HACK.get(scene).stay:
            change_stay(scene, **{field: value})

    kind = Number(0, 99, label=label)
    return Fact(slug(field), kind, lambda s: getattr(HACK.get(s).stay, field, 0), put)


def _names(field: str, kind: Several) -> Fact:
    """A list of names, which is kept in alphabetical order and without repeats."""

    def put(scene: Scene, names: tuple[str, ...]) -> None:
        HACK.update(scene, **{field: tuple(sorted(set(names)))})

    return HACK.fact(field, kind, set=put)


FACTS = (
    _of_stay("pressure", "Pressure"),
    HACK.fact("status", Choice(("outside", "inside", "barred")), set=_set_status),
    SHIP.fact("aware", Flag(label="Crew aware"), set=_set_aware),
    HACK.fact("disadvantage", Number(0, MOST_EDGES), set=_set_disadvantage),
    _of_stay("counter_bonus", "Counter mod"),
    HACK.fact("total", Number(-200, 200), name="last-total"),
    HACK.fact("harmed", Flag()),
    _names("consoles", Several(sorted(CONSOLES))),
    _names("gathered", Several(_gatherable)),
    HACK.fact("gathers", Number(0, 99)),
    SHIP.fact("battle_done", Flag()),
    SHIP.fact("repair_dc", Number(0, 99, label="Repair DC"), set=_set_repair_dc),
    HACK.fact("dc", Number(-20, 200, label="Last DC")),
    HACK.fact("amount", Number(0, 200, label="Last amount")),
    SHIP.fact("console", Choice(sorted(CONSOLES), label="Last blown")),
)
