"""A stand-in for bluetoothd, as a program that takes instructions on standard input.

It has the part of BlueZ's D-Bus interface that a scan uses. Like BlueZ, it passes on a repeated
advertisement only if DuplicateData is set, and drops each device's RSSI when a scan stops.
"""

import asyncio
import json
import random
import sys
import time

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from hackdeck_sim.pixels import INTERVAL, VirtualDie

HCI = "/org/bluez/hci0"
ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
MANAGER, PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"


class BlueZ:
    """Each public method is an instruction."""

    def __init__(self, bus):
        self._bus, self._objects, self._dice, self._tasks = bus, {}, {}, []
        self._filter, self._scanning = {}, False
        self._lost = self._repeated = 0
        bus.add_message_handler(self._answer)

    def adapter(self, state):
        """Have the adapter be "on", "blocked" or "missing"."""
        self._scanning = False
        properties = {"Powered": Variant("b", state == "on"), "Roles": Variant("as", ["central"])}
        if state != "missing":
            self._put(HCI, ADAPTER, properties)
            return
        for path, interfaces in self._objects.items():
            self._signal("/", MANAGER, "InterfacesRemoved", "oas", path, list(interfaces))
        self._objects.clear()

    def noise(self, lost, repeated):
        """Lose, and repeat, one in every so many of each die's advertisements."""
        self._lost, self._repeated = lost, repeated

    def die(self, number, kind, old=False):
        self._dice[number] = die = VirtualDie(number, kind, old, awake=True)
        self._tasks.append(asyncio.create_task(self._advertise(die)))

    def throw(self, number, face, crooked=False):
        self._dice[number].throw(face, time.monotonic(), crooked=crooked)

    def set_down(self, number, face):
        self._dice[number].set_down(face, time.monotonic())

    def sleep(self, number):
        self._dice[number].awake = False

    def mention(self, number):
        """Change a property of a die that BlueZ remembers, without having heard it."""
        self._put(f"{HCI}/dev_C0_00_00_00_00_{number:02X}", DEVICE, {"Trusted": Variant("b", True)})

    def scanning(self):
        return self._scanning

    async def _advertise(self, die):
        await asyncio.sleep(random.Random(die.number).uniform(0, INTERVAL))
        count = 0
        while True:
            count += 1
            lost = self._lost and count % self._lost == 0
            repeated = self._repeated and count % self._repeated == 0
            if self._scanning and die.awake and not lost:
                for _ in range(2 if repeated else 1):
                    self._hear(die)
            await asyncio.sleep(INTERVAL)

    def _hear(self, die):
        name, makers, services = die.advertisement(time.monotonic())
        address = f"C0:00:00:00:00:{die.number:02X}"
        path = f"{HCI}/dev_{address.replace(':', '_')}"
        properties = {
            "Address": Variant("s", address),
            "Adapter": Variant("o", HCI),
            "Name": Variant("s", name),
            "Alias": Variant("s", name),
            "UUIDs": Variant("as", list(services)),
            "RSSI": Variant("n", -60),
            "ManufacturerData": Variant("a{qv}", {k: Variant("ay", v) for k, v in makers.items()}),
            "ServiceData": Variant("a{sv}", {k: Variant("ay", v) for k, v in services.items()}),
        }
        duplicates = self._filter["DuplicateData"].value
        self._put(path, DEVICE, properties, ("ManufacturerData", "ServiceData") * duplicates)

    def _put(self, path, interface, properties, always=()):
        if path not in self._objects:
            self._objects[path] = {interface: properties}
            self._signal("/", MANAGER, "InterfacesAdded", "oa{sa{sv}}", path, self._objects[path])
            return
        known = self._objects[path][interface]
        changed = {k: v for k, v in properties.items() if k in always or known.get(k) != v}
        known.update(changed)
        if changed:
            self._signal(path, PROPERTIES, "PropertiesChanged", "sa{sv}as", interface, changed, [])

    def _signal(self, path, interface, member, signature, *body):
        self._bus.send(Message.new_signal(path, interface, member, signature, list(body)))

    def _answer(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [self._objects])
        if call.path not in self._objects:
            return Message.new_error(call, "org.freedesktop.DBus.Error.UnknownObject", call.path)
        if not self._objects[HCI][ADAPTER]["Powered"].value:
            return Message.new_error(call, "org.bluez.Error.NotReady", "Resource Not Ready")
        if call.member == "SetDiscoveryFilter":
            self._filter = call.body[0]
        elif call.member == "StartDiscovery":
            self._scanning = True
        elif call.member == "StopDiscovery" and self._scanning:
            self._stop_scan()
        else:
            return Message.new_error(call, "org.bluez.Error.Failed", "No discovery started")
        return Message.new_method_return(call)

    def _stop_scan(self):
        self._scanning = False
        for path, interfaces in self._objects.items():
            if interfaces.get(DEVICE, {}).pop("RSSI", None):
                self._signal(
                    path, PROPERTIES, "PropertiesChanged", "sa{sv}as", DEVICE, {}, ["RSSI"]
                )


async def serve(address, adapter):
    bus = await MessageBus(address).connect()
    bluez = BlueZ(bus)
    await bus.request_name("org.bluez")
    bluez.adapter(adapter)
    print("null", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, *arguments = json.loads(line)
        print(json.dumps(getattr(bluez, name)(*arguments)), flush=True)


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
