"""Hacking in Stars Without Number, with Polychrome's ghosts and joss."""

from hackdeck.rules.game import Game
from hackdeck.rules.outcomes import Response
from hackdeck.rules.scene import Scene
from hackdeck.rules.state import Key
from hackdeck.rules.swn import board, checks, control, facts, ghosts, hacks, money, purse, systems
from hackdeck.rules.swn.sheets import Goal, Hacker, Target

_ENDINGS = {
    "control": control.locked_out,
    "joss": purse.vanish,
    "seizure": ghosts.seizure_lands,
    "revert": ghosts.day_passes,
}


def _expired(scene: Scene, key: Key) -> None:
    if ending := _ENDINGS.get(str(key[0])):
        ending(scene, scene.get(Hacker, key[1]), int(key[2]))


GAME = Game(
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
    ),
    facts=facts.FACTS,
    records=(
        checks.LastCheck,
        checks.Rerolled,
        systems.System,
        systems.Traced,
        systems.Protocols,
        control.Controls,
        purse.Identities,
        purse.Purse,
        Response,
    ),
    entries=(Goal,),
    board=board.board,
    badge=board.badge,
    engaged=control.engaged,
    end_scene=checks.restore_rerolls,
    expired=_expired,
)
