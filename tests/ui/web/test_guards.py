"""The server's guards, over real sockets on loopback."""

import socket

import httpx2
import pytest

from agent.audio.audio import Audio
from agent.session.players.comforts import ComfortControls
from agent.storage.entries import Heard
from agent.storage.errors import BadInput
from agent.ui.web import network
from agent.ui.web.board_seat import BoardSeat
from agent.ui.web.guards import Allowance
from agent.ui.web.keys import Keys, Seats
from agent.ui.web.server import serving
from agent.ui.web.site import Site
from agent.ui.web.visitor import BOARD, Viewer
from tests.games.decade.party import Party, newcomers
from tests.playing import Game
from tests.ui.web.page import client_for
from tests.ui.web.served import NO_HOME, hearing, running, served
from tests.ui.web.setting_up import Lobby

pytestmark = pytest.mark.thorough

DISMISSED = {"dismissed": True}


def dealt():
    return newcomers().hear("We all pick up six cards.", "Jane: Facilitator, start the party with Mark.")


@running
async def test_only_our_own_pages_with_a_key_get_in():
    async with served(game := dealt()) as table:
        for port in table.site.endpoint.ports:
            async with client_for(port.origin) as client:
                del client.headers["Origin"]
                page = await client.get("/")
                assert (page.status_code, "Mark" in page.text, "//" in page.text) == (200, False, False)
                assert "default-src 'self'" in page.headers["Content-Security-Policy"]
                for path, headers, expected in (
                    ("/", {"Host": "elsewhere.test"}, 403),
                    ("/", {"Origin": "http://elsewhere.test"}, 403),
                    ("/static/..%2Fkeys.py", {}, 404),
                    ("/static/page.js", {}, 200),
                ):
                    assert (await client.get(path, headers=headers)).status_code == expected
                other_scheme = f"{'http' if port.certificate else 'https'}://{port.host}"
                for origin in (None, "http://elsewhere.test", "null", "http://127.0.0.1:1", other_scheme):
                    headers = {"Origin": origin} if origin else {}
                    refusal = await client.post("/live", json={"key": table.site.keys.board}, headers=headers)
                    assert refusal.status_code == 403
                for path in ("/alive", "/message", "/download", "/sound", "/sound/end"):
                    assert (
                        await client.post(path, headers={"Origin": port.origin, "Visit": "guess"})
                    ).status_code == 410
        for key in ("guess", "é", "x" * 500):
            with pytest.raises(httpx2.HTTPStatusError, match="401"):
                await table.visit(key=key)

        board, mark, old = await table.visit(), await table.visit("Mark"), table.key_of("Mark")
        jane, keys = table.key_of("Jane"), table.site.keys
        assert (Seats(game.session.journal).holder(old), Keys.recalled()) == ("Mark", keys)
        for order, details in (("free", {"player": "Jane"}), ("new_code", {}), ("sit", {"player": "Linda"})):
            await mark.send(order, **details)
        assert "this page" in await mark.do("leave")
        assert (table.pages.seat_of(jane), Keys.recalled(), table.pages.board_seat.picked) == ("Jane", keys, None)
        assert not any(key in mark.received for key in (keys.board, keys.code, jane))
        assert (await mark.client.post("/download", json={"what": "keepsake", "save": "other"})).status_code == 400
        await board.send("free", player="Mark")
        assert (await mark.send("say", text="Still here."), await mark.last_news()) == (410, DISMISSED)
        with pytest.raises(httpx2.HTTPStatusError, match="401"):
            await table.visit(key=old)


@running
async def test_the_code_gives_a_free_seat_and_nothing_more():
    async with served(game := dealt()) as table:
        board, code, before = await table.visit(), table.site.keys.code, len(game.session.history.entries)
        table.key_of("Jane")
        guest, tv = await table.visit(code=code), await table.visit(code=code, watching=True)
        assert (">Mark<" in guest.regions["outside"], ">Jane<" in guest.regions["outside"]) == (True, False)
        assert [tv.regions[name] for name in ("offers", "mine", "chairs", "seats")] == [""] * 4
        for page in (guest, tv):
            await page.send("sit", player="Mark", looking=True)
            assert await page.do("say", text="Facilitator, open hands.")
            assert await page.do("press", ticket=board.ticket("Undo"))
            assert (await page.client.post("/download", json={"what": "keepsake"})).status_code == 400
        assert "already has a phone" in await guest.do("join", name="jane")
        assert (len(game.session.history.entries), table.pages.board_seat.looking) == (before, False)
        assert not await guest.do("join", name="mark")
        await board.send("admit", player="Mark", agreed=True)
        await guest.until("Your hand", "mine")
        assert game.session.setting.phones == {"Jane", "Mark"}
        await board.send("new_code")
        assert (await tv.last_news(), await guest.do("say", text="Hello.")) == (DISMISSED, "")


