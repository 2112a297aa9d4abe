"""Asks the set-up questions, and writes the answers into the draft. "Go back" is simply undo."""

import re
from collections import Counter
from collections.abc import Iterator

from agent.dialogue.intent import Intent
from agent.dialogue.reading import read_value
from agent.games.decade.setup import premises
from agent.games.decade.setup.draft import Draft, DraftPlayer, DraftPremise
from agent.games.shared import safety
from agent.games.shared.draft_fields import keep
from agent.games.shared.setup_intents import Answer
from agent.language import dictation
from agent.language.matcher import Vocabulary
from agent.language.words import texts
from agent.session.transaction import NotAnAnswer, PublicTransaction
from prompts import load
from rules.decade.cards import FEWEST_PLAYERS, MIXES, Emotion
from rules.game import Frozen, Refused, listed

_LONGEST_OVERHEARD = 20  # words
_LONGEST_CHOICE = 8  # words: anything longer, and not said to us, is the table talking it over
_INTRODUCTIONS = re.compile(r"(?i)\b(?:it's me|there(?:'s| are) \w+ of us|my name is)\b")

_CHOICES = ("premise", "sample", "invented", "mix", "cards", "hands", "method")
_ASKS_BACK = re.compile(r"(?i)wh(?:at|ich)(?:['’]?s| is| are| does| do)\b")


class Progress(Frozen):
    draft: Draft
    guided: bool  # we began with nobody at the table, as opposed to with a table file
    following_up: str = ""  # the question that the last answer led to
    offered: int = 0  # invented Premises turned down
    conferring: bool = False

    def then(self, question: str = "", /, **answers: object) -> "Progress":
        return self.but(draft=self.draft.but(**answers), following_up=question)


def progress(tx: PublicTransaction) -> Progress:
    return Progress.model_validate(tx.recall("setup"))


def start(tx: PublicTransaction, draft: Draft) -> None:
    if draft.practice or not draft.players:
        tx.say("practice_welcome" if draft.practice else "welcome")
    safety.talk(tx, in_full=True)
    keep(tx, Progress(draft=draft, guided=not draft.players and not draft.practice))


def _questions(now: Progress) -> Iterator[str]:
    draft = now.draft
    if now.following_up:
        yield now.following_up
    if now.guided and draft.avoid is None:
        yield "avoid"
    if not draft.players:
        yield "practice_players" if draft.practice else "players"
    if draft.practice:
        return
    if not draft.host and len(draft.players) > 1:
        yield "host"
    yield from ["premise"] if draft.premise == DraftPremise() else draft.premise.missing
    unasked = {"mix": draft.mix, "cards": draft.cards, "hands": draft.hands, "method": draft.method}
    if len(draft.players) == 1:
        del unasked["hands"], unasked["method"]
    if draft.cards == "physical":
        unasked.pop("hands", None)
    yield from (question for question, answer in unasked.items() if now.guided and not answer)


def ask(tx: PublicTransaction) -> bool:
    """Puts the next question, if there is one."""
    now = progress(tx)
    if not (question := next(_questions(now), None)):
        return False
    titles = listed([each["title"] for each in premises.samples(tx.avoid)], "or")
    premise = tx.part("premise", **dict(_invented(tx, now))) if question == "invented" else "-"
    line = tx.line(f"ask_{question}", samples=titles, premise=premise)
    tx.ask(line, Answer(), slot="text", values="text")
    return True


