"""Asks the set-up questions, and writes the answers into the draft."""

import re
from itertools import cycle, islice

from agent.dialogue.intent import Intent
from agent.games.hearts.setup import defaults, fields
from agent.games.hearts.setup.draft import Draft, DraftCharacter, DraftWorld
from agent.games.hearts.setup.questions import FLAVOUR, Ask, Progress, next_question
from agent.games.shared import safety
from agent.games.shared.draft_fields import keep
from agent.games.shared.setup_intents import Answer, Choose
from agent.language import dictation
from agent.language.matcher import Vocabulary
from agent.language.words import texts
from agent.session.transaction import NotAnAnswer, PublicTransaction
from prompts import load
from rules.game import Refused, listed
from rules.hearts.moves import Move, Stat
from rules.hearts.overruling import MOST_PLAYERS
from rules.hearts.sheet import Stats
from rules.hearts.tournament import check_link, check_ties

_LEFT_TO_US = ("surprise", "skip", "no")
_MISHEARD, _MISTYPED = 0.5, 0.15  # how far a name may be from one that we know, and still be it
_GAME_WORDS = (*Stat, "Drive", "Joey", "Facilitator", "Undo", "Yes")


def progress(tx: PublicTransaction) -> Progress:
    return Progress.model_validate(tx.recall("setup"))


def start(tx: PublicTransaction, draft: Draft, *, practice: bool) -> None:
    guided = not draft.characters
    if guided and practice:
        draft = draft.but(characters=(DraftCharacter(),))
        tx.say("practice_welcome")
    elif guided:
        tx.say("welcome")
    if not practice:
        safety.talk(tx, in_full=guided)
    keep(tx, Progress(draft=draft, practice=practice, guided=guided))


def ask(tx: PublicTransaction) -> bool:
    """Puts the next question, if there is one."""
    now = progress(tx)
    if not (pending := next_question(now)):
        return False
    field, characters = pending.field, now.draft.characters
    character = characters[pending.seat] if pending.seat >= 0 else DraftCharacter()
    occasion = f"ask_{field}"
    if field == "ready_made":
        character = _on_offer(tx, now).but(player=character.player)
        occasion += "_again" if now.offered else "_for" if len(characters) > 1 else ""
    elif field == "name" and character.player:
        occasion += "_second" if pending.seat and characters[pending.seat - 1].player == character.player else "_for"
        occasion += "_again" * (occasion == "ask_name_for" and pending.seat > 0)
    elif field == "stats" and (now.ranking or now.worst):
        occasion = "ask_stats_next"
    elif field in (*fields.MOVES, "stats", "deck", "rivals") and tx.has_said(occasion):
        occasion += "_again"
    elif field == "rivals" and len(set(now.players.values())) == 1:
        occasion += "_again"  # With one player there is no other duellist to suggest.
    values = {"name": character.name, "deck": character.deck, "who": character.player or f"Player {pending.seat + 1}"}
    known = tx.heard is not None and tx.heard.speaker in now.people  # Names on lines can be trusted.
    line = tx.line(occasion, example=next(iter(now.players), ""), stats=listed(_unranked(now), "or"), **values)
    tx.ask(line, Answer(), slot="text", values="text", to=character.player if known else None)
    return True


def _introduce(tx: PublicTransaction, now: Progress) -> None:
    for each in now.draft.characters:
        values = {key: getattr(each, key) or "" for key in ("name", "player", "look", "deck", "favourite_card")}
        tx.say("introduction" if each.look else "introduction_plain", **values)
        if each.rivals:
            tx.say("introduction_rival", rivals=listed(each.rivals))


