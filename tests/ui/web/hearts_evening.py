"""A short tournament, played by buttons to the end. It stops at every phase for a look."""

from itertools import count

_MOST_LOOSE_ENDS = 12
_ANSWERS = {"Spend Drive?": "No Drive", "make a sacrifice": "Yes", "Do you agree": "Yes"}
_ANSWERS |= {label: label for label in ("Ask no price", "Leave it unsaid", "Keep my stats", "Keep my moves")}
_ANSWERS |= {label: label for label in ("Play on", "End the scene", "Skip the question")}


def a_tournament(table, look):
    """Whatever the dice and the plan. Every player has a phone, and the Facilitator rolls."""
    board = table.board
    leader = _in_control(table)
    watchers = [phone for phone in table.phones.values() if "Earth to Joey" in table.offers(phone)]
    look("duel", board, leader, *watchers[:1])
    table.press(leader, "Skill", within="Time to Duel")
    table.sees(board, "Time to Duel", ".roll")
    look("roll", board, leader)
    _tie_up(table)
    table.say(leader, "I summon the Waffle Wyrm, and it breathes hot syrup!")
    table.sees(board, "Waffle Wyrm", ".arena")
    table.press(board, "Moves")
    look("moves", board)
    table.press(board, "Close")
    _finish(table, look)
    for number in count():  # The plan gives everyone a Duel, however few were asked for.
        if "Next Duel" not in table.offers(leader):
            break
        if not number:
            look("between", board, leader)
        table.press(leader, "Next Duel")
        _finish(table, lambda *_: None)
    table.sees(board, "Champion", "#stage")
    look("epilogue", board, first := _with(table, "Finish my epilogue"))
    table.say(first, "A year later, the wyrm opens a waffle house.")
    while phone := _with(table, "Finish my epilogue"):
        table.press(phone, "Finish my epilogue")
    table.sees(board, "The end", "#waiting")
    look("end", board, first)


def _finish(table, look):
    board = table.board
    _tie_up(table)
    if caller := _with(table, "Call the Duel"):
        table.press(caller, "Call the Duel")
        if _with(table, "Yes"):
            table.press(caller, "Yes")
    table.sees(board, "Fated to win")
    winner = _with(table, "Finishing Move")
    look("called", board, winner)
    _press(table, winner, "Finishing Move")
    table.sees(board, "has the floor", "#waiting")
    look("speech", board, winner)
    table.press(winner, "Done")
    _tie_up(table)


def _in_control(table):
    """An NPC who starts with control is relieved of it."""
    _tie_up(table)
    if not _with(table, "Time to Duel"):
        _press(table, _with(table, "Trap Card"), "Trap Card")
    _tie_up(table)
    return _with(table, "Time to Duel")


def _tie_up(table):
    """Keeps all Drive, asks for nothing, and agrees to whatever is asked."""
    for _ in range(_MOST_LOOSE_ENDS):
        found = ((phone, label) for words, label in _ANSWERS.items() if (phone := _with(table, words)))
        if not (answer := next(found, None)):
            return
        _press(table, *answer)
    raise AssertionError("The questions never ended")


def _with(table, words):
    return next((phone for phone in table.phones.values() if words in table.offers(phone).split("More:")[0]), None)


def _press(table, phone, label):
    """A player with two characters has each button under a name."""
    whole = phone.locator("#offers button", has_text=label).first.text_content().strip()
    table.press(phone, whole[: whole.index(label)] + label)
