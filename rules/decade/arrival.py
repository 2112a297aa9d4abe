"""The years, the deck, and coming in at the door (D1 to D15)."""

from collections import Counter
from collections.abc import Iterable

from rules.decade import commands as c
from rules.decade import events as e
from rules.decade.cards import MOST_COPIES, MOST_PLAYERS, counted, deck
from rules.decade.reasons import Reason
from rules.decade.ruling import Ruling
from rules.decade.sheet import FEWEST_FACTS, MOST_FACTS, SHORTEST_HOUR, YEARS, Fact, Player, Setup, Source
from rules.decade.state import THE_HOUR, View
from rules.game import Refused


def begin(ruling: Ruling, command: c.Begin) -> None:
    check_players(command.players)
    check_setup(command.setup)
    if command.setup.host not in [player.name for player in command.players if not player.simulated]:
        raise Refused("One of the players has to be the Host.", Reason.NEEDS_HOST)  # DR20
    ruling.emit(e.SetUp(setup=command.setup), *(e.Seated(player=player) for player in command.players))
    open_year(ruling, 1)


def check_players(players: Iterable[Player]) -> None:
    seated = [player for player in players if player.presence != "removed"]
    if not 1 <= len(seated) <= MOST_PLAYERS:
        raise Refused(f"Decade is for up to {MOST_PLAYERS} players, and needs at least one.", Reason.BAD_SETUP)
    if not all(player.name.strip() for player in seated):
        raise Refused("Every player needs a name.", Reason.BLANK)
    names = Counter(name for player in seated for name in {player.name.casefold(), player.called.casefold()})
    if twice := next((name for name, count in names.items() if count > 1), None):
        raise Refused(f"Two people at the table are called {twice.title()}, so one needs another name.", Reason.TAKEN)


def check_setup(setup: Setup) -> None:
    if not SHORTEST_HOUR <= setup.minutes <= 60:
        raise Refused(f"The hour can last from {SHORTEST_HOUR} to 60 minutes.", Reason.BAD_SETUP)
    if not setup.copies:
        raise Refused("The deck needs at least one emotion in it.", Reason.BAD_SETUP)
    if not all(0 < copies <= MOST_COPIES for copies in setup.copies.values()):
        raise Refused(f"A mix can have up to {MOST_COPIES} copies of an emotion for each player.", Reason.BAD_SETUP)


def open_year(ruling: Ruling, year: int) -> None:
    setup = ruling.view.setup
    persists, socialising = setup.house_rules.kept_cards_persist, setup.method == "clock"
    ruling.emit(e.YearBegan(year=year, kept_persists=persists, socialising=socialising))
    build_deck(ruling)


def build_deck(ruling: Ruling) -> None:
    view = ruling.view
    kept = Counter(card for player in view.players.values() for card in player.kept)
    cards = tuple((Counter(deck(view.setup.copies, len(view.seated))) - kept).elements())
    ruling.emit(e.DeckBuilt(count=len(cards), cards=cards if ruling.virtual else ()))


def undealt(view: View) -> bool:
    return view.phase == "arrival" and not any(player.arrived for player in view.players.values())


def shuffle(ruling: Ruling, command: c.Shuffle) -> None:
    faces = ruling.state.faces
    if not ruling.virtual or faces.riffle or sorted(command.riffle) != list(range(len(faces.draw))):
        raise Refused("The deck doesn't need that shuffle.", Reason.DONE)
    ruling.emit(e.Shuffled(riffle=command.riffle))


