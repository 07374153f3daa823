"""Hacking in Stars Without Number, with Polychrome's ghosts and joss."""

from hackdeck.api import Game, RecordKey, Scene
from hackdeck.games.swn import (
    accounts,
    belongings,
    checks,
    control,
    facts,
    ghosts,
    hacks,
    money,
    overview,
)
from hackdeck.games.swn.records import Goal, Hacker, Target

_ENDINGS = {
    "control": control.locked_out,
    "joss": accounts.vanish,
    "seizure": ghosts.seizure_lands,
    "revert": ghosts.day_passes,
}


def _expired(scene: Scene, key: RecordKey) -> None:
    if ending := _ENDINGS.get(str(key[0])):
        ending(scene, scene.get(Hacker, key[1]), int(key[2]))


GAME = Game(
    title="Stars Without Number",
    menu_place=4,
    hacker=Hacker,
    target=Target,
    actions=(
        hacks.hack,
        hacks.shunt,
        hacks.disturb_shunt,
        hacks.learn_protocols,
        money.steal,
        money.spend,
        money.withdraw,
        money.deposit,
        ghosts.use_ghost,
        ghosts.seize_ghost,
        ghosts.buy_ghost,
        ghosts.make_ghost,
        ghosts.switch_ghost,
        hacks.repair,
        hacks.plan_hack,
        hacks.tap_line,
        belongings.start_afresh,
    ),
    facts=facts.FACTS,
    entries=(Goal,),
    overview=overview.overview,
    badge=overview.badge,
    engaged=control.engaged,
    end_scene=checks.restore_rerolls,
    expired=_expired,
    pack=belongings.pack,
    unpack=belongings.unpack,
)
