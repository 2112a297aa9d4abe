"""Opening a year, remembering the ones before, and closing the last."""

from collections import Counter

from agent.games.decade import intents as i
from agent.games.decade import notes, wording
from agent.games.decade.story import story_of
from agent.games.shared.story import answers
from agent.games.shared.story.memories import Memory
from agent.language.details import telling
from agent.language.topics import mentions
from agent.session.transaction import PublicTransaction
from rules.decade.cards import FEWEST_PLAYERS, MIXES, named
from rules.decade.sheet import YEARS
from rules.decade.state import Resolution, View
from rules.game import listed

_FACTS_RECALLED = 3
_OF_A_YEAR, _IN_PASSING, _OF_LONG_AGO = 6, 3, 2  # memories. A whole year has more, if it had more Scenes.
_VARIANTS = {1: "variant_solo", 2: "variant_two", 3: "variant_three"}


def remember(tx: PublicTransaction, view: View) -> None:
    top, *rest = sorted(view.players.values(), key=lambda player: -len(player.kept))
    stood_out = len(top.kept) > max([1, *(len(player.kept) for player in rest)])
    feeling = (top.called, Counter(top.kept).most_common(1)[0][0]) if stood_out else ()
    tx.note(notes.YEAR.numbered(view.year), notes.YearNote(kisses=kisses_now(view), feeling=feeling))


def kisses_now(view: View) -> tuple[tuple[str, str], ...]:
    called = {name: player.called for name, player in view.players.items()}
    return tuple(
        (called[name], kiss.npc or called[str(kiss.partner)])
        for name, kiss in view.kisses.items()
        if view.luck(name) == "kissed" and (kiss.npc or name < str(kiss.partner))
    )


def say_kisses(tx: PublicTransaction, kisses: tuple[tuple[str, str], ...]) -> None:
    if kisses:
        tx.say("recap_kisses", kisses=listed([f"{one} kissed {other}" for one, other in kisses]))


def announce(tx: PublicTransaction, view: View) -> None:
    tx.note(notes.DRAFTS_DONE, tx.position)
    if view.setup.practice:
        return
    tx.say("last_year" if view.year == YEARS else "year", date=view.date, year=view.year)
    if view.year == 1 and len(view.seated) in _VARIANTS:
        tx.say(_VARIANTS[len(view.seated)])
    if view.year > 1:
        catch_up(tx, view)
    gather(tx, view)


def gather(tx: PublicTransaction, view: View) -> None:
    if view.setup.cards == "physical" and view.year == 1:
        list_deck(tx, view)
    elif view.setup.cards == "physical" and not tx.recall(notes.NEXT_CARDS):
        kept = any(player.kept for player in view.players.values())
        tx.say("gather_but_kept" if kept else "gather_cards", count=view.draw)


def list_deck(tx: PublicTransaction, view: View) -> None:
    players, copies = max(FEWEST_PLAYERS, len(view.seated)), view.setup.copies
    if copies == MIXES["classic"]:
        tx.say("build_classic", count=view.draw, copies=2 * players)
    else:
        tx.say("build_deck", count=view.draw, players=players, mix=wording.mix(copies))


def catch_up(tx: PublicTransaction, view: View) -> None:
    if _has_story(tx, view, view.year - 1):
        tx.say("recap_last")
        _story(tx, view, view.year - 1, _OF_A_YEAR)
    if come_true(view, view.year - 1):
        binding(tx, view)


def binding(tx: PublicTransaction, view: View) -> None:
    year = view.year if view.this_years_resolutions else view.year - 1
    made = ". ".join(wording.resolution(view, each) for each in come_true(view, year))
    tx.say("none_binding" if not made else "binding" if year < view.year else "resolved_then", resolutions=made)


def whole_story(tx: PublicTransaction, view: View) -> None:
    """The longer ago, the briefer."""
    story = story_of(tx)
    early = [part for part in story.parts if part.chapter < view.year - 1]
    answers.tell_with_dates(tx, story, story.highlights(early, _OF_LONG_AGO))
    tonight = view.year == 1 or view.phase != "arrival"
    if view.year > 1:
        recap(tx, view, view.year - 1, _IN_PASSING if tonight else _OF_A_YEAR)
    if tonight:
        so_far(tx, view, _IN_PASSING if view.year > 1 else _OF_A_YEAR)


