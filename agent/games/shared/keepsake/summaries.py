"""What is remembered of the story, as a keepsake prints it."""

from agent.games.shared.keepsake.book import Item, Portrait
from agent.games.shared.story import search
from agent.games.shared.story.story import Story

_IN_A_PART = 4  # memories


def of(story: Story, start: int) -> list[Item]:
    """The summary of the part that starts here, or just before. What the rules settled is printed elsewhere."""
    parts = (part for part in story.parts if part.start == start or (part.cast and part.start < start < part.end))
    found = (each for part in parts for each in story.summary(part, _IN_A_PART))
    return [Item(each.told) for each in found if each.kind != "ruled"]


def people(story: Story) -> list[Portrait]:
    """Those who were only spoken of, if anyone said who they are."""
    found = []
    for name in story.allowed(search.strangers(story.everything, story.names)):
        ranked = search.about(story.everything, name, story.names)
        if told := story.chosen((each for each in ranked if search.introduces(each, name)), 1):
            found.append(Portrait(name, about=f"of whom we know this: {told[0].told}"))
    return found
