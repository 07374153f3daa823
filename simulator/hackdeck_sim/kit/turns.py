"""The check that ending turns one by one comes to the same as ending the round."""

from collections.abc import Sequence

from hackdeck.rules import triggers
from hackdeck.rules.records import Focus
from hackdeck.rules.triggers import Trigger
from hackdeck.rules.verbs.turns import hackers, yet_to_go
from hackdeck.table.session import Session
from hackdeck_sim.kit.cases import play
from hackdeck_sim.kit.history import records
from hackdeck_sim.kit.random_lines import RandomLines
from hackdeck_sim.kit.reports import RecordedSession, reported, require_same

FAULT = (
    "Ending the round (game 1) and ending each turn (game 2) gave different games. The end_turn"
    " rule must act on the hacker that it is given, whoever is selected."
)


def check_turns(game: str, seed: int, tense: Sequence[str]) -> None:
    by_round, by_turns = RecordedSession(seed), RecordedSession(seed)
    lines = RandomLines(by_round, seed, without=("end-round", "when", "finish"), nonsense=0)

    def in_both(line: str) -> None:
        by_round.run(line)
        by_turns.run(line)

    def answer() -> None:
        while by_round.runner.wait:
            in_both(lines.answer(by_round.runner.wait))

    with reported(by_round, by_turns):
        for line in lines.opening(game):
            in_both(line)
        while by_round.scene().state.get(Trigger):  # each waits for the end of its line
            in_both(f"drop-trigger {len(triggers.waiting(by_round.scene()))}")
        for number in range(25):
            for line in tense if number % 5 == 0 else ():
                in_both(line)
            for _ in range(4):
                in_both(lines.next())
            answer()
            play(by_round.run, "end-round")
            _end_each_turn(by_turns)
            answer()
            require_same(records(by_round, but=Focus), records(by_turns, but=Focus), FAULT)
            scene = by_round.scene()
            for verb in ("hacker", "target"):
                kind = getattr(scene.rules, verb)
                if kind and (one := scene.find(kind, getattr(scene.get(Focus), verb))):
                    in_both(f'{verb} "{one.name}"')


def _end_each_turn(session: Session) -> None:
    scene = session.scene()
    waiting = [one for one in hackers(scene) if one in yet_to_go(scene)]
    if waiting:
        session.run(f'hacker "{waiting[0].name}"')
    play(session.run, "end-turn\n" * max(1, len(waiting)))
