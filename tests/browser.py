"""The system's own Chromium, and axe-core's view of a page."""

import shutil
from contextlib import contextmanager

# The shell comes first, since the others also draw a toolbar for each page.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert program, "These tests need Chromium. On Debian, .ci/provision installs it."
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        yield browser


def violations(page):
    """Each WCAG 2.2 AA rule that the page breaks, with where."""
    from axe_playwright_python.sync_playwright import Axe

    options = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    return [(rule["id"], node["target"], node["failureSummary"]) for rule in found for node in rule["nodes"]]
