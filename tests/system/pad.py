"""A dice pad on the guest's USB: a serial gadget with a Pico's numbers, and the pad's firmware."""

from pathlib import Path

from tests.system.images import PROJECT

GADGET = "/sys/kernel/config/usb_gadget/pad"
MAKE_GADGET = f"""
    modprobe --all dummy_hcd libcomposite
    mkdir -p {GADGET}/{{configs/c.1,functions/acm.0}}
    cd {GADGET}
    echo 0x2e8a >idVendor
    echo 0x0005 >idProduct
    ln -s functions/acm.0 configs/c.1
    mkfifo /run/keys
"""


class Pad:
    def __init__(self, machine):
        self._machine = machine
        machine.run(MAKE_GADGET)
        machine.write("/run/dice_pad.py", (PROJECT / "firmware/dice_pad.py").read_text())
        machine.write("/run/pad.py", Path(__file__).with_name("pad_program.py").read_text())

    def plug_in(self):
        self._machine.run(f"systemd-run --collect --unit=pad python3 /run/pad.py {GADGET}/UDC")

    def unplug(self):
        self._machine.run(f"systemctl stop pad; echo >{GADGET}/UDC; rm -f /run/led")

    def is_lit(self):
        return self._machine.succeeds("test -e /run/led")

    def type(self, keys):
        self._machine.write("/run/keys", keys)