@running
async def test_a_seat_with_hidden_cards_is_given_only_by_the_board():
    async with served(game := dealt()) as table:
        board, jane = await table.visit(), await table.visit("Jane")
        first, second = [await table.visit(code=table.site.keys.code) for _ in range(2)]
        assert not await first.do("join", name="Mark")
        await board.until("asks for Mark’s seat", "chairs")
        await first.until("Let it in", "outside")
        assert "Another phone has asked" in await second.do("join", name="Mark")
        for page in (first, jane):
            await page.send("admit", player="Mark", agreed=True)
        await board.send("admit", player="Mark", agreed=False)
        assert not await second.do("join", name="Mark")
        assert game.session.setting.phones == {"Jane"}
        await board.send("admit", player="Mark", agreed=True)
        await second.until("Your hand", "mine")
        assert "mine" not in first.regions


@running
async def test_the_code_cannot_be_guessed_and_guessing_shuts_out_no_seat():
    async with served(dealt()) as table:
        statuses = []
        async with client_for(table.site.endpoint.network.origin) as client:
            for guess in [*["WRONG1"] * 22, table.site.keys.code]:
                statuses.append((await client.post("/live", json={"key": "k" * 32, "code": guess})).status_code)
        assert (statuses[0], statuses[-1]) == (401, 429)
        assert "Your hand" in (await table.visit("Mark", code="WRONG1")).regions["mine"]


@running
async def test_a_key_that_a_released_save_holds_still_seats_its_phone_and_one_never_scanned_takes_no_seat():
    game = dealt()
    for name in ("Jane", "Mark"):
        game.session.journal.keep("seat", name, name.encode() * 6)
    async with served(game) as table:
        assert "Your hand" in (await table.visit(key="Mark" * 6)).regions["mine"]
        assert table.pages.phoneless == ["Jane", "Linda", "Raoul"]


@running
async def test_an_address_typed_without_https_leads_there():
    with socket.create_server(("127.0.0.2", 0)) as free:
        port = free.getsockname()[1] - 10
    endpoint = network.open_door(phones=True, address="127.0.0.2", port=port)
    site = Site(Audio(print), ComfortControls(), endpoint, NO_HOME, on_fault=print)
    async with serving(site, print), client_for(f"http://{site.invitation['address']}") as client:
        assert (await client.get("/")).headers["Location"] == endpoint.network.origin
        assert (await client.post("/live", json={"key": site.keys.board})).is_redirect


@running
async def test_phones_are_served_only_over_https():
    async with served(dealt()) as table:
        phones = table.site.endpoint.network
        assert f"https://{phones.host}/#" in (await table.visit()).regions["seats"]
        async with client_for(f"http://{phones.host}") as client:
            with pytest.raises(httpx2.TransportError):
                await client.get("/")


@running
async def test_a_message_that_is_sent_again_counts_once():
    async with served(game := Party().in_scene()) as table:
        mark = await table.visit("Mark")
        for number, text in ((1, "It is cold."), (1, "It is cold."), (2, "It is late.")):
            await mark.send("say", number, text=text)
        await mark.until("It is late.", "captions")
        assert [line.text for line in game.session.history.story] == ["It is cold.", "It is late."]


@running
async def test_a_visit_ends_when_its_page_stops_answering_or_comes_back_as_another(monkeypatch):
    monkeypatch.setattr("agent.ui.web.visits.BEAT_SECONDS", 0.2)
    async with served(dealt()) as table:
        board, jane, mark = await table.visit(), await table.visit("Jane"), await table.visit("Mark")
        again = await table.visit("Mark", replacing=mark.client.headers["Visit"])
        assert await mark.send("say", text="Late.") == 410
        await board.until("Phones 2/4", "seats")
        jane.answering = False
        await board.until("Seated, and asleep", "seats")
        assert table.pages.phoneless == ["Linda", "Raoul"]
        assert await jane.last_news() != DISMISSED
        assert not await again.do("say", text="Hello.")


@running
async def test_sizes_and_rates_are_limited():
    async with served(game := Game()) as table:
        page, before = await table.visit("Ana"), len(game.session.history.entries)
        assert "too long" in await page.do("say", text="a" * 20_001)
        assert "too fast" in " ".join([await page.do("nonsense") for _ in range(80)])
        assert await page.send("say", text="a" * 200_000) == 413
        assert len(game.session.history.entries) == before


def test_an_allowance_comes_back_with_time():
    now = [0]
    allowance = Allowance(clock=lambda: now[0])
    assert sum(allowance.spend() for _ in range(100)) == 40
    now[0] = 2
    assert sum(allowance.spend() for _ in range(100)) == 10


