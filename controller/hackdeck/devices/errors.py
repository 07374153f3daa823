"""The errors for faulty hardware, each with advice on how to mend it."""

from getpass import getuser


def join_group_advice(group: str) -> str:
    """The advice names the user, since the service's user is not the one who will type it."""
    return f"Run `sudo usermod -aG {group} {getuser()}`, then reboot."


class HardwareError(Exception):
    """A fault in plain words, with what to do about it."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem = problem
        self.fix = fix


class NoBusError(HardwareError):
    def __init__(self, bus: int) -> None:
        super().__init__(
            f"I2C is off: there is no /dev/i2c-{bus}.",
            "Run `sudo raspi-config nonint do_i2c 0`, then reboot.",
        )


class NoPermissionError(HardwareError):
    def __init__(self, device: str, group: str) -> None:
        super().__init__(f"This user has no permission to use {device}.", join_group_advice(group))


class NoChipError(HardwareError):
    def __init__(self, others: list[str]) -> None:
        super().__init__(
            "No GPIO chip of a Raspberry Pi was found.",
            (f"The chips here are {', '.join(others)}. " if others else "")
            + "On a Pi, use Raspberry Pi OS and its own kernel. With no Pi, run `hackdeck sim`.",
        )


class NoAnswerError(HardwareError):
    def __init__(self, bus: int, addresses: tuple[int, ...]) -> None:
        tried = " or ".join(f"0x{address:02X}" for address in addresses)
        super().__init__(
            f"No panel answers at {tried} on I2C bus {bus}.",
            "Check its wires: VCC to 3.3 V, GND to ground, SDA to GPIO 2, SCL to GPIO 3, "
            'and RES, if it has one, to the reset pin. A 2.42" panel may need its jumpers '
            "moved from SPI to I2C, and some with four pins never answer until they are altered."
            + (" Take `address` out of [panel] to try both addresses." * (len(addresses) == 1)),
        )


class BrokenWritesError(HardwareError):
    def __init__(self) -> None:
        super().__init__(
            "The panel answers, but writes to it break off.",
            "Reseat or shorten its wires. If that fails, set dtparam=i2c_arm_baudrate=100000 "
            "in /boot/firmware/config.txt and reboot.",
        )
