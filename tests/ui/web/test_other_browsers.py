"""A short path in Debian's WebKit and Firefox: from the home page, to a phone's seat over HTTPS, and back."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from agent.storage.saves import new_save
from tests.playing import Game
from tests.ui.web.gathering import program

pytestmark = pytest.mark.real
_PROVISION = "On Debian, .ci/provision installs it."


@contextmanager
def firefox():
    from selenium import webdriver

    options, driver = webdriver.FirefoxOptions(), Path(sys.prefix) / "servers/geckodriver/bin/geckodriver"
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    assert found, f"There is no Firefox. {_PROVISION}"
    options.binary_location, options.accept_insecure_certs = found, True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver") or str(driver))) as browser:
        yield browser


@contextmanager
def webkit():
    from selenium import webdriver

    driver = shutil.which("WebKitWebDriver")
    assert driver, f"There is no WebKit. {_PROVISION}"
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
                yield browser
        finally:
            screen.terminate()


def shown(browser, path):
    from selenium.common.exceptions import StaleElementReferenceException
    from selenium.webdriver.support.wait import WebDriverWait

    def first(_):
        ready = not browser.find_elements("css selector", "[aria-busy=true]")
        return ready and next((each for each in browser.find_elements("xpath", path) if each.is_displayed()), None)

    return WebDriverWait(browser, 40, 0.1, [StaleElementReferenceException]).until(first, path)


def press(browser, label):
    shown(browser, f'//button[starts-with(normalize-space(), "{label}")]').click()


def sees(browser, region, words):
    return shown(browser, f'//*[@id="{region}"][contains(., "{words}")]')


@pytest.mark.parametrize("opened", [webkit, firefox])
def test_a_game_is_resumed_joined_played_and_left(opened):
    Game(path=new_save("cup", "")).session.journal.close()
    with program("--phones", "--address", "127.0.0.1", "--port", 0, "--typed") as game, opened() as browser:
        browser.set_window_size(1366, 768)
        browser.get(game.address)
        press(browser, "Resume")
        sees(browser, "stage", "Baron Vex")
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")

        browser.get(shown(browser, "//*[@data-link]").get_attribute("data-link"))
        press(browser, "Ana")
        shown(browser, '//*[@id="words"]').send_keys("I summon the Pancake")
        browser.refresh()
        shown(browser, '//*[@id="words"]').send_keys(" Dragon.")
        shown(browser, '//*[@id="say"]/button').click()
        sees(browser, "captions", "I summon the Pancake Dragon.")
        press(browser, "Menu")
        press(browser, "Where are we?")
        press(browser, "Back to the game")
        press(browser, "X-card")
        sees(browser, "waiting", "Paused")

        browser.get(game.address)
        press(browser, "Menu")
        press(browser, "Save and leave")
        sees(browser, "news", "Your game is saved")