@running
async def test_a_page_is_the_same_whatever_the_other_hands_and_the_plan_are():
    async def seen(game, player):
        async with served(game, phones=bool(player)) as table:
            page, viewer = await table.visit(player), Viewer("phone", player) if player else BOARD
            tickets = [offer.ticket for offers in table.pages.offers(viewer) for offer in offers]
            return "".join(part for part in page.received.split('\\"') if part not in tickets)

    def with_hands_reversed(*names):
        history = (game := dealt()).session.history
        hands = history.state.faces.hands
        swapped = dict(zip(names, (hands[name] for name in reversed(names)), strict=True))
        assert swapped != {name: hands[name] for name in names}
        history.state = history.state.but(
            faces=history.state.faces.but(hands=hands | swapped, draw=history.state.faces.draw[::-1])
        )
        return game

    assert await seen(dealt(), None) == await seen(with_hands_reversed("Jane", "Mark", "Linda", "Raoul"), None)
    assert await seen(dealt(), "Jane") == await seen(with_hands_reversed("Mark", "Linda"), "Jane")
    assert await seen(dealt(), "Jane") != await seen(with_hands_reversed("Mark", "Jane"), "Jane")
    plans = [[{"between": ["Mira", "Baron Vex"], "winner": name, "control": "Mira"}] for name in ("Mira", "Baron Vex")]
    for player in (None, "Ana"):
        assert await seen(Game(duels=plans[0]), player) == await seen(Game(duels=plans[1]), player)


@running
async def test_a_seat_can_neither_act_for_another_nor_learn_their_hand():
    async with served(game := dealt()) as table:
        jane, mark = await table.visit("Jane"), await table.visit("Mark")
        held = game.session.state.faces.hands["Mark"]
        assert "moved on" in await jane.do("press", ticket=mark.ticket("Pass"))
        await mark.do("say", text=f"I stake {held[0]}.")
        await mark.do("say", text="I invite Linda and Raoul.")
        staked, position = game.state, len(game.session.history.entries) - 1
        replies = set()
        for card in game.view.setup.copies:
            await jane.do("say", text=f"Mark stakes {card}.")
            replies.add(game.session.history.entries[-1].said[0].text)
        assert replies == {"This seat is Jane's, and can't act for Mark."}
        for text in ("Mark: I pass.", "We all join.", "Facilitator, Mark's hand.", "Facilitator, open hands.", "Yes."):
            await jane.do("say", text=text)
        assert await jane.do("amend", position=position, text="I invite Jane.", speaker="Mark")
        await mark.do("say", text="Facilitator, my hand.")
        assert (game.state, game.view.setup.hands, table.peeks) == (staked, "laptop", [])


@running
async def test_what_a_hand_lacks_is_told_to_its_own_phone_alone():
    async with served(game := dealt()) as table:
        board, mark = await table.visit(), await table.visit("Mark")
        lacking = next(card for card in game.view.setup.copies if card not in game.session.state.faces.hands["Mark"])
        entries = len(game.session.history.entries)
        await mark.do("say", text=f"I stake {lacking}.")
        while f"short of {lacking}" not in mark.received:
            await mark.read()
        assert len(game.session.history.entries) == entries
        await mark.do("say", text="What a night.")
        await board.until("What a night.", "captions")
        assert lacking not in board.regions["captions"]
        assert table.peeks == []


@running
async def test_a_double_or_stale_tap_does_nothing_twice():
    async with served(game := Party().at_claims()) as table:
        mark, jane, linda = [await table.visit(name) for name in ("Mark", "Jane", "Linda")]
        assert not await mark.press("Claim", cards=["0"])
        await jane.until("Agree", "offers")
        await linda.until("Agree", "offers")
        agreeing, late = jane.ticket("Agree"), linda.ticket("Agree")
        assert not await jane.do("press", ticket=agreeing)
        await table.table.hear(Heard(speaker="Mark", text="I claim Fear."))
        assert await jane.do("press", ticket=agreeing)
        assert await linda.do("press", ticket=late)
        assert (game.player("Mark")["kept"], game.state["claim"]["cards"]) == ({"Envy": 1}, ["Fear"])

        assert "was Mark's" in await jane.do("press", ticket=await jane.fresh_ticket("Undo"))
        assert game.state["claim"]["cards"] == ["Fear"]
        undoing = [(page, await page.fresh_ticket("Undo")) for page in (jane, mark)]
        assert [bool(await page.do("press", ticket=ticket)) for page, ticket in undoing] == [False, True]
        assert (game.player("Mark")["kept"], game.state["claim"]) == ({"Envy": 1}, None)