def answer(tx: PublicTransaction, intent: Intent, vocabulary: Vocabulary) -> None:
    now, text = progress(tx), str(intent.slots.get("text", ""))
    pending, choice = next_question(now), str(intent.slots.get("choice", ""))
    overheard = tx.overheard
    assert pending
    if now.conferring and overheard:
        raise NotAnAnswer("")
    now = now.but(conferring=False, last_asked=None)
    if pending.field in (*fields.MOVES, "stats") and choice in ("ready", "two") and isinstance(intent, Choose):
        text, choice = intent.words, ""  # Here "one" and "two" are places in the list that was offered.
    if choice == "two" and now.practice:
        if len(now.draft.characters) > 1:
            raise Refused("A Duel has room for two.")
        now = now.but(draft=now.draft.but(characters=(*now.draft.characters, DraftCharacter())), offered=0)
    elif pending.field == "ready_made" or (pending.field, choice) == ("name", "ready"):
        now = _choose_character(tx, now, pending.seat, choice, text)
    elif pending.field in ("explain", "second", "pace", "flavour", "introductions", "ready"):
        if pending.field == "introductions" and not choice:
            raise NotAnAnswer("")
        now = _decide(tx, now, pending.field, choice or _keyword(pending.field, text))
    elif choice and choice not in _LEFT_TO_US:
        raise Refused(tx.line("avoid_which" if pending.field.startswith("avoid") else "setup_help").text)
    elif pending.field in ("avoid", "avoid_more"):
        topics = safety.topics_answered(tx, text, choice, overheard=overheard)
        now = now.avoiding(safety.add(tx, topics)) if topics else now.avoiding(tx.avoid).settle("avoid_done")
    elif pending.field in ("players", "more_players"):
        now = _seat_players(tx, now, text, choice)
    elif pending.field == "stats":
        now = _rank(tx, now, pending.seat, text, vocabulary)
    elif pending.field in ("rivals", "friends"):
        names = dictation.items(text) or [defaults.tie(now, pending, tx.chance("cast", tx.position))]
        now = with_ties(tx, now, pending, names)
    elif choice in ("skip", "no") and pending.field in (*FLAVOUR, "pronouns"):
        now = now.character(pending.seat, **{pending.field: ""})
    else:
        value = (
            defaults.surprise(tx, now, pending)
            if choice
            else fields.value(pending.field, text, vocabulary, overheard=overheard)
        )
        # Whatever was made up or may have been misheard is said back. A name or a deck is, by the next question.
        if pending.field not in ("name", "deck") and (choice or tx.aloud):
            tx.say("read_back", answer=value)
        now = with_value(tx, now, pending, value).but(last_asked=tuple(pending))
    keep(tx, now)


def with_value(tx: PublicTransaction, now: Progress, ask: Ask, value: str) -> Progress:
    if ask.field in DraftWorld.model_fields:
        return now.but(draft=now.draft.but(world=now.draft.world.but(**{ask.field: value})))
    if ask.field == "name":
        player = now.draft.characters[ask.seat].player
        others = [each.player for each in now.draft.characters if each.player and each.player != player]
        if value in others:
            raise Refused(f"{value} is another player's name. Try another.")
        flag_sound_alike(
            tx, value, [*(name for name in now.draft.names if name != now.draft.characters[ask.seat].name), *others]
        )
        now = now.but(last_named=value)
    return now.character(ask.seat, **{ask.field: Move(value) if ask.field in fields.MOVES else value})


def with_ties(tx: PublicTransaction, now: Progress, ask: Ask, said: list[str]) -> Progress:
    known = {player: name for name, player in now.players.items() if list(now.players.values()).count(player) == 1}
    known |= {name: name for name in now.draft.cast}
    names, within = [dictation.name(each) for each in said], _MISHEARD if tx.aloud else _MISTYPED
    names = list(
        dict.fromkeys(known.get(dictation.sounds_like(name, list(known), within) or "", name) for name in names)
    )
    newcomers = [name for name in names if name not in now.draft.cast]
    now = now.character(ask.seat, **{ask.field: tuple(names)}).but(last_named=(newcomers or [now.last_named])[-1])
    character = now.draft.characters[ask.seat]
    check_ties(str(character.name), character.friends or (), character.rivals or (), now.players)
    if character.friends is not None and character.rivals is not None:
        check_link(str(character.name), (*character.friends, *character.rivals), now.players)
    if known_already := [name for name in names if name not in newcomers]:
        tx.say("read_back_tie", answer=listed(known_already))
    if newcomers:
        tx.say("read_back_new", new=listed(newcomers))
    return now


def flag_sound_alike(tx: PublicTransaction, name: str, others: list[str]) -> None:
    if tx.aloud and (alike := dictation.sounds_like(name, [*others, *_GAME_WORDS])):
        tx.say("sound_alike", name=name, alike=alike)


def _on_offer(tx: PublicTransaction, now: Progress) -> DraftCharacter:
    return next(islice(cycle(defaults.free_characters(tx, now)), now.offered, None))


