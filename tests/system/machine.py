"""A guest under QEMU, with no network. Commands reach it through a virtual serial port."""

import os
import platform
import shlex
import socket
import subprocess
import time
from functools import cache

from tests.system import images

PATIENCE = 300  # seconds; software emulation on a busy machine is very slow
QEMU = [
    *("qemu-system-x86_64", "-machine", "q35,sata=off,smbus=off,i8042=off", "-m", "512"),
    *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
]
KERNEL_OPTIONS = "console=ttyS0 panic=-1 fsck.repair=yes"
# With fixed addresses, the emulator translates a library once and not again for each process.
FOR_SPEED = (
    "norandmaps mitigations=off cryptomgr.notests init_on_alloc=0 "
    "modprobe.blacklist=acpi_cpufreq,kvm_amd,kvm_intel,lpc_ich,pcspkr,powernow_k8"
)
KVM = ["-accel", "kvm", "-cpu", "host"]
EMULATION = ["-accel", "tcg", "-cpu", "Nehalem"]  # lgpio's wheel needs x86-64-v2
DISKS = ("disk", "parcel")


def until(condition, what, patience=PATIENCE):
    """Wait for `condition` to give something true, and return that."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


@cache
def accelerator():
    """Some machines have a /dev/kvm that opens but runs no kernel, so boot one to find out."""
    if platform.machine() != "x86_64" or not os.access("/dev/kvm", os.R_OK | os.W_OK):
        return EMULATION
    boot = ["-kernel", images.debian() / "kernel", "-append", KERNEL_OPTIONS]
    try:
        done = subprocess.run(
            [*QEMU, *KVM, *boot, "-serial", "stdio"],
            input=b"",
            capture_output=True,
            timeout=8,
        )
    except subprocess.TimeoutExpired:
        return EMULATION
    return KVM if b"Unable to mount root" in done.stdout else EMULATION


class Machine:
    """It runs on a copy of `disk`, and keeps that and its logs in `folder`.

    `processor` is QEMU's options for one, if the fastest is not wanted. `bus` is the file of this
    boot's I2C writes. What the guest writes to /dev/virtio-ports/report arrives at once in the file
    `report`.
    """

    def __init__(self, folder, disk, processor=None):
        self._processor = processor or accelerator()
        self.folder, self.disk = folder, folder / "disk"
        self.bus, self.report = folder / "bus", folder / "report"
        self._parcel = folder / "parcel"
        self._qemu = self._agent = None
        self._greeted = False
        images.copy_disk(disk, self.disk)
        images.pack(self._parcel, {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()
        self.disk.unlink(missing_ok=True)
        self._parcel.unlink()

    def load(self, contents):
        """Put files on the second disk, for `unpack`. The guest must be off."""
        images.pack(self._parcel, contents)

    def unpack(self):
        self.run("tar -xf /dev/vdb -C / --no-same-owner --touch")

    def write(self, path, text):
        self.run(f"printf %s {shlex.quote(text)} >{path}")

    @property
    def is_on(self):
        return bool(self._qemu) and self._qemu.poll() is None

    def power_on(self, options=""):
        """Start to boot, with these words added to the kernel's command line."""
        debian = images.debian()
        self._agent, theirs = socket.socketpair()
        for file in (self.bus, self.report):
            file.write_bytes(b"")
        devices = {
            "-kernel": [debian / "kernel"],
            "-initrd": [debian / "initrd"],
            "-append": [f"{KERNEL_OPTIONS} {FOR_SPEED} quiet {options}"],
            "-drive": [
                f"id={name},file={self.folder / name},format=raw,if=none,cache=unsafe"
                for name in DISKS
            ],
            "-serial": [f"file:{self.folder / 'console'}"],
            "-debugcon": [f"file:{self.bus}"],
            "-chardev": [
                f"socket,id=agent,fd={theirs.fileno()}",
                f"file,id=report,path={self.report}",
            ],
            "-device": [
                *(f"virtio-blk,drive={name}" for name in DISKS),
                "virtio-rng",
                "virtio-serial",
                *(f"virtserialport,chardev={port},name={port}" for port in ("agent", "report")),
            ],
        }
        words = [word for flag, each in devices.items() for one in each for word in (flag, one)]
        with theirs:
            self._qemu = subprocess.Popen(
                [*QEMU, *self._processor, *words],
                pass_fds=[theirs.fileno()],
            )
        self._greeted = False

    def cut_power(self):
        """Whatever the guest's kernel had not yet written to the disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self.wait_until_off()

    def shut_down(self):
        self.run("(sleep 1; systemctl poweroff) &>/dev/null &")
        self.wait_until_off()

    def wait_until_off(self):
        self._qemu.wait(PATIENCE)
        self._agent.close()

    def attempt(self, command, patience=PATIENCE):
        """Run a bash command as root, and give its status and its output."""
        self._agent.settimeout(patience)
        if not self._greeted:  # A port drops what is sent to it before the guest has opened it.
            self._greeted = bool(self._answer())
        self._agent.sendall(command.encode() + b"\0")
        status, _, output = self._answer().partition(" ")
        return int(status), output

    def run(self, command, patience=PATIENCE):
        status, output = self.attempt(command, patience)
        assert status == 0, f"{command}\nfailed with status {status}:\n{output}"
        return output

    def succeeds(self, command):
        return self.attempt(command)[0] == 0

    def _answer(self):
        answer = b""
        while not answer.endswith(b"\0"):
            more = self._agent.recv(65536)
            assert more, f"the guest has stopped: see {self.folder / 'console'}"
            answer += more
        return answer[:-1].decode(errors="replace")
