import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH, so the page was not tried")
expect.set_options(timeout=30_000)


@pytest.fixture
def page(data):
    command = [sys.executable, "-m", "dicewell", "run", "--simulate", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
            page.goto(running.stdout.readline().split()[3])
            yield page
        finally:
            running.terminate()


def test_throw_then_correct_a_die(page):
    page.get_by_label("Dice", exact=False).first.select_option("1")
    page.get_by_role("button", name="Throw", exact=True).click()
    expect(page.locator("#outlines rect")).to_have_count(1)
    expect(page.locator("#ring circle")).to_have_count(24)
    for value, band in (("6", "FULL"), ("2", "BAD")):
        page.locator("#dice select").select_option(value)
        expect(page.get_by_role("status")).to_contain_text(band)
