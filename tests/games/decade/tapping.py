"""Presses Decade's buttons and types at its seats, with no server."""

from agent.session.menu_buttons import listed
from agent.session.offered_buttons import offered
from agent.storage.entries import Heard


def labels(game, player, look=None):
    return [each.label for each in offered(game.session, player) if look in (None, each.look)]


def find(game, player, label):
    found = [*offered(game.session, player), *listed(game.session, player)]
    matching = [each for each in found if each.label == label] or [each for each in found if label in each.label]
    assert matching, f"{player} has only {[each.label for each in found]}"
    return matching[0]


def press(game, player, button, answers):
    says, intent = button.pressed(answers)
    heard = Heard(text=says, speaker=player, source="keyboard", page=True, seat=player)
    game.reply = game.session.press(heard, intent) if intent else game.session.hear(heard)
    return game


def tap(game, player, label, *choices):
    """One choice for each field: its words, or an option's label, or a list of those."""
    return fill_in(game, player, find(game, player, label), *choices)


def fill_in(game, player, button, *choices):
    answers = {}
    for field, chosen in zip(button.fields, choices, strict=True):
        shown = [option.label for option in field.options]
        each = chosen if isinstance(chosen, list) else [chosen]
        answers[field.slot] = [str(shown.index(one)) for one in each] if shown else each
    return press(game, player, button, answers)


def types(game, player, text):
    game.reply = game.session.hear(Heard(text=text, speaker=player, source="keyboard", page=True, seat=player))
    return game


def awaited(game):
    return list(game.session.game.awaited(game.session.transaction()))


def waiting(game):
    return game.session.game.display(game.session.transaction(), None)["waiting"]
