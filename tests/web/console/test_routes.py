import json
from urllib.parse import quote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hackdeck.table.scenarios import LARGEST_FILE
from hackdeck.table.session import Session
from hackdeck.web.console import log as console_log
from hackdeck.web.console import routes as console
from hackdeck.web.console import scenario_files

HEIST = b'game = "free"\ntitle = "Heist"\n[[timer]]\nname = "Vault"\nlength = "5m"\n'
OTHER = HEIST.replace(b"5m", b"9m")


def upload(served, name, content, taken=""):
    return served.gm.ask("POST", f"/api/gm/scenarios?name={quote(name)}&taken={taken}", content)


def play(served, **body):
    return served.gm.ask("POST", "/api/gm/play", json.dumps(body))


def gm(served):
    return served.gm.get("/api/state").json["gm"]


def kept(served):
    return {
        path.name: path.read_bytes() for path in served.daemon.session.scenario_folder.glob("*")
    }


def test_every_route_needs_the_credential(served):
    for route in console.routes(None, None):
        method = "POST" if "POST" in route.methods else "GET"
        assert served.player.ask(method, f"/api/gm{route.path}").status == 401


@pytest.mark.parametrize("body", [b"", b"[]", b'{"verb": 1}', b'{"verb": "\xff"}', b" " * 40_000])
def test_a_bad_form_request_is_explained(served, body):
    answer = served.gm.ask("POST", "/api/gm/form", body)
    assert (answer.status, answer.json["error"][:8]) == (400, "the body")


# Scenario files


def test_an_upload_is_listed_played_and_downloaded_unchanged(served):
    content = b"\xef\xbb\xbf" + HEIST.replace(b"\n", b"\r\n")
    key = upload(served, "My Heist.TOML", content).json["key"]
    first = served.gm.get("/api/gm/scenarios").json["scenarios"][0]
    assert (first["key"], first["title"], first["own"]) == ("own/my-heist.toml", "Heist", True)
    assert served.gm.get(f"/api/gm/scenario.toml?key={key}").body == content
    assert play(served, key=key).json["timers"] == {"Vault": 300}


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../deck.db", "deck-db.toml"),
        ("C:\\Games\\The Vault (2).TOML", "the-vault-2.toml"),
        ("heist.toml.txt", "heist.toml"),
        (".toml", "scenario.toml"),
        (".hidden\0.toml", "hidden.toml"),
        ("Cafe\u0301.toml", "café.toml"),
        ("𠀀" * 300, "𠀀" * 60 + ".toml"),
    ],
)
def test_an_upload_gets_a_safe_name(tmp_path, name, safe):
    assert scenario_files.keep(tmp_path, name, HEIST) == f"own/{safe}"
    assert [path.name for path in tmp_path.iterdir()] == [safe]


def test_an_upload_overwrites_only_when_told_to(served):
    upload(served, "heist.toml", HEIST)
    assert upload(served, "heist.toml", HEIST).json["ok"]
    refused = upload(served, "HEIST.toml", OTHER)
    assert (refused.status, refused.json["taken"]) == (409, True)
    assert kept(served) == {"heist.toml": HEIST}
    upload(served, "heist.toml", OTHER, "both")
    assert kept(served) == {"heist.toml": HEIST, "heist-2.toml": OTHER}
    upload(served, "heist.toml", OTHER, "replace")
    assert kept(served)["heist.toml"] == OTHER


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (b'game = "free"\n[[timer]]\nname = "T"\nlength = "soon"\nruns = "up"', ("soon", "runs")),
        (b"\xff\xfe", ("UTF-8",)),
        (b"", ("needs game",)),
        (b"#" * (LARGEST_FILE + 1), ("limit",)),
    ],
    ids=["two errors", "not text", "empty", "too large"],
)
def test_a_bad_upload_disturbs_neither_the_game_nor_the_old_file(served, content, causes):
    upload(served, "heist.toml", HEIST)
    served.run("pool Doom size=3")
    before = gm(served)
    error = upload(served, "heist.toml", content, "replace").json["error"]
    assert all(cause in error for cause in causes)
    assert (gm(served), kept(served)) == (before, {"heist.toml": HEIST})


