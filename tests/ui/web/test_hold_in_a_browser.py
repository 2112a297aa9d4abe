"""Hold to talk, under the events that each screen reader sends for one activation."""

from pathlib import Path

import pytest

import agent.ui.web
from tests.browser import chromium

pytestmark = pytest.mark.real

SCRIPT = (Path(agent.ui.web.__file__).parent / "static" / "hold.js").read_text(encoding="utf-8")
WIRING = 'window.changes = []; holdButton(document.querySelector("button"), (down) => changes.push(down));'
ACTIVATE = """(button, [pointer, detail]) => {
    for (const name of pointer ? ["pointerdown", "pointerup"] : [])
        button.dispatchEvent(new PointerEvent(name, {pointerId: 1, ...pointer}));
    button.dispatchEvent(new MouseEvent("click", {detail}));
    return button.ariaPressed;
}"""
MOUSE = {"pointerType": "mouse", "buttons": 1}


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def opened(browser, system):
    page = browser.new_page(user_agent=system, has_touch=True)
    page.set_content("<button>Hold to talk</button>")
    page.add_script_tag(content=SCRIPT + WIRING, type="module")
    page.wait_for_function("window.changes")
    return page


@pytest.mark.parametrize(
    ("system", "pointer", "detail"),
    [
        pytest.param("iPhone", {"pointerType": "touch", "width": 0.33, "height": 0.33}, 1, id="VoiceOver"),
        pytest.param("iPhone", {"pointerType": "mouse", "width": 0, "height": 0}, 0, id="older VoiceOver"),
        pytest.param("Android", MOUSE, 1, id="TalkBack"),
        pytest.param("Windows", MOUSE | {"pressure": 0.5}, 0, id="one that passes for a mouse"),
        pytest.param("Windows", None, 0, id="a switch"),
    ],
)
def test_each_activation_turns_it_on_or_off(browser, system, pointer, detail):
    with opened(browser, system) as page:
        assert [page.locator("button").evaluate(ACTIVATE, [pointer, detail]) for _ in range(4)] == ["true", "false"] * 2


def test_a_finger_or_a_mouse_never_leaves_it_on(browser):
    with opened(browser, "Macintosh") as page:
        (button := page.locator("button")).tap()
        button.click()
        button.evaluate(ACTIVATE, [MOUSE, 1])  # Safari's has no pressure.
        assert page.evaluate("changes") == [True, False] * 3
