"""The page's server, on loopback."""

import json
import socket
import time
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from scripts.browser import served
from tests.gremlin import Gremlin, example_table
from tests.screen import Screen
from tests.tables import play, tracker
from tests.web.seated import fetch
from tracker.table.views.player_json import players_json
from tracker.web.limits import MOST_CONNECTIONS

FILES = (
    "",
    "page.css",
    "page.js",
    "map.js",
    "dom.js",
    "connection.js",
    "icon.svg",
    "state.json",
    "news",
)


def eventually(check):
    for _ in range(600):
        if found := check():
            return found
        time.sleep(0.05)
    raise AssertionError("it never happened")


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0


@pytest.fixture
def table(new_table):
    return new_table("add Kara 9 pc", "add Spy 5 hidden", "start")


@pytest.fixture
def address(table):
    with served(table.file.path) as address:
        yield address


def test_the_state_is_what_show_gives_the_players(table, address):
    assert address.startswith("http://127.0.0.1:")
    shown = json.loads(tracker("show", table.file.path, "--players", "--json").stdout)
    assert json.loads(fetch(address + "state.json").text) == shown
    assert "default-src 'none'" in fetch(address).headers["Content-Security-Policy"]


def test_only_reading_the_page_with_its_secret_is_answered(table, address):
    secret, saved = urlsplit(address).path, table.file.path.read_bytes()
    missing = [
        "/",
        "/state.json",
        "/page.js",
        secret[:-2] + "/",
        "/%ff/",
        f"{secret}../site.py",
        f"{secret}%2e%2e/site.py",
        f"{secret}{table.file.path}",
    ]
    assert {fetch(address, path).status for path in missing} == {404}
    assert {fetch(address, method=method).status for method in ("POST", "PUT", "DELETE")} == {405}
    assert fetch(address, "/", "POST").status == 404
    assert fetch(address, body=b"x").status == 413
    assert fetch(address, headers={"Cookie": "x" * 9000}).status in (400, 413)
    assert table.file.path.read_bytes() == saved


def test_silent_connections_are_limited_and_dropped(address):
    where = ("127.0.0.1", urlsplit(address).port)
    fetch(address)
    silent = [socket.create_connection(where, timeout=30) for _ in range(MOST_CONNECTIONS)]
    with pytest.raises(ConnectionError):
        fetch(address)
    for one in silent:
        with one, suppress(ConnectionError):
            assert one.recv(1) == b""
    assert fetch(address).status == 200


def test_a_port_in_use_and_a_damaged_save_are_explained(table, address, file):
    busy = tracker("serve", table.file.path, "--port", urlsplit(address).port)
    assert (busy.returncode, "it is in use" in busy.stderr) == (1, True)
    damaged = tracker("serve", file("bad.toml", "format = ["), "--port=0")
    assert (damaged.returncode, "bad.toml" in damaged.stderr) == (1, True)


def test_a_save_that_goes_bad_is_waited_for(table, address):
    good = table.file.path.read_bytes()
    table.file.path.write_text("Spy = [")
    assert "Spy" not in eventually(
        lambda: (got := fetch(address + "state.json")).status == 503 and got.text
    )
    table.file.path.write_bytes(good)
    eventually(lambda: fetch(address + "state.json").status == 200)


def test_the_secret_is_kept_until_a_new_one_is_asked_for(table, address):
    with served(table.file.path) as again, served(table.file.path, "--new-address") as new:
        assert urlsplit(address).path == urlsplit(again).path != urlsplit(new).path


def test_a_fight_that_the_gm_has_left_is_not_shown_as_live(table, new_table):
    Screen(new_table("add Kara 9 pc"))
    with served(table.file.path) as address:

        def trouble():
            return json.loads(fetch(address + "news").text)["page"]["trouble"]

        assert "another fight" in trouble()
        play(table, "next")
        eventually(lambda: not trouble())


def test_no_byte_that_is_served_holds_a_secret_in_a_random_fight(tmp_path):
    with example_table(tmp_path, "battlestations", 1) as table:
        play(
            table,
            "add SECRET-Lurker 77777 hidden at=4,4",
            "add Ogre 777777 notes=SECRET at=2,6",
            "room SECRET-Vault 61,61..63,63",
            "note SECRET",
        )
        with served(table.file.path) as address:
            stream = HTTPConnection(urlsplit(address).netloc, timeout=30)
            stream.request("GET", urlsplit(address).path + "events")
            events, gremlin, sent = stream.getresponse(), Gremlin(table, 1), []
            for _ in range(12):
                for line in (gremlin.line() for _ in range(5)):
                    if "SECRET" not in line or not line.startswith(
                        "set"
                    ):  # which would reveal them
                        gremlin.play(line)
                latest = json.dumps(players_json(table.fight(), table.history))
                eventually(lambda latest=latest: fetch(address + "state.json").text == latest)
                sent += [
                    f"{got.headers}{got.text}" for got in (fetch(address + one) for one in FILES)
                ]
        sent.append(events.read().decode())
        stream.close()
    assert sent[-1].count("event: fight") > 3
    assert not [word for word in ("SECRET", "7777", str(tmp_path)) if word in "".join(sent)]


def test_one_key_starts_it_and_it_follows_the_gm_to_the_next_fight(table):
    screen = Screen(table).press("P")
    try:
        address = eventually(lambda: screen.router.page.address)
        screen.shows(address).shows("Only this computer").shows("█▀▀▀▀▀█")
        assert "Kara" in fetch(address + "state.json").text
        screen.press("⎋HnSequel⏎⏎⏎")
        eventually(lambda: "Sequel" in fetch(address + "state.json").text)
        screen.press("Px")
        assert not is_listening(address)
    finally:
        screen.router.stop_page()
        screen.close()


def test_a_dead_server_is_reported_and_one_whose_tracker_has_gone_ends(table):
    screen = Screen(table).press("P")
    try:
        address = eventually(lambda: screen.router.page.address)
        screen.router.page._process.stdin.close()  # as when the tracker is killed
        eventually(lambda: screen.router.page.trouble)
        screen.shows("has stopped").press("⎋").shows("page stopped").press("d1⏎")
        eventually(lambda: not is_listening(address))
    finally:
        screen.router.stop_page()
