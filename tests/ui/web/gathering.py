"""A board and phones in Chromium: on the real command, or on a game that a test has prepared."""

import asyncio
import os
import re
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from agent.storage.entries import Heard
from tests.browser import violations
from tests.command import COMMAND
from tests.ui.web import sight
from tests.ui.web.served import served
from tests.ui.web.sight import SMALL_BOARD, SMALL_PHONE

_MOST_TABS = 160
_LATEST = "parseInt([...document.querySelectorAll('.caption')].at(-1)?.id.slice(1) ?? -1)"  # its place in the journal
_READY = f"(latest) => {_LATEST} >= latest && !document.querySelector('[aria-busy=true]')"
_ANSWERED = f"""(old) => ({_LATEST} > old || document.querySelector("#problem:not(:empty), .field-box > .fault"))
    && [{_LATEST}]"""


class Gathering:
    def __init__(self, browser, address, *, keyboard=False):
        self._browser, self._keyboard, self.faults, self.phones = browser, keyboard, [], {}
        self._latest, self._pages = -1, []
        self.board = self.open(address, viewport=SMALL_BOARD)

    @property
    def link(self):
        """What the QR code holds."""
        return self.board.locator("[data-link]").first.get_attribute("data-link")

    def phone(self, script=""):
        return self.open(self.link, script, viewport=SMALL_PHONE, has_touch=True, is_mobile=True)

    def seat(self, *names, script=""):
        """Each scans the code, and takes their free seat or gives their name."""
        for name in names:
            phone = self.phones[name] = self.phone(script)
            box, free = phone.locator("#join input"), phone.get_by_role("button", name=name, exact=True)
            box.wait_for()
            if free.count():
                free.tap()
            else:
                box.fill(name)
                box.press("Enter")
            phone.locator("#table:visible, #outside [role=status]:visible").first.wait_for()
            if phone.get_by_text("Let it in").count():
                self.board.get_by_role("button", name="Let it in").click()
            phone.locator("#table").wait_for()

    def press(self, page, label, within="", *, refused=False):
        """The first control that begins with `label`. `within` is the heading of its row or form."""
        self.wait(page)
        scope = page.locator("form", has=page.locator("legend, h2", has_text=within)) if within else page
        control = scope.locator("button:not(.amend), label.pick, summary").filter(has_text=_opening(label))
        control = control.locator("visible=true").first
        before = control.evaluate(f"""(it) => {{
            for (const old of document.querySelectorAll(".field-box > .fault")) old.remove();
            document.getElementById("problem").replaceChildren();
            return it.type === "submit" && Boolean(it.form.dataset.ticket) && ({_LATEST});
        }}""")
        if not self._keyboard:
            control.tap() if page.evaluate("navigator.maxTouchPoints") else control.click()
        else:
            self._reach(page, control)
            page.keyboard.press("Space")
        if before is not False:
            [self._latest] = page.wait_for_function(_ANSWERED, arg=before).json_value()
            assert bool(self.problems(page)) == refused, (label, self.problems(page))

    def choose(self, page, label, **more):
        """From the menu. An entry with fields is only opened."""
        self.press(page, "Menu")
        page.locator("#menu .sections").wait_for()
        self.press(page, label, **more)

    def problems(self, page):
        return page.locator("#problem:not(:empty), .field-box > .fault").all_text_contents()

    def wait(self, page):
        """Until it shows the last press, and will take another."""
        if page.locator("#table").is_visible():
            page.wait_for_function(_READY, arg=self._latest)
        else:
            page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")

    def offers(self, page):
        self.wait(page)
        return page.locator("#offers").text_content()

    def write(self, page, box, words):
        self._reach(page, box) if self._keyboard else box.click()
        page.keyboard.insert_text(words)

    def say(self, page, words):
        self.write(page, page.get_by_label("Say something"), words)
        page.keyboard.press("Enter")
        self.sees(self.board, words.rpartition(": ")[2], "#captions")
        self._latest = self.board.evaluate(_LATEST)

    def sees(self, page, words, region="#table > main"):
        page.locator(region).filter(has_text=words).first.wait_for()

    def in_sight(self, phase, *pages):
        """Checks that each fits its screen. With SHOTS naming a folder, it leaves pictures there too."""
        found = []
        for at, page in enumerate(pages):
            self.wait(page)
            is_phone = page.viewport_size["width"] < SMALL_BOARD["width"]
            if folder := os.environ.get("SHOTS"):
                for size in (sight.LARGE_PHONE, SMALL_PHONE) if is_phone else (sight.LARGE_BOARD, SMALL_BOARD):
                    sight.resize(page, size)
                    page.screenshot(path=Path(folder) / f"{phase}-{at}-{size['width']}.png")
            if page.locator("#table").is_visible():
                found += [(at, fault) for fault in (sight.on_a_phone if is_phone else sight.on_a_board)(page)]
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), phase
        assert found == [], (phase, found)

    def accessible(self, phase, *pages):
        for page in pages:
            self.wait(page)
            assert violations(page) == [], phase

    def close(self):
        for page in self._pages:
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
        self._pages.append(page := context.new_page())
        if script:
            page.add_init_script(script)
        page.set_default_timeout(20_000)
        page.on("pageerror", self.faults.append)
        page.on("console", self._note_fault)
        page.goto(address)
        page.locator("#table, #outside, #entrance").locator("visible=true").wait_for()
        return page

    def _note_fault(self, message):
        # A page that is out of touch, or has no seat, goes on trying.
        if message.type == "error" and not re.search(r"net::|status of 4(01|10|09|29)", message.text):
            self.faults.append(message.text)


