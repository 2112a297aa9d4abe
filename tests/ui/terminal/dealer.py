"""The real screens and keyboard around a stand-in game, which takes its cues from a pipe as if they were spoken."""

import os
import sys
import threading
from pathlib import Path

from agent.app.options import Options
from agent.app.peripherals import sit
from agent.storage.entries import Entry, Line
from agent.ui.terminal.screen import notice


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
                case ["mark", path]:  # Nothing shows during a look, so this is how a test knows that its cues are in.
                    Path(path).touch()
                case ["hide"]:
                    self.screen.hide()
                case ["quit"]:
                    self.say("Goodbye.")
                    return
                case typed:
                    self.say(f"Took {getattr(typed, 'text', 'Enter')}.")


async def deal(peripherals):
    cues = os.fdopen(int(sys.argv[1]))
    threading.Thread(target=lambda: [peripherals.post(line.split()) for line in cues], daemon=True).start()
    await Dealer(peripherals.screen, peripherals.inbox).run()


if __name__ == "__main__":
    sit(Options(typed=True, plain=sys.argv[2] == "plain"), deal)
