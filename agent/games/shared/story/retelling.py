"""Takes a correction to the story, and says what it has changed."""

from agent.games.shared.story.answers import is_for_us, tell
from agent.games.shared.story.corrections import Amended, corrected
from agent.games.shared.story.intents import Retell, has_just_retold
from agent.games.shared.story.memories import Memory
from agent.games.shared.story.notes import CORRECTION, Correction
from agent.games.shared.story.story import Story
from agent.language.reported_speech import leans_back
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction, Unclear
from rules.game import Refused

_A_STATEMENT = 3  # words, which "never mind" isn't


def retell(tx: PublicTransaction, story: Story, intent: Retell, me: str, *, sheets: bool = True) -> None:
    """`sheets`: whether to point out a fact that it goes against."""
    words, answering = (intent.text or "").strip(), bool(tx.pending and tx.pending.slot and Retell.asked(tx))
    overheard = not (answering or is_for_us(tx, story))
    # Characters contradict each other all the time, so without the address word it must be about what we just said.
    if overheard and not (has_just_retold(tx) and (words or tx.past.recalled[0] == tx.position - 1)):
        raise NotAnAnswer("")
    if not story.parts:
        raise Refused(tx.line("memory.nothing_to_correct").text, Cause.NOT_NOW)
    if len(texts(words)) < _A_STATEMENT:
        if not answering:
            raise Unclear(tx.line("memory.ask_correction").text, "text", "text", Retell(by=intent.by))
        tx.say("memory.unchanged")
        tx.outcome = "applied"  # so that the question is closed
        return
    known = _known(story)
    just_told = _just_told(tx, known)
    made = Amended(tx.position, words, Correction(by=me, part=0), story.names)
    made = made.aimed(known, just_told, leaning=answering or (leans_back(words) and not overheard))
    changed = [each for each in known if each.place in (*made.correction.voids, *made.correction.mends)]
    meant = [each for each in changed if each in just_told]
    if overheard and not meant:
        raise NotAnAnswer("")
    if not changed and any(
        each.kind == "ruled" and set() < made.keywords <= each.keywords for each in story.everything
    ):
        raise Refused(tx.line("memory.ruled").text, Cause.NOT_NOW)
    if not (changed or made.memory):
        raise Refused(tx.line("memory.unplaced").text, Cause.INCOMPLETE)
    part = next(filter(None, map(story.part_of, reversed(meant or changed or just_told))), story.parts[-1])
    CORRECTION.put(tx.gist, made.correction.but(part=part.start))
    tx.dictate(words)
    tx.outcome, tx.undoable, tx.aside = "applied", True, not (answering or tx.answering)
    now = [made.memory] if made.memory else corrected(changed, part, [made])[-1:]
    tx.say("memory.added" if not changed else "memory.corrected" if now else "memory.dropped")
    tell(tx, story.chosen(now, 1))
    against = (each for each in story.facts if sheets and (made.mends(each) or made.overrules(each)))
    for fact in story.chosen(against, 1):
        tx.say("memory.on_a_sheet", fact=fact.words)


def changes_a_scene(tx: PublicTransaction, story: Story, words: str, me: str) -> bool:
    made = Amended(tx.position, words, Correction(by=me, part=0), story.names)
    return any(made.mends(each) or made.overrules(each) for each in _known(story))


def _known(story: Story) -> list[Memory]:
    return [each for each in story.everything if each.kind not in ("fact", "ruled")]


def _just_told(tx: PublicTransaction, known: list[Memory]) -> list[Memory]:
    lines = tx.past.recalled[1] if has_just_retold(tx) else ()
    return [each for each in known if any(it.retells == each.positions and it.text == each.told for it in lines)]
