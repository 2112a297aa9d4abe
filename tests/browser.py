"""The system's own Chromium, and axe-core's view of a page."""

import shutil
import wave
from contextlib import contextmanager

# The shell comes first, since the others also draw a toolbar for each page.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextmanager
def chromium(*switches, env=None):
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    assert program, "These tests need Chromium. On Debian, .ci/provision installs it."
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=switches, env=env) as browser,
    ):
        yield browser


def microphone_playing(samples, rate, path):
    """Switches for a browser whose microphone is allowed, and plays this once from when it is opened."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    fakes = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", "--disable-audio-output"
    return *fakes, f"--use-file-for-fake-audio-capture={path}%noloop"


def violations(page):
    """Each WCAG 2.2 AA rule that the page breaks, with where."""
    from axe_playwright_python.sync_playwright import Axe

    options = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    return [(rule["id"], node["target"], node["failureSummary"]) for rule in found for node in rule["nodes"]]
