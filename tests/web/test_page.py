"""The players' page, in a real browser."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from textual.color import Color

from scripts.browser import CHROMIUM, chromium, served
from tests.tables import play
from tracker.ui.sixteen_colours import contrast

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="the page's tests need chromium on the PATH"
)
expect.set_options(timeout=30_000)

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


@pytest.fixture
def page():
    """A phone's. It must raise no error, and ask nobody but the server for anything."""
    with chromium() as browser:
        page, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda one: "//127.0.0.1:" in one.url or faults.append(one.url))
        page.on("console", lambda one: "Security Policy" in one.text and faults.append(one.text))
        yield page
        assert not faults


def test_it_follows_the_fight_and_names_stay_text(table, page):
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Dax")
        expect(page.locator("#foes")).to_contain_text(MARKUP)
        assert (page.locator("img").count(), page.locator(".token").count()) == (0, 17)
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
        for key in ("Tab", "Tab", "Enter", "Tab", "Space"):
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
        expect(page.locator("#heroes")).to_contain_text("Kara")
        expect(page.locator("#heroes h2")).to_have_text("Heroes")
        play(table, "house rout=on")
        expect(page.locator("#heroes h2")).to_have_text("Heroes · morale steady")


def test_the_partys_open_goals_are_shown_and_lead_the_recap(table, page):
    play(table, f'goal party manual "{MARKUP}"', "goal party manual Quux hidden optional")
    with served(table.file.path) as address:
        page.goto(address)
        expect(page.locator("#goals li")).to_have_text([f"○ {MARKUP}"])
        play(table, "goal done 1", "end")
        expect(page.locator("#recap")).to_contain_text(f"Won by the party✓ {MARKUP}")
