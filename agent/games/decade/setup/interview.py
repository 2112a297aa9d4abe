"""Decade's set-up questions."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from agent.games.decade import execution, simulated_guests
from agent.games.decade.intents import Play
from agent.games.decade.setup import expected, premises
from agent.games.decade.setup.draft import Draft, DraftPremise, Progress, begin
from agent.games.decade.setup.form import DecadeForms
from agent.games.decade.vocabulary import vocabulary
from agent.games.shared import safety
from agent.games.shared.interview import Ask, Due, Given, Interview, SetupQuestion, Step, players, read_topics, topics
from agent.games.shared.roster import Roster, Seating
from agent.language import dictation
from agent.language.values import read_value
from agent.language.words import texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import load
from rules.decade import commands as c
from rules.decade.cards import FEWEST_PLAYERS, MIXES, MOST_PLAYERS, Emotion
from rules.game import Refused, listed

_LONGEST_OVERHEARD = 20  # words
_LONGEST_CHOICE = 8  # words: anything longer, and not said to us, is the table talking it over
_INTRODUCTIONS = re.compile(r"(?i)\b(?:it's me|there(?:'s| are) \w+ of us|my name is)\b")


def start(tx: Play, draft: Draft) -> None:
    if draft.practice or not draft.players:
        tx.say("practice_welcome" if draft.practice else "welcome")
    safety.talk(tx, in_full=True)
    INTERVIEW.go_on(tx, Progress(draft=draft, guided=not draft.players and not draft.practice))


def _begin(tx: Play, now: Progress) -> None:
    before = tx.state.view
    execution.give(tx, begin(now.draft))
    if now.draft.practice:
        execution.follow_up(tx)
        view = tx.state.view
        simulated_guests.introduce(tx, view)
        execution.give(
            tx, *(c.PickUp(by=name) for name in view.at_the_door), c.StartParty(by=view.host, starter=view.host)
        )
    execution.carry_on(tx, before)


# The table


def _topics(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if _INTRODUCTIONS.search(answer.text):
        raise Refused(tx.line("names_next").text, Cause.NOT_AN_ANSWER)
    return read_topics(tx, now, answer)


def _seat(tx: PublicTransaction, now: Progress, seating: Seating) -> Progress:
    """The draft itself refuses too many, or two of one name."""
    if seating.new:
        tx.say("players", names=listed(seating.new))
    more = seating.more and not now.draft.practice
    host = now.draft.host if more or now.draft.host in seating.names else None
    return now.with_players(seating.names).then("more_players" * more, host=host)


def _host(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    names, said, speaker = now.people, set(texts(answer.text)), tx.heard and tx.heard.speaker
    named = [name for name in names if set(texts(name)) <= said]
    named = named or [read_value(answer.text, "pc", vocabulary(INTERVIEW.seats(tx)))]
    if {"me", "i", "my", "mine", "myself"} & said and named == [None] and speaker in names:
        named = [speaker]
    if answer.choice == "surprise":
        named = names[:1]
    if len(named) != 1 or not named[0]:
        raise NotAnAnswer(f"Choose {listed(names, 'or')}.")
    tx.say("new_host", name=named[0])
    return now.then(host=named[0])


def _option(tx: PublicTransaction, question: str, answer: Given) -> str:
    options, said = load("decade/keywords")[question], {*texts(answer.text), answer.choice}
    if answer.choice == "surprise":
        return str(next(iter(options)))
    if question == "cards" and said & {"not", "no"}:
        return "virtual"
    if not (found := answer.keyword(options)) or (answer.overheard and len(said) > _LONGEST_CHOICE):
        raise _which(tx)
    return found


def _which(tx: PublicTransaction) -> NotAnAnswer:
    return NotAnAnswer(tx.line("need_choice", question=tx.pending.text if tx.pending else "-").text)


def _chosen(tx: PublicTransaction, answer: Given) -> str:
    """One that we worked out from a description is said back."""
    option = _option(tx, answer.question, answer)
    if answer.picked and option != "custom":
        tx.say(f"chosen.{option}")
    return option


def _setting(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    return now.then(**{answer.question: _chosen(tx, answer)})


def _mix(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    chosen = _chosen(tx, answer)
    return now.then("custom") if chosen == "custom" else now.then(mix=dict(MIXES[chosen]))


def _custom_mix(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if not (cards := read_value(answer.text, "emotion+", vocabulary(INTERVIEW.seats(tx)))):
        named = [mix for mix in MIXES if mix in texts(answer.text)]
        if len(named) == 1 and "?" not in answer.text:  # They have thought again.
            return _mix(tx, now, replace(answer, question="mix", text=named[0], picked=True))
        raise _which(tx)
    return now.then(mix=dict(Counter(map(Emotion, cards))))


# The Premise


def _titles(tx: PublicTransaction, joined_by: str) -> str:
    return listed([each["title"] for each in premises.samples(tx.avoid)], joined_by)


def invented(tx: PublicTransaction, now: Progress) -> DraftPremise:
    return premises.invented(tx.chance("premise", 0), now.offered, now.draft.avoid or ())


def _offer_invented(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    return tx.line("ask_invented", premise=tx.part("premise", **dict(invented(tx, now))))


def _take_invented(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    return now.then(premise=invented(tx, now))


def _pick_premise(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    text, of_samples = answer.text, answer.question == "sample"
    if of_samples and answer.choice == "surprise":
        text = tx.chance("premise", 1).choice(premises.samples(tx.avoid))["title"]
    if "own" not in texts(text) and (premise := premises.sample(text, tx.avoid, by_place=of_samples)):
        tx.say("premise", **dict(premise))
        return now.then(premise=premise)
    following = {"own": "who", "sample": "sample", "invent": "invented"}[_option(tx, "premise", answer)]
    return now.but(offered=now.offered + (answer.question == "invented")).then(following)


def _premise_part(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    part, text = answer.question, answer.text
    if answer.choice == "surprise":
        value = getattr(invented(tx, now), part)
    elif part == "year":
        value = premises.year(text)
    elif answer.overheard and (dictation.is_reaction(text) or len(text.split()) > _LONGEST_OVERHEARD):
        raise NotAnAnswer("")
    else:
        value = premises.words(part, text)
    if not value:
        raise NotAnAnswer(tx.line("need_year" if part == "year" else "need_words").text)
    premise = now.draft.premise.but(**{part: value})
    if not premise.missing:
        tx.say("premise", **dict(premise))
    return now.then(premise=premise)


# The questions


def _follows(now: Progress, ask: Ask) -> bool:
    return now.following_up == ask.question


def _unset(now: Progress, ask: Ask) -> bool:
    return now.guided and getattr(now.draft, ask.question) is None


def _unset_for_several(now: Progress, ask: Ask) -> bool:
    return _unset(now, ask) and len(now.people) > 1


def _lacks_part(now: Progress, ask: Ask) -> bool:
    return not now.draft.practice and ask.question in now.draft.premise.missing


def _is_musing(text: str) -> bool:
    """Not for topics, which are often asked for in a question, and after a pause for thought."""
    return dictation.is_stalling(text) or text.endswith("?")


def _question(name: str, due: Due[Progress], read: Step[Progress], **more: Any) -> SetupQuestion[Progress]:
    return SetupQuestion(name, due, read, chatter=_is_musing, **more)


_choice = partial(_question, has_options=True)
_players = partial(players, Roster(MOST_PLAYERS, FEWEST_PLAYERS), seat=_seat, chatter=_is_musing)

INTERVIEW = Interview(
    Progress,
    [
        topics("avoid", _unset, _topics),
        topics("avoid_more", _follows, _topics),
        _players("practice_players", lambda now, _: now.draft.practice and not now.people),
        _players("players"),
        _players("more_players", lambda now, ask: _follows(now, ask) or (now.more_coming and not now.draft.practice)),
        _question("host", lambda now, _: not (now.draft.practice or now.draft.host) and len(now.people) > 1, _host),
        _choice(
            "premise",
            lambda now, _: not (now.draft.practice or now.following_up) and now.draft.premise == DraftPremise(),
            _pick_premise,
            help=lambda tx, now, _: tx.line("about_premise", samples=_titles(tx, "and")),
        ),
        _choice(
            "sample",
            _follows,
            _pick_premise,
            line=lambda tx, now, _: tx.line("ask_sample", samples=_titles(tx, "or")),
        ),
        _choice(
            "invented",
            _follows,
            _pick_premise,
            skip=lambda tx, now, _: now.but(offered=now.offered + 1),
            other_choice=_take_invented,
            line=_offer_invented,
        ),
        *(_question(part, _lacks_part, _premise_part) for part in DraftPremise.model_fields),
        _question("custom", _follows, _custom_mix),
        _choice("mix", _unset, _mix, help=lambda tx, now, _: tx.line("about_mix")),
        _choice("cards", _unset, _setting, help=lambda tx, now, _: tx.line("about_cards")),
        _choice(
            "hands",
            lambda now, ask: _unset_for_several(now, ask) and now.draft.cards != "physical",
            _setting,
            help=lambda tx, now, _: tx.line("about_hands"),
        ),
        _choice("method", _unset_for_several, _setting, help=lambda tx, now, _: tx.line("about_method")),
    ],
    _begin,
    forms=DecadeForms(),
    expected=expected.BY_QUESTION,
    out_of_turn=expected.OUT_OF_TURN,
)
