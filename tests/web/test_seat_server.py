"""Seats over HTTP, through `tracker run --serve`, on loopback."""

import json
import random
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from scripts.browser import served
from tests.gremlin import example_table
from tests.tables import play, tracker
from tests.web.seated import HIDING, SECRETS, Phone, fetch, post, serving
from tracker import read_fight
from tracker.storage.paths import data_folder
from tracker.web import limits


@pytest.fixture
def save(new_table):
    table = new_table("add Kara 20 pc init=15", "add Dax 20 pc init=10", "add Orc 999 init=5")
    play(table, "start").close()
    return table.path


def test_a_seat_plays_its_turn_and_can_do_nothing_else(save):
    with serving(save) as script:
        kara, dax = script.seat("Kara"), script.seat("Dax")
        me = kara.me
        assert (me["name"], me["question"], dax.me["commands"]) == ("Kara", None, [])
        assert set(me["commands"]) == {"attack Orc", "attack Dax", "next"}
        others = ["damage Orc 5", "Dax: attack Orc", "attack! Orc", "attack Orc roll=20", "undo"]
        others += ["import /etc/hosts", "seat Dax", "attack Orc\ndamage Orc 5", "\ud800"]
        assert {kara.send(line).status for line in others} == {403}
        assert dax.send("next").status == 403
        assert kara.send("next", me["step"] - 1).status == 409
        assert kara.send("next", me["step"]).status == 200
        assert read_fight(save)["active"] == "Dax"
        assert script.run("undo")["log"] == ["Undid: next"]
        assert (kara.me["is_up"], dax.me["is_up"]) == (True, False)


def test_a_double_tap_acts_once(save):
    with serving(save) as script, ThreadPoolExecutor(4) as pool:
        kara = script.seat("Kara")
        step = kara.me["step"]
        statuses = pool.map(lambda _: kara.send("attack Orc", step).status, range(4))
        assert sorted(statuses) == [200, 409, 409, 409]
    assert save.read_text("utf-8").count("FromSeat") == 1


def test_a_secret_command_does_not_change_the_step(save):
    with serving(save) as script:
        kara = script.seat("Kara")
        before = kara.me
        assert script.run("add Spy 5 hidden init=1")["ok"]
        assert kara.me == before


def test_a_seat_outlasts_a_restart_and_is_in_no_save_or_export(save):
    with serving(save) as script:
        kara = script.seat("Kara")
        step = kara.me["step"]
    secret = urlsplit(kara.address).path.strip("/")
    with served(save) as read_only:
        assert fetch(read_only, f"/{secret}/me.json").status == 404
    with serving(save) as script:
        kara = Phone(script.address.rsplit("/", 2)[0] + f"/{secret}/")
        assert (kara.send("next", step).status, kara.send("next").status) == (409, 200)
        assert script.run("seat Kara")["address"] == kara.address
        assert script.run("export")["ok"]
        assert script.run("seat Kara none")["ok"]
        paths = ("", "me.json", "state.json", "news", "events", "page.js")
        assert {fetch(kara.address + path).status for path in paths} == {404}
        assert kara.send("next", step).status == 404
    beside = [path for path in save.parent.iterdir() if path.is_file()]
    assert len(beside) > 2
    assert not [path for path in beside if secret.encode() in path.read_bytes()]


def test_only_a_little_json_from_the_same_origin_is_taken(save):
    with serving(save) as script:
        kara, before = script.seat("Kara"), save.read_bytes()
        do, good = kara.address + "do", {"line": "next", "step": kara.me["step"]}
        assert post(do, good, {"Content-Type": "text/plain"}).status == 415
        assert post(do, good, {"Origin": "http://elsewhere.invalid"}).status == 403
        assert post(do, good, {"Sec-Fetch-Site": "cross-site"}).status == 403
        assert post(do, good | {"more": "x" * limits.MOST_BODY_BYTES}).status == 413
        bad = [b"", b"\xff", b"[" * 1000, [], {"line": "next"}, good | {"step": True}]
        assert {post(do, body).status for body in bad} == {400}
        assert post(script.address + "do", good).status == 405
        assert fetch(script.address + "me.json").status == 404
        assert post(script.address + "knock", {"hero": "Dax", "code": 11}).status == 409
        assert save.read_bytes() == before
        assert post(do, good, {"Origin": f"http://{urlsplit(do).netloc}"}).status == 200


def test_a_rate_allows_so_many_in_so_many_seconds(monkeypatch):
    rate, times = limits.Rate(2, 5), iter([0, 1, 4.9, 5, 5.5, 6])
    monkeypatch.setattr(limits, "monotonic", lambda: next(times))
    assert [rate.allows_another() for _ in range(6)] == [True, True, False, True, False, True]


def test_one_device_that_floods_or_hoards_shuts_out_no_other(save):
    with serving(save) as script, ExitStack() as held:
        knock = script.address + "knock", {"hero": "Dax", "code": 11}
        statuses = [post(*knock, source="127.0.0.2").status for _ in range(limits.KNOCKS[0] + 1)]
        assert (statuses[-2:], post(*knock, source="127.0.0.3").status) == ([409, 429], 409)
        where = "127.0.0.1", urlsplit(script.address).port
        for _ in range(limits.MOST_FROM_ONE_DEVICE):
            held.enter_context(socket.create_connection(where, 30, ("127.0.0.4", 0)))
        with pytest.raises(ConnectionError):
            fetch(script.address, source="127.0.0.4")
        assert fetch(script.address, source="127.0.0.5").status == 200


def test_the_flags_of_the_page_need_it_and_a_port_in_use_is_explained(save):
    assert "need --serve" in tracker("run", save, "--lan").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = tracker("run", save, "--serve", "--port", taken.getsockname()[1])
    assert (busy.returncode, "it is in use" in busy.stderr) == (1, True)


@pytest.mark.parametrize("rules", ["battlestations+battle-moves", "gladiator", "d20"])
def test_no_byte_that_a_seat_receives_holds_a_secret(tmp_path, rules):
    with example_table(tmp_path, rules, 6) as table:
        play(table, *HIDING, "scene dice=players")
        names = [who.name for who in table.fight().everyone if who.pc]
    pick, received, accepted = random.Random(6).choice, [], 0
    with serving(table.path) as script:
        phones = [script.seat(name) for name in names]
        for _ in range(30):
            views = {phone: phone.me for phone in phones}
            able = [phone for phone, me in views.items() if me["commands"]]
            asked = [phone for phone in able if views[phone]["question"]]
            if not (asked or any(me["is_up"] for me in views.values())):
                # The tracker would bring someone hidden out to attack.
                script.run("next" if "SECRET" in read_fight(table.path)["active"] else "auto")
                continue
            phone = pick(asked or able)
            me = views[phone]
            ways = pick(me["actions"])["ways"] if me["actions"] else me["question"]["options"]
            guess = pick(["attack SECRET-Lurker", "attack Harrow", "move 4,4"])
            replies = [phone.send(line) for line in (guess, pick(ways)["line"])]
            accepted += replies[-1].status == 200
            replies += [fetch(phone.address + path) for path in ("news", "me.json", "state.json")]
            received += [f"{reply.headers}{reply.text}" for reply in replies]
        page_secret = urlsplit(script.address).path.strip("/")
    text = re.sub(r'"(tag|step)": ?"?\w+', "", "".join(received))
    assert accepted > 5
    assert not re.findall(f"{SECRETS}|{re.escape(str(tmp_path))}|{page_secret}", text)
    assert not (data_folder() / "faults.log").exists()
    assert json.loads(received[-1].partition("\n\n")[2])["combatants"]
