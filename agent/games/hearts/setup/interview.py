"""Hearts' set-up questions, and what their answers do to the draft."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import Any

from agent.games.hearts import execution, notes
from agent.games.hearts.first_names import first_name
from agent.games.hearts.intents import Play
from agent.games.hearts.setup import cast_list, dealing, expected, fields, nicknames, opponent, seats, stock
from agent.games.hearts.setup.draft import Draft, DraftCharacter, DraftNpc, DraftWorld, Progress
from agent.games.hearts.setup.form import HeartsForms
from agent.games.hearts.setup.people import described, person
from agent.games.hearts.vocabulary import given_names, possible_owners
from agent.games.shared import safety
from agent.games.shared.interview import (
    Ask,
    Due,
    EachSeat,
    Given,
    Interview,
    SetupQuestion,
    Step,
    players,
    refusal,
    topics,
)
from agent.games.shared.roster import Roster, Seating
from agent.games.shared.setup_intents import Value
from agent.language import dictation
from agent.language.details import telling
from agent.language.words import contains, texts
from agent.refusals import Cause, NotAnAnswer
from agent.session.transaction import PublicTransaction
from agent.storage.entries import Line
from prompts import load
from rules.game import Refused, listed
from rules.hearts.moves import Move, Stat
from rules.hearts.overruling import MOST_PLAYERS
from rules.hearts.sheet import Stats
from rules.hearts.tournament import check_link, check_ties

_MISHEARD, _MISTYPED = 0.5, 0.15  # how far a name may be from one that we know, and still be it
_BEGUN_OTHERWISE = 0.3  # for one that was heard with another first letter
_ASIDE, _LONGEST_ECHO, _LONGEST_NAME = 3, 8, 4  # words
_AFTER_A_NAME = ("pronouns", "deck")  # These questions say it back, so in full.
_FLAVOUR = ("look", "song", "why_play", "why_win")
_ROSTER = Roster(
    MOST_PLAYERS,
    when_full="Two of you could share a character.",
    game_words=(*Stat, "Drive", "Joey", "Facilitator", "Undo", "Yes"),
)


def start(tx: Play, draft: Draft, *, practice: bool) -> None:
    guided = not draft.characters
    if guided and practice:
        draft = draft.but(characters=(DraftCharacter(),))
        tx.say("practice_welcome")
    elif guided:
        tx.say("welcome")
    if not practice:
        safety.talk(tx, in_full=guided)
    INTERVIEW.go_on(tx, Progress(draft=draft, practice=practice, guided=guided))


def _begin(tx: Play, now: Progress) -> None:
    dealt = (each.organiser for kind in ("worlds", "plain_worlds") for each in stock.worlds(kind))
    if now.guided and (organiser := now.draft.world.organiser) and organiser not in dealt:
        tx.first_time("told/organiser")
    tx.note(notes.FIXED_PLAN, bool(now.draft.duels) or None)
    execution.play(tx, cast_list.begin(now.draft, tx.chance, practice=now.practice))


# The table


def _seat(tx: PublicTransaction, now: Progress, seating: Seating) -> Progress:
    names, now = seating.names, now.but(last_named=seating.names[-1])
    _ROSTER.check(names)
    if now.gathering:
        if seating.new:
            tx.say("players", names=listed(seating.new))
        return seats.with_players(tx, now, names)
    if not all(each.is_blank for each in now.draft.characters):
        raise Refused(tx.line("join_later").text, Cause.NOT_NOW)
    if seating.more and not now.draft.characters:
        tx.say("players", names=seating.new[0])
        return now.but(roster=tuple(names))
    tx.say({1: "players_solo", 2: "players_two"}.get(len(names), "players"), names=listed(names))
    blank = tuple(DraftCharacter(player=name) for name in names for _ in range(2 if len(names) == 2 else 1))  # T7
    return now.drafting(characters=blank).but(roster=(), own=tuple(range(len(blank))) if now.own else ())


def _say_renamed(tx: PublicTransaction, now: Progress, old: str, new: str) -> None:
    _ROSTER.warn_of_sound_alike(tx, new, [name for name in now.draft.cast if name != old])
    tx.say("renamed", old=old, new=new)


def _decided(tx: PublicTransaction, answer: Given) -> str:
    """The choice at a question with two answers. "Surprise me" and "skip" take the quicker one."""
    keywords = load("hearts/setup_phrases")["keywords"].get(answer.question, {})
    if not (found := answer.choice or answer.keyword(keywords)) or answer.text.endswith("?"):
        raise NotAnAnswer(tx.line(f"decide_{answer.question}").text)
    return found


def _explain(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if _decided(tx, answer) == "yes":
        tx.say("explanation")
    return now


def _second(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    return now.drafting(characters=now.draft.characters * 2) if _decided(tx, answer) in ("yes", "two") else now


def _pace(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if _decided(tx, answer) in ("own", "no"):
        tx.say("own_way")
        return now.but(own=tuple(range(len(now.draft.characters))))
    now = stock.quick_start(tx, now)
    tx.say("dealt_world", **now.draft.world.model_dump())
    for each in now.draft.characters:
        dealing.introduce(tx, each)
    return now


def _flavour(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    return now.settle("flavour_now") if _decided(tx, answer) in ("yes", "now") else now


def _picked_first(now: Progress, ask: Ask, words: str) -> tuple[tuple[Value, ...], str]:
    if nicknames.mistaken_in(now, words):
        return (Value(slot="same_person", text=words),), ""
    # Any words can be a look or a motive, so the reader would take a request to leave them all for one.
    if ask.question in ("flavour", *_FLAVOUR) and dictation.puts_off_the_rest(words):
        return (Value(slot="choice", text="later"),), ""
    return opponent.picked(now, ask, words)


def _ready(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if answer.question == "introductions" and not answer.choice:
        raise NotAnAnswer("")
    if _decided(tx, answer) == "no":
        raise NotAnAnswer(tx.line(f"decide_{answer.question}").text)
    return now


# The world and the sheets


def with_value(tx: PublicTransaction, now: Progress, ask: Ask, value: str) -> Progress:
    if ask.question in DraftWorld.model_fields:
        return now.drafting(world=now.draft.world.but(**{ask.question: value}))
    if ask.question == "name":
        character = now.draft.characters[ask.seat]
        others = [each.player for each in now.draft.characters if each.player and each.player != character.player]
        if value in others:
            raise Refused(f"{value} is another player's name. Try another.", Cause.NAME_TAKEN)
        _ROSTER.warn_of_sound_alike(tx, value, [*(name for name in now.draft.names if name != character.name), *others])
        now = now.but(last_named=value)
    now = now.character(ask.seat, **{ask.question: Move(value) if ask.question in fields.MOVES else value})
    return now.seated(ask.seat, stock.without_lent_cards(now.draft.characters[ask.seat]))


def is_news(tx: PublicTransaction, value: str, line: str) -> bool:
    """Whether to say a value back: if we chose it, left much of the line out, or may have misheard something short."""
    whole = contains(line, value) and len(telling(line) - telling(value)) <= _ASIDE
    return not whole or (tx.aloud and len(value.split()) <= _LONGEST_ECHO)


def _organiser_name(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    now = now.settle(answer.question)
    if answer.choice:
        return now
    name = person(answer.text).name if len(answer.text.split()) > _LONGEST_NAME else dictation.name(answer.text)
    if not name or answer.text.endswith("?"):
        raise NotAnAnswer(tx.line("need_opponent").text)
    if tx.aloud:
        tx.say("read_back", answer=name)
    return now.drafting(world=now.draft.world.but(organiser=f"{name}, {now.draft.world.organiser}")).but(
        last_named=name
    )


def _organiser_is_nameless(now: Progress, ask: Ask) -> bool:
    described = now.draft.world.organiser
    return bool(now.guided and _whole_game(now) and described and not person(described).name) and (
        ask.question not in now.settled
    )


def _value(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if answer.choice:
        value = stock.surprise(tx, now, answer)
    else:
        value = fields.value(
            answer.question, answer.text, now.vocabulary, overheard=answer.overheard, picked=answer.picked
        )
    # A name or a deck is said back by the next question.
    if answer.question not in ("name", "deck") and is_news(tx, value, answer.text):
        tx.say("read_back", answer=value)
    return with_value(tx, now, answer, value).but(last_asked=(answer.question, answer.seat))


def _other_choice(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if answer.question in ("stats", *fields.MOVES) and answer.choice in ("ready", "two"):
        # Here "one" and "two" are places in the list that was offered.
        read = rank if answer.question == "stats" else _value
        return read(tx, now, replace(answer, text=answer.choice_words or answer.choice, choice=""))
    if answer.question in fields.MOVES and answer.choice == "yes":
        raise Refused(f"Choose {listed(fields.MOVES[answer.question], 'or')}.", Cause.NOT_AN_ANSWER)
    if answer.choice == "later":
        return now.but(settled=tuple(each for each in now.settled if each != "flavour_now"))
    if answer.choice == "two" and now.practice:
        if len(now.draft.characters) > 1:
            raise Refused("A Duel has room for two.", Cause.OUT_OF_RANGE)
        return now.drafting(characters=(*now.draft.characters, DraftCharacter())).but(offered=0)
    if answer.question == "ready_made" or (answer.question, answer.choice) == ("name", "ready"):
        return ready_made(tx, now, answer)
    raise Refused(tx.line("setup_help").text, Cause.NOT_AN_ANSWER)


def _on_offer(tx: PublicTransaction, now: Progress) -> DraftCharacter:
    return next(islice(cycle(stock.free_characters(tx, now)), now.offered, None))


def ready_made(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    if answer.choice == "own":
        return now.but(own=(*now.own, answer.seat), offered=0)
    if answer.choice == "no":
        return now.but(offered=now.offered + 1)
    free = stock.free_characters(tx, now) if answer.text else ()
    named = [each for each in free if dictation.sounds_like(str(each.name), answer.text.split())]
    if not answer.choice and not named:
        raise NotAnAnswer('Say "yes" to play that character, "another", or "make my own".')
    chosen = (named[0] if named else _on_offer(tx, now)).but(player=now.draft.characters[answer.seat].player)
    assert chosen.stats
    if named:
        tx.say("read_back", answer=chosen.name)
    elif answer.question != "ready_made":  # Nobody was on offer, so they haven't heard who it is.
        tx.say("dealt", name=chosen.name, deck=chosen.deck)
    tx.say("your_sheet", best=max(Stat, key=chosen.stats.of))
    return now.seated(answer.seat, chosen if now.practice else chosen.but(friends=None)).but(offered=0)


def _unranked(now: Progress) -> list[Stat]:
    return [stat for stat in Stat if stat not in (*now.ranking, *now.worst)]


def rank(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    left = _unranked(now)
    top, bottom = ([stat for stat in named if stat in left] for named in fields.stats(answer.text, now.vocabulary))
    if not answer.text:
        top = tx.chance("cast", tx.position).sample(left, len(left))
    elif not top and not bottom:
        top = [fields.one_of(left, answer.text, "stat", now.vocabulary)]
    now = now.but(ranking=(*now.ranking, *top), worst=(*reversed(bottom), *now.worst))
    if len(_unranked(now)) > 1:
        return now
    order = [*now.ranking, *_unranked(now), *now.worst]
    if [word for word in texts(answer.text) if word.capitalize() in order] != [
        stat.lower() for stat in order
    ] or bottom[1:]:
        tx.say("read_back", answer=listed(order))
    return now.character(answer.seat, stats=Stats.ranked(order)).but(ranking=(), worst=())


def _ties(tx: PublicTransaction, now: Progress, answer: Given) -> Progress:
    said = dictation.items(answer.text) or [stock.tie(now, answer, tx.chance("cast", tx.position))]
    return with_ties(tx, now, answer, said, answer.text).but(last_asked=(answer.question, answer.seat))


def with_ties(tx: PublicTransaction, now: Progress, ask: Ask, said: list[str], line: str = "") -> Progress:
    """Whatever the `line` says of someone new is their manner."""
    if not now.draft.characters[ask.seat].name:
        raise Refused(tx.line("name_first").text, Cause.NOT_NOW)
    known = {player: name for name, player in now.players.items() if list(now.players.values()).count(player) == 1}
    known |= given_names(now.draft.cast, now.nicknames)
    own = now.draft.characters[ask.seat].name

    def meant(name: str) -> str:
        if exact := known.get(name) or known.get(name.removeprefix("The ")):
            return exact
        others = [each for each in now.draft.cast if each != own and name not in now.people]
        if len(owners := possible_owners(name.removeprefix("The "), others)) > 1:
            raise Refused(tx.line("which_of", name=name, names=listed(owners, "or")).text, Cause.INCOMPLETE)
        if owners:
            return owners[0]
        alike = [each for each in known if each[0] == name[0]]
        found = dictation.sounds_like(name, list(known), _BEGUN_OTHERWISE if tx.aloud else _MISTYPED)
        return known.get(found or (tx.aloud and dictation.sounds_like(name, alike, _MISHEARD)) or "", name)

    # Someone who comes with a description is new, however like another name theirs sounds.
    given = (described(each, line) for each in said)
    people = {known.get(name, name) if manner else meant(name): manner for name, manner in given}
    names = list(people)
    newcomers = [name for name in names if name not in now.draft.cast]
    invented = (DraftNpc(name=name, manner=people[name]) for name in newcomers if people[name])
    now = now.drafting(npcs=(*now.draft.npcs, *invented))
    now = now.character(ask.seat, **{ask.question: tuple(names)}).but(last_named=(newcomers or [now.last_named])[-1])
    character = now.draft.characters[ask.seat]
    check_ties(str(character.name), character.friends or (), character.rivals or (), now.players)
    if character.friends is not None and character.rivals is not None:
        check_link(str(character.name), (*character.friends, *character.rivals), now.players)
    if known_already := [name for name in names if name not in newcomers]:
        which = "read_back_rival" if ask.question == "rivals" else "read_back_friend"
        picked = isinstance(ask, Given) and (ask.picked or ask.choice)  # They can't tell which we took it for.
        tx.say(which if picked else "read_back_tie", answer=listed(known_already))
    if newcomers:
        tx.say("read_back_new", new=listed(newcomers))
    return now


# How a seat's questions are put


def _line(tx: PublicTransaction, now: Progress, ask: Ask, variant: str = "", **values: object) -> Line:
    character = now.draft.characters[ask.seat]
    name = character.name
    if name and ask.question not in _AFTER_A_NAME:
        name = first_name(name, (*now.draft.cast, *now.people))
    known = {"name": name, "deck": character.deck, "who": character.player or f"Player {ask.seat + 1}"}
    return tx.line(f"ask_{ask.question}{variant}" + "_both" * ask.both, **known | values)


def _shorter_again(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    return _line(tx, now, ask, "_again" * tx.has_said(f"ask_{ask.question}" + "_both" * ask.both))


def _ask_ready_made(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    offer, variant = _on_offer(tx, now), "_again" if now.offered else "_for" if len(now.draft.characters) > 1 else ""
    if not variant and (now.draft.npcs or now.draft.world.venue or now.settled):
        variant = "_short"
    return _line(tx, now, ask, variant, name=offer.name, deck=offer.deck)


def _ask_name(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    if not (player := now.draft.characters[ask.seat].player) or not ask.seat:
        return _line(tx, now, ask, "_for" if player else "")
    return _line(tx, now, ask, "_second" if now.draft.characters[ask.seat - 1].player == player else "_for_again")


def _ask_stats(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    if now.ranking or now.worst:
        return tx.line("ask_stats_next", stats=listed(_unranked(now), "or"))
    return _shorter_again(tx, now, ask)


def _ask_rivals(tx: PublicTransaction, now: Progress, ask: Ask) -> Line:
    """With one player there is no other duellist to suggest."""
    return _line(tx, now, ask, "_again") if _is_solo(now) else _shorter_again(tx, now, ask)


# When they are due


def _is_solo(now: Progress) -> bool:
    return len(set(now.players.values())) == 1


def _whole_game(now: Progress) -> bool:
    """A table file that fixes the Duels is a finished piece of preparation: only the sheets' rules can be lacking."""
    return not now.practice and not now.draft.duels