def recap(tx: PublicTransaction, view: View, year: int, most: int = _OF_A_YEAR) -> None:
    date, made = view.setup.premise.year + year - 1, come_true(view, year)
    if not (made or _facts(tx, view, year, everything=True) or _has_story(tx, view, year)):
        tx.say("recap_nothing", date=date)
        return
    tx.say("recap_year", date=date)
    _story(tx, view, year, most, asked=True)
    if made:
        tx.say("resolved_then", resolutions=". ".join(wording.resolution(view, each) for each in made))


def so_far(tx: PublicTransaction, view: View, most: int = _OF_A_YEAR) -> None:
    """This year, which has no note yet."""
    if highlights := _highlights(tx, view.year, most):
        tx.say("memory.tonight")
        answers.tell(tx, highlights)
    else:
        _bookkeeping(tx, view)
    say_kisses(tx, kisses_now(view))
    if view.this_years_resolutions:
        binding(tx, view)


def _bookkeeping(tx: PublicTransaction, view: View) -> None:
    """For a table whose Scenes we haven't heard."""
    if view.phase == "arrival":
        tx.say("where_arrival", date=view.date, year=view.year)
    elif played := [name for name in view.present if view.players[name].scenes]:
        tx.say("recap_scenes", names=listed([view.players[name].called for name in played]))
    else:
        tx.say("recap_no_scenes")
    if facts := (_facts(tx, view, view.year) or _facts(tx, view, view.year, everything=True))[-_FACTS_RECALLED:]:
        tx.say("recap_facts", facts=listed(facts))
    if kept := [f"{player.called}, {named(player.kept)}" for player in view.players.values() if player.kept]:
        tx.say("recap_kept", kept="; ".join(kept))


def come_true(view: View, year: int | None = None) -> list[Resolution]:
    return [each for each in view.resolutions if year in (None, each.year) and each.result != "negated" and each.text]


def ask_parting(tx: PublicTransaction, view: View) -> None:
    if view.year == YEARS and not view.setup.parting:
        tx.ask(tx.line("ask_parting"), i.Parting(), slot="parting", values="parting")


def _has_story(tx: PublicTransaction, view: View, year: int) -> bool:
    noted = tx.recall(notes.YEAR.numbered(year)) != notes.YearNote()
    return noted or bool(_facts(tx, view, year) or _highlights(tx, year, 1))


def _highlights(tx: PublicTransaction, year: int, most: int) -> list[Memory]:
    story = story_of(tx)
    return story.highlights([part for part in story.parts if part.chapter == year], most, of_each=most == _OF_A_YEAR)


def _facts(tx: PublicTransaction, view: View, year: int, *, everything: bool = False) -> list[str]:
    sources = ("party", "arrival", "outline") if everything else ("party",)
    return [
        wording.fact(view, name, fact.text)
        for name, player in view.players.items()
        for fact in player.facts
        if fact.year == year and fact.source in sources and not mentions(fact.text, tx.avoid)
    ]


def _story(tx: PublicTransaction, view: View, year: int, most: int, *, asked: bool = False) -> None:
    """What happened in its Scenes. The sheets and the cards fill any room that is left."""
    noted, highlights = tx.recall(notes.YEAR.numbered(year)), _highlights(tx, year, most)
    answers.tell(tx, highlights)
    if asked and not highlights:
        if facts := _facts(tx, view, year, everything=True):
            tx.say("recap_facts", facts=". ".join(facts))
    else:
        told = telling(" ".join(each.text for each in highlights)) - telling(" ".join(view.seats))
        fresh = [fact for fact in _facts(tx, view, year) if told.isdisjoint(telling(fact))]
        if facts := fresh[: max(0, min(_FACTS_RECALLED, most - len(highlights)))]:
            tx.say("recap_facts", facts=listed(facts))
    if (feeling := noted.feeling) and not highlights:
        tx.say("recap_feeling", name=feeling[0], emotion=feeling[1].value)
    say_kisses(tx, noted.kisses)
