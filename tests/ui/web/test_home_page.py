"""The home page, and stopping and starting, on the real command in Chromium."""

import os
import signal
import socket
import threading
from contextlib import closing

import onnxruntime
import pytest

from agent.audio.tts.synthesiser import Synthesiser
from agent.models.catalogue import DEFAULT_MEANING, DEFAULT_READER
from agent.models.store import prepare
from agent.storage.saves import new_save, saves
from agent.storage.settings import read_settings
from tests.games.decade.party import Party
from tests.models.mock_hub import MockHub
from tests.playing import Game
from tests.room import Room, wait_for
from tests.ui.web.gathering import Gathering, gathering, program
from tests.ui.web.sight import LARGE_BOARD

pytestmark = pytest.mark.real
FINISH = ("Facilitator, call the duel.", "Mira: Facilitator, finishing move.", "Mira: I rolled six and six.")


def saved(game):
    with closing(game.session.journal):
        return game.session.journal.path


def downloaded(table, page, label):
    with page.expect_download() as waiting:
        table.press(page, label)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def test_saved_games_are_listed_renamed_restored_deleted_and_taken_home(browser):
    saved(Game("carnival", path=new_save("Mr. Cup", "")).hear(*FINISH, "Facilitator, next duel."))
    new_save("broken", "").write_bytes(b"Not a game." * 100)
    saved(Party(path=new_save("party", "")).started())
    with gathering(browser, phones=False) as table:
        board = table.board
        for words in ("Iris as Mary Lou", "Year 1", "Ana as Mira", "It can’t be opened"):
            table.sees(board, words, "#saves")
        table.in_sight("saves", board)
        table.accessible("saves", board)
        name, page = downloaded(table, board, "Keepsake")
        assert (name, b"Mary Lou" in page) == ("party.html", True)
        assert downloaded(table, board, "Deck to print")[1].startswith(b"%PDF")
        assert downloaded(table, board, "Download to print")[0] == "decade-cards.pdf"

        table.press(board, "Rename party")
        box = board.get_by_label("New name").locator("visible=true")
        box.fill("mr. cup")
        box.press("Enter")
        table.sees(board, "exists already", ".field-box > .fault")
        table.accessible("renaming", board)
        box.fill("Friday's party")
        box.press("Enter")
        table.sees(board, "is now called “Friday's party”", "#news")
        table.press(board, "Restore Mr. Cup")
        table.press(board, "Restore as a new game")
        table.sees(board, "Restored as a new game", "#news")
        table.press(board, "Delete broken")
        table.press(board, "Delete for good")
        table.sees(board, "Deleted “broken”", "#news")
        assert set(saves()) == {"Friday's party", "Mr. Cup", "Mr. Cup-duel-1"}

        board.locator(".save", has_text="Friday's party").get_by_role("button", name="Resume").click()
        table.sees(board, "Year 1 of 10", "#title")
        table.choose(board, "Save and leave")
        table.sees(board, "Your game is saved as “Friday's party”", "#news")
        table.press(board, "Change the language model")
        board.get_by_label("another server’s address").fill("nowhere")
        table.press(board, "Use this server")
        table.sees(board, "a URL such as", ".field-box > .fault")
        board.get_by_label("Where it runs").select_option("LM Studio")
        table.press(board, "Use this")
        table.sees(board, "In use: LM Studio on this computer", "#language")
        assert read_settings().llm == "lmstudio"
        table.press(board, "Close Spare Chair")
        table.sees(board, "has been closed", "#offline")


def test_a_damaged_save_is_repaired_by_its_button(browser):
    path = saved(Game(path=new_save("cup", "")).hear("Mira: I summon a crab."))
    path.write_bytes(path.read_bytes().replace(b"a crab", b"a crib", 1))
    with gathering(browser, phones=False) as table:
        table.sees(table.board, "costs about one line of play", "#saves")
        table.accessible("damaged", table.board)
        table.press(table.board, "Repair it, and keep the damaged file")
        table.sees(table.board, "The damaged file is kept", "#news")
        table.board.get_by_role("button", name="Resume").wait_for()