def _choose_character(tx: PublicTransaction, now: Progress, seat: int, choice: str, text: str) -> Progress:
    if choice == "own":
        return now.but(own=(*now.own, seat), offered=0)
    if choice == "no":
        return now.but(offered=now.offered + 1)
    free = defaults.free_characters(tx, now) if text else ()
    named = [each for each in free if dictation.sounds_like(str(each.name), text.split())]
    if not choice and not named:
        raise NotAnAnswer('Say "yes" to play that character, "another", or "make my own".')
    chosen = (named[0] if named else _on_offer(tx, now)).but(player=now.draft.characters[seat].player)
    assert chosen.stats
    tx.say("your_sheet", name=chosen.name, card=chosen.favourite_card, best=max(Stat, key=chosen.stats.of))
    return now.seated(seat, chosen if now.practice else chosen.but(friends=None)).but(offered=0)


def _decide(tx: PublicTransaction, now: Progress, question: str, choice: str) -> Progress:
    """A question with two answers. "Surprise me" and "skip" take the quicker one."""
    slower = {"explain": ("yes",), "second": ("yes", "two"), "pace": ("own", "no"), "flavour": ("yes", "now")}
    if not choice or (question in ("introductions", "ready") and choice == "no"):
        raise NotAnAnswer(tx.line(f"decide_{question}").text)
    taken, characters = choice in slower.get(question, ()), now.draft.characters
    now = now.settle(question)
    if question == "explain" and taken:
        tx.say("explanation")
    elif question == "second" and taken:
        now = now.but(draft=now.draft.but(characters=characters * 2))
    elif question == "flavour" and taken:
        now = now.settle("flavour_now")
    elif question == "pace" and taken:
        tx.say("own_way")
        now = now.but(own=tuple(range(len(characters))))
    elif question == "pace":
        now = defaults.quick_start(tx, now)
        tx.say("dealt_world", **now.draft.world.model_dump())
        _introduce(tx, now)
    return now


def _keyword(question: str, text: str) -> str:
    """The choice in a wordier answer, such as "oh, the quick one I think"."""
    said = texts(text)
    keywords = load("hearts/setup_phrases")["keywords"].get(question, {})
    found = {choice for choice, words in keywords.items() if set(words) & set(said)}
    return found.pop() if len(found) == 1 and not text.endswith("?") and "not" not in said else ""


def _seat_players(tx: PublicTransaction, now: Progress, text: str, choice: str) -> Progress:
    if choice and not now.roster:
        raise Refused("I do need your first names, as in: Ana, Ben and Cyrus.")
    if tx.heard and tx.heard.speaker:
        text = re.sub(r"\bme\b", tx.heard.speaker, text, flags=re.IGNORECASE)
    named = [] if choice else dictation.people(text)
    names = [*now.roster, *named]
    if len({name.casefold() for name in names}) != len(names):
        raise Refused("Two of you have the same name, so one needs a nickname.")
    if len(names) > MOST_PLAYERS:
        raise Refused(f"The game has room for {MOST_PLAYERS} players. Two of you could share a character.")
    for name in named:
        flag_sound_alike(tx, name, names[: names.index(name)])
    now = now.but(last_named=names[-1])
    # One name may be the start of a round of the table.
    if len(named) == 1 and len(names) < MOST_PLAYERS and not {"just", "only"} & set(texts(text)):
        tx.say("players", names=named[0])
        return now.but(roster=tuple(names))
    tx.say({1: "players_solo", 2: "players_two"}.get(len(names), "players"), names=listed(names))
    seats = tuple(DraftCharacter(player=name) for name in names for _ in range(2 if len(names) == 2 else 1))  # T7
    return now.but(draft=now.draft.but(characters=seats), roster=())


def _unranked(now: Progress) -> list[Stat]:
    return [stat for stat in Stat if stat not in (*now.ranking, *now.worst)]


def _rank(tx: PublicTransaction, now: Progress, seat: int, text: str, vocabulary: Vocabulary) -> Progress:
    left = _unranked(now)
    top, bottom = ([stat for stat in named if stat in left] for named in fields.stats(text, vocabulary))
    if not text:
        top = tx.chance("cast", tx.position).sample(left, len(left))
    elif not top and not bottom:
        top = [fields.one_of(left, text, "stat", vocabulary)]
    now = now.but(ranking=(*now.ranking, *top), worst=(*reversed(bottom), *now.worst))
    if len(_unranked(now)) > 1:
        return now
    order = [*now.ranking, *_unranked(now), *now.worst]
    tx.say("read_back", answer=listed(order))
    return now.character(seat, stats=Stats.ranked(order)).but(ranking=(), worst=())
