"""The facts of a hack, and how the GM overrules each."""

from dataclasses import replace

from hackdeck.api import Choice, Fact, Flag, Kind, Number, Scene, Several, slug
from hackdeck.games.futurepath.aiming import in_focus
from hackdeck.games.futurepath.hacks import (
    alert,
    change_hack,
    change_ship,
    change_stay,
    end_stay,
    hack_here,
    set_bad_tries,
    ship_here,
    take_back_alert,
)
from hackdeck.games.futurepath.records import Stay
from hackdeck.games.futurepath.tables import CONSOLES, MOST_EDGES, SYSTEMS


def _set_status(scene: Scene, status: str) -> None:
    hack = hack_here(scene)
    set_bad_tries(scene, MOST_EDGES if status == "barred" else min(hack.bad_tries, MOST_EDGES - 1))
    if status == "inside":
        change_hack(scene, stay=hack.stay or hack.last_stay or Stay())
    elif hack.stay:
        end_stay(scene)


def _set_aware(scene: Scene, aware: bool) -> None:
    if aware:
        alert(scene)
    else:
        take_back_alert(scene)


def _set_disadvantage(scene: Scene, many: int) -> None:
    if hack_here(scene).stay:
        change_stay(scene, disadvantage=many)
    else:
        set_bad_tries(scene, many)


def _set_repair_dc(scene: Scene, dc: int) -> None:
    faults = ship_here(scene).faults
    latest = tuple(replace(fault, repair_dc=dc) for fault in faults[-1:])
    change_ship(scene, repair_dc=dc, faults=faults[:-1] + latest)


def _gatherable(scene: Scene) -> list[str]:
    """An unfound part is left out, as the deck's own screen lists these."""
    return list(dict.fromkeys((*SYSTEMS, *in_focus(scene)[0].gathered)))


def _of_stay(field: str, label: str) -> Fact:
    """A count that is 0 outside the ship."""

    def put(scene: Scene, value: int) -> None:
        if value or hack_here(scene).stay:
            change_stay(scene, **{field: value})

    kind = Number(0, 99, label=label)
    return Fact(slug(field), kind, lambda s: getattr(hack_here(s).stay, field, 0), put)


def _of_hack(field: str, kind: Kind) -> Fact:
    return Fact(
        slug(field),
        kind,
        lambda scene: getattr(hack_here(scene), field),
        lambda scene, value: change_hack(scene, **{field: value}),
    )


def _names_of_hack(field: str, kind: Several) -> Fact:
    return Fact(
        field,
        kind,
        lambda scene: list(getattr(hack_here(scene), field)),
        lambda scene, names: change_hack(scene, **{field: tuple(sorted(set(names)))}),
    )


def _of_ship(field: str, kind: Kind) -> Fact:
    return Fact(
        slug(field),
        kind,
        lambda scene: getattr(ship_here(scene), field),
        lambda scene, value: change_ship(scene, **{field: value}),
    )


FACTS = (
    _of_stay("pressure", "Pressure"),
    Fact(
        "status",
        Choice(("outside", "inside", "barred")),
        lambda s: hack_here(s).status,
        _set_status,
    ),
    Fact("aware", Flag(label="Crew aware"), lambda scene: ship_here(scene).aware, _set_aware),
    Fact(
        "disadvantage",
        Number(0, MOST_EDGES),
        lambda scene: hack_here(scene).disadvantage,
        _set_disadvantage,
    ),
    _of_stay("counter_bonus", "Counter mod"),
    _of_hack("total", Number(-200, 200))._replace(name="last-total"),
    _of_hack("harmed", Flag()),
    _names_of_hack("consoles", Several(sorted(CONSOLES))),
    _names_of_hack("gathered", Several(_gatherable)),
    _of_hack("gathers", Number(0, 99)),
    _of_ship("battle_done", Flag()),
    Fact(
        "repair-dc",
        Number(0, 99, label="Repair DC"),
        lambda scene: ship_here(scene).repair_dc,
        _set_repair_dc,
    ),
    _of_hack("dc", Number(-20, 200, label="Last DC")),
    _of_hack("amount", Number(0, 200, label="Last amount")),
    _of_ship("console", Choice(sorted(CONSOLES), label="Last blown")),
)
