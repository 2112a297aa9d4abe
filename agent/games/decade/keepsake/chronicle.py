"""A campaign of Decade as a chronicle."""

from collections import Counter
from dataclasses import replace

from agent.games.decade import wording
from agent.games.decade.facts import name_in
from agent.games.decade.keepsake.emotion_chart import EmotionChart
from agent.games.decade.keepsake.years import Year, years_of
from agent.games.decade.story import outline
from agent.games.shared.keepsake import summaries
from agent.games.shared.keepsake.book import (
    NOT_BEGUN,
    Book,
    Chapter,
    Item,
    Portrait,
    Section,
    capitalised,
    sentence,
    sentences,
)
from agent.games.shared.keepsake.excerpts import best_lines, excerpt
from agent.games.shared.keepsake.steps import Step
from agent.games.shared.story.story import Story
from agent.session.history import Past
from rules.decade.cards import Emotion
from rules.decade.sheet import Player
from rules.decade.state import Resolution, View
from rules.game import listed

_KIND = "A chronicle"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "last")
_IN_A_SCENE, _AROUND_SCENES, _FAREWELLS = 12, 4, 10  # lines
_LATEST = 2  # Resolutions, to say what became of someone
_AT_THE_DOOR = ("arrival", "outline")


def chronicle(steps: list[Step[View]], name: str, past: Past) -> Book:
    if not steps or not (years := years_of(steps)):
        return Book(_KIND, name, unfinished=NOT_BEGUN)
    view = steps[-1].view
    premise, dates = view.setup.premise, [_date(view, number) for number in range(1, view.setup.years + 1)]
    story = Story(past, outline, view.setup.avoid)
    chapters = [_chapter(year, view, story) for year in years]
    shown = [year.shown() for year in years]
    return Book(
        kind="A practice year" if view.setup.practice else _KIND,
        title=capitalised(premise.who) or name,
        subtitle="–".join(dict.fromkeys((dates[0], dates[len(years) - 1]))),
        blurb=sentences(premise.how, premise.where and f"On New Year's Eve, you meet at {premise.where}"),
        unfinished="" if view.phase == "over" else f"To be continued: the story has reached {_date(view, view.year)}.",
        players=[player.name for player in view.players.values() if not player.simulated],
        cast=[_portrait(player, years, view) for player in view.players.values()],
        extras=[
            *(Portrait(capitalised(npc.name), about=npc.about) for npc in view.npcs.values()),
            *summaries.people(story),
        ],
        chart=EmotionChart(dates, shown) if any(shown) and len(dates) > 1 else None,
        chapters=chapters,
        quotes=best_lines(chapters, [chapter.title for chapter in chapters], view.setup.avoid),
    )


def _date(view: View, year: int) -> str:
    first = view.setup.premise.year
    return str(first + year - 1) if first else f"Year {year}"


def _portrait(player: Player, years: list[Year], view: View) -> Portrait:
    first = next(year.view for year in years if player.name in year.view.players)
    facts = [fact.text for fact in first.players[player.name].facts if fact.source in _AT_THE_DOOR]
    true = [made for made in view.resolutions if made.player == player.name and made.text and made.result != "negated"]
    felt = sum((year.shown(player.called) for year in years), Counter[Emotion]())
    kisses = Counter(
        other for year in years for pair in _kisses(year.view, view) if player.called in pair for other in pair
    )
    del kisses[player.called]
    details = {
        "Felt most": listed([emotion for emotion, _ in felt.most_common(3)]),
        "Kissed": listed([f"{other}{_times(count)}" for other, count in kisses.most_common()]),
        "In the end" if view.phase == "over" else "Lately": sentences(
            *(wording.resolution(view, made) for made in true[-_LATEST:])
        ),
    }
    played_by = "Spare Chair" if player.simulated else player.name
    return Portrait(
        name=player.called,
        byline=f"played by {played_by}" if played_by != player.called else "",
        about=sentence("; ".join(fact for fact in facts if not name_in(fact))),
        details={label: text for label, text in details.items() if text},
        symbol=felt.most_common(1)[0][0] if felt else "",
    )


def _times(count: int) -> str:
    return {1: "", 2: " (twice)"}.get(count, f" ({count} times)")


def _chapter(year: Year, view: View, story: Story) -> Chapter:
    then = year.view
    parts = [
        Section("At the door", notes=_news(then, view, _AT_THE_DOOR), passage=excerpt(year.arrival, _AROUND_SCENES)),
        *(
            replace(scene, notes=summaries.of(story, scene.start), passage=excerpt(scene.passage, _IN_A_SCENE))
            for scene in year.scenes
        ),
        Section("What came out", notes=_news(then, view, ("party",))),
        Section("Midnight", notes=_midnight(then, view), passage=excerpt(year.toast, _AROUND_SCENES)),
        Section("Resolutions", notes=[_resolution(made, view) for made in then.this_years_resolutions if made.text]),
        Section("Farewells", passage=excerpt(year.farewells, _FAREWELLS)),
    ]
    if then.phase == "over" and view.setup.reason:
        parts.append(Section("The parting", notes=[Item(sentence(f"And so you parted, because {view.setup.reason}"))]))
    away = [view.players[name].called for name in then.seated if name not in then.present]
    return Chapter(
        label="New Year's Eve" if view.setup.practice else f"The {_ORDINALS[then.year - 1]} New Year's Eve",
        title=_date(view, then.year),
        summary=f"A year without {listed(away)}." if away else "",
        parts=[part for part in parts if part],
        start=year.start,
    )


def _news(then: View, view: View, sources: tuple[str, ...]) -> list[Item]:
    """One note for each character. What they first came in with is told in the cast."""
    notes = []
    for name, player in then.players.items():
        texts = [
            fact.text
            for fact in player.facts
            if fact.year == then.year and fact.source in sources and (then.year > 1 or fact.source == "party")
        ]
        if texts:
            notes.append(Item(sentence("; ".join(wording.facts(view, name, texts)))))
    return notes


def _kisses(then: View, view: View) -> list[tuple[str, str]]:
    seats = list(then.players)
    return [
        (view.players[name].called, kiss.npc or view.players[str(kiss.partner)].called)
        for name, kiss in then.kisses.items()
        if then.toasted
        and then.luck(name) == "kissed"
        and (kiss.npc or seats.index(name) < seats.index(str(kiss.partner)))
    ]


def _midnight(then: View, view: View) -> list[Item]:
    if not then.toasted:
        return []
    told = [f"{one} kisses {other}" for one, other in _kisses(then, view)]
    for name, kiss in then.kisses.items():
        if then.luck(name) == "rejected":
            wanted = kiss.npc or view.players[str(kiss.partner)].called
            told.append(f"{view.players[name].called} turns to {wanted}, in vain")
    return [Item(sentences(*told) or "The glasses are raised, and nobody kisses anybody.")]


def _resolution(made: Resolution, view: View) -> Item:
    text = sentence(wording.resolution(view, made))
    if made.result != "negated":
        return Item(text)
    against = listed([view.players[name].called for name in made.pledges])
    return Item(text, f"Never to be: {against} saw to that.", void=True)