def test_a_bad_file_in_the_folder_is_listed_and_explained_but_not_played(served):
    upload(served, "heist.toml", HEIST)
    (served.daemon.session.scenario_folder / "heist.toml").write_text("game = ")
    before = gm(served)
    assert served.gm.get("/api/gm/scenarios").json["scenarios"][0]["game"] == ""
    assert "not valid TOML" in play(served, key="own/heist.toml").json["error"]
    assert gm(served) == before


def test_the_number_of_files_has_a_limit(served, monkeypatch):
    monkeypatch.setattr(scenario_files, "MOST_FILES", 1)
    upload(served, "one.toml", HEIST)
    assert "limit" in upload(served, "two.toml", HEIST).json["error"]


@pytest.mark.parametrize("key", ["own/../deck.db", "../deck.db", "a5e/board.py", ""])
def test_only_a_listed_file_can_be_fetched(served, key):
    assert "no scenario" in served.gm.get(f"/api/gm/scenario.toml?key={key}").json["error"]


def test_a_scenario_is_loaded_once_however_often_it_is_asked_for(served):
    before = gm(served)
    request = {"key": "a5e/scenario.toml", "stamp": before["stamp"]}
    first = play(served, **request, id="one")
    assert play(served, **request, id="one").json == first.json
    assert play(served, **request, id="two").status == 409
    assert gm(served)["number"] == before["number"] + 1


# The log


def downloaded(session, secrets=True, meanwhile=lambda calls: None):
    """The Markdown, and what each turn of the daemon's loop fetched."""
    fetched = []

    async def call(work):
        meanwhile(len(fetched))
        fetched.append(work(session))
        return fetched[-1]

    async def read():
        return "".join([part async for part in console_log.markdown(call, secrets)])

    # asyncio.run would fail after any browser test, because Playwright leaves its loop running.
    with pytest.raises(StopIteration) as end:
        read().send(None)
    return end.value.value, fetched


def long_game(steps):
    session = Session()
    for _ in range(steps):
        session.run("end-round")
    return session


def test_secrets_are_marked_in_the_download_or_left_out(served):
    for line in (
        "timer Guards length=1m hidden=yes",
        "pool Air size=2",
        "pool Gone size=1",
        "undo",
    ):
        served.run(line)
    whole = served.gm.get("/api/gm/log.md")
    assert whole.headers["content-disposition"].startswith("attachment")
    assert b"- **Secret:** Guards counts down from 1:00\n- Air is" in whole.body
    assert b"Gone" not in whole.body
    public = served.gm.get("/api/gm/log.md?players").body
    assert b"Air" in public
    assert b"Guards" not in public


@given(st.text("\\`*_[]()<>&;#!~|-+=.:/@1 aw\n", min_size=1).filter(str.strip))
@example("<img src=x> [a](b) **c** &amp; `d` ~~e~~")
@example("1. one")
@example("---")
def test_users_text_stays_text_in_markdown(words):
    reader = MarkdownIt("commonmark").enable(["strikethrough", "table"])
    for opening, blocks in (("- ", 7), ("# ", 3)):
        tokens = reader.parse(opening + console_log.as_text(words))
        (inline,) = (token for token in tokens if token.type == "inline")
        assert len(tokens) == blocks
        assert [(one.type, one.content) for one in inline.children] == [
            ("text", " ".join(words.split()))
        ]


def test_an_address_does_not_become_a_link():
    assert console_log.as_text("http://1 www.1 a@b") == r"http\://1 www\.1 a\@b"


def test_a_long_log_is_fetched_a_little_at_a_time():
    steps = 2 * console_log.BATCH + 9
    text, (_, *batches) = downloaded(long_game(steps))
    assert [len(batch) for batch in batches] == [console_log.BATCH, console_log.BATCH, 10]
    assert text.count(" ends\n") == text.count("## Round") == steps


def test_a_download_never_runs_on_into_another_game():
    session = long_game(console_log.BATCH + 9)
    text, _ = downloaded(session, meanwhile=lambda calls: calls == 2 and session.run("game free"))
    assert text.endswith("another game was opened.**\n")


def test_pages_of_the_log_meet_without_gap_or_overlap():
    session, before, texts = long_game(2 * console_log.PAGE), None, []
    while not texts or before:
        page = console_log.page(session, before)
        texts += [line["text"] for step in page["steps"] for line in step]
        before = page["older"]
    assert texts[::-1] == session.run("log 999")["log"]