@running
async def test_the_board_is_the_seat_of_the_one_player_who_has_no_phone():
    async with served(game := Party().at_claims()) as table:
        for name in ("Jane", "Linda", "Raoul", "Iris"):
            table.key_of(name)
        board = await table.visit()
        assert not await board.press("Claim", cards=["0"])
        await board.fresh_ticket("Undo")
        assert ("Agree" in board.regions["offers"], 'data-own="Mark"' in board.regions["captions"]) == (False, True)
        await table.table.hear(Heard(speaker="Jane", text="Agreed."))
        assert "was Jane's" in await board.do("press", ticket=await board.fresh_ticket("Undo"))
        assert game.player("Mark")["kept"] == {"Envy": 1}


def test_the_boards_seat_follows_whoever_is_awaited_and_otherwise_stays():
    seat, people = BoardSeat(), ["Ana", "Ben"]
    assert (seat.shown(people, []), seat.shown(people, ["Cy", "Ben"])) == (None, "Ben")
    seat.pick("Ana", looking=True)
    assert seat.shown(people, ["Ben"]) == "Ana"
    seat.move_on("Ana", [])
    assert (seat.shown(people, []), seat.looking, seat.shown(people, ["Ben"])) == ("Ana", False, "Ben")


@running
async def test_a_bug_in_drawing_is_reported_and_spares_the_x_card_and_later_drawings(monkeypatch):
    async with served(Party().in_scene()) as table:
        with monkeypatch.context() as bugs:
            for name in ("agent.ui.web.game_pages.offered", "agent.games.decade.execution.open_hands"):
                bugs.setattr(name, lambda *_: 1 / 0)
            board = await table.visit()
            assert board.regions["stage"] == ""
            assert not await board.press("X-card")
            await board.until("Paused", "waiting")
        table.pages.paused_at -= 60
        assert not await board.press("Resume")
        await board.until("Iris", "stage")
        assert set(map(type, table.faults)) == {ZeroDivisionError}
        table.faults.clear()


@running
async def test_the_x_card_is_anonymous_never_stale_and_clears_the_captions():
    async with served(game := Party().in_scene()) as table:
        board, iris, mark = await table.visit(), await table.visit("Iris"), await table.visit("Mark")
        tickets = iris.ticket("X-card"), mark.ticket("X-card")
        await mark.do("say", text="<script>alert('spiders')</script>")
        await board.until("spiders", "captions")
        assert "<script>" not in board.received
        assert not await iris.do("press", ticket=tickets[0])
        assert not await mark.do("press", ticket=tickets[1])
        await board.until("Paused", "waiting")
        assert "spiders" not in board.regions["captions"]
        assert "Iris" not in game.session.history.entries[-1].model_dump_json()


@running
async def test_a_double_tap_on_pause_does_not_resume():
    async with served(game := Party().in_scene()) as table:
        iris = await table.visit("Iris")
        await iris.press("Pause")
        await iris.until("Resume", "safety")
        table.pages.paused_at += 60  # However slow this machine is, the second tap comes at once.
        assert await iris.press("Resume")
        assert game.session.history.listening == "paused"


@running
async def test_a_held_button_names_the_speaker_and_is_let_go_when_the_phone_goes():
    audio, pushes = hearing(), []
    audio._ears.recogniser.push = pushes.append
    async with served(Party().in_scene(), audio) as table:
        board, iris, mark = await table.visit(), await table.visit("Iris"), await table.visit("Mark")
        await iris.send("hold", down=True)
        await board.until("Listening to Iris", "microphone")
        assert "someone else" in await mark.do("hold", down=True)
        await iris.close()
        await board.until("asleep", "seats")
        assert (pushes, audio.holder) == ([True, False], None)


@running
async def test_a_phone_joins_by_name_keeps_its_seat_when_renamed_and_loses_it_to_an_undo():
    async with served(Lobby("decade")) as table:
        board, phone = await table.visit(), await table.visit(code=table.site.keys.code)
        assert not await phone.do("join", name="Anna")
        await phone.until("Anna", "title")
        await table.table.hear(Heard(text="Facilitator, Anna is spelled A, N, A.", source="keyboard"))
        await phone.until("Ana", "title")
        for _ in range(2):
            assert not await board.do("press", ticket=await board.fresh_ticket("Undo"))
        await phone.until("Your name", "outside")


def test_a_port_in_use_or_a_bad_address_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for phones, address in ((False, None), (True, "127.0.0.1")):
            with pytest.raises(BadInput, match=f"port {port}"):
                network.open_door(phones=phones, address=address, port=port)
    with pytest.raises(BadInput, match="--address"):
        network.open_door(phones=True, address="kitchen", port=0)
