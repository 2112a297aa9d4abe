"""A game of Hearts in memory, played from phones and the board. Ana is Mira, Ben is Kai and Cyrus is Sol."""

from agent.session.menu_buttons import listed
from agent.session.offered_buttons import offered
from agent.storage.entries import Heard
from tests.playing import Game

PLAYERS = ("Ana", "Ben", "Cyrus")
KAI_WINS = {"between": ["Kai", "Mira"], "winner": "Kai", "control": "Kai"}
SOL_WINS = {"between": ["Sol", "Baron Vex"], "winner": "Sol", "control": "Sol"}


class AtPages(Game):
    def __init__(self, *duels, name="carnival", mode="hearts", **changes):
        super().__init__(name, mode=mode, **({"duels": list(duels)} if duels else {}), **changes)
        self.session.adjust(board=True, aloud=False, phones=frozenset(PLAYERS))

    def type(self, player, text):
        self.reply = self.session.hear(_from_page(player, text))
        return self

    def tap(self, player, label, **answers):
        """Each answer is some words, or the beginning of an option's label."""
        [button] = [each for each in (*self.buttons(player), *self.menu(player)) if each.label == label]
        given = {}
        for field in (field for field in button.fields if field.slot in answers):
            places = [str(at) for at, it in enumerate(field.options) if it.label.startswith(answers[field.slot])]
            given[field.slot] = places[:1] if field.options else [answers[field.slot]]
        return self.press(player, button, given)

    def press(self, player, button, answers):
        says, intent = button.pressed(answers)
        heard = _from_page(player, says)
        self.reply = self.session.press(heard, intent) if intent else self.session.hear(heard)
        return self

    def buttons(self, player):
        return offered(self.session, player)

    def menu(self, player):
        return listed(self.session, player)

    def labels(self, player, look=None):
        return [each.label for each in self.buttons(player) if look in (None, each.look)]

    def shown(self, player=None):
        return self.session.game.display(self.session.transaction(), player)

    @property
    def awaited(self):
        return self.session.game.awaited(self.session.transaction())

    def roll(self, player, first, second):
        return self.tap(player, "I rolled", first=str(first), second=str(second))

    def call(self, player):
        self.tap(player, "Call the Duel")
        return self if self.view.duel.announced else self.type(player, "yes")

    def finish(self, player, first, second):
        self.call(player).tap(player, "Finishing Move").roll(player, first, second)
        return self.tap(player, "Spend Drive?", amount="No") if self.state["waiting"] else self


def _from_page(player, text):
    return Heard(text=text, speaker=player, source="keyboard", page=True, seat=player)
