"""Playing from phones, in a real browser, with the GM at a real terminal."""

import re

from playwright.sync_api import expect

from scripts.terminal import TRACKER, Terminal
from tests.web.seated import serving
from tracker import read_fight

MARKUP = "<img src=x onerror=alert(1)>"


def tap(phone, label):
    phone.locator("#seat button", has_text=re.compile(f"^{re.escape(label)}")).first.click()


def person(save, name):
    return next(who for who in read_fight(save)["combatants"] if who["name"] == name)


def test_two_players_are_let_in_and_play_while_the_gm_types(new_table, new_page):
    table = new_table(
        *("add Kara 20 pc init=15 at=0,0", "add Dax 20 pc init=10 at=0,2", "scene dice=players"),
        *(f'add "{MARKUP}" 30 init=5 at=3,0', "add Rat 9 init=1 at=9,9"),
        *("weapon Kara sword +5 1d8", "start"),
        rules="d20",
    )
    table.close()
    phones = {"Kara": new_page(), "Dax": new_page()}
    with Terminal(TRACKER, "open", str(table.path)) as gm:
        gm.wait_for("quit")
        gm.send("P")
        gm.wait_for("Only this computer")
        for name, phone in phones.items():
            phone.goto(re.search(r"http://\S+/", gm.text)[0])
            phone.locator(f"button[data-name={name}]").click()
            phone.locator("#ask").click()
            code = re.search(r"\d+", phone.locator("#asking").inner_text())[0]
            gm.wait_for(f"shows {code} asks to play {name}")
            gm.send("\r")
            expect(phone.locator("#seat")).to_be_visible()
        gm.send("q:damage Ra")
        gm.wait_for("damage Ra")

        kara, dax = phones.values()
        tap(kara, "Move")
        kara.get_by_label("2,0", exact=True).click()
        tap(kara, "Here")
        tap(kara, "Attack")
        tap(kara, MARKUP)
        for die, face in (("d20", "19"), ("d8", "6")):
            kara.get_by_label(die, exact=True).fill(face)
            tap(kara, "Send")
        expect(dax.locator("#latest")).to_contain_text(f"Kara hits {MARKUP}")
        tap(kara, "End turn")
        expect(dax.locator("#yours")).to_have_text("Your turn, Dax")
        expect(kara.locator("#seat")).to_contain_text("nothing for you to do")
        assert kara.locator("img").count() == 0
        assert kara.evaluate("document.documentElement.scrollWidth") == 360

        gm.send("t 4\r")
        gm.wait_for("Rat takes 4")
    assert person(table.path, "Kara")["at"] == [2, 0]
    assert [person(table.path, name)["hp"] for name in (MARKUP, "Rat")] == [24, 5]


def test_a_double_tap_sets_one_guard_and_a_withdrawn_seat_says_so(new_table, page):
    table = new_table("add Tul init=9", "add Nerva pc init=5", "start", rules="gladiator")
    table.close()
    with serving(table.path) as script:
        page.goto(script.seat("Nerva").address)
        tap(page, "Guard")
        page.locator("#seat button", has_text="low").dblclick(delay=100)
        expect(page.locator("#latest")).to_contain_text("Nerva sets a guard")
        assert script.run("show-guards")["log"] == ["Nerva: low"]
        script.run("seat Nerva none")
        expect(page.locator("#stale")).to_contain_text("no longer in use")


def test_dice_that_are_half_typed_outlast_other_news(new_table, page):
    table = new_table("add Kara 9 pc", "add Orc 9", "scene dice=players", rules="d20")
    table.close()
    with serving(table.path) as script:
        page.goto(script.seat("Kara").address)
        tap(page, "Roll initiative")
        page.get_by_label("d20").fill("99")
        script.run("damage Kara 2")
        expect(page.locator("#latest")).to_contain_text("Kara takes 2")
        tap(page, "Send")
        expect(page.locator("#seat")).to_contain_text("Those dice cannot show that")
        page.get_by_label("d20").fill("17")
        tap(page, "Send")
        expect(page.locator("#latest")).to_contain_text("Kara rolls 17")
