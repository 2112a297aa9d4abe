"""Questions about the story, and corrections to it."""

from agent.dialogue.intent import handler
from agent.games.decade import intents as i
from agent.games.decade import years
from agent.games.decade.handlers import people, queries
from agent.games.decade.story import asker, story_of
from agent.games.shared.story import answers, retelling
from agent.games.shared.story.intents import LookUp, RecapPart, Retell, StoryQuery
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.decade.state import View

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
    retelling.retell(tx, story_of(tx), intent, asker(tx, view))
