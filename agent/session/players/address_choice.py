"""Lets the table choose an address word, and keeps that apart from the names and words of the game."""

import re
from typing import Any

from agent.dialogue.phrases import known_words
from agent.dialogue.player_requests import line
from agent.language import address, dictation
from agent.language.words import texts
from agent.refusals import NotAnAnswer
from agent.session.players.comforts import ComfortControls
from agent.session.session import Session
from agent.storage.entries import Line, Outcome

# Free words run to the end of the line.
_AFTERTHOUGHT = re.compile(r"(?i)(?:[,\s]+(?:please|thanks|instead|now|from now on))+$")


def choose(session: Session[Any], controls: ComfortControls, said: str) -> tuple[Line, Outcome]:
    said = _AFTERTHOUGHT.sub("", said)
    if dictation.sounds_like(said, [address.ADDRESS_WORD]):
        controls.answer_to(address.ADDRESS_WORD)
        return line("answer_as_before", word=address.ADDRESS_WORD), "answered"
    try:
        word = dictation.name(said)
        if reason := _clash(session, word):
            raise ValueError(reason.text)
        word = address.checked(word)
    except (ValueError, NotAnAnswer) as refusal:
        return line("word_refused", reason=refusal), "refused"
    controls.answer_to(word)
    return line("answer_to", word=word), "answered"


def set_aside(session: Session[Any]) -> Line | None:
    """A word from an earlier game may be someone's name in this one. It is still kept for the next."""
    if address.address_word() == address.ADDRESS_WORD or not (name := _named(session, address.address_word())):
        return None
    address.answer_to(address.ADDRESS_WORD)
    return line("word_set_aside", name=name)


def _clash(session: Session[Any], word: str) -> Line | None:
    if name := _named(session, word):
        return line("word_is_a_name", word=word, name=name)
    game = session.game
    terms = (way for ways in game.vocabulary(session.transaction()).values() for way in ways if way.istitle())
    own = known_words(game.phrases(session.state)).union(texts(" ".join((*terms, *game.terms))))
    return line("word_of_the_game", word=word) if own.issuperset(texts(word)) else None


def _named(session: Session[Any], word: str) -> str | None:
    game, tx = session.game, session.transaction()
    return dictation.sounds_like(word, [*game.seats(tx), *game.mentionable(game.vocabulary(tx))])
