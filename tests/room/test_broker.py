"""A broker that is killed, restarted, stalled, or will not let the deck in."""

import subprocess
import sys

import pytest

from hackdeck.doctor.broker import check_broker
from hackdeck.screens.drawing.text import SMALL
from tests.firmware.pico import until
from tests.room.lit_room import STRIP, LitRoom
from tests.room.mosquitto import HOST, PASSWORD, USER, Mosquitto, Prop, free_port
from tests.screens.panel_user import PanelUser, shows
from tests.tools import need

ALARM = "timer Gas length=1s; pool doom size=4"


def test_a_restarted_broker_gets_the_state_back_and_no_old_alarm(room, mosquitto):
    room.play("timer Bomb length=10m", wait=3)
    mosquitto.kill()
    room.until(lambda: room.broker.trouble)
    room.play(ALARM, wait=9)
    room.in_step = False
    mosquitto.start()
    with Prop(mosquitto) as room.prop:
        room.until(lambda: room.prop.on("hackdeck/status") and not room.broker.trouble)
        room.deck.wait(1, frames=True)
        room.catch_up()
        assert (room.summary["pool"], room.events) == (4, [])
        assert room.prop.on("homeassistant/device/hackdeck/config")
        room.play('when key signalled do="finish won"')
        room.signal("key")
        assert room.deck.run("show")["ending"] == "won"


def test_a_stalled_broker_is_given_no_alarm_to_pass_on_later(room, mosquitto):
    room.in_step = False
    mosquitto.stall()
    room.play(ALARM, wait=3)
    room.until(lambda: room.broker.trouble == "does not answer")
    mosquitto.resume()
    room.until(lambda: not room.broker.trouble)
    room.catch_up()
    assert (room.summary["pool"], room.events) == (4, [])


def test_a_refused_password_is_explained_and_tried_again(mosquitto, caplog):
    with LitRoom(mosquitto, connects=False, password="new secret") as room:
        room.until(lambda: room.broker.trouble == "refuses the user or password")
        room.play(ALARM, wait=5)
        PanelUser(room.deck).press("back").pick("Lights and props")
        assert shows(room.deck, "refuses", SMALL)
        assert "refuses the user" in caplog.text
        assert "new secret" not in caplog.text
        room.in_step = False
        mosquitto.kill()
        mosquitto.set_password("new secret")
        mosquitto.start()
        room.until(lambda: not room.broker.trouble)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_the_simulator_takes_a_config_and_is_offline_however_it_ends(mosquitto, tmp_path, ending):
    keys = f'host="{HOST}"\nport={mosquitto.port}\nuser="{USER}"\npassword="{PASSWORD}"'
    (tmp_path / "config.toml").write_text(f"[web]\nport={free_port()}\n[mqtt]\n{keys}")
    options = ["--config", tmp_path / "config.toml", "--data-dir", tmp_path / "deck", "--port", "0"]
    command = [sys.executable, "-m", "hackdeck", "sim", "--no-browser", *options]
    with Prop(mosquitto) as prop, subprocess.Popen(command, stdout=subprocess.DEVNULL) as sim:
        try:
            until(lambda: prop.on("hackdeck/status") == [b"online"], 60)
        finally:
            getattr(sim, ending)()
        until(lambda: prop.on("hackdeck/status") == [b"online", b"offline"])


def test_the_doctor_explains_the_broker_and_leaves_the_status_alone(room, mosquitto):
    def found(**changes):
        (finding,) = check_broker(mosquitto.config(**changes))
        return finding.verdict, finding.text.removeprefix(f"{HOST} ")

    assert found() == ("ok", "lets the deck in.")
    assert found(password="wrong") == ("FAULT", "refuses the user or password.")
    assert found(port=free_port()) == ("FAULT", "cannot be reached: Connection refused.")
    assert "No such file" in found(tls="/no/such/file")[1]
    room.catch_up()
    assert room.prop.on("hackdeck/status") == [b"online"]


def test_tls_is_checked_against_the_named_certificate(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "cert.pem", free_port()
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=broker"
    files = ["-addext", f"subjectAltName=IP:{HOST}", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *make.split(), *files], check=True, capture_output=True)
    more = f"listener {port} {HOST}\ncertfile {certificate}\nkeyfile {key}\n"
    with Mosquitto(tmp_path, more) as mosquitto:
        with LitRoom(mosquitto, port=port, tls=str(certificate), wled=STRIP) as room:
            assert room.summary["status"] == "Idle"
        (finding,) = check_broker(mosquitto.config(port=port, tls=True))
        assert "certificate that is not trusted" in finding.text
        for mismatch in ({"port": port}, {"tls": True}):
            assert "tls suits its port" in next(check_broker(mosquitto.config(**mismatch))).text


def test_without_a_broker_in_the_config_nothing_is_imported():
    program = "import sys, hackdeck.service, hackdeck.doctor.checks; print('paho' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize(
    ("allowed", "denied"), [("other", "hackdeck/check"), ("hackdeck", f"{STRIP}/api")]
)
def test_a_topic_that_the_broker_forbids_is_named(tmp_path, allowed, denied):
    (tmp_path / "acl").write_text(f"user {USER}\ntopic {allowed}/#\n")
    with Mosquitto(tmp_path, f"acl_file {tmp_path}/acl\n") as mosquitto:
        (finding,) = check_broker(mosquitto.config(wled=STRIP))
    assert finding.text == f"{HOST} does not let the deck publish to {denied}."
