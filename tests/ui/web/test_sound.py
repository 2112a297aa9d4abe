"""What the server does with a phone's sound, over HTTPS on loopback."""

from dataclasses import replace

import pytest

from tests.games.decade.party import Party
from tests.ui.web.served import hearing, running, served


@running
async def test_sound_reaches_the_hearing_as_its_seats_and_the_board_shows_who_is_heard():
    async with served(Party().in_scene(), audio := hearing()) as table:
        board, iris, mark = await table.visit(), await table.visit("Iris"), await table.visit("Mark")
        assert await iris.sound(b"\1\2\3\4", rate=44_100, stream="s", position=7, pushed=True) == 204
        assert await mark.sound() == 204
        assert audio.phones.take()[0][:6] == ("Iris", b"\1\2\3\4", 44_100, "s", 7, True)
        await board.until("Phone listening: <b>Mark, Iris</b>", "phone_states")
        await iris.client.post("/sound/end")
        audio.now += 5
        await board.until("the laptop hears them: <b>Mark</b>", "phone_states")
        assert "not listening: <b>Jane, Linda, Raoul, Iris</b>" in board.regions["phone_states"]


@running
async def test_bad_sound_and_too_much_of_it_are_refused():
    async with served(Party().in_scene(), audio := hearing()) as table:
        board, iris = await table.visit(), await table.visit("Iris")
        faults = [{"rate": 7_999}, {"rate": 96_001}, {"rate": "fast"}, {"position": -1}, {"stream": ""}]
        faults += [{"stream": "s" * 101}, {"player": "Mark"}, {"pcm": bytes(3)}, {"pcm": bytes(100_000)}]
        assert {await iris.sound(**fault) for fault in faults} == {400}
        assert (await iris.sound(bytes(600_000), rate=96_000), await board.sound()) == (413, 403)
        assert audio.phones.take() == []
        assert 429 in [await iris.sound(bytes(96_000)) for _ in range(20)]
        assert not await iris.press("X-card")


@running
async def test_no_sound_is_taken_in_a_typed_game_or_while_the_table_is_muted():
    async with served(Party().in_scene()) as table:
        assert await (await table.visit("Iris")).sound() == 403
    async with served(Party().in_scene(), audio := hearing()) as table:
        iris, controls = await table.visit("Iris"), table.site.controls
        controls.now = replace(controls.now, muted=True)
        await iris.until('"muted": true', "microphone")
        await iris.sound()
        assert audio.phones.take() == []


@running
async def test_freeing_a_seat_ends_the_old_phones_sound():
    async with served(Party().in_scene(), audio := hearing()) as table:
        board, iris = await table.visit(), await table.visit("Iris")
        await iris.sound()
        await board.send("free", player="Iris")
        assert (await iris.sound(), audio.phones.state("Iris")) == (410, "off")


@pytest.mark.parametrize(("pushed", "left_as"), [(True, "off"), (False, "dropped")])
@running
async def test_when_a_page_goes_a_hold_is_let_go_and_an_open_microphone_drops(pushed, left_as):
    async with served(Party().in_scene(), audio := hearing()) as table:
        board, iris = await table.visit(), await table.visit("Iris")
        await iris.sound(pushed=pushed)
        await board.until("✓ Seated", "seats")
        await iris.close()
        await board.until("asleep", "seats")
        audio.now += 5
        assert audio.phones.state("Iris") == left_as


@running
async def test_a_seats_microphone_goes_to_the_page_that_began_last():
    async with served(Party().in_scene(), audio := hearing()) as table:
        old, new = await table.visit("Iris"), await table.visit("Iris")
        assert [await page.sound(stream=name) for page, name in ((old, "a"), (new, "b"), (old, "a"))] == [204, 204, 409]
        await old.client.post("/sound/end")
        assert ([chunk.stream for chunk in audio.phones.take()], audio.phones.state("Iris")) == (["a", "b"], "open")
        assert [await old.sound(stream="c"), await new.sound(stream="b")] == [204, 409]
