"""A phone's microphone and its link, in Chromium, up to where the hearing takes the sound."""

import time
from itertools import pairwise

import numpy as np
import pytest

from tests.browser import chromium, microphone_playing, violations
from tests.games.decade.party import Party
from tests.ui.web.gathering import staged
from tests.ui.web.served import hearing

pytestmark = pytest.mark.real

PITCH, LEVEL = 440, 0.1
# Keeps what the page is given, so that a test can take it away as a phone would.
WATCH = """
    const {mediaDevices, wakeLock} = navigator, capture = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (wanted) => {
        if (window.refusal) throw new DOMException("", window.refusal);
        const media = await capture(wanted);
        [window.track] = media.getAudioTracks();
        return media;
    };
    wakeLock.request = async () => (window.lock = {released: false, release() { this.released = true }});
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    tone = LEVEL * np.sin(2 * np.pi * PITCH * np.arange(480_000) / 48_000)
    with chromium(*microphone_playing(tone, 48_000, tmp_path_factory.mktemp("sound") / "tone.wav")) as browser:
        yield browser


class Seat:
    """The board, and Iris's phone."""

    def __init__(self, table):
        table.seat("Iris", script=WATCH)
        self.table, self.board, self.phone, self.requests = table, table.board, table.phones["Iris"], []
        self.sees, self.say, self.press, self.inbox = table.sees, table.say, table.press, table.server.site.audio.phones
        self.phone.on("request", lambda request: self.requests.append(request.url))

    def signs(self, words):
        self.sees(self.phone, words, "#own-sign")

    def turn_on(self, sign="This phone is listening"):
        self.phone.get_by_role("button", name="Use as my mic").tap()
        self.signs(sign)

    def until(self, holds):
        deadline = time.monotonic() + 15
        while not holds():
            assert time.monotonic() < deadline
            self.phone.wait_for_timeout(50)

    def sound(self, seconds=1.0):
        """The next that arrives."""
        chunks = []
        self.until(lambda: chunks.extend(self.inbox.take()) or sum(map(length, chunks)) >= seconds)
        return [chunk for chunk in chunks if chunk.pcm]

    def sends_nothing(self):
        self.until(lambda: self.inbox.state("Iris") == "off")
        self.phone.wait_for_timeout(300)
        self.requests.clear()
        self.phone.wait_for_timeout(700)
        self.inbox.take()
        return not any("/sound" in url for url in self.requests)


def length(chunk):
    return len(chunk.pcm) / 2 / chunk.rate if chunk.pcm else 0


@pytest.fixture
def seat(browser):
    with staged(browser, lambda: Party().in_scene(), audio=hearing(time.monotonic)) as table:
        yield Seat(table)