def test_the_board_a_phone_and_a_tv_outlast_a_restart(browser):
    saved(Party(path=new_save("party", "")).in_scene())
    with socket.create_server(("127.0.0.2", 0)) as free:
        port = free.getsockname()[1]
    alone = "resume", "--typed", "--no-offers", "--port", port
    together = *alone, "--phones", "--address", "127.0.0.2"
    with program(*together) as first:
        table = Gathering(browser, first.address)
        board = table.board
        table.seat("Iris")
        iris, tv = table.phones["Iris"], table.open(table.link.partition("#")[0], viewport=LARGE_BOARD)
        table.accessible("entrance", tv)
        tv.get_by_label("The code").fill("nope")
        table.press(tv, "Join")
        table.sees(tv, "That is not the code", "#offline")
        tv.get_by_label("The code").fill(board.locator(".code").first.text_content().lower())
        table.press(tv, "Join")
        tv.get_by_role("button", name="Mark").wait_for()
        table.accessible("joining", tv)
        table.press(tv, "Show the board here")
        table.sees(tv, "Mary Lou")
        table.in_sight("tv", tv)
        table.accessible("tv", tv)
        table.say(iris, "The lamp is lit.")
        first.send_signal(signal.SIGTERM)
        for page in (board, iris, tv):
            table.sees(page, "has been closed. Your game is saved as “party”", "#offline")
        assert f"sparechair resume party --phones --address 127.0.0.2 --port {port}" in first.stderr.read()
    with program(*alone, "--web"):
        board.locator("#offline").wait_for(state="hidden")
        table.say(board, "Mark: It is out again.")
    table.sees(board, "Every move so far is saved", "#offline")
    with program(*together):
        for page in (iris, tv):
            table.sees(page, "It is out again.", "#captions")
        table.sees(iris, "Iris", "#title")
        iris.goto("about:blank")
        table.press(board, "Phones 1/5")
        table.sees(board, "Seated, and asleep", "#phones")
        table.accessible("phones", board)
        assert table.phone().get_by_role("button", name="Iris").count() == 0
        table.choose(board, "Save and leave")
        table.sees(tv, "Choose a game on the computer", "#outside")
        table.in_sight("interval", tv)
    table.close()
    assert table.faults == []


@pytest.mark.live
def test_the_microphone_and_the_speaker_are_chosen_and_tested(browser):
    onnxruntime.set_seed(1)  # Piper varies its delivery at random.
    voice = Synthesiser(prepare("voice-bryce"))
    with (
        Room(headphones=True) as room,
        program("--web", "--port", 0, env=room.env | {"SPARECHAIR_LLM": "off"}) as game,
        closing(Gathering(browser, game.address)) as table,
    ):
        board = table.board
        board.set_default_timeout(60_000)
        board.locator("option", has_text="Headphones").wait_for(state="attached")
        board.get_by_label("Speaker").select_option("Headphones")
        table.sees(board, "Later games will use Headphones", "#notices")
        table.sees(board, "Look for devices again", "#sound")
        room.forget()
        table.press(board, "Test the speaker")
        wait_for(lambda: abs(room.overheard()).max(initial=0) > 0.02, "the test to be spoken")
        assert (abs(room.played()).max(initial=0) < 0.02, read_settings().speaker) == (True, "Headphones")
        table.press(board, "Test the microphone")
        table.sees(board, "Say something", "#hearing")
        room.wait_until_quiet(1)
        room.play(voice.speak("The lighthouse is very cold tonight."), voice.rate)
        table.sees(board, "cold tonight", "#hearing")
        table.accessible("sound", board)
        table.in_sight("sound", board)


def test_a_download_is_watched(browser, tmp_path):
    hub = MockHub()
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    hub.files["owner/teller/resolve/main/teller-Q4_0.gguf"] = b"GGUF" + bytes(40_000_000)
    hub.cut_after = 25_000_000
    hub.flowing.clear()
    for name in (DEFAULT_MEANING, DEFAULT_READER):
        (tmp_path / name).symlink_to(prepare(name).parent)
    env = os.environ | {"HF_ENDPOINT": hub.url, "SPARECHAIR_MODELS": str(tmp_path), "SPARECHAIR_MODEL": "owner/teller"}
    env["no_proxy"] = "127.0.0.1"
    try:
        with (
            program("--web", "--typed", "--port", 0, env=env) as game,
            closing(Gathering(browser, game.address)) as table,
        ):
            table.board.set_default_timeout(90_000)  # A download yields to all other work.
            table.sees(table.board, "of 40 MB", "#downloads")
            table.accessible("downloading", table.board)
    finally:
        hub.flowing.set()
        hub.shutdown()
        hub.server_close()
