"""Checks that refusals, undo, replays and saves keep a game exact under seeded random play."""

from pathlib import Path
from typing import Any

from hackdeck.rules import timers
from hackdeck.rules.records import Focus
from hackdeck.table.session import Session
from hackdeck.table.view import Views
from hackdeck_sim.kit.random_lines import RandomLines
from hackdeck_sim.kit.reports import RecordedSession, reported, require_same

LINES = 120
ONLY_RECORDS = (
    "A rule must keep all that it knows in records, change them only by scene.put, and get chance"
    " only from scene.roll."
)


def records(session: Session, but: type | None = None) -> dict[type, Any]:
    state = session.history.state
    return {kind: dict(all_) for kind, all_ in state.items() if all_ and kind is not but}


def _begin(session: Session, game: str, seed: int) -> RandomLines:
    lines = RandomLines(session, seed)
    session.run(f"setting odds=yes dice={'real' if seed % 2 else 'deck'}")
    for line in lines.opening(game):
        session.run(line)
    return lines


def _everything(session: Session) -> dict[str, object]:
    """All that a line can change."""
    scene, wait = session.scene(), session.runner.wait
    return {
        "records": records(session),
        "header": session.history.file.header,
        "timers": {
            key: timers.remaining(scene, timer) for key, timer in timers.every(scene, later=True)
        },
        "waiting": wait and (wait.why, wait.wanted, wait.options, wait.so_far),
        "recent": session.history.recent,
        "facts": session.reply()["facts"],
    }


def _head(session: Session) -> int:
    return session.history.file.header.head


def check_refusals(game: str, seed: int) -> None:
    with reported(session := RecordedSession(seed)):
        lines, views, played = _begin(session, game, seed), Views(session), 0
        for _ in range(LINES):
            before = _everything(session) | {"view": views.players()}
            if session.run(lines.next())["ok"]:
                played += 1
            else:
                after = _everything(session) | {"view": Views(session).players()}
                require_same(before, after, f"A refused line changed the game. {ONLY_RECORDS}")
            before = _everything(session)
            session.run(f"odds {lines.next()}")
            fault = f"Asking for odds changed the game. {ONLY_RECORDS}"
            require_same(before, _everything(session), fault)
            session.let_pass(lines.random.choice((0, 0, 0.5, 7, 400)))
        assert played > LINES / 4, f"Only {played} of {LINES} random lines were allowed."


def check_undo(game: str, seed: int) -> None:
    with reported(session := RecordedSession(seed)):
        lines = _begin(session, game, seed)
        session.run("continue")  # undoing the `resume` of a held timer pauses it instead
        first, steps = _head(session), []
        for _ in range(LINES):
            head, before, line = _head(session), records(session), lines.next()
            session.run(line)
            if _head(session) > head:
                steps.append((line, before, records(session, but=Focus)))
            elif _head(session) < head:  # an ending was taken back
                steps.pop()
        if session.runner.wait:
            session.run("undo")
        for line, before, _ in reversed(steps):
            assert session.run("undo")["ok"], f"`{line}` cannot be undone."
            require_same(before, records(session), f"Undo did not take back `{line}`.")
        assert _head(session) == first, "Undo did not come back to the start."
        for line, _, after in steps:
            assert session.run("redo")["ok"], f"`{line}` cannot be redone."
            require_same(after, records(session, but=Focus), f"Redo did not bring back `{line}`.")
        redone = session.run("redo")
        assert not redone["ok"] or redone["ending"], "There is more to redo than was undone."


def check_replay(game: str, seed: int) -> None:
    """Whatever a game keeps outside its records is still there when the lines are played again."""
    with reported(first := RecordedSession(seed)):
        lines = _begin(first, game, seed)
        opening = list(first.played)
        played = [(line := lines.next(), first.run(line), records(first)) for _ in range(LINES)]
    with reported(second := RecordedSession(seed)):
        for line in opening:
            second.run(line)
        for line, reply, state in played:
            require_same(
                {"reply": reply, "records": state},
                {"reply": second.run(line), "records": records(second)},
                f"The same lines and dice gave another game the second time. {ONLY_RECORDS}",
            )


def check_saves(game: str, seed: int, folder: Path) -> None:
    fault = (
        "The game was different once it was saved and opened again. Each field of a record must"
        " hold just the type that it is annotated with, and never be changed in place."
    )
    with reported(session := RecordedSession(seed, folder)):
        try:
            lines, played = _begin(session, game, seed), session.played
            session.run("timer fuse length=10m")
            for turn in range(LINES // 2):
                session.run(lines.random.choice((*[lines.next()] * 8, "undo", "redo")))
                session.let_pass(lines.random.choice((0, 0.5, 7, 100)))
                if turn % 10 == 9 or (session.runner.wait and turn % 3 == 0):
                    before = _everything(session) | {"log": session.run("log")}
                    session.close()
                    played.append(f"# Start again, with one --data-dir and --seed {seed + turn}.")
                    session = lines.session = RecordedSession(seed + turn, folder)
                    session.played = played
                    require_same(before, _everything(session) | {"log": session.run("log")}, fault)
                    assert not session.history.ticking, "A live timer ran on after a restart."
                    session.run("continue")
        finally:
            session.close()