def _lacking(now: Progress, ask: Ask) -> bool:
    return getattr(now.draft.characters[ask.seat] if ask.seat >= 0 else now.draft.world, ask.question) is None


def _game_lacks(now: Progress, ask: Ask) -> bool:
    return _whole_game(now) and _lacking(now, ask)


def _own_lacks(now: Progress, ask: Ask) -> bool:
    return ask.seat in now.own and _lacking(now, ask)


def _flavour_lacking(now: Progress, ask: Ask) -> bool:
    return "flavour_now" in now.settled and _own_lacks(now, ask)


# The questions


def _once(
    name: str, read: Step[Progress], when: Callable[[Progress], bool] = lambda now: True, **details: Any
) -> SetupQuestion[Progress]:
    def due(now: Progress, ask: Ask) -> bool:
        return _whole_game(now) and now.guided and name not in now.settled and when(now)

    return SetupQuestion(name, due, lambda tx, now, answer: read(tx, now.settle(name), answer), **details)


def _entry(name: str, due: Due[Progress], read: Step[Progress] = _value, **details: Any) -> SetupQuestion[Progress]:
    """Of the world or of a sheet."""
    return replace(SetupQuestion(name, due, read, read, read, _other_choice), **details)


def _each_seat(*questions: SetupQuestion[Progress]) -> EachSeat[Progress]:
    return EachSeat(lambda now: [each.player for each in now.draft.characters], questions)


