"""What goes wrong on the loop neither covers the game nor ends the serving of pages."""

import asyncio
import socket
from errno import ECONNRESET, ENOTCONN

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from agent.app.options import Options
from agent.app.peripherals import sit
from agent.ui.terminal.terminal import Terminal
from tests.games.decade.party import Party
from tests.ui.web.served import served


def test_a_fault_while_the_prompt_is_up_goes_to_the_loops_own_handler():
    async def play():
        loop, faults, lines = asyncio.get_running_loop(), [], []
        loop.set_exception_handler(lambda _, context: faults.append(type(context["exception"])))
        with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
            terminal = Terminal(lambda: "")
            reading = asyncio.create_task(terminal.read(lines.append, {}))
            while not (terminal._prompt and terminal._prompt.app.is_running):
                await asyncio.sleep(0)
            loop.call_soon(lambda: 1 / 0)
            await asyncio.sleep(0)
            assert faults == [ZeroDivisionError]
            keys.send_text("I yield\n\x04")
            await reading
        return lines

    assert asyncio.run(play()) == ["I yield"]


class WindowsDefault(asyncio.SelectorEventLoop):
    """As its proactor does, it stops listening after any failure to accept."""

    def _accept_connection(self, factory, listening, *others):
        try:
            super()._accept_connection(factory, listening, *others)
        except OSError:
            self.remove_reader(listening)
            raise


def test_a_phone_that_resets_before_it_is_accepted_stops_nothing_and_is_no_fault(monkeypatch, caplog):
    accept, resets, visits = socket.socket.accept, [OSError(code, "") for code in (ECONNRESET, ENOTCONN)], []

    def accept_after_a_reset(listening):
        if resets:
            raise resets.pop()
        return accept(listening)

    async def main(_peripherals):
        async with asyncio.timeout(10), served(Party(), phones=False) as table:
            monkeypatch.setattr(socket.socket, "accept", accept_after_a_reset)
            visits.append(await table.visit())

    monkeypatch.setattr("asyncio.events.new_event_loop", WindowsDefault)
    monkeypatch.setattr("agent.app.peripherals.read_lines", lambda *_: None)
    sit(Options(typed=True), main)
    assert (len(visits), resets, caplog.text) == (1, [], "")
