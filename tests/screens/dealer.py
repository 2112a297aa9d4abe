"""The real screens and keyboard around a stand-in game, which takes its cues from a pipe as if they were spoken."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from agent.cli.options import Options
from agent.cli.playing import _Sitting
from agent.screens.screen import notice
from agent.storage.entries import Entry, Line


class Dealer:
    def __init__(self, screen, inbox):
        self.screen, self.inbox = screen, inbox

    def say(self, text):
        self.screen.show(Entry(said=(Line(text=text),)), {}, "23:00")

    async def run(self):
        self.say("Welcome.")
        while True:
            match await self.inbox.get():
                case ["peek", name]:
                    self.screen.peek(name, f"Secret of {name}\nSecret two")
                case ["say", word]:
                    self.say(f"Line {word}.")
                    notice(f"Notice {word}.")
                    self.screen.update("23:01")
                case ["hide"]:
                    self.screen.hide()
                case ["quit"]:
                    self.say("Goodbye.")
                    return
                case typed:
                    self.say(f"Took {getattr(typed, 'text', 'Enter')}.")


async def main(cues, kind):
    sitting = _Sitting(None, Options(plain=kind == "plain"))
    sitting._loop = asyncio.get_running_loop()
    threading.Thread(target=lambda: [sitting._post(line.split()) for line in os.fdopen(cues)], daemon=True).start()
    await sitting._run(Dealer(sitting._screen, sitting._inbox))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(main(int(sys.argv[1]), sys.argv[2]))
