"""A phone and a friend's access point, each with a radio and a network namespace of its own."""

from tests.system.client import Client
from tests.system.machine import until

DECK_RADIO = "wlan0"


class Radio:
    def __init__(self, machine, name, number):
        self._machine, self._name, self.device = machine, name, f"wlan{number}"
        machine.run(f"ip netns add {name}; iw phy phy{number} set netns name {name}")

    def run(self, command):
        return self._machine.run(f"ip netns exec {self._name} {command}")

    def start(self, unit, command):
        """Run a program in the background, in place of any earlier one of that name."""
        self.stop(unit)
        inside = f"--property=NetworkNamespacePath=/run/netns/{self._name}"
        self._machine.run(f"systemd-run --collect --unit={self._name}-{unit} {inside} {command}")

    def stop(self, unit):
        self._machine.attempt(f"systemctl stop {self._name}-{unit}")


class Phone(Radio):
    def join(self, network, password):
        self._machine.write(
            "/run/phone.conf", f'network={{\nssid="{network}"\npsk="{password}"\n}}'
        )
        self.start("wifi", f"wpa_supplicant -i {self.device} -c /run/phone.conf")
        until(lambda: f"SSID: {network}\n" in self.run(f"iw {self.device} link"), network)
        self.run(f"busybox udhcpc -i {self.device} --now --quit --retries 40 --timeout 1")

    def browser(self, site):
        """Give a client that keeps its cookies, as a browser does."""
        curl = f"ip netns exec {self._name} curl --cookie /run/cookies --cookie-jar /run/cookies"
        return Client(self._machine, curl, site)


class AccessPoint(Radio):
    SUBNET = "192.168.77"

    def offer(self, network, password):
        settings = {
            **{"interface": self.device, "ssid": network, "hw_mode": "g", "channel": 6},
            **{"wpa": 2, "rsn_pairwise": "CCMP", "wpa_passphrase": password},
        }
        lines = (f"{key}={value}\n" for key, value in settings.items())
        self._machine.write("/run/hostapd.conf", "".join(lines))
        self.run(f"ip address replace {self.SUBNET}.1/24 dev {self.device}")
        self.start("wifi", "hostapd /run/hostapd.conf")
        leases = f"--dhcp-range={self.SUBNET}.100,{self.SUBNET}.199 --leasefile-ro --no-ping"
        self.start("dhcp", f"dnsmasq --no-daemon --port=0 {leases}")
        until(lambda: "ssid" in self.run(f"iw {self.device} info"), "the access point")


def add_radios(machine):
    """Give the deck a radio, and return the phone and the access point that are in its range."""
    machine.run("modprobe mac80211_hwsim radios=3; udevadm settle")
    machine.run(f"iw {DECK_RADIO} set power_save on")  # as a Pi's radio starts
    others = Phone(machine, "phone", 1), AccessPoint(machine, "friend", 2)
    ready = f"{DECK_RADIO}:disconnected"
    until(lambda: ready in machine.run("nmcli -t -f DEVICE,STATE device"), "the deck's radio")
    return others
