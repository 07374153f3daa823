"""The sandboxed service and the doctor, with the real bluetoothd. The guest has no adapter."""

from tests.system.machine import until


def test_the_deck_and_the_doctor_reach_bluetoothd_and_find_no_adapter(deck):
    assert "bluetooth" in deck.run("id --groups --name hackdeck").split()
    # bluetoothd starts only once the kernel has its module, which an adapter would have loaded.
    deck.run("modprobe bluetooth && systemctl start bluetooth")
    deck.open_menu()
    deck.pick("Settings", "Pixels dice")
    deck.see("There is no Bluetooth")
    until(lambda: "There is no Bluetooth adapter." in deck.messages(), "the fault in the journal")
    status, report = deck.attempt("hackdeck doctor --pixels")
    assert status == 1
    assert "FAULT  pixels   There is no Bluetooth adapter." in report
