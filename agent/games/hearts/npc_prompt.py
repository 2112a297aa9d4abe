"""A speaker's prompt. Each part has its own room, in tokens, so the whole fits however long the tournament runs."""

from itertools import pairwise

from agent.games.hearts import field, past_consequences
from agent.language.topics import mentions, might_mention
from agent.llm import quotation
from agent.session.history import DICTATED, Moment
from agent.session.topic_filter import closest_allowed, veiled
from agent.session.transaction import PublicTransaction
from prompts import fill, load, script
from rules.game import listed
from rules.hearts.state import Duel, View

_FACTS, _RESULTS, _CONVERSATION = 140, 70, 300
_A_FACT, _A_MEMORY, _A_LINE, _A_VALUE, _AVOIDED = 69, 90, 140, 45, 70
_LONGEST_EVENING = 3000  # moments


def system(view: View, duel: Duel | None, speaker: str) -> str:
    """Little in it changes during a Duel, so that it stays cached."""
    book, topics = load("hearts/storyteller"), view.setup.avoid
    role = "scene" if not duel else "npc" if speaker in duel.between else "facilitator"
    involved = duel.between if duel else (speaker,)
    chosen = view.setup.world.model_dump(exclude={"secret"})
    if npc := view.npcs.get(speaker):
        chosen |= {"me": speaker, "manner": npc.manner, "deck": npc.deck}
    if duel and role == "npc":
        you = view.cast[duel.opponent(speaker)]
        chosen |= {"you": you.name, "their_deck": you.deck}
    stand_ins = script("hearts/story")
    decks = (veiled({"name": name, "deck": view.cast[name].deck}, stand_ins, topics) for name in involved)
    return _worded(
        role,
        **{key: quotation.name(value, _A_VALUE) for key, value in veiled(chosen, stand_ins, topics).items()},
        avoid=_worded("avoid", topics=quotation.quoted(listed(topics, "or"), _AVOIDED)) if topics else "",
        examples="\n".join(example for example in book["examples"][role] if not might_mention(example, topics)),
        decks=" ".join(quotation.worded(book["system"]["deck"], deck) for deck in decks),
        history="".join(f" {text}" for text in _history(view, duel, speaker)),
    )


def conversation(tx: PublicTransaction, view: View, speaker: str) -> list[str]:
    """What this NPC has said and answered since the latest Duel began. The Facilitator keeps none."""
    began = field.duel_opened(tx)
    exchanges = [each for each in _exchanges(tx, view, speaker) if each.position >= began]
    said = [_line(_who(view, each), each.text) for each in exchanges if not mentions(each.text, view.setup.avoid)]
    return quotation.window(said, _CONVERSATION)


def user(tx: PublicTransaction, view: View, speaker: str, you: str, words: str, direction: str) -> str:
    """The conversation so far, which is cached, and then whatever is new."""
    talk, heard = conversation(tx, view, speaker), _worded("now", line=_line(you, words)) if words else ""
    began = field.duel_opened(tx)
    older = [
        _worded("told", name=quotation.name(_who(view, each)), words=quotation.quoted(each.text, _A_MEMORY))
        for each in _exchanges(tx, view, speaker)
        if each.position < began and not each.ours
    ]
    recalled = closest_allowed(words, older, view.setup.avoid, ignoring=(*view.cast, "earlier"))
    return "\n".join(filter(None, (*talk, recalled, heard, direction)))


def _history(view: View, duel: Duel | None, speaker: str) -> list[str]:
    """How earlier Duels ended, and what came of them. A lost card is the last thing to be forgotten."""
    involved = set(duel.between if duel else (speaker,))
    number = view.finished.index(duel) if duel in view.finished else len(view.finished)
    earlier = [noted for _, noted in past_consequences.standing(view, involved) if noted.duel < number]
    earlier.sort(key=lambda noted: (speaker not in (noted.by, noted.to), noted.mark != "card"))
    facts = (quotation.quoted(past_consequences.fact(view, noted), _A_FACT) for noted in earlier)
    results = (_result(each) for each in reversed(view.finished[:number]) if involved & set(each.between))
    allowed = (fact for fact in facts if not mentions(fact, view.setup.avoid))
    return [*reversed(quotation.within(results, _RESULTS)), *quotation.within(allowed, _FACTS)]


def _result(duel: Duel) -> str:
    first = duel.winner or duel.between[0]
    names = {"winner": quotation.name(first), "loser": quotation.name(duel.opponent(first))}
    return _worded("won" if duel.winner else "drawn", **names)


def _exchanges(tx: PublicTransaction, view: View, speaker: str) -> list[Moment]:
    """An NPC's own lines, and each line that it answered."""
    story = [moment for moment in tx.story(_LONGEST_EVENING) if not moment.gist.get(DICTATED)]
    found = []
    for before, moment in pairwise([None, *story]) if speaker in view.npcs else ():
        if moment and moment.ours and moment.speaker == speaker:
            found += [before, moment] if before and not before.ours else [moment]
    return found


def _who(view: View, moment: Moment) -> str:
    """By character, whichever name the line came with."""
    names = (sheet.name for sheet in view.setup.characters if moment.speaker in (sheet.player, sheet.name))
    return "You" if moment.ours else next(names, "Duellist")


def _line(who: str, words: str) -> str:
    return _worded("heard", name=quotation.name(who), words=quotation.quoted(words, _A_LINE))


def _worded(template: str, **values: str) -> str:
    return fill(load("hearts/storyteller")["system"][template], values)
