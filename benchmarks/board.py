"""From a tap on one phone to the change being drawn on the board and on four phones: python -m benchmarks.board"""

import os
import tempfile

import numpy as np

from tests.browser import chromium
from tests.command import run
from tests.playing import TRANSCRIPTS
from tests.ui.web.gathering import gathering

_ROUNDS = 10
_NAMES = ("Jane", "Mark", "Linda", "Raoul", "Iris")
# A frame callback runs just before the browser paints.
_WATCH = """() => {
    addEventListener("submit", () => { window.tapped = Date.now() }, true);
    new MutationObserver(() => requestAnimationFrame(() => { window.drawn ??= Date.now() }))
        .observe(document.getElementById("captions"), {childList: true});
}"""


def timed(table, phone, label, within=""):
    pages = [table.board, *table.phones.values()]
    for page in pages:
        page.evaluate("window.drawn = undefined")
    table.press(phone, label, within)
    phone.wait_for_timeout(600)  # Asking sooner would take the cores from the pages.
    drawn = max(page.wait_for_function("() => window.drawn").json_value() for page in pages)
    return drawn - phone.evaluate("window.tapped")


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["SPARECHAIR_HOME"] = home
        opening = ["We all pick up our cards.", "Facilitator, start the party with Mark.", "Mark: I stake Envy."]
        opening += ["Mark: I invite Iris.", "Iris: I join.", "Facilitator, start the scene."]
        campaign = TRANSCRIPTS / "tables" / "campaign.toml"
        run("decade", "--table", campaign, "--typed", "--llm", "off", typed="\n".join(opening), check=True)
        with gathering(browser, "resume", "--no-offers") as table:
            table.seat(*_NAMES)
            table.phones.pop("Raoul").context.close()
            for page in (table.board, *table.phones.values()):
                page.evaluate(_WATCH)
            mark, iris, times = table.phones["Mark"], table.phones["Iris"], []
            for _ in range(_ROUNDS):
                times += [timed(table, mark, "Challenge!"), timed(table, mark, "1", "How many")]
                times += [timed(table, iris, "Yield"), timed(table, iris, "Undo"), timed(table, mark, "Undo")]
                if mark.locator("legend", has_text="How many").count():
                    table.press(mark, "Cancel")
                    mark.wait_for_timeout(600)
    median, slow = np.percentile(times, [50, 95])
    print(f"{len(times)} taps, to the last of five screens: median {median:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"Slowest: {max(times)} ms, which is {max(times) / 200:.2f} of the 200 ms allowed")


if __name__ == "__main__":
    main()
