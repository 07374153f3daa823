"""What only the GM may read: on the console, and on a few screens that are opened on purpose."""

from dataclasses import replace

from hackdeck.rules import items, timers
from hackdeck.rules.game import Overview, game_of
from hackdeck.rules.records import Focus
from hackdeck.rules.trackers import Tracker
from hackdeck.rules.verbs.item_verbs import waiting_things
from hackdeck.table.choices import forms, menus
from hackdeck.table.choices.forms import Form, Request
from hackdeck.table.choices.go import overview_of
from hackdeck.table.choices.moves import Move
from hackdeck.table.item_views import ItemView, TimerView, item_view, timer_view
from hackdeck.table.session import Session


class GmAccess:
    def __init__(self, session: Session) -> None:
        self._session = session

    def form(self, request: Request) -> Form:
        return forms.fill(self._session.situation(for_players=False), request)

    def menu_of(self, verb: str, name: str) -> list[Move]:
        return menus.menu_of(self._session.situation(for_players=False), verb, name)

    def hidden_timers(self) -> list[TimerView]:
        """List the hidden timers. One that has run out stays, so that its end is not missed."""
        scene, on_break = self._session.scene(), self._session.on_break
        hidden = ((key, timer) for key, timer in timers.every(scene) if timer.hidden)
        return [timer_view(scene, key, timer, on_break) for key, timer in hidden]

    def hidden_trackers(self) -> list[ItemView]:
        now = self._session.situation(for_players=False)
        return [item_view(now, one) for one in items.every(now.scene, Tracker) if not one.known]

    def waiting(self) -> list[tuple[str, str]]:
        """List the verb and the name of each thing that waits to be unveiled."""
        return waiting_things(self._session.scene())

    def shows_secret(self, request: Request) -> bool:
        return forms.shows_secret(self._session.scene(), request)

    def overview(self) -> Overview:
        """Return the game's overview as it would be with nothing kept from the players."""
        scene = self._session.scene()
        kind = game_of(scene).target
        if kind and (target := scene.find(kind, scene.get(Focus).target)):
            scene.put(replace(target, secret=False), target.id)
        for key, timer in timers.every(scene):
            if timer.hidden:
                scene.put(replace(timer, hidden=False), *key)
        return overview_of(scene)