def answer(tx: PublicTransaction, intent: Intent, vocabulary: Vocabulary) -> None:
    now, text = progress(tx), str(intent.slots.get("text", ""))
    question, choice, overheard = (
        next(_questions(now)),
        str(intent.slots.get("choice", "")),
        tx.overheard,
    )
    # A topic is often asked for in a question, and after a pause for thought.
    musing = not question.startswith("avoid") and (dictation.is_stalling(text) or text.endswith("?"))
    if overheard and (now.conferring or musing):
        raise NotAnAnswer("")
    if not choice and question in _CHOICES and _ASKS_BACK.match(text):
        explain(tx)
        return
    now = now.but(conferring=False)
    if question.startswith("avoid"):
        now = _avoid(tx, now, text, choice, overheard=bool(overheard))
    elif question.endswith("players"):
        now = _seat(tx, now, text, choice)
    elif question == "host":
        now = _host(tx, now, text, choice, vocabulary)
    elif question in ("premise", "sample", "invented"):
        now = _pick_premise(tx, now, question, text, choice, overheard=bool(overheard))
    elif question in DraftPremise.model_fields:
        now = _dictate_premise(tx, now, question, text, choice, overheard=bool(overheard))
    elif question == "custom":
        if not (cards := read_value(text, "emotion+", vocabulary)):
            raise NotAnAnswer(_again(tx))
        now = now.then(mix=dict(Counter(map(Emotion, cards))))
    elif (chosen := _keyword(tx, question, text, choice, overheard=bool(overheard))) == "custom":
        now = now.then("custom")
    else:
        now = now.then(**{question: dict(MIXES[chosen]) if question == "mix" else chosen})
    keep(tx, now)


def explain(tx: PublicTransaction) -> None:
    occasion = f"about_{next(_questions(progress(tx)))}"
    titles = listed([each["title"] for each in premises.samples(tx.avoid)])
    tx.say(occasion if occasion in tx.setting.script else "setup_help", samples=titles)


def spell(tx: PublicTransaction, intent: Intent) -> None:
    now, name = progress(tx), dictation.name(str(intent.slots["text"]))
    names = now.draft.names
    if not (old := intent.slots.get("who") or dictation.sounds_like(name, names, within=1.0)):
        raise Refused('Say whose name it is, as in: "Zoe is spelled Z, O, E".')
    players = tuple(player.but(name=name) if player.name == old else player for player in now.draft.players)
    keep(tx, now.then(now.following_up, players=players, host=name if now.draft.host == old else now.draft.host))
    tx.say("spelled", name=name)


def avoid(tx: PublicTransaction, intent: Intent) -> None:
    """At any question, which stays open. At the one about topics, the others still get their say."""
    now, topics = progress(tx), safety.topics_to_add(tx, str(intent.slots["text"]))
    asked = next(_questions(now)) == "avoid"
    keep(tx, now.then("avoid_more" if asked else now.following_up, avoid=safety.add(tx, topics)))


def _again(tx: PublicTransaction) -> str:
    return tx.line("need_choice", question=tx.pending.text if tx.pending else "-").text


def _keyword(tx: PublicTransaction, question: str, text: str, choice: str, *, overheard: bool) -> str:
    options, said = load("decade/setup_phrases")["keywords"][question], {*texts(text), choice}
    if choice == "surprise":
        return str(next(iter(options)))
    found = [option for option, words in options.items() if said & set(words)]
    if question == "cards" and said & {"not", "no"}:
        return "virtual"
    if len(found) != 1 or "not" in said or (overheard and len(said) > _LONGEST_CHOICE):
        raise NotAnAnswer(_again(tx))
    return str(found[0])


def _avoid(tx: PublicTransaction, now: Progress, text: str, choice: str, *, overheard: bool) -> Progress:
    if choice == "yes":
        raise Refused(tx.line("avoid_which").text)
    if _INTRODUCTIONS.search(text):
        raise Refused(tx.line("names_next").text)
    topics = safety.topics_answered(tx, text, choice, overheard=overheard)
    return now.then("avoid_more", avoid=safety.add(tx, topics)) if topics else now.then(avoid=tx.avoid)


