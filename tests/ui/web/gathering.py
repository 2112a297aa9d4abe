"""The real command, with a board and phones open on it in Chromium."""

import os
import re
import subprocess
from contextlib import contextmanager

from tests.command import COMMAND

TV, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}
_MOST_TABS = 120
_LATEST = "parseInt(document.querySelector('.caption:last-of-type').id.slice(1))"  # its place in the journal
_READY = f"(latest) => {_LATEST} >= latest && !document.querySelector('[aria-busy=true]')"


class Gathering:
    def __init__(self, browser, address, *, keyboard):
        self._browser, self._keyboard, self.faults, self.phones = browser, keyboard, [], {}
        self._latest = 0
        self.board = self.open(address, viewport=TV)

    def seat(self, *names):
        self.board.locator("#open-phones").wait_for()
        for name, address in zip(names, self.board.locator(".address").all_text_contents(), strict=True):
            self.phones[name] = self.open(address, viewport=PHONE, has_touch=True, is_mobile=True)

    def press(self, page, label, within=""):
        """`within` is the heading of its row or form."""
        page.wait_for_function(_READY, arg=self._latest)
        scope = page.locator("form", has=page.locator("legend", has_text=within)) if within else page
        control = scope.locator("button:not(.amend), label.pick, summary").filter(has_text=_opening(label))
        control = control.locator("visible=true").first
        before = control.evaluate(f"(it) => it.type === 'submit' && ({_LATEST})")
        if not self._keyboard:
            control.tap() if page is not self.board else control.click()
        else:
            self._reach(page, control)
            page.keyboard.press("Space")
        if before is not False:
            self._latest = page.wait_for_function(f"(old) => ({_LATEST}) > old && ({_LATEST})", arg=before).json_value()

    def offers(self, page):
        page.wait_for_function(_READY, arg=self._latest)
        return page.locator("#offers").text_content()

    def write(self, page, box, words):
        self._reach(page, box) if self._keyboard else box.click()
        page.keyboard.insert_text(words)

    def say(self, page, words):
        self.write(page, page.get_by_label("Say something"), words)
        page.keyboard.press("Enter")
        self.sees(self.board, words, "#captions")

    def sees(self, page, words, region="main"):
        page.locator(region).filter(has_text=words).wait_for()

    def close(self):
        for page in (self.board, *self.phones.values()):
            page.context.close()

    def _reach(self, page, control):
        control = control.element_handle()
        for _ in range(_MOST_TABS):
            key = control.evaluate("""(it) => {
                const now = document.activeElement, input = it.control;
                if (it.contains(now) && now !== document.body) return "";
                if (input?.type === "radio" && now.name === input.name && now.form === input.form) return "ArrowRight";
                return it.compareDocumentPosition(now) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
            }""")
            if not key:
                return
            page.keyboard.press(key)
        raise AssertionError(f"The keyboard never reached {control.text_content()}")

    def open(self, address, script="", **device):
        context = self._browser.new_context(reduced_motion="reduce", ignore_https_errors=True, **device)
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.set_default_timeout(15_000)
        page.on("pageerror", self.faults.append)
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.goto(address)
        page.locator("#table").wait_for()
        return page


def _opening(label):
    return re.compile(rf"^\s*{re.escape(label)}")


@contextmanager
def gathering(browser, *words, keyboard=False):
    options = ("--phones", "--address", "127.0.0.1", "--port", "0", "--typed", "--llm", "off", "--seed", "1")
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    headless = os.environ | {"BROWSER": "true"}
    with subprocess.Popen([COMMAND, *map(str, words), *options], env=headless, **pipes) as game:
        try:
            address = next(found[0] for line in game.stderr if (found := re.search(r"http://\S+", line)))
            table = Gathering(browser, address, keyboard=keyboard)
            yield table
            assert table.faults == []
            table.close()
        finally:
            game.kill()
        assert "met a fault" not in game.stderr.read()
