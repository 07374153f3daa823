"""The verbs by which the GM overrules facts, and sets the scene's title and hidden text."""

from collections.abc import Iterator
from typing import Annotated, Any

from hackdeck.rules import timers
from hackdeck.rules.consequences import show_text
from hackdeck.rules.durations import DAY
from hackdeck.rules.facts import Fact
from hackdeck.rules.fields import Choice, Field, Number, Seconds, Text
from hackdeck.rules.game import Action, Game, action, game_of
from hackdeck.rules.records import LONGEST_TEXT, Focus, Result, Story
from hackdeck.rules.refusal import Refusal
from hackdeck.rules.scene import Scene
from hackdeck.rules.trackers import MOST_DICE, MOST_SEGMENTS, Pool, Tracker
from hackdeck.rules.verbs.names import item_named, timer_named
from hackdeck.rules.verbs.ticks import store
from hackdeck.rules.verbs.timer_verbs import tell_of_timer
from hackdeck.rules.words import dice_count

_RESULTS = {True: "success", False: "failure", None: None}
RESULT = Fact(
    "result",
    Choice(("success", "failure")),
    lambda scene: _RESULTS[scene.get(Result).success],
    lambda scene, result: scene.put(Result(result == "success")),
    secret=True,
)


def facts_of(game: Game) -> dict[str, Fact]:
    return {fact.name: fact for fact in (*game.facts, RESULT)}


def read_facts(scene: Scene) -> dict[str, object]:
    """Return every fact of the selected hacker and target, secret ones too."""
    return {name: _read(scene, fact) for name, fact in facts_of(game_of(scene)).items()}


def _read(scene: Scene, fact: Fact) -> object:
    try:
        return fact.get(scene)
    except Refusal:  # it is about a hacker or a target, and there is none yet
        return None


class Overrule(Action):
    """The `set` verb, whose fields are the game's facts, and `pools.NAME`, `trackers.NAME` and
    `timers.NAME`.
    """

    def field(self, name: str) -> Field:
        if name.startswith("pools."):
            return Field(name, name, Number(0, MOST_DICE))
        if name.startswith("trackers."):
            return Field(name, name, Number(0, MOST_SEGMENTS))
        if name.startswith("timers."):
            return Field(name, name, Seconds(label="Time left"))
        return super().field(name)


def _overrule(scene: Scene, /, **values: Any) -> None:
    if not values:
        raise Refusal(
            "nothing was changed", typed="set needs a fact and its value, such as result=success"
        )
    for name, value in values.items():
        group, _, member = name.partition(".")
        if group in ("pools", "trackers"):
            base = Pool if group == "pools" else Tracker
            _set_tracker(scene, item_named(scene, base, member, group[:-1]), value)
        elif group == "timers":
            key, _ = timer_named(scene, member)
            timers.adjust(scene, key, value)
            tell_of_timer(scene, key, "now has")
        else:
            _set_fact(scene, facts_of(game_of(scene))[name], value)


def _set_tracker(scene: Scene, old: Tracker, value: int) -> None:
    store(scene, old, new := old.with_value(value), old.ends(new, 0))
    text = f"The GM sets {old.name} to {value}"
    if isinstance(old, Pool):
        text = f"The GM gives {old.name} {dice_count(value)}"
    scene.say(text, public=text if old.known else None)


def _set_fact(scene: Scene, fact: Fact, value: object) -> None:
    text = f"The GM sets {fact.label} to {fact.in_words(value, scene)}"
    secret, place = fact.name in secret_facts(scene), len(scene.events)
    scene.say(text, public=None if secret else text)
    fact.set(scene, value)
    if fact.name in secret_facts(scene):
        scene.events[place] = scene.events[place]._replace(players=None)


def secret_facts(scene: Scene) -> set[str]:
    """Name the facts that players may not read, such as one that tells a hidden time."""
    facts = facts_of(game_of(scene))
    if is_secret(scene):
        return set(facts)
    secret = {name for name, fact in facts.items() if fact.secret}
    if hidden := [key for key, _ in timers.every(scene) if timers.is_hidden(scene, key)]:
        other = scene.copy()
        for key in hidden:
            timers.adjust(other, key, timers.left(scene, key) + DAY)
        secret |= {name for name, fact in facts.items() if _read(scene, fact) != _read(other, fact)}
    return secret


def shown_facts(scene: Scene) -> Iterator[tuple[Fact, str, bool]]:
    """List each fact with its value in words, and whether that is a secret."""
    values, secret = read_facts(scene), secret_facts(scene)
    for name, fact in facts_of(game_of(scene)).items():
        yield fact, fact.in_words(values[name], scene), name in secret


def is_secret(scene: Scene) -> bool:
    """Are the selected target's numbers the GM's alone?"""
    kind = game_of(scene).target
    target = scene.find(kind, scene.get(Focus).target) if kind else None
    return bool(target and target.secret)


@action("Title", decides=False)
def story(
    scene: Scene,
    *,
    title: Annotated[str | None, Text(60)] = None,
    intro: Annotated[str | None, Text(120)] = None,
    reveal: Annotated[str | None, Text(LONGEST_TEXT)] = None,
) -> None:
    """Give the scene a title, an opening line, and a text for the first success to reveal."""
    given = {"title": title, "intro": intro, "reveal": reveal}
    scene.update(Story, **{name: text for name, text in given.items() if text is not None})
    scene.say(f"The scene is {scene.get(Story).title or 'untitled'}", public=None)


@action("Reveal text", decides=False)
def reveal(scene: Scene, *, text: Annotated[str, Text(LONGEST_TEXT)] = "") -> None:
    """Show the table a text now: the scene's own, unless another is given."""
    text = text or scene.get(Story).reveal
    if not text or text in scene.get(Story).revealed:
        raise Refusal("there is nothing new to reveal")
    show_text(scene, text)


def verbs(game: Game) -> tuple[Action, ...]:
    fields = [Field(name, name, fact.kind) for name, fact in facts_of(game).items()]
    return (Overrule("set", "Overrule", _overrule, fields, "Overrule a fact."), story, reveal)
