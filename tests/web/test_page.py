"""The players' page, in a real browser."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from textual.color import Color

from scripts.browser import served
from tests.gremlin import example_table
from tests.tables import ROOT, play
from tests.web.conftest import CUT_OFF
from tracker.missions.victory import is_decided
from tracker.table.views.player_json import players_json
from tracker.ui.sixteen_colours import contrast

MARKUP = "<img src=x onerror=alert(1)>"
# For each piece of text: its colour, and that of the nearest thing behind it that has one.
COLOURS = """() => [...document.querySelectorAll("body *:not(svg *)")]
    .filter((one) => one.checkVisibility())
    .filter((one) => [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((one) => {
        let ground = one;
        while (getComputedStyle(ground).backgroundColor === "rgba(0, 0, 0, 0)")
            ground = ground.parentElement;
        return [getComputedStyle(one).color, getComputedStyle(ground).backgroundColor];
    })"""


@pytest.fixture
def table(new_table):
    return new_table(
        *("map load Scout", "add Dax pc at=2,2", "add Kara pc held=blaster at=3,3"),
        *(
            f'add "{MARKUP}" 9 at=4,4',
            "add Rat 3 x14 at=5,5",
            "status Dax dazed",
            "clock Reactor 3",
            "start",
        ),
        rules="battlestations",
    )


def test_it_follows_the_fight_and_names_stay_text(table, page):
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Dax")
        expect(page.locator("#order")).to_contain_text(MARKUP)
        assert (page.locator("img").count(), page.locator("#field > svg .token").count()) == (0, 17)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        play(table, "damage Kara 2", "next")
        expect(page.locator("h1")).to_have_text("Kara")
        expect(page.locator("#log")).to_contain_text("Kara takes 2")
        play(table, "end")
        expect(page.locator("#recap")).to_contain_text("Kara 2")


def test_a_player_opens_their_sheet_by_keyboard_and_is_told_when_they_are_next(table, page):
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Dax")
        page.locator("button[data-name=Dax]").focus()
        for key in ("Tab", "Enter", "Tab", "Space"):
            page.keyboard.press(key)
        expect(page.locator("#sheet")).to_contain_text("blaster (2d6-1)")
        page.keyboard.press("Escape")
        expect(page.locator("#yours")).to_have_text("You are next, Kara")
        play(table, "next")
        expect(page.locator("#yours")).to_have_text("Your turn, Kara")
        page.keyboard.press("Enter")
        expect(page.locator("#sheet-actions")).to_contain_text("Attack")
        page.reload()
        expect(page.locator("#yours")).to_have_text("Your turn, Kara")


def test_it_says_when_it_is_stale_and_finds_a_restarted_server(table, page):
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Dax")
    expect(page.locator("#stale")).to_contain_text("Out of touch")
    with served(play(table, "next").file.path, f"--port={urlsplit(address).port}"):
        expect(page.locator("h1")).to_have_text("Kara")
        expect(page.locator("#stale")).to_be_hidden()


def test_its_text_meets_wcag_aa_and_a_tv_needs_no_scrolling(table, page):
    with served(play(table, "damage r1,Dax 20").file.path) as address:
        page.set_viewport_size({"width": 1920, "height": 1080})
        page.goto(address)
        page.locator("button[data-name=Kara]").click()
        page.locator("#mine").check()
        pairs = page.evaluate(COLOURS)
        assert len(pairs) > 50
        assert min(contrast(Color.parse(ink), Color.parse(ground)) for ink, ground in pairs) >= 4.5
        assert page.evaluate("document.documentElement.scrollHeight") == 1080


def test_morale_is_shown_only_in_a_fight_that_uses_it(new_table, page):
    table = new_table("add Kara 9 pc", "add Rat 3", "start", rules="d20")
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("#order")).to_contain_text("Kara")
        expect(page.locator("#order h2")).to_have_text("Turn order")
        play(table, "house rout=on")
        expect(page.locator("#order h2")).to_have_text("Turn order · morale steady")


def test_the_partys_open_goals_are_shown_and_lead_the_recap(table, page):
    play(table, f'goal party manual "{MARKUP}"', "goal party manual Quux hidden optional")
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("#goals li")).to_have_text([f"○ {MARKUP}"])
        play(table, "goal done 1", "end")
        expect(page.locator("#recap")).to_contain_text(f"Won by the party✓ {MARKUP}")


@pytest.mark.parametrize("rules", ["d20", "battlestations", "gladiator"])
def test_a_tv_shows_everyone_and_the_last_turn_through_a_whole_fight(tmp_path, new_page, rules):
    tvs = new_page(1280, 720), new_page(1920, 1080)
    with example_table(tmp_path, rules, 3) as table, served(table.path) as address:
        for tv in tvs:
            tv.goto(address)
        for turn in range(200):
            if turn % 3 == 0 or table.state.ended:
                fight = players_json(table.fight(), table.history)
                for tv in tvs:
                    expect(tv.locator("#order .card")).to_have_count(len(fight["combatants"]))
                    last = [line["text"] for turn in fight["turns"][-1:] for line in turn]
                    expect(tv.locator("#turns ol:last-child li")).to_have_text(last)
                    assert tv.evaluate(CUT_OFF) == []
            if table.state.ended:
                break
            play(table, "end" if is_decided(table.fight()) else "auto")
        expect(tvs[0].locator("#recap .heading").last).to_contain_text(
            re.compile("Won by the|No winner")
        )


def test_a_tv_fits_a_crowd_and_has_a_key_to_its_map(table, new_page):
    tv = new_page(1280, 720)
    with served(play(table, "add Bat 3 x40 at=5,4", "damage r1 9").path) as address:
        tv.goto(address)
        expect(tv.locator("#order .card")).to_have_count(57)
        expect(tv.locator("#key")).to_contain_text(
            re.compile("foe.*out of the fight.*airlock.*wall")
        )
        assert tv.evaluate(CUT_OFF) == []


def test_a_phone_is_not_told_that_an_unseen_foes_turn_is_its_own(new_table, page):
    table = new_table(
        "add Spy 5 hidden init=20", "add Kara 9 pc init=10 cover=4", "start", rules="d20"
    )
    with served(table.path) as address:
        page.goto(address)
        page.locator("button[data-name=Kara]").click()
        page.locator("#mine").check()
        expect(page.locator("#yours")).to_have_text("You are next, Kara")
        play(table, "next", "damage Kara 1")
        expect(page.locator("#yours")).to_have_text("Your turn, Kara")
        expect(page.locator("#sheet")).to_contain_text(re.compile("AC10Speed30 ftTemp HP3"))
        expect(page.locator("#sheet")).not_to_contain_text(re.compile(r"`|=|\(vs\)"))
        assert is_on_top(page, "#yours")
        assert is_on_top(page, "#latest li:last-child")
    expect(page.locator("#stale")).to_contain_text("Out of touch")
    expect(page.locator("#yours")).to_be_hidden()
    assert (is_on_top(page, "#stale"), is_on_top(page, "#sheet")) == (True, True)


def is_on_top(page, selector):
    return page.locator(selector).evaluate(
        """(node) => {
            const box = node.getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return node.contains(top);
        }"""
    )


def test_a_ninth_tab_of_one_browser_loads_and_follows(table, page):
    with served(table.path) as address:
        tabs = [page, *(page.context.new_page() for _ in range(8))]
        for tab in tabs:
            tab.goto(address)
            expect(tab.locator("h1")).to_have_text("Dax")
        play(table, "next")
        for tab in tabs:
            expect(tab.locator("h1")).to_have_text("Kara")


def test_after_a_new_address_an_old_page_says_so_and_stops_asking(table, page):
    with served(table.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Dax")
    with served(table.path, f"--port={urlsplit(address).port}", "--new-address"):
        expect(page.locator("#stale")).to_contain_text("no longer in use")
        asked = []
        page.on("request", asked.append)
        page.wait_for_timeout(1500)
        assert asked == []


def test_a_browser_that_cannot_run_the_page_is_told_so(table, page):
    with served(table.path) as address:
        page.route("**/page.js", lambda route: route.abort())
        page.goto(address)
        expect(page.locator("#too-old")).to_contain_text("needs Chromium 79")
        page.unroute("**/page.js")
        page.reload()
        expect(page.locator("#too-old")).to_have_count(0)


def test_the_page_uses_none_of_the_common_features_that_came_after_chromium_79():
    newer = {
        "js": r"\?\.|\?\?|[|&]{2}=|replaceChildren|replaceAll|\.at\(|findLast|structuredClone",
        "css": r":is\(|:where\(|:has\(|inset:|aspect-ratio|anywhere|[dsl]vh|display: flex;[^}]*gap",
    }
    for kind, pattern in newer.items():
        sources = [path.read_text("utf-8") for path in ROOT.glob(f"tracker/web/page/*.{kind}")]
        assert sources
        assert not re.findall(pattern, "\n".join(sources))
