from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from illustrations.chromium import launch
from tests.programs import needs

expect.set_options(timeout=30_000)
AXE = (Path(__file__).parent / "axe" / "axe.min.js").read_text(encoding="utf-8")
PHONE, TV = {"width": 360, "height": 740}, {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def browser():
    """Playwright holds this thread's event loop while it lives, so it must be gone before other tests want one."""
    chromium = needs("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, chromium)


@pytest.fixture
def visit(browser):
    """Opens a page on a device of its own. An error in any script fails the test."""
    errors, devices = [], []

    def opened(url, *, tv=False):
        devices.append(browser.new_context(viewport=TV if tv else PHONE, reduced_motion="reduce"))
        page = devices[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("dialog", lambda dialog: dialog.accept(dialog.default_value))
        page.goto(url)
        page.press_button = lambda name, within=page: within.get_by_role("button", name=name, exact=True).click()
        page.card = lambda name: page.get_by_role("region", name=name, exact=True)
        return page

    yield opened
    for device in devices:
        device.close()
    assert errors == []


@pytest.fixture
def audit():
    """Nothing serious from axe-core, nothing off the side, and no control too small for a thumb."""

    def audited(page):
        page.locator("main").wait_for()
        page.evaluate(AXE)
        found = page.evaluate("axe.run()")["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        small = (
            "all => all.filter(each => each.checkVisibility() && each.offsetHeight < 44).map(each => each.outerHTML)"
        )
        assert page.eval_on_selector_all("button, summary, input, select", small) == []

    return audited
