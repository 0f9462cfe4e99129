import os

import pytest
from playwright.sync_api import expect

from scripts.browser import CHROMIUM, chromium

expect.set_options(timeout=30_000)

# The text of everything that is shown, and is not wholly within the window and its own part.
CUT_OFF = """() => [...document.querySelectorAll("header :is(h1, p, li), section :is(li, dd, h2)")]
    .filter((node) => node.checkVisibility())
    .filter((node) => {
        const box = node.getBoundingClientRect();
        const part = node.closest("header, section").getBoundingClientRect();
        const right = Math.min(part.right, innerWidth);
        const bottom = Math.min(part.bottom, innerHeight);
        return box.top < part.top - 2 || box.right > right + 2 || box.bottom > bottom + 2;
    })
    .map((node) => node.textContent)"""


@pytest.fixture
def new_page():
    """Makes pages, each on its own device. None may raise an error, or ask any other host."""
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("the page's tests need chromium on the PATH")
    faults = []

    def make(width=360, height=740):
        page = browser.new_context(viewport={"width": width, "height": height}).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        return page

    with chromium() as browser:
        yield make
        assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