_sheet = partial(_entry, line=_line)
_optional = partial(_sheet, skip=lambda tx, now, answer: now.character(answer.seat, **{answer.question: ""}))
_move = partial(
    _entry,
    due=_lacking,
    line=_shorter_again,
    help=lambda tx, now, ask: tx.line("about_special" if ask.question == "special" else "about_finisher"),
    describe=lambda move: Line(text=f"{move}. {load('hearts/rules')[move]['text']}"),
)
_players = partial(players, _ROSTER, seat=_seat, other_choice=refusal("setup_help"))


def _of_the_world(name: str) -> SetupQuestion[Progress]:
    entry = _entry(name, _game_lacks)
    return replace(entry, help=lambda tx, now, ask: tx.line("about_card_game")) if name == "card_game" else entry


INTERVIEW = Interview(
    Progress,
    [
        topics("avoid", lambda now, _: _whole_game(now) and now.draft.avoid is None),
        topics("avoid_more", lambda now, _: "avoid_more" in now.settled and "avoid_done" not in now.settled),
        _once("explain", _explain),
        _players("more_players", lambda now, _: bool(now.roster) or (now.more_coming and _whole_game(now))),
        _players("players", lambda now, _: _whole_game(now) and not now.draft.characters),
        _once("second", _second, when=lambda now: len(now.draft.characters) == 1 and not now.ready),
        _once("pace", _pace),
        *map(_of_the_world, ("card_game", "venue", "tournament", "organiser")),
        SetupQuestion("organiser_name", _organiser_is_nameless, _organiser_name),
        *map(_of_the_world, ("prize", "secret")),
        _each_seat(
            _sheet(
                "ready_made",
                lambda now, ask: now.draft.characters[ask.seat].is_blank and ask.seat not in now.own,
                ready_made,
                line=_ask_ready_made,
            ),
            _sheet("name", _lacking, line=_ask_name),
            _optional("pronouns", lambda now, ask: not now.practice and _own_lacks(now, ask)),
            _sheet("deck", _own_lacks, line=_shorter_again),
            _sheet("favourite_card", _own_lacks),
            _sheet(
                "stats",
                _lacking,
                rank,
                line=_ask_stats,
                help=lambda tx, now, ask: tx.line("about_stats"),
            ),
            _move("special"),
            _move("finisher"),
        ),
        SetupQuestion("opponent", opponent.is_due, opponent.read, line=opponent.question),
        SetupQuestion("match", opponent.more_is_due, opponent.read, line=opponent.question),
        _once("flavour", _flavour, when=lambda now: len(now.ready) < len(now.people)),
        _each_seat(*(_optional(name, _flavour_lacking) for name in _FLAVOUR)),
        _once("introductions", _ready, when=lambda now: not _is_solo(now)),
        _each_seat(_sheet("rivals", _game_lacks, _ties, line=_ask_rivals), _sheet("friends", _game_lacks, _ties)),
        _once(
            "ready",
            _ready,
            when=lambda now: not now.gathering,
            line=lambda tx, now, _: tx.line("ask_ready" + "_again" * tx.has_said("ask_ready")),
        ),
    ],
    _begin,
    forms=HeartsForms(),
    say_renamed=_say_renamed,
    expected=expected.BY_QUESTION,
    out_of_turn=expected.OUT_OF_TURN,
    picked_first=_picked_first,
)
