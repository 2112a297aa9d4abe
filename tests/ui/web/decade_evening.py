"""A year of Decade on a board and four phones, and its practice on the board alone. Each stops at every phase."""

import re


def a_year(table, look):
    """From the first arrival to the second. Ana is the Host, and the cards are dealt."""
    board, (ana, ben, cleo, dev) = table.board, (table.phones[name] for name in ("Ana", "Ben", "Cleo", "Dev"))
    _arrive(table, look, board, ana, ben, cleo, dev)
    staked = _a_scene(table, look, board, ben, cleo, dev)
    table.press(ben, staked[0], within="Claim")
    look("claim", board, ana)
    table.press(ana, "Agree")
    table.press(cleo, staked[2], within="Claim")
    table.press(dev, "Agree")
    table.press(ben, staked[1], within="Claim")
    table.press(dev, "Object to Ben")
    look("objection", board, ana)
    table.press(ana, "Second")
    table.sees(board, "Cleo sets up a Scene", "#waiting")
    table.choose(ana, "Skip to midnight")
    _midnight(table, look, board, ana, ben, cleo, dev)
    _resolve(table, ben, "he finally gets a solo show")
    look("resolution", board, dev)
    table.press(dev, "1", within="Pledge")
    for phone in (ana, cleo):
        table.press(phone, "Let it stand")
    table.press(ben, "Settle it")
    look("catch", board, dev)
    fill_in(table, dev, "Word the catch", "It happens, but", "nobody comes")
    _resolve(table, cleo, "she moves to Lisbon")
    for phone in (ana, ben, dev):
        table.press(phone, "Let it stand")
    table.press(ana, "Close the year")
    table.sees(board, "Year 2 of 10", "#title")
    look("year-two", board, ben)


def _arrive(table, look, board, ana, ben, cleo, dev):
    table.press(ana, "Ben", within="Add a fact")
    fill_in(table, ana, "Add a fact", "The fact", "he paints <b>only</b> pears")
    table.sees(board, "he paints <b>only</b> pears", "#captions")
    look("arrival", board, ben)
    for phone in (ana, ben, cleo, dev):
        pick_up(table, phone, 9)
    table.press(ana, "Ben", within="Start the party")


def _a_scene(table, look, board, ben, cleo, dev):
    """Returns Ben's two Staked cards, and Cleo's one."""
    staked = [stake(table, ben)]
    table.press(ben, "Cleo", within="Invite")
    table.press(ben, "Invite", within="Invite")
    table.press(cleo, "Join the Scene")
    look("party", board, cleo)
    staked += [stake(table, ben), stake(table, cleo)]
    table.press(ben, "Start the Scene")
    table.say(ben, "It must be lovely, having so much talent and never having to try.")
    table.say(cleo, "You sold my paintings and kept the money, Ben.")
    look("scene", board, dev)
    table.press(ben, "Challenge!")
    look("bid", board, ben)
    table.press(ben, "2", within="Ben Challenges Cleo")
    table.sees(cleo, "Yield", "#offers")
    look("challenge", board, cleo)
    table.press(cleo, "Yield")
    table.press(cleo, "End the Scene")
    look("claims", board, ben)
    return staked


def _midnight(table, look, board, ana, ben, cleo, dev):
    table.press(ben, "Cleo", within="Kiss")
    look("midnight", board, cleo, dev)
    table.press(cleo, "Kiss Ben back")
    for phone in (ana, dev):
        table.press(phone, "Nobody", within="Kiss")
    look("toast", board, ben)
    table.press(ben, "Offer a swap", within="Offer a swap")  # Each has one card, which is ticked already.
    look("swap", board, cleo)
    table.press(cleo, "Agree to the swap")
    table.press(ana, "Time for Resolutions")
    look("resolutions", board, ben, ana)


def a_practice(table, look):
    """Its lesson, a second Scene, midnight and the ending, for one player."""
    board = table.board
    look("party", board)
    stake(table, board)
    for guest in _form(board, "Invite").locator("label.pick").all_text_contents():
        table.press(board, guest.strip(), within="Invite")
    table.press(board, "Invite", within="Invite")
    table.press(board, "Start the Scene")
    table.say(board, "I have missed all of this more than I can say.")
    table.say(board, "It has been far too long since we played together.")
    table.sees(board, "press Challenge", "#captions")
    look("scene", board)
    table.press(board, "Challenge!")
    look("bid", board)
    table.press(board, "1", within="How many cards?")
    table.say(board, "You never paid me back for the van.")
    table.sees(board, "Yield", "#offers")
    look("challenge", board)
    table.press(board, "Yield")
    table.press(board, "End the Scene")
    _carry_on(table, look, until="Join the Scene")
    table.press(board, "Join the Scene")
    stake(table, board)
    look("second-scene", board)
    table.press(board, "Start the Scene")
    table.say(board, "I would do it all again tomorrow, every minute of it.")
    table.press(board, "End the Scene")
    _carry_on(table, look, until="Skip to midnight")
    table.press(board, "Skip to midnight")
    _carry_on(table, look, until="End the practice")
    table.press(board, "End the practice")
    table.sees(board, "The end", "#waiting")
    look("over", board)


def _carry_on(table, look, until):
    """Takes the first choice of the first big button, as a newcomer might."""
    board, seen = table.board, set()
    for step in range(40):
        if until in table.offers(board):
            return
        form = board.locator("#offers .big").first
        label = form.locator("legend, button").first.evaluate("(it) => it.firstChild.data.trim()")
        if (word := label.split()[0].strip(":").lower()) not in seen:
            seen.add(word)
            look(word, board)
        if label == "Make a Resolution":
            _resolve(table, board, f"I write song number {step}")
        elif label == "Word the catch":
            fill_in(table, board, label, "It happens, but", "nobody notices")
        elif form.locator("legend").count():
            table.press(board, form.locator("button").first.text_content().strip(), within=label)
        else:
            table.press(board, label)
    raise AssertionError(f"{until} was never offered")


def _form(page, heading):
    return page.locator("#offers form", has=page.locator("legend", has_text=re.compile(rf"^\s*{heading}"))).first


def pick_up(table, page, count):
    """It is in the menu while there are others to give facts to."""
    label = "Pick up for facts said aloud"
    table.wait(page)
    if _form(page, label).count():
        fill_in(table, page, label, "How many", str(count))
        return
    table.choose(page, label)
    table.write(page, page.locator("#menu").get_by_label("How many in all"), str(count))
    table.press(page, label, within=label)


def stake(table, page):
    """The first card in the hand, which it returns."""
    table.wait(page)
    if (show := page.locator("#chairs button", has_text="hand (others")).count() and not _form(page, "Stake").count():
        table.press(page, show.text_content())
    first = _form(page, "Stake").locator("label.pick input").first
    card = first.get_attribute("data-key").partition("#")[0]
    table.press(page, card, within="Stake")
    table.press(page, "Stake", within="Stake")
    return card


def fill_in(table, page, heading, field, words):
    table.wait(page)
    table.write(page, _form(page, heading).get_by_label(field), words)
    table.press(page, heading, within=heading)


def _resolve(table, page, words):
    """With one point."""
    table.wait(page)
    if (form := _form(page, "Make a Resolution")).locator("label.pick").count():
        table.press(page, "1", within="Make a Resolution")
    elif form.get_by_label("Points").count():
        table.write(page, form.get_by_label("Points"), "1")
    fill_in(table, page, "Make a Resolution", "What happens", words)
