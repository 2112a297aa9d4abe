"""A game of Hearts as the episode guide to a series."""

from agent.games.hearts import past_consequences
from agent.games.hearts.keepsake.drive_chart import DriveChart
from agent.games.hearts.keepsake.duels import Ending, Episode, Tournament
from agent.games.hearts.story import outline
from agent.games.shared.keepsake import summaries
from agent.games.shared.keepsake.book import (
    NOT_BEGUN,
    Book,
    Chapter,
    Item,
    Portrait,
    Remark,
    Section,
    capitalised,
    sentence,
    sentences,
)
from agent.games.shared.keepsake.excerpts import best_lines, excerpt
from agent.games.shared.keepsake.steps import Step
from agent.games.shared.story.story import Story
from agent.session.history import Past
from rules.game import listed
from rules.hearts.moves import Stat
from rules.hearts.sheet import Npc, Sheet
from rules.hearts.state import View

_KIND = "An episode guide"
_IN_A_DUEL, _AFTERWARDS, _IN_AN_EPILOGUE = 30, 8, 3  # lines


def episode_guide(steps: list[Step[View]], name: str, past: Past) -> Book:
    tournament = Tournament(steps)
    if not tournament.episodes:
        return Book(_KIND, name, unfinished=NOT_BEGUN)
    view = steps[-1].view
    world, practice, first = view.setup.world, view.setup.practice, tournament.episodes[0].duel
    story = Story(past, outline, view.setup.avoid)
    chapters: list[Chapter] = []
    for episode in tournament.episodes:
        chapters.append(_chapter(episode, chapters, view, story))
    quotes = best_lines(chapters, [chapter.label for chapter in chapters], view.setup.avoid)
    if tournament.ending:
        chapters.append(_ending(tournament.ending, view))
    # An NPC who hasn't come on yet could hint at the plan.
    met = {line.speaker for step in steps if step.stands for line in step.said}
    met.update(*(episode.duel.between for episode in tournament.episodes))
    return Book(
        kind="A practice Duel" if practice else _KIND,
        title=" against ".join(first.between) if practice else world.tournament or name,
        subtitle=capitalised(world.venue),
        blurb="" if practice else _blurb(view),
        unfinished=_unfinished(view),
        players=list(dict.fromkeys(sheet.player for sheet in view.setup.characters if sheet.player != sheet.name)),
        cast=[_portrait(sheet, view) for sheet in view.setup.characters],
        extras=[_extra(npc) for npc in view.setup.npcs if npc.name in met] + summaries.people(story),
        chapters=chapters,
        quotes=quotes,
    )


def _blurb(view: View) -> str:
    world = view.setup.world
    revealed = view.phase == "over" or any(duel and duel.final for duel in (*view.finished, view.duel))
    return sentences(
        world.card_game and f"The game is {world.card_game}",
        world.prize and f"The prize is {world.prize}",
        world.secret and revealed * f"What the duellists don't know: {world.secret}",
    )


def _unfinished(view: View) -> str:
    if view.duel:
        return f"To be continued: {listed(view.duel.between)} are still at the table."
    return "" if view.phase == "over" or view.setup.practice else "To be continued: there are Duels still to come."


def _portrait(sheet: Sheet, view: View) -> Portrait:
    results = [(duel.opponent(sheet.name), duel.winner) for duel in view.finished if sheet.name in duel.between]
    record = {
        "Beat": [other for other, winner in results if winner == sheet.name],
        "Lost to": [other for other, winner in results if winner == other],
        "Drew with": [other for other, winner in results if not winner],
    }
    details = {
        "Deck": sheet.deck,
        "Favourite": sheet.favourite_card,
        "Special": sheet.special.value,
        "Finisher": sheet.finisher.value,
        "Song": sheet.song,
        "Why play?": sheet.why_play,
        "Why win?": sheet.why_win,
        "Friends": listed(sheet.friends),
        "Rivals": listed(sheet.rivals),
        **{how: listed(list(dict.fromkeys(others))) for how, others in record.items()},
    }
    return Portrait(
        name=sheet.name,
        byline=f"played by {sheet.player}" if sheet.player != sheet.name else "",
        about=sentence(sheet.look),
        details={label: capitalised(text) for label, text in details.items() if text},
        stats={stat.value: sheet.stats.of(stat) for stat in Stat},
    )


def _extra(npc: Npc) -> Portrait:
    deck = f"who plays {npc.deck}" if npc.deck and npc.role in ("rival", "organiser") else ""
    role = f"{'a' if npc.role in ('rival', 'friend') else 'the'} {npc.role}"
    return Portrait(npc.name, about=", ".join(filter(None, (role, deck))))


def _chapter(episode: Episode, earlier: list[Chapter], view: View, story: Story) -> Chapter:
    duel, number = episode.duel, len(earlier) + 1
    label = f"Duel {number}" if view.setup.practice else f"Episode {number}{': the final' * duel.final}"
    noted = [view.consequences[at] for at in sorted(episode.consequences)]
    # One that was struck is left mended, and blank.
    marks = [Item(sentence(past_consequences.fact(view, each))) for each in noted if each.what or not each.mended]
    told = {part.kind: summaries.of(story, part.start) for part in story.parts if part.chapter == number}
    parts = [
        Section(notes=told.get("duel", []), passage=excerpt(episode.passage, _IN_A_DUEL)),
        Section(
            "Afterwards",
            notes=told.get("scene", []) if episode.afterwards else [],
            passage=excerpt(episode.afterwards, _AFTERWARDS),
        ),
        Section("What it left behind", notes=marks),
    ]
    return Chapter(
        label=label,
        title=_title(episode, view, {chapter.title for chapter in earlier}),
        summary=_result(episode, view),
        parts=[part for part in parts if part],
        start=episode.start,
        chart=DriveChart(duel.between, episode.standings) if len(episode.standings) > 1 else None,
    )


def _title(episode: Episode, view: View, taken: set[str]) -> str:
    """The winner's last card, if there is one that no other episode is named after."""
    winner = episode.duel.winner
    cards = [card for who, card in reversed(episode.cards) if who == winner]
    cards += [view.cast[winner].favourite_card] if winner else []
    return next((card for card in cards if card and card not in taken), " against ".join(episode.duel.between))


def _result(episode: Episode, view: View) -> str:
    duel = episode.duel
    if duel.winner:
        behind = ", coming from behind" * (duel.controllers[0] != duel.winner)
        return f"{duel.winner} beats {duel.opponent(duel.winner)}{behind}."
    return f"{listed(duel.between)} {'are still duelling' if duel is view.duel else 'fight to a draw'}."


def _ending(ending: Ending, view: View) -> Chapter:
    parts = [Section(passage=ending.passage)]
    for player, passage in ending.epilogues.items():
        sheets = [sheet for sheet in view.setup.characters if sheet.player == player]
        why = sheets[0].why_win if len(sheets) == 1 else ""
        told = [Item(item.text) for item in excerpt(passage, _IN_AN_EPILOGUE) if isinstance(item, Remark)]
        parts.append(Section(listed([sheet.name for sheet in sheets]), why, notes=told))
    return Chapter("The end", "Epilogue", "", [part for part in parts if part], ending.start)
