"""A game heard through an attendant, with voices that are told apart by a label."""

from dataclasses import dataclass

from agent.session.players.support import PlayerSupport
from agent.storage.entries import Heard


@dataclass
class Sample:
    voice: str
    seconds: float = 30.0


class LabelPrints:
    def __init__(self, stored):
        self.prints = {name: value.decode().split() for name, value in stored.items()}

    @property
    def names(self):
        return tuple(self.prints)

    def enrol(self, name, samples):
        self.prints.setdefault(name, []).append(samples[0].voice)

    def recognise(self, sample, expected):
        alike = [name for name, voices in self.prints.items() if sample.voice in voices]
        alike = [name for name in alike if name in expected] or alike
        return alike[0] if len(alike) == 1 else None

    def adapt(self, name, sample, *, certain):
        self.enrol(name, [sample if certain else Sample("more")])
        return True

    def forget(self, name):
        self.prints.pop(name, None)

    def stored(self, name):
        return " ".join(self.prints[name]).encode()


class Seated:
    def __init__(self, game, microphone=True, phones=None):
        self.game, has_a_phone = game, None if phones is None else phones.__contains__
        self.support = PlayerSupport(game.session, microphone=microphone, has_a_phone=has_a_phone)

    def say(self, *lines, voice="stranger", seconds=30.0, **details):
        for line in lines:
            self.game.reply = self.support.hear(
                Heard(text=line, source="microphone"), Sample(voice, seconds), **details
            )
        return self.game.said

    def type(self, line, seat=None):
        self.game.reply = self.support.hear(Heard(text=line, source="keyboard", speaker=seat, seat=seat))
        return self.game.said

    def idle(self):
        reply = self.support.idle()
        return " ".join(line.text for line in reply.entry.said) if reply else ""

    def enrolled(self, *names):
        for name in names:
            self.say(f"Facilitator, learn {name}'s voice.", "Yes.")
            self.say("I had toast.", "Skip.", "Skip.", "Same voice.", voice=f"{name}s-voice")
        return self