def test_an_open_microphone_sends_its_sound_unchanged_until_it_is_muted_or_turned_off(seat):
    phone, board = seat.phone, seat.board
    assert (seat.sends_nothing(), violations(phone)) == (True, [])
    seat.turn_on()
    seat.sees(board, "Phone listening: Iris")
    chunks = seat.sound(2)
    assert {(chunk.stream, chunk.pushed) for chunk in chunks} == {(chunks[0].stream, False)}
    assert all(b.position == a.position + len(a.pcm) // 2 for a, b in pairwise(chunks))
    second = np.frombuffer(b"".join(chunk.pcm for chunk in chunks), "<i2")[-chunks[0].rate :] / 32768
    assert abs(np.fft.rfft(second)).argmax() == pytest.approx(PITCH, abs=5)
    assert np.percentile(abs(second), 99) == pytest.approx(LEVEL, rel=0.1)
    assert phone.get_by_label("Microphone level").evaluate("(it) => it.value") > 0.5
    assert (phone.evaluate("lock.released"), violations(phone), violations(board)) == (False, [], [])
    assert not any(phone.evaluate("localStorage.seat") in url for url in seat.requests)

    seat.say(board, "Facilitator, mute.")
    seat.signs("the table is muted")
    assert seat.sends_nothing()
    seat.say(board, "Facilitator, unmute.")
    assert seat.sound()[0].stream != chunks[0].stream
    seat.press(phone, "Pause")
    seat.signs("Nothing is kept. Listening only for “resume”.")
    phone.get_by_role("button", name="Stop the mic").tap()
    assert seat.sends_nothing()
    assert phone.evaluate("[track.readyState, lock.released]") == ["ended", True]


def test_hold_to_talk_is_remembered_and_sends_only_while_held(seat):
    phone, streams = seat.phone, set()
    seat.press(phone, "Menu")
    phone.get_by_label("When you speak into this phone").select_option("You hold a button")
    phone.reload()
    seat.turn_on("Not listening until you hold")
    assert (seat.sends_nothing(), violations(phone)) == (True, [])
    for _ in range(2):
        phone.locator("#hold").focus()
        phone.keyboard.down("Space")
        seat.signs("This phone is listening")
        streams |= {(chunk.stream, chunk.pushed) for chunk in seat.sound(0.5)}
        phone.keyboard.up("Space")
        assert seat.sends_nothing()
    assert [pushed for _, pushed in streams] == [True, True]


def test_a_refusal_is_explained_and_the_microphone_comes_back_after_a_call_or_a_sleep(seat):
    phone = seat.phone
    phone.evaluate("window.refusal = 'NotAllowedError'")
    seat.turn_on("allow Microphone")
    assert violations(phone) == []
    phone.evaluate("window.refusal = ''")
    seat.turn_on()
    before = seat.sound(0.2)[0].stream
    phone.evaluate("window.refusal = 'NotReadableError', track.stop(), lock.release()")
    seat.signs("a call or a sleep")
    seat.sees(seat.board, "the laptop hears them: Iris")
    seat.inbox.take()
    phone.evaluate("window.refusal = '', document.dispatchEvent(new Event('visibilitychange'))")
    seat.signs("This phone is listening")
    assert (seat.sound()[0].stream != before, phone.evaluate("lock.released")) == (True, False)


def test_sound_that_is_held_up_goes_together_unless_it_is_old(seat):
    held = []
    seat.turn_on()
    seat.phone.route("**/sound?*", lambda route: route.continue_() if held else held.append(route))
    seat.until(lambda: held)
    seat.phone.wait_for_timeout(3000)
    seat.inbox.take()
    held[0].continue_()
    late, caught_up, *_ = seat.sound(1.5)
    assert 1.5 < length(caught_up) < 2.2
    assert caught_up.position / late.rate > late.position / late.rate + length(late) + 0.5


def test_a_stream_that_hangs_is_noticed_and_replaced(seat, monkeypatch):
    seat.turn_on()
    with monkeypatch.context() as hanging:
        hanging.setattr("agent.ui.web.visitor.Visitor.tell", lambda *_, **news: None)
        seat.signs("no connection")
        seat.sees(seat.phone, "Out of touch", "#offline")
    seat.signs("This phone is listening")
    seat.say(seat.phone, "The lamp is lit again.")


def test_a_connection_that_never_opens_is_given_up_and_tried_again(seat):
    phone, hung = seat.phone, []
    phone.clock.install()
    phone.route("**/live", lambda route: route.continue_() if hung else hung.append(route))
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # as after a sleep
    seat.until(lambda: hung)
    phone.clock.fast_forward(7000)
    seat.sees(phone, "Out of touch", "#offline")
    seat.until(lambda: phone.locator("#offline").is_hidden())
    seat.say(phone, "The lamp is lit again.")


def test_many_tabs_do_not_use_up_the_browsers_connections(seat):
    tabs = [seat.phone.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(seat.phone.url)
        tab.locator("#table").wait_for()
    seat.say(tabs[-1], "The lamp is lit.")
    seat.sees(seat.phone, "other tabs", "#offline")
    seat.phone.locator("#title h1").tap()
    seat.sees(seat.phone, "The lamp is lit.", "#captions")
