"""Sets a game up by its forms, as the pages would, with no browser."""

from agent.session.offered_buttons import offered
from agent.storage.entries import Heard
from tests.playing import Game

KINDS = {
    "hearts": {"game": "hearts", "mode": "hearts"},
    "duel": {"game": "hearts", "mode": "duel"},
    "decade": {"game": "decade", "mode": "decade"},
    "decade practice": {"game": "decade", "mode": "decade", "practice": True},
}


class Lobby(Game):
    """A game of one of the `KINDS`, not yet begun. An answer is a field's words, or the values of its options."""

    def __init__(self, kind, *names, **details):
        super().__init__(None, **KINDS[kind] | details)
        self.join(*names)

    @property
    def places(self):
        return self.session.game.interview.lobby(self.session.transaction())

    @property
    def draft(self):
        return self.session.game.interview.progress(self.session.transaction()).draft

    def join(self, *names):
        for name in names:
            self.press(None, "Add a player", name=name)
        return self

    def labels(self, player=None):
        return [button.label for button in offered(self.session, player)]

    def form(self, player=None):
        return next(button for button in offered(self.session, player) if button.look == "form")

    def presets(self, player=None):
        return {field.slot: field.preset for field in self.form(player).fields}

    def send(self, player, **answers):
        return self.press(player, self.form(player).label, **answers)

    def start(self, **answers):
        return self.send(None, **answers)

    def press(self, player, label, /, **answers):
        """Raises the refusal, if there is one."""
        button = next(each for each in offered(self.session, player) if each.label == label)
        assert answers.keys() <= {field.slot for field in button.fields}
        says, intent = button.pressed({it.slot: _sent(it, answers.get(it.slot, it.preset)) for it in button.fields})
        heard = Heard(text=says, speaker=player, source="keyboard", page=True, seat=player)
        if intent and (refusal := self.session.wordless(heard).trial(intent).refusal):
            raise refusal
        self.reply = self.session.press(heard, intent) if intent else self.session.hear(heard)
        return self


def _sent(field, answer):
    values = [option.value for option in field.options]
    if answer is None and None not in values:
        return []
    if not values:
        return [answer]
    return [str(values.index(each)) for each in (answer if field.most else [answer])]


def started(kind, *names, sheets=None, seed=1, **table):
    """In play. `sheets` has the answers on any player's own form, and `table` those on the table's."""
    lobby = Lobby(kind, *names, seed=seed)
    for name in names:
        lobby.send(name, **(sheets or {}).get(name, {}))
    assert lobby.start(**table).state["phase"] != "setup"
    return lobby
