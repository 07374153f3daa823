"""The example game's migration opens a save that its first version made."""

from tests.examples.changed_example import ChangedExample

FIRST_VERSION = (
    ('    migrations=[migrations.rename_field("progress", "pins", "pins_set")],\n', ""),
    ("pins_set", "pins"),
)


def test_a_save_of_the_first_version_opens_with_its_history(tmp_path):
    play = ("hackdeck", "play", "--data-dir", tmp_path / "saves")
    lines = "game lockpick\nhacker Ada\ntarget Door\npick dice=6,6\nend-turn\npick dice=4,4\nshow"
    assert "pins=3" in ChangedExample(tmp_path / "1", *FIRST_VERSION).run(*play, lines=lines)
    shown = ChangedExample(tmp_path / "2").run(*play, lines="show\nundo\nshow").splitlines()
    assert (shown[0].split()[0], shown[-1].split()[0]) == ("pins-set=3", "pins-set=2")
