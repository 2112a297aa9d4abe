"""The shape of a tournament's story: its Duels, and the scenes after each."""

from itertools import groupby

from agent.games.hearts import as_told, past_consequences
from agent.games.hearts.vocabulary import vocabulary_of
from agent.games.hearts.who_acts import candidates
from agent.games.shared.keepsake.book import sentence
from agent.games.shared.story.parts import OPEN, Outline, Part, Voices
from agent.games.shared.story.story import Story
from agent.language.words import texts
from agent.session.history import Views
from agent.session.transaction import PublicTransaction
from rules.hearts.state import Duel, View


def story_of(tx: PublicTransaction) -> Story:
    return Story(as_told.past(tx), outline, tx.avoid)


def asker(tx: PublicTransaction, view: View) -> str:
    """The speaker's character, if we know who is speaking."""
    theirs = candidates(tx, view)
    return theirs[0] if len(theirs) == 1 else ""


def outline(views: Views) -> Outline:
    if not (views := [each for each in views if each[1].phase != "setup"]):
        return Outline()
    now: View = views[-1][1]
    runs = [next(run) for _, run in groupby(views, key=lambda each: (len(each[1].finished), bool(each[1].duel)))]
    parts: list[Part] = []
    ends = [*(at for at, _ in runs[1:]), OPEN]
    for (start, view), end in zip(runs, ends, strict=True):
        # The line that ends a Duel belongs to it, and so does the one that opens it.
        start += not view.duel or bool(parts and parts[-1].end == start)
        parts.append(_duel(start, end, view, now) if view.duel else _interlude(start, end - (end != OPEN), view))
    pronouns = {name: next(iter(texts(each.pronouns)), "") for name, each in now.cast.items()}
    pronouns = {name: each for name, each in pronouns.items() if each in ("he", "she")}
    return Outline(parts, dict(vocabulary_of(now.setup)["character"]), pronouns)


def _duel(start: int, end: int, view: View, now: View) -> Part:
    assert view.duel
    number, between = len(view.finished), view.duel.between
    marks = [noted for _, noted in reversed(past_consequences.standing(now)) if noted.duel == number]
    ruled = [*(past_consequences.fact(now, noted) for noted in marks), *map(_result, now.finished[number : number + 1])]
    title = f"{between[0]}'s Duel with {between[1]}"
    return Part("duel", number + 1, start, end, title, between, ((start, _voices(view)),), tuple(map(sentence, ruled)))


def _interlude(start: int, end: int, view: View) -> Part:
    title = "the ending" if view.phase == "over" else f"the scenes after Duel {len(view.finished)}"
    return Part("scene", len(view.finished), start, end, title, (), ((start, _voices(view)),))


def _result(duel: Duel) -> str:
    return f"{duel.winner} beat {duel.opponent(duel.winner)}" if duel.winner else f"{' and '.join(duel.between)} drew"


def _voices(view: View) -> Voices:
    """A player with two characters is known only while one of them is duelling."""

    def character(names: list[str]) -> str:
        playing = [name for name in names if view.duel and name in view.duel.between] or names
        return playing[0] if len(playing) == 1 else ""

    players = {sheet.player: character(view.played_by(sheet.player)) for sheet in view.setup.characters}
    unknown = next(iter(players.values())) if len(players) == 1 else ""
    return dict([(None, unknown), *players.items(), *zip(view.pcs, view.pcs, strict=True)])
