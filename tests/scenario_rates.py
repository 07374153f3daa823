"""Play the shipped scenarios in players' hands with no panel, and print how often each is won."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from hackdeck.rules.refusal import Refusal
from hackdeck.table.choices.moves import END_ROUND, Move
from hackdeck.table.player_access import PlayerAccess
from hackdeck.table.scenarios import listing
from hackdeck.table.session import Session
from tests.scenario_plans import PLANS, Passcode, Seen

PATHS = {found.title: found.path for found in listing(None)}
GAMES, MOST_MOVES = 400, 400
A_MOVE, A_TEXT, A_CODE = 10, 20, 60  # the seconds that a table spends on each

Player = Callable[[PlayerAccess], Move]


def sensible(title: str) -> Player:
    """Follow the scenario's plan, and decline to spend any symbols."""

    def move(players: PlayerAccess) -> Move:
        seen = Seen(players)
        if isinstance(step := PLANS[title](seen), Passcode):
            return Move("", "enter", step._asdict())
        if step and seen.can(step[0]):
            return Move("", "try", {"name": step[0]})
        if step:
            action = _labelled(players.actions(), step[0])
            return _labelled(players.options(action.verb), step[1]) if step[1:] else action
        go = seen.view.go
        if go.prompt:
            return END_ROUND
        return players.likeliest(go.verb) if go.opens == "options" else go

    return move


def _labelled(moves: list[Move], label: str) -> Move:
    return next(move for move in moves if move.label.startswith(label))


def careless(seed: int) -> Player:
    """Make any move that the deck offers, and guess at codes."""
    random = Random(seed)

    def move(players: PlayerAccess) -> Move:
        plays = [item.play for item in players.view().items if item.play]
        one = random.choice([*players.actions(), *plays, END_ROUND])
        if one.verb == "enter":
            return Move("", "enter", {**one.args, "answer": "0"})
        return random.choice(players.options(one.verb)) if one.opens == "options" else one

    return move


def play(path: Path, seed: int, player: Player) -> Session:
    """Play until the scene ends or the moves run out. The session has collected every event."""
    session = Session(seed=seed)
    session.load(path, path.name)
    session.heard, players, read = [], PlayerAccess(session), 0
    session.listeners.append(session.heard.extend)
    session.run("hand-over")
    players.play_on()
    for _ in range(MOST_MOVES):
        view = players.view()
        texts = len(view.files) + len(view.revealed)
        session.pass_time(A_MOVE + A_TEXT * (texts - read))
        read = texts
        if (view := players.view()).ending:
            break
        if view.asking:
            players.send("choose", {}, next(iter(view.asking.options)))
            continue
        move = player(players)
        session.pass_time(A_CODE * (move.verb == "enter"))
        with suppress(Refusal):  # the time may have changed the scene, or a secret may forbid it
            players.send(move.verb, move.args)
    return session


def endings(title: str, player: Callable[[int], Player], games: int) -> Iterator[str | None]:
    for seed in range(games):
        yield play(PATHS[title], seed, player(seed)).reply()["ending"]


def main() -> None:
    for title in PLANS:
        planned = Counter(endings(title, lambda seed, title=title: sensible(title), GAMES))
        at_random = Counter(endings(title, careless, GAMES))
        print(f"{title}: by its plan {dict(planned)}, at random {dict(at_random)}")


if __name__ == "__main__":
    main()
