"""What every table is told before it plays, and the topics that it keeps out."""

from agent.facilitating import dictation
from agent.facilitating.stage import NotAnAnswer, Stage
from agent.understanding.addressing import find_address
from agent.understanding.cues import cue_words
from agent.understanding.lemmas import lemma
from agent.understanding.matching import FILLERS
from agent.understanding.topic_requests import topics_in, wants_none
from agent.understanding.words import texts
from rules.game import Refused, listed

_BARE = 6  # words


def talk(stage: Stage, *, in_full: bool) -> None:
    stage.say("privacy_microphone" if stage.aloud else "privacy_typed")
    if stage.setting.server:
        stage.say("privacy_server", server=stage.setting.server)
    if in_full:
        stage.say("safety_talk" if stage.aloud else "safety_talk_typed")


def topics_given(text: str) -> list[str]:
    """From words that were put forward as topics, so that a few are taken as they stand, however unlikely they look.

    >>> topics_given("wasps, clowns"), topics_given("good news"), topics_given("nothing")
    (['wasps', 'clowns'], ['good news'], [])
    """
    topics, said = _topics_heard(text), texts(text)
    if (
        len(said) == 2
        and "," not in text
        and topics in ([], [said[0]])
        and (cue_words("words", "leaning") | FILLERS).isdisjoint(said)
    ):
        return [] if wants_none(text) else [" ".join(said)]  # The tagger may stop at the adjective.
    if topics or not 0 < len(said) <= _BARE or wants_none(text):
        return topics
    return _topics_heard(f"Please avoid {text}")


def topics_to_add(stage: Stage, text: str) -> list[str]:
    """From a list or a sentence. Refused if it names none."""
    if not (topics := topics_given(text)):
        raise Refused(stage.line("avoid_which").text)
    return topics


def topics_answered(stage: Stage, text: str, choice: str, *, overheard: bool) -> list[str]:
    """While the table is being asked. Sympathy and chatter leave the question open."""
    if choice or (not (topics := _topics_heard(text)) and wants_none(text)):
        stage.say("avoiding_nothing")
        return []
    if not topics:
        # Until there are players, every line seems to be for us, and "name the topics" is no reply to sympathy.
        addressed = stage.heard and (find_address(stage.heard.text) or stage.heard.pushed)
        for_us = not overheard and (addressed or dictation.is_stalling(text))
        raise NotAnAnswer(stage.line("avoid_which").text if for_us else "")
    return topics


def add(stage: Stage, topics: list[str]) -> tuple[str, ...]:
    """Reads them back, and gives all that the table now avoids."""
    stage.say("avoiding", topics=listed(topics))
    return _gather(stage, topics)


def add_from_form(stage: Stage, field: str) -> tuple[str, ...]:
    return _gather(stage, [topic for item in field.split(",") for topic in topics_given(item)])


def _gather(stage: Stage, topics: list[str]) -> tuple[str, ...]:
    """All that the table avoids once these are added, each only once. The rest of this turn keeps off them too."""
    stage.note_topics(topics)
    unique: dict[tuple[str, ...], str] = {}
    for topic in (*stage.avoid, *topics):
        unique.setdefault(tuple(lemma(word) for word in texts(topic) if word != "the"), topic)
    stage.avoid = tuple(unique.values())
    return stage.avoid


def _topics_heard(text: str) -> list[str]:
    """Neither the address word nor an "er" is one."""
    address = find_address(text)
    text = " ".join(address) if address else text
    topics = topics_in(text)
    if topics and len(texts(text)) <= _BARE:  # In a bare list, the first word looks like someone's name.
        topics = [topic for item in text.split(",") for topic in topics_in(item)] + topics
    return [topic for topic in dict.fromkeys(topics) if texts(topic)]