def _seat(tx: PublicTransaction, now: Progress, text: str, choice: str) -> Progress:
    if choice and (choice == "yes" or not now.draft.players):
        raise Refused(tx.line("need_names").text)
    if tx.heard and tx.heard.speaker:
        text = re.sub(r"\bme\b", tx.heard.speaker, text, flags=re.IGNORECASE)
    named = [] if choice else dictation.people(text)
    names = [*now.draft.names, *named]
    for name in named if tx.aloud else ():
        if alike := dictation.sounds_like(name, names[: names.index(name)]):
            tx.say("sound_alike", name=name, alike=alike)
    # They may be going round the table, a name or two at a time.
    more = bool(named) and (len(named) == 1 or len(names) < FEWEST_PLAYERS) and len(names) < now.draft.most_players
    more &= not now.draft.practice and not {"just", "only"} & set(texts(text))
    if named:
        tx.say("players", names=listed(named))
    host = now.draft.host if more or now.draft.host in names else None
    return now.then("more_players" * more, players=tuple(DraftPlayer(name=name) for name in names), host=host)


def _host(tx: PublicTransaction, now: Progress, text: str, choice: str, vocabulary: Vocabulary) -> Progress:
    names, speaker = now.draft.names, tx.heard and tx.heard.speaker
    named = [name for name in names if set(texts(name)) <= set(texts(text))] or [read_value(text, "pc", vocabulary)]
    if {"me", "i", "mine"} & set(texts(text)) and named == [None] and speaker in names:
        named = [speaker]
    if choice == "surprise":
        named = names[:1]
    if len(named) != 1 or not named[0]:
        raise NotAnAnswer(f"Choose {listed(names, 'or')}.")
    tx.say("new_host", name=named[0])
    return now.then(host=named[0])


def _invented(tx: PublicTransaction, now: Progress) -> DraftPremise:
    return premises.invented(tx.chance("premise", 0), now.offered, now.draft.avoid or ())


def _pick_premise(
    tx: PublicTransaction, now: Progress, question: str, text: str, choice: str, *, overheard: bool
) -> Progress:
    if question == "invented" and choice:
        return (
            now.then(premise=_invented(tx, now)) if choice in ("yes", "surprise") else now.but(offered=now.offered + 1)
        )
    if question == "sample" and choice == "surprise":
        text = tx.chance("premise", 1).choice(premises.samples(tx.avoid))["title"]
    if "own" not in texts(text) and (premise := premises.sample(text, tx.avoid, by_place=question == "sample")):
        tx.say("premise", **dict(premise))
        return now.then(premise=premise)
    chosen = _keyword(tx, "premise", text, choice, overheard=overheard)
    now = now.but(offered=now.offered + (question == "invented"))
    return now.then({"own": "who", "sample": "sample", "invent": "invented"}[chosen])


def _dictate_premise(
    tx: PublicTransaction, now: Progress, part: str, text: str, choice: str, *, overheard: bool
) -> Progress:
    value: str | int | None
    if choice == "surprise":
        value = getattr(_invented(tx, now), part)
    elif part == "year":
        value = premises.year(text)
    elif overheard and (dictation.is_reaction(text) or len(text.split()) > _LONGEST_OVERHEARD):
        raise NotAnAnswer("")
    else:
        value = _premise_words(part, text)
    if not value:
        raise NotAnAnswer(tx.line("need_year" if part == "year" else "need_words").text)
    premise = now.draft.premise.but(**{part: value})
    if not premise.missing:
        tx.say("premise", **dict(premise))
    return now.then(premise=premise)


def _premise_words(part: str, text: str) -> str:
    """
    >>> _premise_words("where", "They meet in a ski lodge."), _premise_words("how", "We were at school together")
    ('a ski lodge', 'you were at school together')
    """
    words = dictation.substance(text, sentence=part == "how")
    lead_ins = {
        "who": r"^(?:they(?:'re| are) )?(?:all )?",
        "where": r"^(?:(?:we|they) meet )?(?:(?:in|at|on) )?",
        "how": r"^$",
    }
    words = re.sub(r"(?i)^(?:we|they)\b", "you", re.sub(lead_ins[part], "", words, flags=re.IGNORECASE))
    # Speech recognition capitalises the first word of everything.
    common = re.match(r"(?:An?|The|My|Our|From)\b", words) or (words[1:].islower() and part != "where")
    return words[:1].lower() + words[1:] if common else words
