"""What every table is told before it plays, and the topics that it keeps out."""

from agent.language import dictation
from agent.language.address import find_address
from agent.language.cues import cue_words
from agent.language.morphology import lemma
from agent.language.topic_requests import topics_in, wants_none
from agent.language.words import FILLERS, texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction
from rules.game import Refused, listed

_BARE = 6  # words


def talk(tx: PublicTransaction, *, in_full: bool) -> None:
    if not tx.setting.replayed:
        tx.say("privacy_microphone" if tx.aloud else "privacy_typed")
    if tx.setting.server:
        tx.say("privacy_server", server=tx.setting.server)
    if in_full:
        tx.say("safety_talk" if tx.aloud else "safety_talk_typed")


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


def topics_to_add(tx: PublicTransaction, text: str) -> list[str]:
    """From a list or a sentence. Refused if it names none."""
    if not (topics := topics_given(text)):
        raise Refused(tx.line("avoid_which").text, Cause.INCOMPLETE)
    return topics


def topics_answered(tx: PublicTransaction, text: str, choice: str, *, overheard: bool) -> list[str]:
    """While the table is being asked. Sympathy and chatter leave the question open."""
    if choice or (not (topics := _topics_heard(text)) and wants_none(text)):
        tx.say("avoiding_nothing")
        return []
    if not topics:
        # Until there are players, every line seems to be for us, and "name the topics" is no reply to sympathy.
        for_us = not overheard and (tx.addressed or dictation.is_stalling(text))
        raise NotAnAnswer(tx.line("avoid_which").text if for_us else "")
    return topics


def topics_told(tx: PublicTransaction, picked: str, line: str) -> list[str]:
    """What a reader `picked` out of the line is a last resort, since it may take someone's reason for a topic."""
    return _topics_heard(line) or topics_to_add(tx, picked)


def add(tx: PublicTransaction, topics: list[str]) -> tuple[str, ...]:
    """Reads them back, and gives all that the table now avoids."""
    tx.say("avoiding", topics=listed(topics))
    return _gather(tx, topics)


def add_from_form(tx: PublicTransaction, field: str) -> tuple[str, ...]:
    return _gather(tx, [topic for item in field.split(",") for topic in topics_given(item)])


def _gather(tx: PublicTransaction, topics: list[str]) -> tuple[str, ...]:
    """All that the table avoids once these are added, each only once. The rest of this reply keeps off them too."""
    tx.note_topics(topics)
    unique: dict[tuple[str, ...], str] = {}
    for topic in (*tx.avoid, *topics):
        unique.setdefault(tuple(lemma(word) for word in texts(topic) if word != "the"), topic)
    tx.avoid = tuple(unique.values())
    return tx.avoid


def _topics_heard(text: str) -> list[str]:
    """Neither the address word nor an "er" is one."""
    address = find_address(text)
    text = " ".join(address) if address else text
    topics = topics_in(text)
    if topics and len(texts(text)) <= _BARE:  # In a bare list, the first word looks like someone's name.
        topics = [topic for item in text.split(",") for topic in topics_in(item)] + topics
    return [topic for topic in dict.fromkeys(topics) if texts(topic)]
