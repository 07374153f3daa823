"""Joining the Pixels dice to the screens, which add them and tell of their batteries and faults."""

import logging
from collections.abc import Callable, Mapping, Sequence

from hackdeck.devices.pixels.advertisement import Advertisement, Pixel
from hackdeck.devices.pixels.pixels_dice import PixelsDice, is_low
from hackdeck.devices.pixels.throws import Throw
from hackdeck.screens.menus.pixels import TITLE, AddDice, DiceList
from hackdeck.screens.screen import Row
from hackdeck.screens.screen_stack import ScreenStack

FAULT_TOLD_AFTER = 30.0  # The deck starts before Bluetooth does, so a short fault is usual.
log = logging.getLogger(__name__)


class AddedDice:
    """`save` is given the added dice each time that they change."""

    def __init__(
        self,
        stack: ScreenStack,
        pixels: PixelsDice,
        added: Sequence[Pixel],
        save: Callable[[Sequence[Pixel]], None],
    ) -> None:
        self._stack, self._pixels, self.added, self._save = stack, pixels, added, save
        self.states: Mapping[int, str] = {}
        self.problem: str | None = None
        self._followed: tuple[Sequence[Pixel], bool] = ((), False)
        self._awake: Sequence[Advertisement] = ()
        self._told_low: set[int] = set()
        self._tell_fault_at: float | None = None
        stack.more_settings.append(Row(TITLE, self._open))

    def keep(self, dice: Sequence[Pixel]) -> None:
        self.added = dice
        self._save(dice)

    def for_the_game(self, throws: Sequence[Throw]) -> list[Throw]:
        """Give the throws to a screen that lists dice, or else return those of the added dice."""
        if isinstance(top := self._stack.top, AddDice | DiceList):
            for throw in throws:
                top.see(throw)
            self._stack.redraw()
            return []
        numbers = {die.number for die in self.added}
        return [throw for throw in throws if throw.die.number in numbers]

    def follow(self) -> float | None:
        """Scan if there is a need, and show what has changed. Return when to do it again."""
        stack = self._stack
        followed = (self.added, isinstance(stack.top, AddDice))
        if followed != self._followed:
            self._followed = followed
            self._pixels.listen(*followed)
        if (awake := self._pixels.awake(stack.now)) is not self._awake:
            self._awake, self.states = awake, {heard.die.number: _state(heard) for heard in awake}
            stack.stale |= isinstance(stack.top, DiceList)
            self._show_mark(awake)
            self._tell_of_batteries(awake)
        return self._follow_fault()

    def _open(self) -> None:
        self._stack.open((DiceList if self.added else AddDice)(self._stack, self))

    def _show_mark(self, awake: Sequence[Advertisement]) -> None:
        stack, at_hand = self._stack, self._pixels.at_hand(self._stack.now)
        mark = "low battery" if any(map(is_low, awake)) else "pixels" if at_hand else "none"
        if mark != stack.pixels_mark:
            stack.pixels_mark, stack.stale = mark, True
            waiting = stack.view.asking and stack.view.asking.wanted
            if waiting and not at_hand and stack.link == "none":
                stack.notify("No Pixels die is in reach. Hold GO, and the deck rolls")

    def _tell_of_batteries(self, awake: Sequence[Advertisement]) -> None:
        """Tell of each die once, until it has been charged."""
        self._told_low -= {heard.die.number for heard in awake if heard.charging}
        for heard in filter(is_low, awake):
            if (die := heard.die).number not in self._told_low:
                self._told_low.add(die.number)
                self._stack.notices.add(f"Low battery: {die.kind} {die.name}")
                self._stack.stale = True

    def _follow_fault(self) -> float | None:
        stack, fault = self._stack, self._pixels.fault
        if (problem := fault.problem if fault else None) != self.problem:
            self.problem, stack.stale = problem, True
            self._tell_fault_at = stack.now + FAULT_TOLD_AFTER if fault else None
        if self._tell_fault_at is not None and stack.now >= self._tell_fault_at:
            self._tell_fault_at = None
            log.warning("%s", fault)
            if not isinstance(stack.top, AddDice):
                stack.notify(f"{TITLE}: {problem}")
        return self._tell_fault_at


def _state(heard: Advertisement) -> str:
    level = f"{heard.battery}%"
    return f"+{level}" if heard.charging else f"LOW {level}" if is_low(heard) else level