def amend(ruling: Ruling, command: c.Amend) -> None:
    view, before = ruling.view, ruling.view.setup
    after = command.setup.but(host=before.host, practice=before.practice)
    check_setup(after)
    new_deck = (after.copies, after.cards) != (before.copies, before.cards)
    if new_deck and not undealt(view):  # D5
        raise Refused("The deck can change only between years, before anyone picks up cards.", Reason.LATE)
    if after.parting != before.parting and view.year != YEARS:
        raise Refused(f"The parting belongs to year {YEARS}, and this is year {view.year}.", Reason.WRONG_YEAR)
    ruling.emit(e.SetUp(setup=after))
    if after.minutes != before.minutes and view.played:
        ruling.emit(e.ClockSet(played=-(-view.played * after.minutes // before.minutes)))
    if new_deck:
        build_deck(ruling)
    if view.socialising and after.method != "clock":
        ruling.emit(e.DoorsOpened())


def name_character(ruling: Ruling, command: c.NameCharacter) -> None:
    ruling.guest(command.player)
    ruling.emit(e.CharacterNamed(player=command.player, character=command.character))
    check_players(ruling.view.players.values())


def open_doors(ruling: Ruling, command: c.OpenDoors) -> None:
    ruling.host_only(command.by, "begin the arrivals")
    if not ruling.view.socialising:
        raise Refused("The doors are already open.", Reason.DONE)
    ruling.emit(e.DoorsOpened())


def record_fact(ruling: Ruling, command: c.RecordFact) -> None:
    view, player = ruling.view, ruling.guest(command.about)
    check_words(command.text, "fact")
    if any(fact.text.casefold() == command.text.casefold() for fact in player.facts):
        raise Refused(f"That is on {player.name}'s sheet already.", Reason.DONE)
    fact = Fact(text=command.text, year=view.year, source="party")
    if not player.arrived and view.phase in ("arrival", *THE_HOUR):
        fact = fact.but(source="arrival" if command.draft else _at_the_door(view, command.by, player))
    elif view.phase == "arrival" and not command.draft:
        raise Refused(_closed(player), Reason.LATE)
    ruling.emit(e.FactRecorded(about=player.name, fact=fact))


def check_words(text: str, what: str) -> None:
    if not text.strip():
        raise Refused(f"Say what the {what} is.", Reason.BLANK)


def _at_the_door(view: View, by: str | None, player: Player) -> Source:
    _check_doors(view)
    if by != player.name:
        return "arrival"
    if view.setup.method != "collusion":  # D8, DR2
        raise Refused(f"It's for the others to make up facts about you, {player.name}.", Reason.YOUR_OWN)
    outlined = any((fact.source, fact.year) == ("outline", view.year) for fact in player.facts)
    return "party" if outlined else "outline"


def strike_fact(ruling: Ruling, command: c.StrikeFact) -> None:
    view, player = ruling.view, ruling.guest(command.about)
    # The latest, because a Resolution may repeat an older fact.
    if not (fact := next((fact for fact in reversed(player.facts) if fact.text == command.text), None)):
        raise Refused(f"That isn't on {player.name}'s sheet.", Reason.UNKNOWN)
    if not command.agreed:
        if fact.binds(view.year):
            raise Refused(
                "That is a Resolution, so it holds for the whole of the year that follows it.", Reason.ESTABLISHED
            )
        if not may_overturn(view, command.by, player, fact):
            raise Refused("An established fact is overturned by winning a Challenge.", Reason.ESTABLISHED)
    ruling.emit(e.FactStruck(about=player.name, text=fact.text))


def written(view: View, name: str) -> list[str]:
    """Everything of this player's that is in words: facts, Resolutions and catches."""
    made = [each for each in (*view.resolutions, view.resolution) if each and each.player == name]
    texts = (*(fact.text for fact in view.players[name].facts), *(t for it in made for t in (it.text, it.downside)))
    return [text for text in dict.fromkeys(texts) if text]


def reword(ruling: Ruling, command: c.Reword) -> None:
    """It keeps its place and its year, so it earns no second card."""
    there = written(ruling.view, command.about) if command.about in ruling.view.players else []
    check_words(command.new, "wording")
    if command.old not in there:
        raise Refused(f"That isn't on {command.about}'s sheet.", Reason.UNKNOWN)
    if command.new in there:
        raise Refused(f"That is on {command.about}'s sheet already.", Reason.DONE)
    ruling.emit(e.Reworded(about=command.about, old=command.old, new=command.new))


def may_overturn(view: View, by: str | None, player: Player, fact: Fact) -> bool:
    """An old fact at the door (D12), or any by the winner of the last Challenge (DR14)."""
    if not player.arrived:
        return fact.year < view.year and by != player.name
    return view.outcome is not None and by in (None, view.outcome.winner)


def pick_up(ruling: Ruling, command: c.PickUp) -> None:
    view, player = ruling.view, ruling.guest(command.by)
    if player.arrived:
        raise Refused(f"{player.name} has picked up this year's cards already.", Reason.DONE)
    if view.phase == "scene":  # DR31
        raise Refused(f"{player.name} can come in once this Scene is over.", Reason.EARLY)
    _check_doors(view)
    earned = player.facts_earned(view.year)
    if command.count is None and earned < FEWEST_FACTS:
        raise Refused(
            f"I have {counted(earned, 'fact')} about {player.name} this year, and it takes {FEWEST_FACTS}. "
            'If you have more on paper, say how many: "I pick up four cards".',
            Reason.FEW_FACTS,
        )
    if command.count is not None and not FEWEST_FACTS <= command.count <= MOST_FACTS:
        raise Refused(f"You pick up from {FEWEST_FACTS} to {MOST_FACTS} cards, one for each fact.", Reason.BAD_COUNT)
    ruling.draw(player.name, command.count or min(earned, MOST_FACTS))
    ruling.emit(e.Arrived(player=player.name))


def start_party(ruling: Ruling, command: c.StartParty) -> None:
    ruling.host_only(command.by, "start the party")
    ruling.guest(command.starter)
    ruling.emit(e.PartyStarted(), e.TurnPassed(to=command.starter))


def _check_doors(view: View) -> None:
    if view.socialising:
        raise Refused(f'We haven\'t begun yet. {view.host} says "Facilitator, open the doors".', Reason.EARLY)


def _closed(player: Player) -> str:
    return f"{player.name} has picked up cards, so that sheet is closed until the party starts."
