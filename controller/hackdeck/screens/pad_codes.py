"""Passing the dice pad's keys to the code screen, which the first of them may open."""

from hackdeck.devices.dice.dice_port import DicePort
from hackdeck.screens.controller import Controller
from hackdeck.screens.play.code_entry import ENTER, RUB_OUT, CodeEntry
from hackdeck.screens.play.main_screen import MainScreen


class PadCodes:
    """When a key may have been missed, the code screen is told, so that it wastes no try."""

    def __init__(self, controller: Controller, port: DicePort) -> None:
        self._controller, self._stack, self._port = controller, controller.stack, port
        self._entry: CodeEntry | None = None
        self._left = 0  # how often a code screen has gone without a try
        self._asked: object = None
        self._asked_after: tuple[CodeEntry, int] | None = None  # the press that `at_once` follows
        self._missed = False
        self._rolling = False  # whether a roll is waiting, or its dice are still on show

    @property
    def pad_is_too_old(self) -> bool:
        """Whether a code could be typed now, if the pad had newer firmware."""
        return bool(self._code()) and self._port.link == "pad" and not self._port.sends_keys

    def ask(self) -> bool:
        """Ask the pad for a key if a code can be typed now, and say whether one can."""
        self._follow()
        self._asked, entry = self._wanted(), self._entry
        if entry and entry.waits_for_pad:
            self._asked_after = self._asked_after or (entry, entry.presses)
        if self._asked:
            self._port.want_key(self._asked, at_once=bool(entry and entry.waits_for_pad))
        return bool(self._asked)

    def hear(self, key: str) -> None:
        self._follow()
        entry, asked_after, self._asked_after = self._entry, self._asked_after, None
        if key == "none":
            if entry and asked_after == (entry, entry.presses):
                entry.catch_up()
        elif key == "missed" or self._asked != self._wanted():
            self._missed = True
        elif entry or key not in (RUB_OUT, ENTER):
            self._type(key)

    def _type(self, key: str) -> None:
        stack = self._stack
        self._controller.keep_awake()
        if stack.animations.playing(stack.now):
            stack.animations.skip(stack.now)
        stack.dismiss()
        stack.cues.append("click")
        stack.redraw()
        entry = self._entry or CodeEntry(stack, self._code())
        if not self._entry:
            entry.in_doubt = self._rolling  # the key may have been meant for the dice
            stack.open(entry)
            self._follow()
        entry.press_key(key)
        stack.follow(own=True)

    def _code(self) -> str:
        top = self._stack.top
        if self._stack.view.asking:
            return ""
        if isinstance(top, CodeEntry):
            return top.title
        return top.code if isinstance(top, MainScreen) else ""

    def _wanted(self) -> object:
        """Return what keys are for. Keys that are still on their way when it changes never come."""
        code = self._code()
        return code and (self._stack.players.number, code, self._left)

    def _follow(self) -> None:
        """Keep up with rolls, the code screen's opening and closing, and the pad's plug."""
        stack = self._stack
        still_shown = self._rolling and stack.animations.playing(stack.now)
        self._rolling = bool(stack.view.asking) or still_shown
        top, before = stack.top, self._entry
        self._entry = entry = top if isinstance(top, CodeEntry) else None
        if before and before is not entry and not before.tried:
            self._left += 1
            self._missed |= bool(before.text) and before.has_pad  # they may type on regardless
        if not entry:
            return
        had_pad, entry.has_pad = entry.has_pad, self._port.sends_keys
        was_pulled = had_pad and not entry.has_pad
        entry.in_doubt |= self._missed or (was_pulled and bool(entry.text or entry.waits_for_pad))
        self._missed = False
        if was_pulled:
            entry.catch_up()
