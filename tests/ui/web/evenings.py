"""A Duel and a year of Decade, played on a board and four phones. Each stops at every phase for a look."""

NAMES = ("Ana", "Ben", "Cleo", "Dev")


def a_duel(table, look):
    board = table.board
    look("form", board)
    for seat, name in enumerate(NAMES):
        table.write(board, board.locator(f"[name=player{seat}]"), name)
    table.press(board, "Start the tournament")
    table.seat(*NAMES)
    leader = _with(table, "Time to Duel")
    watcher = _with(table, "Earth to Joey")
    table.say(leader, "I summon the Pancake Dragon, and it breathes hot syrup!")
    look("duel", board, leader, watcher)
    table.press(leader, "Skill", within="Time to Duel")
    table.sees(board, "Time to Duel", ".roll")
    look("roll", board, leader)
    _settle(table, leader)
    table.press(board, "Moves")
    look("moves", board)
    table.press(board, "Close")
    table.press(board, "Call the Duel")
    table.sees(board, "Fated to win")
    winner = _with(table, "Your Finishing Move")
    look("called", board, winner)
    table.press(winner, winner.locator(".big button").text_content().split(" Your")[0])
    table.sees(board, "has the floor", "#waiting")
    table.press(winner, "Done")
    _settle(table, winner)
    table.sees(board, "Duels so far")
    look("between", board, winner)


def _with(table, words):
    return next(phone for phone in table.phones.values() if words in table.offers(phone))


def _settle(table, phone):
    if "Spend Drive" in table.offers(phone):
        table.press(phone, "No Drive")


def a_year(table, look):
    board = table.board
    look("form", board)
    for seat, name in enumerate(NAMES):
        table.write(board, board.locator(f"[name=name{seat}]"), name)
    table.press(board, "Start the game")
    table.seat(*NAMES)
    ana, ben, cleo, dev = table.phones.values()
    table.press(ana, "Ben", within="Add a fact")
    table.write(ana, ana.get_by_label("The fact"), "he paints <b>only</b> pears")
    table.press(ana, "Add a fact", within="Add a fact")
    table.sees(board, "he paints <b>only</b> pears", "#captions")
    look("arrival", board, ben)
    for phone in (ana, ben, cleo, dev):
        table.press(phone, "7", within="Pick up cards")
    table.sees(board, "Ana starts the party", "#waiting")
    table.press(ana, "Ben", within="Start the party")
    table.press(ben, "Cleo", within="Invite")
    table.press(ben, "Invite", within="Invite")
    table.press(cleo, "Join the Scene")
    table.sees(ben, "Up to 2 cards")
    look("party", board, ben)
    staked = [_stake(table, phone, count) for phone, count in ((ben, 2), (cleo, 1))]
    table.press(ben, "Start the Scene")
    table.sees(board, "left in the Scene")
    table.say(ben, "It must be lovely, having so much talent and never having to try.")
    table.say(cleo, "You sold my paintings and kept the money, Ben.")
    look("scene", board, dev)
    table.press(ben, "Challenge!")
    table.press(ben, "2", within="How many")
    table.sees(board, "Ben against Cleo", "#stage")
    look("challenge", board, cleo)
    table.press(cleo, "Yield")
    table.sees(cleo, "End the Scene")
    table.press(cleo, "End the Scene")
    table.press(ben, staked[0][0], within="Claim")
    table.sees(board, "Ben claims", "#stage")
    look("claim", board, ana)
    table.press(board, "Agree")
    table.press(ben, staked[0][1], within="Claim")
    table.press(ana, "Agree")
    table.press(cleo, staked[1][0], within="Claim")
    table.press(dev, "Object to Cleo")
    table.press(board, "Second the objection")
    table.sees(board, "sets up a Scene", "#waiting")
    table.press(ana, "More")
    table.press(ana, "Skip to midnight")
    for phone, partner in ((ben, "Cleo"), (cleo, "Ben"), (ana, "Nobody")):
        table.press(phone, partner, within="Kiss")
    look("midnight", board, dev)
    table.press(dev, "Nobody", within="Kiss")
    table.press(board, "Time for Resolutions")
    table.write(ben, ben.get_by_label("What happens this year"), "he finally gets a solo show")
    table.press(ben, "2", within="Make a Resolution")
    table.press(ben, "Make a Resolution", within="Make a Resolution")
    table.press(dev, "2 cards", within="Pledge")
    table.sees(board, "Pledges 2")
    look("resolution", board, dev)
    table.press(board, "Settle it")
    table.write(dev, dev.get_by_label("It happens, but"), "nobody comes")
    table.press(dev, "Word the catch", within="Word the catch")
    table.sees(board, "nobody comes", "#stage")
    table.press(board, "Close the year")
    table.sees(board, "Year 2 of 10", "#title")
    table.press(board, "Sheets")
    look("sheets", board)
    table.press(board, "Close")


def _stake(table, phone, count):
    cards = list(dict.fromkeys(each.strip() for each in phone.locator(".hand .card").all_text_contents()))[:count]
    for card in cards:
        table.press(phone, card, within="Stake")
    table.press(phone, "Stake", within="Stake")
    return cards
