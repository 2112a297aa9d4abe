"""Questions about the story, and corrections to it."""

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import who_acts, wording, years
from agent.games.decade.facts import contradicted
from agent.games.decade.handlers import people, queries, sheets
from agent.games.decade.story import asker, story_of
from agent.games.shared.story import answers, retelling, search
from agent.games.shared.story.intents import LookUp, RecapPart, Retell, StoryQuery
from agent.language.amendments import amendment
from agent.language.details import telling
from agent.language.predicates import with_word
from agent.language.words import contains, texts
from agent.refusals import Cause
from agent.session.transaction import PublicTransaction
from rules.decade.sheet import Fact
from rules.decade.state import View
from rules.game import Refused

_EARLIER = frozenset({"last", "previous", "before", "ago"})


@handler
def ask(tx: PublicTransaction, view: View, intent: StoryQuery) -> None:
    words = intent.text or ""
    if isinstance(intent, RecapPart) and not answers.names_a_part(words):
        years.whole_story(tx, view)
    elif isinstance(intent, RecapPart) and words and "scene" not in texts(words):
        _recap_year(tx, view, words)
    elif not (isinstance(intent, LookUp) and people.introduce(tx, view, words)):
        answers.answer(tx, story_of(tx), intent, asker(tx, view), str(view.date))


def _recap_year(tx: PublicTransaction, view: View, words: str) -> None:
    if year := answers.ordinal_in(words) or bool(_EARLIER.intersection(texts(words))) * (view.year - 1):
        queries.recap(tx, view, i.Recap(year=year))
    else:
        years.so_far(tx, view)


@handler
def retell(tx: PublicTransaction, view: View, intent: Retell) -> None:
    story, me, words = story_of(tx), asker(tx, view), intent.text or ""
    meant = answers.is_for_us(tx, story) or Retell.asked(tx)
    if not (meant and (found := _on_a_sheet(tx, view, words, search.people_in(words, story.names, me)))):
        retelling.retell(tx, story, intent, me)
        return
    name, fact, new = found
    old = wording.fact(view, name, fact.text)
    if fact.binds(view.year):
        raise Refused(tx.line("memory.resolution_binds", old=old).text, Cause.NOT_NOW)
    if retelling.changes_a_scene(tx, story, words, me):
        retelling.retell(tx, story, intent, me, sheets=False)
    # A fact is overturned only by a Challenge, or by the table's agreeing that it was a mistake.
    tx.dictate(new)
    mending = i.StrikeFact(who=name, text=fact.text, instead=new, confirmed=True)
    tx.ask(tx.line("memory.mend_sheet", old=old, new=wording.fact(view, name, new)), mending, patience=3)
    tx.outcome, tx.aside = tx.outcome or "asked", False


def _on_a_sheet(tx: PublicTransaction, view: View, words: str, people: list[str]) -> tuple[str, Fact, str] | None:
    """The player and the fact that a correction goes against, and what would stand in its place."""
    said = amendment(words)
    if said.wrong in view.seats:
        return None
    for name in [name for name, player in view.players.items() if player.called in people] or view.present:
        player = view.players[name]
        new = sheets.worded(view, name, said.statement, who_acts.speaker(tx, view))
        theirs = player.called in people and wording.fact(view, name, new).startswith(player.called)
        for fact in reversed(player.facts):
            own = telling(fact.text) - telling(said.wrong)
            if said.wrong and said.right and contains(fact.text, said.wrong):
                if theirs and own and own <= telling(new):
                    return name, fact, new
                if (own & telling(said.statement) or (theirs and not own)) and (theirs or not people):
                    return name, fact, with_word(fact.text, said.wrong, said.right)
            elif theirs and not said.wrong and contradicted(new, [fact.text]):
                return name, fact, new
    return None