def _opening(label):
    return re.compile(rf"^\s*{re.escape(label)}")


class Staged(Gathering):
    def __init__(self, browser, loop, game, server):
        super().__init__(browser, server.site.board_address)
        self._loop, self.game, self.server = loop, game, server

    def do(self, work):
        """Calls it with the game, on the game's own thread, and waits for the board to follow."""

        async def doing():
            result = await done if asyncio.iscoroutine(done := work(self.game)) else done
            self.server.site.changed()
            told = [at for at, entry in enumerate(self.game.session.history.entries) if entry.heard or entry.said]
            return result, told[-1]

        result, self._latest = asyncio.run_coroutine_threadsafe(doing(), self._loop).result(30)
        self.wait(self.board)
        return result

    def hear(self, *lines, **how):
        """Said at the table, as `Name: words`."""
        for speaker, colon, text in (line.partition(": ") for line in lines):
            heard = Heard(speaker=speaker, text=text, **how) if colon and "," not in speaker else None
            heard = heard or Heard(text=speaker + colon + text, **how)
            self.do(lambda _, heard=heard: self.server.table.hear(heard))


@contextmanager
def staged(browser, prepare, *names, phones=True, audio=None):
    """`prepare` returns a `tests.playing.Game`, and `names` get phones. Without `phones` it is as --web alone."""
    ready, done = Future(), Future()

    async def serve():
        try:
            async with served(game := prepare(), audio, phones=phones) as server:
                ready.set_result((asyncio.get_running_loop(), game, server))
                await asyncio.wrap_future(done)
        except Exception as error:
            ready.done() or ready.set_exception(error)
            raise

    with ThreadPoolExecutor() as pool:
        serving, table = pool.submit(asyncio.run, serve()), None
        try:
            (table := Staged(browser, *ready.result(120))).seat(*names)
            yield table
            assert table.faults == []
        finally:
            if table:
                table.close()
            done.set_result(None)
            serving.result()


@contextmanager
def program(*words, env=None):
    """The real command, and its board's address."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    headless = (env or os.environ | {"SPARECHAIR_LLM": "off"}) | {"BROWSER": "true"}
    with subprocess.Popen([COMMAND, *map(str, words)], env=headless, **pipes) as game:
        try:
            printed = ""
            while not (found := re.search(r"http://\S+#\S+", printed)):
                line = game.stderr.readline()
                assert line, printed
                printed += line
            game.address = found[0]
            yield game
        finally:
            game.kill()
        assert "met a fault" not in game.stderr.read()


@contextmanager
def gathering(browser, *words, keyboard=False, phones=True):
    """With no `words`, it opens on the home page."""
    pages = ("--phones", "--address", "127.0.0.1") if phones else ("--web",)
    with program(*words, *pages, "--port", "0", "--typed", "--seed", "1") as game:
        table = Gathering(browser, game.address, keyboard=keyboard)
        try:
            if words:
                table.board.locator("#table").wait_for()
            yield table
            assert table.faults == []
        finally:
            table.close()
