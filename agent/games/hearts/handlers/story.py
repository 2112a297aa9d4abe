"""Questions about the story, and corrections to it."""

from agent.dialogue.intent import handler
from agent.games.hearts import bystanders
from agent.games.hearts import intents as i
from agent.games.hearts.handlers import queries
from agent.games.hearts.story import asker, story_of
from agent.games.shared.story import answers, retelling
from agent.games.shared.story.intents import LookUp, RecapPart, Retell, Secrets, StoryQuery
from agent.games.shared.story.memories import Memory
from agent.games.shared.story.story import Story
from agent.language.words import texts
from agent.session.transaction import PublicTransaction
from rules.hearts.state import View


@handler
def ask(tx: PublicTransaction, view: View, intent: StoryQuery) -> None:
    story = story_of(tx)
    named = [name for said, name in story.names.items() if texts(said) == texts(intent.text or "")]
    if isinstance(intent, LookUp) and named:
        queries.sheet(tx, view, i.Sheet(who=named[0]))
    elif isinstance(intent, LookUp) and (introduction := _introduction(tx, view, story, intent.text or "")):
        answers.tell(tx, introduction)
    elif isinstance(intent, RecapPart) and not answers.names_a_part(intent.text or ""):
        queries.story_so_far(tx, view, i.Story())
    else:
        if isinstance(intent, Secrets) and not intent.text:
            queries.say_secret(tx, view)
            if view.setup.world.secret and view.finished and not (tx.reply or view.setup.practice):
                tx.say("secret_unknown", secret=view.setup.world.secret.rstrip(".!"))
        answers.answer(tx, story, intent, asker(tx, view))


@handler
def retell(tx: PublicTransaction, view: View, intent: Retell) -> None:
    retelling.retell(tx, story_of(tx), intent, asker(tx, view))


def _introduction(tx: PublicTransaction, view: View, story: Story, name: str) -> list[Memory]:
    met = [moment.position for each, moment in bystanders.known(tx, view).items() if texts(each) == texts(name)]
    return story.chosen((each for each in story.everything if each.place[0] in met), 2)
